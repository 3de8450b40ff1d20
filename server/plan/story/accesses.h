// Which facts each step of a storyline reads and writes, and with what values.
#pragma once

#include "plan/story/storyline.h"

typedef struct {
    Fact fact;
    uint32_t place; // of the step; the goal's is after the last
    uint32_t serial;
    double value;
    bool is_write;
    bool is_change; // a write of another value than the fact had
    bool is_sum;    // a write that adds or subtracts
    // Of a read.
    bool is_met_already; // its clause holds before any step has played
    const char *clause;  // in words, where it may be the reason for one of the planner's steps
} Access;

typedef ARRAY(Access) Accesses;

// The steps must work. The accesses are grouped by fact, and in the story's order for each.
Accesses accesses_list(Storyline *storyline);
