// What happened, in order. The core only collects records; whoever runs it drains them.
#pragma once

#include "base/arena.h"
#include "model/rule.h"

typedef enum {
    TRACE_START,    // id, event, level, is_protected, cast, holds; and whose it is
    TRACE_TAKE,     // id, object, level, is_protected
    TRACE_RELEASE,  // id, object
    TRACE_END,      // id, event, outcome; why, unless it is done
    TRACE_STATE,    // object, key, value, is_flag; for a relation also other
    TRACE_ARC,      // arc, outcome (done, blocked, aborted, stopped); step and why, if it failed
    TRACE_STEP,     // arc, step, outcome (its new status); why, if something holds it up
    TRACE_DROPPED,  // ticket, event, why: a command that never started
    TRACE_SAY,      // id, object, text
    TRACE_ENTER,    // object, crowd
    TRACE_LEAVE,    // object, crowd
    TRACE_MIX,      // crowd, text (the name of the mix now in force; NULL for the usual one)
    TRACE_WARNING,  // object, why
    TRACE_WITNESS,  // id, event, object (the witness), other (the doer)
    TRACE_EPISODE,  // rule, object, outcome (begun, interrupted, resumed, done, dropped); why
    TRACE_PLAYER,   // object, outcome (possessed, released)
    TRACE_GESTURE,  // text (its name), points; object, unless it is a line
    TRACE_PLAN,     // arc, outcome, why, value (the planner's steps that it kept)
    TRACE_CHANGE,   // arc, step, event, cast, outcome (added, recast, dropped), why
    TRACE_STIMULUS, // id, event, points (one); object (the doer), if there is one
    TRACE_SPAWN,    // object
    TRACE_REMOVE,   // object
    TRACE_KIND_COUNT,
} TraceKind;

// One object in one role. The members of a group follow each other.
typedef struct {
    const char *role;
    ObjectId object;
    bool is_group;
} Part;

// Of the fields that its kind lists, a record may lack some: those are NULL or NONE.
typedef struct {
    TraceKind kind;
    uint32_t tick;
    uint64_t id; // of a run of an event, or of a stimulus; counts from 1
    EventId event;
    Level level;
    bool is_protected;
    const Part *cast;
    uint32_t cast_count;
    const ObjectId *holds;
    uint32_t hold_count;
    ObjectId object;
    ObjectId other;
    ObjectId crowd;
    uint32_t ticket;
    const Rule *rule;
    const Vec2 *points;
    uint32_t point_count;
    const char *key;
    double value;
    bool is_flag;
    const char *arc;
    const char *step;
    const char *outcome;
    const char *why;
    const char *text;
} TraceRecord;

typedef struct {
    bool is_on; // off at first: an unwatched run does not pay for it
    ARRAY(TraceRecord) records;
    Arena arena; // what the records point to
} Trace;

extern const char *const trace_kind_names[TRACE_KIND_COUNT];

// Appends a blank record for the caller to fill, or returns NULL while the trace is off.
TraceRecord *trace_add(Trace *trace, TraceKind kind, uint32_t tick);
// A copy that lasts as long as the records; NULL for NULL.
const char *trace_keep(Trace *trace, const char *text);
void trace_clear(Trace *trace);
void trace_free(Trace *trace);
