// Walkers who wait for a route. A tick serves only so many, so that a whole city can set out at
// once without a slow tick: those with right of way first, and otherwise the oldest.
#pragma once

#include "space/walking/walker.h"

typedef struct {
    IdArray urgent;
    IdArray ordinary;
} RouteQueue;

void route_queue_init(RouteQueue *queue, Ledger *ledger);
// Does nothing for a walker who wants no route, or who is in the queue.
void route_queue_join(RouteQueue *queue, const Walker *walker);
// Takes out those whose routes are to be planned on this tick, each once.
void route_queue_serve(RouteQueue *queue, const Roster *roster, IdArray *served);
