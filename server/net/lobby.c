#include "net/lobby.h"

#include <string.h>

typedef struct {
    const char *name;
    const char *type;
    const char *help;
    size_t offset; // in RoomMetrics
} Metric;

static const Metric world_metrics[] = {
    {"viewers", "gauge", "Clients that have joined.", offsetof(RoomMetrics, viewer_count)},
    {"ticks_total", "counter", "Ticks simulated.", offsetof(RoomMetrics, tick_count)},
    {"tick_seconds_total", "counter", "Wall time spent simulating.",
     offsetof(RoomMetrics, tick_seconds)},
    {"frame_seconds_total", "counter", "Wall time spent making frames.",
     offsetof(RoomMetrics, frame_seconds)},
    {"late_ticks_total", "counter", "Ticks by which the world fell behind its pace for good.",
     offsetof(RoomMetrics, late_count)},
    {"slow_readers_total", "counter", "Times that a client began to skip frames.",
     offsetof(RoomMetrics, fall_behind_count)},
};

bool lobby_open(Lobby *lobby, HostedWorld *worlds, uint32_t count, uv_async_t *wake)
{
    lobby->worlds = worlds;
    lobby->wake = wake;
    for (uint32_t i = 0; i < count; i++) {
        Room *room = room_open(&worlds[i], wake);
        if (!room) {
            return false;
        }
        names_add(&lobby->names, worlds[i].name);
        ARRAY_PUSH(&lobby->rooms, room);
        assert(names_count(&lobby->names) == lobby->rooms.count);
    }
    return true;
}

void lobby_close(Lobby *lobby)
{
    ARRAY_EACH (Room *, room, &lobby->rooms) {
        room_close(*room);
    }
    ARRAY_FREE(&lobby->rooms);
    names_free(&lobby->names);
    lobby->names = (Names){0};
}

static void write_text_of(Writer *out, const char *key, const HostedWorld *world)
{
    writer_string(out, key, json_string_value(json_object_get(world->document.root, key)));
}

void lobby_write_worlds(const Lobby *lobby, const Grant *grant, Writer *out)
{
    writer_begin_object(out, NULL);
    writer_begin_list(out, "worlds");
    for (uint32_t i = 0; i < lobby->rooms.count; i++) {
        const HostedWorld *world = &lobby->worlds[i];
        if (!grant_covers(grant, world->name)) {
            continue;
        }
        writer_begin_object(out, NULL);
        writer_string(out, "name", world->name);
        write_text_of(out, "title", world);
        write_text_of(out, "about", world);
        writer_end_object(out);
    }
    writer_end_list(out);
    writer_end_object(out);
    writer_end_line(out);
}

static void write_heading(Text *out, const Metric *metric)
{
    text_printf(out, "# HELP walkon_%s %s\n", metric->name, metric->help);
    text_printf(out, "# TYPE walkon_%s %s\n", metric->name, metric->type);
}

static void write_total(Text *out, Metric metric, double value)
{
    write_heading(out, &metric);
    text_printf(out, "walkon_%s %.15g\n", metric.name, value);
}

static void write_sample(Text *out, const Metric *metric, const char *world, RoomMetrics metrics)
{
    text_printf(out, "walkon_%s{world=\"", metric->name);
    for (const char *at = world; *at; at++) {
        text_printf(out, "%s%c", strchr("\"\\\n", *at) ? "\\" : "", *at == '\n' ? 'n' : *at);
    }
    double value = 0;
    memcpy(&value, (const char *)&metrics + metric->offset, sizeof value);
    text_printf(out, "\"} %.15g\n", value);
}

void lobby_write_metrics(const Lobby *lobby, const Grant *grant, Text *out)
{
    write_total(out, (Metric){"sockets", "gauge", "Open WebSockets."}, lobby->socket_count);
    write_total(out, (Metric){"strangers", "gauge", "WebSockets that have yet to show a token."},
                lobby->stranger_count);
    write_total(out,
                (Metric){"refusals_total", "counter", "Requests that lacked a token or a role."},
                (double)lobby->refusal_count);
    write_total(out, (Metric){"requests_total", "counter", "WebSocket requests received."},
                (double)lobby->request_count);
    write_total(out, (Metric){"sent_bytes_total", "counter", "WebSocket payload sent."},
                (double)lobby->sent_bytes);
    for (size_t metric = 0; metric < COUNT_OF(world_metrics); metric++) {
        write_heading(out, &world_metrics[metric]);
        for (uint32_t i = 0; i < lobby->rooms.count; i++) {
            if (grant_covers(grant, lobby->worlds[i].name)) {
                write_sample(out, &world_metrics[metric], lobby->worlds[i].name,
                             room_metrics(lobby->rooms.items[i]));
            }
        }
    }
}
