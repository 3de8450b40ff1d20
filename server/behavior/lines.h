// Who queues at what, and who walks with whom. An actor is in at most one line.
#pragma once

#include "base/chain.h"
#include "base/ledger.h"
#include "model/mapping.h"

typedef enum {
    LINE_QUEUE,
    LINE_ESCORT,
    LINE_KIND_COUNT,
} LineKind;

typedef uint32_t LineId;

STATE_BEGIN
typedef struct {
    LineId line; // or NONE
    ChainLink link;
    uint32_t slot; // in an escort's formation
    Vec2 point;    // in a queue
    Vec2 back;     // the way that the queue runs on from there
} InLine;
STATE_END

typedef struct {
    ARRAY(InLine) places; // by actor
    IdArray firsts;       // by line
} Lines;

static inline LineId line_of(ObjectId host, LineKind kind)
{
    return host * LINE_KIND_COUNT + kind;
}

// `lines` starts zeroed.
void lines_init(Lines *lines, uint32_t actor_count, uint32_t object_count, Ledger *ledger);
// The lines of those who are gone break up.
void lines_carry_over(Lines *next, Lines *old, const Mapping *mapping);

// Joins behind `ahead`, which is NONE only if the line is empty.
void lines_join(Lines *lines, LineId line, ObjectId actor, ObjectId ahead);
// Accepts an actor who is in no line.
void lines_leave(Lines *lines, ObjectId actor);

// These give NONE if there is nobody.
ObjectId lines_last(const Lines *lines, LineId line);
ObjectId lines_ahead_of(const Lines *lines, ObjectId actor);
