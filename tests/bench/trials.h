// The scenes by which walking is compared with that of real people. The benchmark prints them, and
// the tests hold them to their bounds.
#pragma once

#include "course.h"

typedef struct {
    float per_m2; // as it really was where the speed was taken
    float speed_mps;
    Outcome outcome;
} Stream;

typedef struct {
    float width_m;
    float depth_m; // of the wall that it is in
    uint32_t people;
    float fan_m; // their goals, far beyond it, are spread over this width
} Door;

typedef struct {
    float per_m_s;
    Outcome outcome;
} Flow;

// Weidmann's fit to measurements of real people.
float trial_weidmann_mps(float per_m2);

// People fill a long corridor and all walk one way.
Stream trial_stream(float per_m2, float width_m, uint64_t seed);
// People leave a room. The flow is that of all but the first and the last tenth of them.
Flow trial_door(Door door, uint64_t seed);

// People on a circle each walk to the opposite point.
Outcome trial_circle(uint32_t people, uint64_t seed);
// Two groups at one per square metre swap the ends of a corridor.
Outcome trial_counter_flow(uint32_t people, float width_m, uint64_t seed);
// A group at two per square metre rounds a right angle in a corridor.
Outcome trial_corner(uint32_t people, float width_m, uint64_t seed);
// One walks to the middle of rings of people who stand shoulder to shoulder.
Outcome trial_ring(uint32_t rings, bool has_right_of_way, uint64_t seed);
