// Picks the flaw of a partial plan to work on, and lists the ways to mend it.
#pragma once

#include "plan/strips/partial.h"
#include "plan/strips/relaxed.h"

// Which open condition is picked, if none is forced. No one of them suits every domain.
typedef enum {
    FOCUS_NEWEST_HARDEST, // of the newest step's, the furthest from the start
    FOCUS_HARDEST,
    FOCUS_FEWEST_WAYS,
    FOCUS_COUNT,
} Focus;

typedef struct {
    Refinement refinement;
    uint32_t weight;   // of the steps, afterwards
    uint64_t estimate; // of what is then still to be added
} Way;

typedef struct {
    const Partial *partial;
    bool has_map;
    Relaxed relaxed;   // from the start
    uint32_t *regains; // by fact: the distance of making it true anew
    IdArray givers;
    IdArray estimates; // by open condition
    ARRAY(Way) ways;
} Flawfinder;

void flaws_init(Flawfinder *finder, const Partial *partial, bool has_map);
void flaws_free(Flawfinder *finder);
// Sets `ways`. Returns false if the plan has no flaw.
bool flaws_pick(Flawfinder *finder, Focus focus);
