// The shortest way for a disc, by a visibility graph over the exact obstacles. It is slow, and
// shares no code with the navigator, which is judged by it. Arcs around corners are taken in steps
// of at most 45 degrees, which adds under a centimetre to each.
#pragma once

#include "model/ground.h"

typedef struct Shortest Shortest;

Shortest *shortest_create(const Ground *ground, float radius_m);
void shortest_free(Shortest *graph);

// INFINITY if there is no way. The disc fits at both ends.
float shortest_way_m(Shortest *graph, Vec2 from, Vec2 to);
