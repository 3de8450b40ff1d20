// The clients that have joined one world, and what each has been told. A client that falls behind
// is skipped, and brought up to date when it has caught up, so that nobody else waits for it.
#pragma once

#include "net/bulletins.h"
#include "net/call.h"
#include "net/story_filter.h"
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

typedef struct {
    ARRAY(Viewer) viewers; // by Client.seat
    uint32_t unseen_count; // who are in the world too, but in another audience
    Bulletins bulletins;
    Frames frames;
    StoryFilter story;
    uint32_t story_epoch;
    uint64_t counted_at_ns;
    uint64_t rev; // of the last edit that has been sent
    // Whether something is still to be sent even if nothing changes.
    bool owes_news;
    bool owes_frames;
} Audience;

// It may have been sent edits and bulletins before.
void audience_init(Audience *audience, const Playback *playback);
void audience_free(Audience *audience);

// The new viewer is taken to know the scene, the status and the arcs, as the bulletins have them.
void audience_add(Audience *audience, const Playback *playback, Viewer viewer);
void audience_remove(Audience *audience, const Client *client);
bool audience_has_scene(const Audience *audience, const Viewer *viewer);
// Takes back a viewer who was away. `scene` is NULL if it has the present one.
void audience_recall(Audience *audience, const Playback *playback, const Client *client,
                     Watch watch, const char *scene);

// Sends the pushes of edits up to revision `rev`.
void audience_send_edits(Audience *audience, const Messages *edits, uint64_t rev);
// Sends the bulletins as they stand. Between ticks, it sends and empties the trace too.
void audience_send_trace(Audience *audience, const Playback *playback);
// Once the playback has an edited model. `scene` is NULL if that is as it was.
void audience_remodel(Audience *audience, const Playback *playback, const char *scene);

// Brings the bulletins up to date, and does as audience_send_trace.
void audience_send_news(Audience *audience, const Playback *playback);
// Between ticks. Returns whether anyone is due a frame; if so, audience_send_frames comes next, and
// the simulation may tick meanwhile.
bool audience_take_picture(Audience *audience, const Playback *playback, bool is_at_rest);
void audience_send_frames(Audience *audience);
