// Carrying the arcs that play over to an edited model. An arc of the model that has been edited is
// told anew, and each step with the same name, event and cast as before keeps its progress.
#pragma once

#include "direct/arc/arcs.h"

// These three are for the old simulation, in this order.
// Stops the arcs that cannot go on at all.
void arcs_stop_lost(Arcs *arcs, const Mapping *mapping);
bool arcs_lose_run(const Arcs *arcs, const Mapping *mapping, Origin origin);
// Forgets those arcs, and blocks the steps whose cast will no longer do.
void arcs_make_way(Arcs *arcs, const Mapping *mapping);

void arcs_carry_over(Arcs *next, Arcs *old, const Mapping *mapping);
