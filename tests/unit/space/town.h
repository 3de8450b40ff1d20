// Seeded street maps, for tests and benchmarks: blocks of buildings with alleys, yards and parks,
// and benches, trees and stalls in the streets.
#pragma once

#include "base/arena.h"
#include "base/array.h"
#include "model/ground.h"

typedef struct {
    uint64_t seed;
    float side_m;
    float pitch_m; // from one street to the next
    // Every block is the same. Otherwise no two are, and the streets are crooked.
    bool repeats;
} TownPlan;

typedef struct {
    Ground ground;
    Arena arena;
    ARRAY(Obstacle) obstacles;
    uint32_t building_count;
} Town;

Town town_create(TownPlan plan);
void town_free(Town *town);
