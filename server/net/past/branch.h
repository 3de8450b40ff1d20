// One run of a world, with all that it takes to live through it again. A moment is the state right
// after a tick, before the commands and edits that came for the next.
#pragma once

#include "net/past/chapter.h"
#include "timeline/journal.h"
#include "timeline/keyframes.h"
#include "timeline/marks.h"

typedef enum {
    CAUSE_START,
    CAUSE_RESET,
    CAUSE_BRANCH,
    CAUSE_REPLAY,
} BranchCause;

typedef struct {
    uint32_t epoch;
    uint32_t parent; // an epoch, or NONE
    BranchCause cause;
    uint32_t from_tick; // at which it left its parent
    uint32_t last_tick;
    bool has_lost_start; // so that only its keyframes lead anywhere
    bool has_lost_cues;
    ARRAY(Chapter *) chapters; // by tick; never empty
    Keyframes keyframes;
    Journal journal;
    Marks marks;
} Branch;

// Takes over the chapter, which is at tick 0.
Branch *branch_create(Chapter *chapter, BranchCause cause);
// A copy, without the marks, that reaches the moments from `first_tick` to `last_tick`, and that
// any thread may take.
Branch *branch_excerpt(const Branch *branch, uint32_t first_tick, uint32_t last_tick);
// All of it up to the moment `tick`, to go on from there.
Branch *branch_fork(const Branch *branch, uint32_t tick);
// Takes NULL too.
void branch_free(Branch *branch);

// The earliest moment that can be reached; NONE if there is none.
uint32_t branch_first_tick(const Branch *branch);
// Whether any command came before the moment `tick`.
bool branch_has_played(const Branch *branch, uint32_t tick);
// That of the moment `tick`; NONE gives the latest.
Chapter *branch_chapter(const Branch *branch, uint32_t tick);
// Takes over the chapter. It replaces one that no tick has run in.
void branch_add_chapter(Branch *branch, Chapter *chapter);
// Forgets its start and its oldest keyframes, and the chapters that only those led into.
void branch_forget(Branch *branch, uint32_t keyframe_count);
// Of what it shares with other branches, an equal part.
size_t branch_weigh(const Branch *branch);
