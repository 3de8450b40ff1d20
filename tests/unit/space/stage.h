// A ground with walkers on it, for tests. Every tick checks what must always hold.
#pragma once

#include "base/arena.h"
#include "base/ticks.h"
#include "space/walking/walkers.h"

#include <criterion/criterion.h>

#define WALKING_MPS 1.34f
#define EAST ((Vec2){1, 0})

enum {
    MOST_OBSTACLES = 512,
    MOST_WALKERS = 320,
};

typedef struct {
    bool is_on_way;
    uint32_t arrivals;
    uint32_t stuck;
    uint32_t turns;
    float walked_m;
    float turned_degrees;
} Record;

typedef struct {
    Arena arena;
    Ground ground;
    Obstacle obstacles[MOST_OBSTACLES];
    Terrain *terrain;
    Navigator *navigator;

    Ledger ledger;
    Walkers *walkers;
    uint32_t count;
    float radius_m[MOST_WALKERS];
    Record records[MOST_WALKERS];
    float deepest_overlap_m; // on any tick so far
} Stage;

Stage *stage_create(float width_m, float depth_m);
void stage_free(Stage *stage);

// Obstacles are 3 m high.
Obstacle *stage_add_rings(Stage *stage, const Ring *rings, uint32_t count);
Obstacle *stage_add_polygon(Stage *stage, const Vec2 *points, uint32_t count);
Obstacle *stage_add_box(Stage *stage, float west, float south, float east, float north);
// A square courtyard whose wall is `thickness_m` thick, inward from the box.
void stage_add_courtyard(Stage *stage, Box box, float thickness_m);

// Builds the terrain, with room for `count` walkers.
void stage_build(Stage *stage, uint32_t count);
// Facing east.
void stage_place(Stage *stage, uint32_t walker, Vec2 at);
void stage_place_sized(Stage *stage, uint32_t walker, Vec2 at, float radius_m);
// In rows of `columns` that run north, each row east of the last.
void stage_place_block(Stage *stage, uint32_t first, uint32_t count, uint32_t columns, Vec2 corner);

// As go_to asks for it.
Goal plain_goal(Vec2 point);
void stage_send_to(Stage *stage, uint32_t walker, Goal goal);
void stage_send(Stage *stage, uint32_t walker, Vec2 point);

void stage_tick(Stage *stage);
void stage_wait(Stage *stage, float seconds);
// Runs until all who were sent have arrived, which must be within the time. Returns how long it
// was.
float stage_finish(Stage *stage, float most_s);

Vec2 stage_at(const Stage *stage, uint32_t walker);
float stage_distance(const Stage *stage, uint32_t walker, Vec2 point);
// The deepest overlap of two bodies now, or 0.
float stage_overlap(const Stage *stage);
// Checks that nobody moves or turns for a second.
void stage_expect_still(Stage *stage);
