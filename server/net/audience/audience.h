// The clients that have joined one world, and what each has been told. A client that falls behind
// is skipped, and brought up to date when it has caught up, so that nobody else waits for it.
#pragma once

#include "net/audience/broadcast.h"
#include "net/audience/story_filter.h"

typedef struct {
    // By Client.seat. Guests are the clients of relays, and cost nothing from tick to tick.
    Viewers viewers;
    Viewers guests;
    uint32_t unseen_count; // who are in the world too, but in another audience
    Bulletins bulletins;
    Frames frames;
    Broadcast broadcast;
    StoryFilter story;
    uint32_t story_epoch;
    uint64_t counted_at_ns;
    uint64_t rev; // of the last edit that has been sent
    // Whether something is still to be sent even if nothing changes.
    bool owes_news;
    bool owes_frames;
} Audience;

void audience_free(Audience *audience);
uint32_t audience_count(const Audience *audience);
// NULL if the client has no seat.
Viewer *audience_find(const Audience *audience, const Client *client);

// The new viewer is taken to know the scene, the status and the arcs, as the bulletins have them.
void audience_seat(Audience *audience, Viewer viewer);
void audience_remove(Audience *audience, const Client *client);
void audience_rewatch(Audience *audience, const Client *client, Watch watch);
// To the past and back. One that comes back is taken to know the scene, and nothing else.
void audience_send_away(Audience *audience, const Client *client);
void audience_take_back(Audience *audience, const Client *client, Watch watch);
bool audience_has_scene(const Audience *audience, const Viewer *viewer);

// Sends the pushes of edits up to revision `rev`.
void audience_send_edits(Audience *audience, const Messages *edits, uint64_t rev);
// Sends each the bulletins that it lacks and its trace, and releases the traces.
void audience_deliver(Audience *audience, TracePushes *traces);
// The same bulletins for one viewer, whatever its backlog.
void audience_update(const Audience *audience, Viewer *viewer);
// Starts the frames over for another model, and moves each viewer's area to its cells.
void audience_refit(Audience *audience, const Model *model);
// Whether the viewer is due a frame of that moment; if so, audience_send_due comes next.
bool audience_offer(Audience *audience, Viewer *viewer, Moment moment, bool is_at_rest);
void audience_send_due(Audience *audience);

// The rest, in audience_news.c, make all that from a playback.

// It may have been sent edits and bulletins before.
void audience_init(Audience *audience, const Playback *playback);
void audience_add(Audience *audience, const Playback *playback, Viewer viewer);
// Takes back a viewer who was away. `scene` is NULL if it has the present one.
void audience_recall(Audience *audience, const Playback *playback, Client *client, Watch watch,
                     const char *scene);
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
