// What a simulation shows the outside, in the shapes that protocol/ describes. Each
// function writes one JSON value, as the member `key` or, for NULL, by itself.
#pragma once

#include "format/report/writer.h"
#include "frame/frame.h"
#include "sim/view.h"
#include "timeline/marks.h"

#include <stdio.h>

// One line of the trace.
void report_record(Writer *out, const Model *model, const TraceRecord *record);
// Puts a warning or a dropped command in words. False for any other record.
bool report_trouble(Text *line, const Model *model, const TraceRecord *record);

// Everything that a client needs to draw the world and offer its stories.
void report_scene(Writer *out, const char *key, const char *name, const Model *model);

void report_arcs(Writer *out, const char *key, const Sim *sim);
void report_marks(Writer *out, const char *key, const Marks *marks);
void report_object(Writer *out, const char *key, const Sim *sim, ObjectId object);
void report_dropped_props(Writer *out, const char *key, const Sim *sim);
void report_things(Writer *out, const char *key, const Sim *sim);
// The actors that players possess, or else the objects that they grasp.
void report_grips(Writer *out, const char *key, const Sim *sim, bool are_possessed);
// `object` and `event` may be NONE.
void report_offers(Writer *out, const char *key, const Sim *sim, ObjectId actor, ObjectId object);
void report_mind(Writer *out, const char *key, const Sim *sim, ObjectId object, EventId event);

// One actor of a frame. It needs no simulation, only the text of each symbol.
void report_actor(Writer *out, const Model *model, const char *const *symbols, ObjectId id,
                  const ActorView *actor);
// The same for a packed frame, whose next one comes after `step_s`.
FrameActor report_packed_actor(const ActorView *view, ObjectId id, uint32_t cell, float step_s);

typedef struct {
    const char *name;
    double x_m;
    double y_m;
    float heading;
    const char *clip;
} Track;

// CSV: the header, one row, and the rows of one tick.
void report_tracks_header(Text *out);
void report_track(Text *out, uint32_t tick, const Track *track);
void report_tracks(Text *out, const Sim *sim);
