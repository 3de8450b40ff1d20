// Makes a storyline work, at its start and after any change, with the least that will do: dropping
// the planner's steps, recasting them, bridging the gaps between them, or planning afresh. What no
// plan can reach is waived, so that the rest of the story still plays.
//
// A search may take many calls, each with a new storyline. All of it but the solver is ledger
// state, and a lost solver is found again by replaying it.
#pragma once

#include "plan/story/rounds.h"
#include "plan/story/waivers.h"

typedef enum {
    OCCASION_START,    // every step is planned for, and with more care
    OCCASION_PROGRESS, // of the story itself
    OCCASION_MEDDLING, // which may have opened a shorter way
} Occasion;

// In order of reach.
typedef enum {
    REMEDY_DROP,
    REMEDY_RECAST,
    REMEDY_BRIDGE,
    REMEDY_AFRESH,
} Remedy;

STATE_BEGIN
typedef struct {
    uint64_t most_effort;
    uint64_t effort;        // of the whole mending
    uint64_t search_effort; // of the present search
    uint64_t search_limit;
    uint32_t occasion; // Occasion
    uint32_t remedy;   // Remedy: the one being tried, and then the one that worked
    uint32_t is_searching;
    SearchRound round;
    uint32_t trust;      // Trust, of the events that may be added
    uint32_t hoped_step; // whose impasse is being tried again
    uint32_t is_hoping;
    // The first thing that was wrong, if any: the step, and after its name the condition.
    uint32_t broken_step;
    uint32_t cause_start;
    char cause[STORY_WHY_BYTES];
} MendingHead;
STATE_END

typedef struct {
    MendingHead head;
    Puzzle puzzle;
    Waivers waivers; // they outlast a mending, until the caller clears them
    Solver *solver;
} Mending;

// Freeing leaves a mending zeroed, so one that is in a ledger can be freed too.
void mending_enter(Mending *mending, Ledger *ledger);
void mending_free(Mending *mending);
// Call before its ledger is restored or freed.
void mending_drop_solver(Mending *mending);

void mending_begin(Mending *mending, Occasion occasion, uint64_t most_effort);
// The same, but it forgets the waivers, and so tries again for what was out of reach.
void mending_hope(Mending *mending, uint64_t most_effort);
// Returns true when the storyline works and is linked, or false after about `effort` if not yet.
bool mending_run(Mending *mending, Storyline *storyline, uint64_t effort);
