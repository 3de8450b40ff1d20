// A client that has joined a world, and what it has been told.
#pragma once

#include "net/audience/bulletins.h"
#include "net/client/call.h"
#include "net/stream/frames.h"

typedef struct {
    Client *client;
    Tracing tracing;
    Feed feed;
    bool wants_scene;
    bool is_away; // in the past, where it is told only of edits, the file and the takes
    bool has_missed_edits;
    uint64_t editions[BULLETIN_COUNT];
    uint64_t lost_record_count;
} Viewer;

typedef ARRAY(Viewer) Viewers;

// What has happened since the last, for those of one Tracing.
typedef struct {
    Message *message; // or NULL
    uint32_t record_count;
} TracePush;

typedef struct {
    uint32_t tick;
    TracePush by_tracing[TRACING_NONE + 1];
} TracePushes;
