// Times an event on paper: its waits and clips at their shortest, and its walks along the real
// paths with nobody in the way. What cannot be known beforehand takes no time, so the real thing is
// seldom quicker.
#pragma once

#include "logic/cast.h"

// Where an actor will be.
typedef struct {
    ObjectId actor;
    Vec2 point;
    float doubt_m; // how far from there they may be; INFINITY for anywhere
} Whereabouts;

// Set the scene, and zero the rest.
typedef struct {
    const Scene *scene;
    ARRAY(Whereabouts) moved; // by the events that have been timed; a later one replaces an earlier
    uint32_t node_count;
    uint32_t route_count;
} Stopwatch;

typedef struct {
    double seconds;  // INFINITY if it never ends by itself
    ObjectId walker; // who has the longest walk in that time, if `walk_m` is above 0
    float walk_m;
} Lap;

// Its cast sets out from where the events that were timed before have left them.
Lap stopwatch_time(Stopwatch *watch, const Cast *cast);
void stopwatch_free(Stopwatch *watch);
