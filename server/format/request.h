// Turns the protocol's requests that change a world into commands for a simulation.
#pragma once

#include "format/fault.h"
#include "sim/sim.h"

#include <jansson.h>

// `op` says which it is. `id`, `t` and play_arc's `reset` are left to the caller, as is
// Command.player. The command points into the model and the arena, never into the request.
// Faults have pointers into the request; see faults_are_unknown_names and document_locate.
bool request_compile(const Model *model, json_t *request, Arena *arena, Command *command,
                     Faults *faults);
// The arc of a `plan` request, which has the fields of `play_arc`; or NULL.
const Arc *request_compile_arc(const Model *model, json_t *request, Arena *arena, Faults *faults);
