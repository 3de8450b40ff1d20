// A hosted world on a thread of its own, which keeps the pace, answers calls and encodes frames
// while a ticker runs the ticks. So a heavy world stalls neither the sockets, nor another world,
// nor its own clients. Calls go in here; everything comes out through outboxes.
#pragma once

#include "net/stage/stage.h"

typedef struct Room Room;

typedef struct {
    double viewer_count;
    double rev;
    double tick_count;
    double tick_seconds;
    double frame_seconds;
    double late_count; // ticks given up because the world could not keep its pace
    double fall_behind_count;
} RoomMetrics;

// Whose the world is in a cluster. All zeroes is what a daemon on its own has.
typedef struct {
    bool is_sought;  // its lease has been asked for
    bool is_settled; // and there has been an answer, or a failure to get one
    bool is_anothers;
    uint64_t held_until_ns;
} Title;

// Takes over the desk. `wake` is sent whenever an outbox may have changed. NULL if no thread can be
// started.
Room *room_open(Desk *desk, StageOptions options, uv_async_t *wake);
// Waits for a tick, but not for a load. Calls that are left are finished without a reply.
void room_close(Room *room);

// For the loop thread: a client may post calls between these two.
void room_enter(Room *room);
void room_leave(Room *room, Client *client);
Title *room_title(Room *room);
// Whether its world has been deleted and everyone has left, so that it can be closed.
bool room_is_over(const Room *room);

// Takes over the call. One client's calls are performed in order, as long as those for the desk and
// the others are not pending at once.
void room_post(Room *room, Call *call);
Desk *room_desk(const Room *room);
RoomMetrics room_metrics(Room *room);
