#include "space/walking/walkers.h"

#include "base/memory.h"
#include "base/ticks.h"
#include "space/walking/driven.h"
#include "space/walking/gait.h"
#include "space/walking/internal.h"
#include "space/walking/route.h"
#include "space/walking/standing.h"

// Within two degrees.
#define FACES_COSINE 0.9994f

Walkers *walkers_create(const Terrain *terrain, uint32_t count, Ledger *ledger)
{
    Walkers *walkers = MEMORY_NEW(Walkers, 1);
    Roster *roster = &walkers->roster;
    ARRAY_RESIZE(&roster->bodies, count);
    ARRAY_RESIZE(&roster->walks, count);
    ARRAY_RESIZE(&roster->routes, count);
    LEDGER_ARRAY(ledger, &roster->bodies);
    LEDGER_ARRAY(ledger, &roster->walks);
    LEDGER_ARRAY(ledger, &roster->routes);
    route_queue_init(&walkers->queue, ledger);
    LEDGER_VALUE(ledger, &walkers->ticks);

    walkers->terrain = terrain;
    walkers->grid = grid_create(count, terrain_walls(terrain)->ground->size);
    walkers_use_workers(walkers, NULL);
    walkers_use_vectors(walkers, true);
    return walkers;
}

void walkers_free(Walkers *walkers)
{
    if (!walkers) {
        return;
    }
    ARRAY_EACH (Stepper, stepper, &walkers->steppers) {
        navigator_free(stepper->around.navigator);
        ARRAY_FREE(&stepper->reports);
        ARRAY_FREE(&stepper->askers);
    }
    ARRAY_FREE(&walkers->steppers);
    ARRAY_FREE(&walkers->routed);
    ARRAY_FREE(&walkers->warned);
    ARRAY_FREE(&walkers->reports);
    grid_free(&walkers->grid);
    free(walkers);
}

void walkers_refresh(Walkers *walkers)
{
    Grid *grid = &walkers->grid;
    const Body *bodies = walkers->roster.bodies.items;
    float widest_m = BODY_RADIUS_M;
    grid->count = 0;
    for (uint32_t id = 0; id < walkers->roster.bodies.count; id++) {
        if (!bodies[id].is_absent) {
            widest_m = max_float(widest_m, bodies[id].radius_m);
            grid->walker[grid->count++] = id;
        }
    }
    grid_fit_cells(grid, widest_m);
    for (uint32_t slot = 0; slot < grid->count; slot++) {
        grid_file(grid, slot, bodies[grid->walker[slot]].position);
    }
    grid_sort(grid);
}

bool walkers_use_vectors(Walkers *walkers, bool wanted)
{
    OrcaSolver *fastest = orca_solve_scalar;
#ifdef __x86_64__
    if (__builtin_cpu_supports("avx2")) {
        fastest = orca_solve_avx2;
    }
#endif
    walkers->solve = wanted ? fastest : orca_solve_scalar;
    return walkers->solve != orca_solve_scalar;
}

void walkers_use_workers(Walkers *walkers, Workers *workers)
{
    const Terrain *terrain = walkers->terrain;
    walkers->workers = workers;
    while (walkers->steppers.count < workers_count(workers)) {
        Stepper stepper = {{terrain_walls(terrain), &walkers->grid, navigator_create(terrain)}};
        ARRAY_PUSH(&walkers->steppers, stepper);
    }
}

void walkers_place(Walkers *walkers, uint32_t walker, Vec2 at, Vec2 facing, float radius_m)
{
    Walker placed = walker_at(walkers, walker);
    *placed.body = (Body){.radius_m = radius_m, .birth = walker};
    placed.body->position =
        walls_push_out(terrain_walls(walkers->terrain), at, body_wall_radius(placed.body));
    *placed.walk = (Walk){.facing = facing, .asked_facing = facing};
    standing_take_place(&placed, placed.body->position);
}

void walkers_leave(Walkers *walkers, uint32_t walker)
{
    Body *body = walker_at(walkers, walker).body;
    assert(!body->is_walking);
    body->is_absent = true;
}

void walkers_enter(Walkers *walkers, uint32_t walker, Vec2 at, Vec2 facing)
{
    Walker entering = walker_at(walkers, walker);
    uint32_t birth = entering.body->birth;
    walkers_place(walkers, walker, at, facing, entering.body->radius_m);
    entering.body->birth = birth;
}

// How fast an endless goal moves, unless it has leapt.
static Vec2 goal_drift(Vec2 old_end, Vec2 end)
{
    Vec2 drift = vec2_scale(vec2_sub(end, old_end), TICKS_PER_SECOND);
    return vec2_length(drift) < TOP_SPEED_MPS ? drift : (Vec2){0, 0};
}

bool walkers_go(Walkers *walkers, uint32_t walker, const Goal *goal)
{
    Walker going = walker_at(walkers, walker);
    Body *body = going.body;
    Walk *walk = going.walk;
    assert(body->fixed_ticks != FIXED_FOREVER);
    Vec2 old_end = going.route->end;
    if (!route_set(&walkers->steppers.items[0].around, &going, goal->point)) {
        walkers_stop(walkers, walker);
        return false;
    }
    bool is_following = body->is_walking && walk->is_endless && goal->is_endless;
    walk->drift = is_following ? goal_drift(old_end, going.route->end) : (Vec2){0, 0};
    walk->ticks = body->is_walking ? walk->ticks : 0;
    walk->futile_ticks = 0;
    walk->nearest_m = vec2_distance(body->position, walk->target);
    walk->speed_mps = clamp_float(goal->speed_mps, 0, TOP_SPEED_MPS);
    walk->within_m = goal->within_m;
    walk->is_exact = goal->is_exact;
    walk->keeps_facing = goal->keeps_facing;
    walk->is_endless = goal->is_endless;
    walk->is_returning = false;
    body->is_walking = true;
    body->fixed_ticks = 0;
    body->is_at_rest = false;
    body->has_right_of_way = goal->has_right_of_way;
    body->is_turning = body->is_turning && goal->keeps_facing;
    body->owes_turn_report = false;
    route_queue_join(&walkers->queue, &going);
    return true;
}

void walkers_stop(Walkers *walkers, uint32_t walker)
{
    Walker stopped = walker_at(walkers, walker);
    Body *body = stopped.body;
    gait_halt(&stopped);
    body->is_turning = false;
    body->owes_turn_report = false;
}

bool walkers_face(Walkers *walkers, uint32_t walker, Vec2 facing)
{
    Walker turning = walker_at(walkers, walker);
    Body *body = turning.body;
    bool faces = vec2_dot(turning.walk->facing, facing) >= FACES_COSINE;
    turning.walk->asked_facing = facing;
    // The last degree or two are turned without a report.
    body->is_turning = !body->is_walking || turning.walk->keeps_facing;
    body->owes_turn_report = !faces && !body->is_walking;
    return faces;
}

void walkers_move(Walkers *walkers, uint32_t walker, Vec2 to)
{
    walkers_stop(walkers, walker);
    Walker moved = walker_at(walkers, walker);
    *moved.body =
        (Body){.position = to, .radius_m = moved.body->radius_m, .birth = moved.body->birth};
    moved.walk->wall_gap_m = 0;
    standing_take_place(&moved, to);
    Grid *grid = &walkers->grid;
    for (uint32_t slot = 0; slot < grid->count; slot++) {
        if (grid->walker[slot] == walker) {
            grid_file(grid, slot, to);
        }
    }
    grid_sort(grid);
}

void walkers_drive(Walkers *walkers, uint32_t walker, Vec2 at, Vec2 velocity, Vec2 facing)
{
    Walker driven = walker_at(walkers, walker);
    driven_put(&driven, at, velocity, facing);
    walkers->warned.count = 0;
    walkers_in_box(walkers, driven_way(driven.body), &walkers->warned);
    ARRAY_EACH (const uint32_t, id, &walkers->warned) {
        driven_warn(terrain_walls(walkers->terrain), driven.body, walker_at(walkers, *id).body);
    }
}

void walkers_end_drive(Walkers *walkers, uint32_t walker)
{
    Walker freed = walker_at(walkers, walker);
    Vec2 was_at = freed.body->position;
    driven_put(&freed, was_at, (Vec2){0, 0}, freed.walk->facing);
    freed.body->is_driven = false;
    walkers_meet_new_ground(walkers, walker);
    if (!vec2_equals(freed.body->position, was_at)) {
        walkers_refresh(walkers);
    }
}

void walkers_fix(Walkers *walkers, uint32_t walker, bool is_fixed)
{
    Walker fixed = walker_at(walkers, walker);
    const Body *body = fixed.body;
    assert(!is_fixed || !body->is_walking);
    if (is_fixed || body->fixed_ticks == FIXED_FOREVER) {
        gait_fix(&fixed, is_fixed ? FIXED_FOREVER : 0);
    }
}

void walkers_prefetch(const Walkers *walkers, uint32_t walker)
{
    Walker wanted = walker_at(walkers, walker);
    walker_prefetch(&wanted);
    __builtin_prefetch(wanted.route);
    __builtin_prefetch(wanted.route->corners);
}

Vec2 walkers_position(const Walkers *walkers, uint32_t walker)
{
    return walker_at(walkers, walker).body->position;
}

Vec2 walkers_velocity(const Walkers *walkers, uint32_t walker)
{
    return walker_at(walkers, walker).body->velocity;
}

Vec2 walkers_facing(const Walkers *walkers, uint32_t walker)
{
    return walker_at(walkers, walker).walk->facing;
}

float walkers_phase(const Walkers *walkers, uint32_t walker)
{
    return (float)walker_at(walkers, walker).body->phase / PHASE_STEPS;
}

bool walkers_destination(const Walkers *walkers, uint32_t walker, Vec2 *point)
{
    Walker asked = walker_at(walkers, walker);
    if (asked.body->is_walking) {
        *point = asked.route->point;
    }
    return asked.body->is_walking;
}

void walkers_in_box(const Walkers *walkers, Box box, IdArray *found)
{
    const Grid *grid = &walkers->grid;
    Cell low = grid_cell(grid, box.low);
    Cell high = grid_cell(grid, box.high);
    for (uint32_t row = low.row; row <= high.row && low.column <= high.column; row++) {
        Span span = grid_span(grid, (Cell){low.column, row}, high.column - low.column + 1);
        for (uint32_t slot = span.start; slot < span.end; slot++) {
            uint32_t id = grid->walker[slot];
            Vec2 position = walkers_position(walkers, id);
            // Rows may share buckets, and nobody is to be found twice.
            if (box_contains(box, position) && grid_cell(grid, position).row == row) {
                ARRAY_PUSH(found, id);
            }
        }
    }
}
