// Lets a test call the C client. Each line of input is a JSON list of a client's number, a function
// and its arguments, and is answered with a line of JSON.
#include <jansson.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <walkon_client.h>

enum {
    MOST_CLIENTS = 16
};

#define IS(name) (strcmp(json_string_value(json_array_get(call, 1)), name) == 0)
#define TEXT(index) json_string_value(json_array_get(call, 2 + (index)))
#define NUMBER(index) number_or_nan(json_array_get(call, 2 + (index)))

static double number_or_nan(const json_t *value)
{
    return json_is_number(value) ? json_number_value(value) : NAN;
}

static json_t *describe_actor(const WalkonClient *client, const WalkonActor *actor)
{
    if (!actor) {
        return NULL;
    }
    char level[32];
    snprintf(level, sizeof level, "/scene/levels/%d", actor->level);
    return json_pack(
        "{si ss sf sf sf sf sf sf ss ss* ss* ss* ss* ss*}", "id", actor->id, "name",
        walkon_object_name(client, actor->id), "x", actor->x, "y", actor->y, "vx", actor->vx, "vy",
        actor->vy, "heading", actor->heading, "phase", actor->phase, "clip",
        walkon_symbol(client, actor->clip), "posture", walkon_symbol(client, actor->posture),
        "prop", walkon_symbol(client, actor->prop), "speech", walkon_symbol(client, actor->speech),
        "gaze", walkon_object_name(client, actor->gaze), "level", walkon_text(client, level));
}

static json_t *describe_frame(const WalkonClient *client)
{
    int32_t count;
    const WalkonActor *actors = walkon_actors(client, &count);
    json_t *list = json_array();
    for (int32_t row = 0; row < count; row++) {
        json_array_append_new(list, describe_actor(client, &actors[row]));
    }
    return json_pack("{sI so}", "tick", (json_int_t)walkon_tick(client), "actors", list);
}

static json_t *next_event(WalkonClient *client, int32_t timeout_ms)
{
    WalkonEvent event;
    if (!(timeout_ms ? walkon_wait(client, &event, timeout_ms) : walkon_poll(client, &event))) {
        return NULL;
    }
    return json_pack("{si si ss ss}", "kind", event.kind, "request", event.request, "name",
                     event.name, "message", event.message);
}

static int32_t make_request(WalkonClient *client, const json_t *call)
{
    return IS("request") ? walkon_request(client, TEXT(0), TEXT(1))
           : IS("watch")
               ? walkon_watch(client, NUMBER(0), NUMBER(1), NUMBER(2), NUMBER(3), NUMBER(4))
           : IS("possess") ? walkon_possess(client, TEXT(0))
           : IS("release") ? walkon_release(client, TEXT(0))
           : IS("drive") ? walkon_drive(client, TEXT(0), NUMBER(1), NUMBER(2), NUMBER(3), NUMBER(4),
                                        NUMBER(5), TEXT(6))
           : IS("stimulus") ? walkon_stimulus(client, TEXT(0), TEXT(1), NUMBER(2), NUMBER(3))
           : IS("spawn")    ? walkon_spawn(client, TEXT(0), NUMBER(1), NUMBER(2), NUMBER(3))
           : IS("remove")   ? walkon_remove(client, TEXT(0))
           : IS("command")  ? walkon_command(client, TEXT(0), TEXT(1), TEXT(2))
                            : walkon_step(client, (int32_t)NUMBER(0));
}

static json_t *perform(WalkonClient *client, const json_t *call)
{
    return IS("wait")    ? next_event(client, (int32_t)NUMBER(0))
           : IS("frame") ? describe_frame(client)
           : IS("actor")
               ? describe_actor(client, walkon_actor(client, walkon_find(client, TEXT(0))))
           : IS("entry") ? json_integer(walkon_object_entry(client, walkon_find(client, TEXT(0))))
           : IS("object_count") ? json_integer(walkon_object_count(client))
           : IS("number")       ? json_real(walkon_number(client, TEXT(0), NAN))
           : IS("text")         ? json_string(walkon_text(client, TEXT(0)))
           : IS("length")       ? json_integer(walkon_length(client, TEXT(0)))
           : IS("json")         ? json_string(walkon_json(client, TEXT(0)))
           : IS("error")        ? json_string(walkon_error(client))
                                : json_integer(make_request(client, call));
}

int main(void)
{
    WalkonClient *clients[MOST_CLIENTS] = {0};
    char *line = NULL;
    size_t capacity = 0;
    while (getline(&line, &capacity, stdin) > 0) {
        json_t *call = json_loads(line, 0, NULL);
        WalkonClient **client = &clients[json_integer_value(json_array_get(call, 0))];
        json_t *answer = NULL;
        if (IS("open")) {
            *client = walkon_open(TEXT(0), TEXT(1), TEXT(2), TEXT(3));
        } else if (IS("close")) {
            walkon_close(*client);
            *client = NULL;
        } else {
            answer = perform(*client, call);
        }
        json_dumpf(answer ? answer : json_null(), stdout, JSON_ENCODE_ANY);
        putchar('\n');
        fflush(stdout);
        json_decref(answer);
        json_decref(call);
    }
    free(line);
    for (int index = 0; index < MOST_CLIENTS; index++) {
        walkon_close(clients[index]);
    }
    return walkon_abi() == WALKON_ABI ? 0 : 1;
}
