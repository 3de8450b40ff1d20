// Steps that are pinned to a time: they wait for it, and say when they have missed it.
#pragma once

#include "direct/arc/arcs.h"

static inline bool pins_hold_back(const Telling *telling, const ToldStep *step, uint32_t now)
{
    return step->is_pinned && now < telling->head.started_tick + step->pin_ticks;
}

// For a step that is held back although its turn has come: keeps its cast from wandering off.
// Returns the tick at which to call again.
uint32_t pins_stand_by(Arcs *arcs, const Telling *telling, const ToldStep *step);
// Call when a step first starts, while it still has the status that it waited in.
void pins_note_start(Arcs *arcs, const Telling *telling, ToldStep *step);
