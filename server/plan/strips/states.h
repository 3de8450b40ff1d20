// The states that a search has met, each once, and how it came to them. The start is state 0.
#pragma once

#include "plan/strips/ground_task.h"
#include "plan/strips/meter.h"
#include "plan/strips/tuples.h"

typedef struct {
    uint32_t parent;
    uint32_t action;
} Transition;

typedef struct {
    const GroundTask *task;
    Meter *meter;
    Tuples table;
    ARRAY(Transition) origins;
    uint64_t *current; // the state that was last loaded or reached
    uint32_t *row;     // room for it in the words of the table
} States;

void states_init(States *states, const GroundTask *task, Meter *meter);
void states_free(States *states);
size_t states_size(const States *states);

void states_load(States *states, uint32_t number);
// Returns the number of the state that the action leads to. A new one gets this origin.
uint32_t states_reach(States *states, Transition origin);
// Replaces the ids with the actions that lead from the start to the state.
void states_trace(const States *states, uint32_t number, IdArray *actions);
