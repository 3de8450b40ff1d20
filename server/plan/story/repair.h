// Makes a storyline work, at its start and after any change, with the least that will do: dropping
// the planner's steps, recasting them, bridging the gaps between them, or planning afresh. What no
// plan can reach is waived, so that the rest of the story still plays.
//
// A search may take many calls, each with a new storyline. All of it but the solver is ledger
// state, and a lost solver is found again by replaying it.
#pragma once

#include "plan/story/waivers.h"
#include "plan/story/widening.h"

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
    uint64_t effort;        // of the whole repair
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
} RepairHead;
STATE_END

typedef struct {
    RepairHead head;
    Formulation formulation;
    Waivers waivers; // they outlast a repair, until the caller clears them
    Solver *solver;
} Repair;

// Freeing leaves a repair zeroed, so one that is in a ledger can be freed too.
void repair_enter(Repair *repair, Ledger *ledger);
void repair_free(Repair *repair);
// Call before its ledger is restored or freed.
void repair_drop_solver(Repair *repair);

void repair_begin(Repair *repair, Occasion occasion, uint64_t most_effort);
// The same, but it forgets the waivers, and so tries again for what was out of reach.
void repair_hope(Repair *repair, uint64_t most_effort);
// Returns true when the storyline works and is linked, or false after about `effort` if not yet.
bool repair_run(Repair *repair, Storyline *storyline, uint64_t effort);
