// The clients that have joined one world, and what each has been told. A client that falls behind
// is skipped, and brought up to date when it has caught up, so that nobody else waits for it.
#pragma once

#include "net/bulletins.h"
#include "net/call.h"
#include "net/frames.h"
#include "net/story_filter.h"

typedef struct {
    Outbox *outbox;
    Stream stream;
    Tracing tracing;
    uint64_t frame_number; // the last that it was sent
    uint64_t editions[BULLETIN_COUNT];
    uint32_t symbol_count;
    uint64_t lost_record_count;
    bool is_skipping_frames;
} Viewer;

// All zeroes is an empty audience.
typedef struct {
    ARRAY(Viewer) viewers;
    Bulletins bulletins;
    Frames frames;
    StoryFilter story;
    uint32_t epoch; // that the filter and the viewers' symbols belong to
    uint64_t counted_at_ns;
    uint64_t fall_behind_count;
} Audience;

// The new viewer is taken to know the status, arcs and symbols as they are now.
void audience_add(Audience *audience, const Playback *playback, Viewer viewer);
void audience_remove(Audience *audience, const Outbox *outbox);

// Sends what has changed, and empties the trace. Returns whether something is still owed, and so
// whether to call again soon even if nothing changes.
bool audience_publish(Audience *audience, const Playback *playback, bool with_frame);
void audience_free(Audience *audience);
