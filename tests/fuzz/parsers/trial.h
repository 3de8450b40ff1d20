// Puts to work what a parser has accepted, since a gap in its checks shows only then.
#pragma once

#include "sim/sim.h"

#include <jansson.h>

// The world that has every record of the format. It is loaded once, and never altered.
typedef struct {
    json_t *json;
    Model *model;
    Terrain *terrain;
} Sampler;

const Sampler *trial_sampler(void);

// Describes the model, and if it is small, plays its arcs for a moment.
void trial_model(const Model *model);
// A refusal must have a reason.
void trial_command(Sim *sim, const Command *command);
// Audits the state after each tick, and writes the trace.
void trial_ticks(Sim *sim, uint32_t count);
