// A hosted world on a thread of its own, which keeps the pace, answers calls and encodes frames
// while a ticker runs the ticks. So a heavy world stalls neither the sockets, nor another world,
// nor its own clients. Calls go in here; everything comes out through outboxes.
#pragma once

#include "net/call.h"
#include "net/playback.h"

typedef struct Room Room;

typedef struct {
    double viewer_count;
    double tick_count;
    double tick_seconds;
    double frame_seconds;
    double late_count; // ticks given up because the world could not keep its pace
    double fall_behind_count;
} RoomMetrics;

// `wake` is sent whenever an outbox may have changed. NULL if no thread can be started.
Room *room_open(HostedWorld *world, uv_async_t *wake);
// Waits for a tick, but not for a load. Calls that are left are finished without a reply.
void room_close(Room *room);

// Takes over the call. One client's calls are performed in order.
void room_post(Room *room, Call *call);
RoomMetrics room_metrics(Room *room);
