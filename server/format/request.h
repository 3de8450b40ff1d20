// Turns the protocol's `play_arc`, `command` and `stop` into commands for a simulation.
#pragma once

#include "format/fault.h"
#include "sim/sim.h"

#include <jansson.h>

// `op` chooses among the three. `id`, `t` and play_arc's `reset` are left to the caller, as is
// Command.player. The command points into the model and the arena, never into the request.
// Faults have pointers into the request; see faults_are_unknown_names and document_locate.
bool request_compile(const Model *model, json_t *request, Arena *arena, Command *command,
                     Faults *faults);
