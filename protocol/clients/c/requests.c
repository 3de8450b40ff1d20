// The requests that an engine makes most, from plain arguments.
#include "client.h"

#include <stdarg.h>

// Like `json_real`, it gives NULL for what is not finite, which the format `o*` leaves out.
static json_t *point(double x, double y)
{
    return json_pack("[ff]", x, y);
}

// The format is that of `json_pack`.
static int32_t ask(WalkonClient *client, const char *op, const char *format, ...)
{
    json_error_t error;
    va_list arguments;
    va_start(arguments, format);
    json_t *fields = json_vpack_ex(&error, 0, format, arguments);
    va_end(arguments);
    return fields ? client_ask(client, op, fields) : client_fail(client, "%s: %s", op, error.text);
}

int32_t walkon_request(WalkonClient *client, const char *op, const char *fields)
{
    return client_ask(client, op, client_parse_object(client, fields, "fields"));
}

int32_t walkon_watch(WalkonClient *client, double west, double south, double east, double north,
                     double rate)
{
    json_t *area = json_pack("[ffff]", west, south, east, north);
    return ask(client, "watch", "{so* so*}", "area", area, "rate", json_real(rate));
}

int32_t walkon_possess(WalkonClient *client, const char *actor)
{
    return ask(client, "possess", "{ss* sb}", "actor", actor, "keep", true);
}

int32_t walkon_release(WalkonClient *client, const char *actor)
{
    return ask(client, "release", "{ss*}", "actor", actor);
}

int32_t walkon_drive(WalkonClient *client, const char *actor, double x, double y, double vx,
                     double vy, double heading, const char *clip)
{
    return ask(client, "drive", "{ss* so* so* so* ss*}", "actor", actor, "at", point(x, y),
               "velocity", point(vx, vy), "heading", json_real(heading), "clip", clip);
}

int32_t walkon_stimulus(WalkonClient *client, const char *event, const char *by, double x, double y)
{
    return ask(client, "stimulus", "{ss* ss* so*}", "event", event, "by", by, "at", point(x, y));
}

int32_t walkon_spawn(WalkonClient *client, const char *from, double x, double y, double heading)
{
    return ask(client, "spawn", "{ss* so* so*}", "from", from, "at", point(x, y), "heading",
               json_real(heading));
}

int32_t walkon_remove(WalkonClient *client, const char *actor)
{
    return ask(client, "remove", "{ss*}", "actor", actor);
}

int32_t walkon_command(WalkonClient *client, const char *event, const char *cast, const char *with)
{
    json_t *roles = client_parse_object(client, cast, "cast");
    json_t *values = roles ? client_parse_object(client, with, "with") : NULL;
    if (!values) {
        json_decref(roles);
        return 0;
    }
    return ask(client, "command", "{ss* so so}", "event", event, "cast", roles, "with", values);
}

int32_t walkon_step(WalkonClient *client, int32_t ticks)
{
    return ask(client, "step", "{si}", "ticks", ticks);
}
