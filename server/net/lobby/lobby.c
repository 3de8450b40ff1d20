#include "net/lobby/lobby.h"

#include <string.h>

typedef struct {
    const char *name;
    const char *type;
    const char *help;
    size_t offset; // in RoomMetrics
} Metric;

static const Metric world_metrics[] = {
    {"viewers", "gauge", "Clients that have joined.", offsetof(RoomMetrics, viewer_count)},
    {"revision", "gauge", "The number of the last edit.", offsetof(RoomMetrics, rev)},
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

bool lobby_add(Lobby *lobby, Desk *desk, Text *why)
{
    if (lobby->is_closed) {
        desk_free(desk);
        text_printf(why, "the daemon is stopping");
        return false;
    }
    Room *room = room_open(desk, lobby->options, lobby->house.wake);
    if (room) {
        ARRAY_PUSH(&lobby->rooms, room);
    } else {
        text_printf(why, "cannot start the threads for %u worlds", lobby->rooms.count + 1);
    }
    return room != NULL;
}

static const char *name_of(const Room *room)
{
    return desk_name(room_desk(room));
}

static bool is_offered(const Room *room, const Grant *grant)
{
    return !desk_is_deleted(room_desk(room)) && grant_covers(grant, name_of(room));
}

Room *lobby_find(const Lobby *lobby, const char *name)
{
    ARRAY_EACH (Room *, room, &lobby->rooms) {
        if (strcmp(name_of(*room), name) == 0 && !desk_is_deleted(room_desk(*room))) {
            return *room;
        }
    }
    return NULL;
}

void lobby_refuse_unknown(const Lobby *lobby, const Grant *grant, Call *call)
{
    Names known = {0};
    ARRAY_EACH (Room *, room, &lobby->rooms) {
        if (is_offered(*room, grant)) {
            names_add(&known, name_of(*room));
        }
    }
    call_refuse_unknown(call, "world", &known);
    names_free(&known);
}

void lobby_sweep(Lobby *lobby)
{
    for (uint32_t i = lobby->rooms.count; i-- > 0;) {
        if (room_is_over(lobby->rooms.items[i])) {
            room_close(lobby->rooms.items[i]);
            ARRAY_REMOVE(&lobby->rooms, i);
        }
    }
}

void lobby_close(Lobby *lobby)
{
    ARRAY_EACH (Room *, room, &lobby->rooms) {
        room_close(*room);
    }
    ARRAY_FREE(&lobby->rooms);
    lobby->is_closed = true;
}

static void write_world(Writer *out, const Room *room)
{
    Manuscript manuscript;
    json_t *document = desk_document(room_desk(room), &manuscript);
    writer_begin_object(out, NULL);
    writer_string(out, "name", name_of(room));
    writer_string(out, "title", json_string_value(json_object_get(document, "title")));
    writer_string(out, "about", json_string_value(json_object_get(document, "about")));
    writer_end_object(out);
    manuscript_release(manuscript);
    json_decref(document);
}

void lobby_write_worlds(const Lobby *lobby, const Grant *grant, Writer *out)
{
    writer_begin_object(out, NULL);
    writer_begin_list(out, "worlds");
    ARRAY_EACH (Room *, room, &lobby->rooms) {
        if (is_offered(*room, grant)) {
            write_world(out, *room);
        }
    }
    writer_end_list(out);
    writer_end_object(out);
    writer_end_line(out);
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
    house_write_metrics(&lobby->house, out);
    for (const Metric *metric = world_metrics; metric < world_metrics + COUNT_OF(world_metrics);
         metric++) {
        page_write_heading(out, metric->name, metric->type, metric->help);
        ARRAY_EACH (Room *, room, &lobby->rooms) {
            if (is_offered(*room, grant)) {
                write_sample(out, metric, name_of(*room), room_metrics(*room));
            }
        }
    }
}
