// The spans of a run that a timeline shows: arcs, their beats and steps, commands and edits. They
// hold names and not ids, so they outlast the model.
#pragma once

#include "sim/view.h"

enum {
    LIMIT_MARKS = 4000 // beyond which the oldest are forgotten
};

typedef enum {
    MARK_ARC,
    MARK_BEAT,
    MARK_STEP,
    MARK_COMMAND,
    MARK_EDIT,
} MarkKind;

typedef struct {
    const char *role;
    const char *name;
} Credit;

// What a kind of mark lacks is NULL or NONE.
typedef struct {
    MarkKind kind;
    uint32_t from_tick;
    uint32_t to_tick; // NONE while it lasts
    uint64_t id;      // an event's run, the tick at which an arc started, or an edit's revision
    const char *arc;
    const char *step;
    const char *event;
    const char *title;
    const char *outcome;
    uint32_t beat;
    bool is_planned;
    const Credit *cast; // without its groups
    uint32_t cast_count;
} Mark;

// All zeroes is none.
typedef struct {
    ARRAY(Mark) list; // by `from_tick`
    IdArray lasting;  // indexes into the list
    Arena arena;
    uint32_t arcs_version;
    uint32_t noted_tick;
} Marks;

// Call after each tick, and whenever else the trace is about to be cleared.
void marks_note(Marks *marks, Sim *sim);
// `tick` is the first that has the revision.
void marks_note_edit(Marks *marks, uint32_t tick, uint64_t rev);
// A copy of those that had not ended before `first_tick`, as they stood after `last_tick`.
Marks marks_between(const Marks *marks, uint32_t first_tick, uint32_t last_tick);
void marks_free(Marks *marks);
