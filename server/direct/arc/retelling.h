// Telling an arc anew when it has been edited as it plays; for arcs_carry.c.
#pragma once

#include "direct/arc/telling.h"

// The old model's arc that a telling plays, or NONE if it came with a request.
uint32_t retelling_source(const Telling *telling, const Mapping *mapping);
// The edited arc, or NULL if the telling goes on as it is.
const Arc *retelling_arc(const Telling *telling, const Mapping *mapping);
// For a telling with an edited arc: the new number of a step that keeps its progress, or NONE.
uint32_t retelling_step(const Telling *telling, const Mapping *mapping, uint32_t number);
// `old` has its scopes in the new scene already, and loses them. `next` is vacant.
void retelling_open(Telling *next, Telling *old, Scheduler *scheduler, const Mapping *mapping);
