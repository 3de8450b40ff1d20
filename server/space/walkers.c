#include "space/walkers.h"

#include "base/memory.h"
#include "base/ticks.h"
#include "space/gait.h"
#include "space/route.h"

#include <string.h>

// Walkers heed each other when the gap between the largest bodies would be less than this.
#define HEED_GAP_M 2.0f
// Within two degrees.
#define FACES_COSINE 0.9994f

enum {
    PREFETCH_SLOTS = 6
};

_Static_assert((int)PREFETCH_SLOTS <= (int)GRID_PADDING, "prefetching reads the grid's padding");

struct Walkers {
    ARRAY(Body) bodies;
    ARRAY(Walk) walks;
    ARRAY(Route) routes;

    Grid grid;
    Surroundings around;
    Orca orca;
    OrcaSolver *solve;
    ARRAY(WalkReport) reports;
};

Walkers *walkers_create(const Terrain *terrain, uint32_t count, Ledger *ledger)
{
    Walkers *walkers = MEMORY_NEW(Walkers, 1);
    ARRAY_RESIZE(&walkers->bodies, count);
    ARRAY_RESIZE(&walkers->walks, count);
    ARRAY_RESIZE(&walkers->routes, count);
    LEDGER_ARRAY(ledger, &walkers->bodies);
    LEDGER_ARRAY(ledger, &walkers->walks);
    LEDGER_ARRAY(ledger, &walkers->routes);

    const Walls *walls = terrain_walls(terrain);
    walkers->grid = grid_create(count, walls->ground->size);
    walkers->around = (Surroundings){walls, &walkers->grid, navigator_create(terrain)};
    size_t room = ORCA_ROOM(count);
    float *planes = MEMORY_NEW(float, 4 * room);
    walkers->orca = (Orca){
        .grid = &walkers->grid,
        .walls = walls,
        .people = {planes, planes + room, planes + 2 * room, planes + 3 * room},
    };
    walkers_use_vectors(walkers, true);
    return walkers;
}

void walkers_free(Walkers *walkers)
{
    if (walkers) {
        grid_free(&walkers->grid);
        navigator_free(walkers->around.navigator);
        free(walkers->orca.people.normal_x);
        ARRAY_FREE(&walkers->reports);
        free(walkers);
    }
}

static void sort_by_place(Walkers *walkers)
{
    Grid *grid = &walkers->grid;
    for (uint32_t id = 0; id < grid->count; id++) {
        grid->bucket_of[id] =
            grid_bucket(grid, grid_cell(grid, walkers->bodies.items[id].position));
    }
    grid_sort(grid);
}

void walkers_refresh(Walkers *walkers)
{
    float widest_m = BODY_RADIUS_M;
    ARRAY_EACH (const Body, body, &walkers->bodies) {
        widest_m = max_float(widest_m, body->radius_m);
    }
    grid_set_cell_size(&walkers->grid, 2 * widest_m + HEED_GAP_M);
    sort_by_place(walkers);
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

static Walker walker_at(const Walkers *walkers, uint32_t id)
{
    assert(id < walkers->bodies.count);
    return (Walker){id, &walkers->bodies.items[id], &walkers->walks.items[id],
                    &walkers->routes.items[id]};
}

void walkers_place(Walkers *walkers, uint32_t walker, Vec2 at, Vec2 facing, float radius_m)
{
    Walker placed = walker_at(walkers, walker);
    *placed.body = (Body){.radius_m = radius_m};
    placed.body->position =
        walls_push_out(walkers->around.walls, at, body_wall_radius(placed.body));
    *placed.walk = (Walk){.facing = facing, .asked_facing = facing};
}

static void end_walk(Body *body)
{
    body->is_walking = false;
    body->has_right_of_way = false;
    body->press_m = 0;
    body->blocked_ticks = 0;
    body->detour_side = 0;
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
    assert(!body->is_fixed);
    Vec2 old_end = going.route->end;
    if (!route_set(&walkers->around, going, goal->point)) {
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
    body->is_walking = true;
    body->is_at_rest = false;
    body->has_right_of_way = goal->has_right_of_way;
    body->is_turning = body->is_turning && goal->keeps_facing;
    body->owes_turn_report = false;
    return true;
}

void walkers_stop(Walkers *walkers, uint32_t walker)
{
    Body *body = walker_at(walkers, walker).body;
    end_walk(body);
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

void walkers_fix(Walkers *walkers, uint32_t walker, bool is_fixed)
{
    Body *body = walker_at(walkers, walker).body;
    assert(!is_fixed || !body->is_walking);
    body->is_fixed = is_fixed;
    body->is_at_rest = false;
    if (is_fixed) {
        body->velocity = (Vec2){0, 0};
    }
}

static float firmness(const Body *body)
{
    if (body->is_walking) {
        return body->has_right_of_way ? FIRMNESS_RIGHT_OF_WAY : FIRMNESS_WALKING;
    }
    return body->is_fixed ? FIRMNESS_FIXED : FIRMNESS_STANDING;
}

static void show_bodies(Walkers *walkers)
{
    Grid grid = walkers->grid;
    const Body *bodies = walkers->bodies.items;
    memset(grid.holds, 0, grid.bucket_count);
    for (uint32_t slot = 0; slot < grid.count; slot++) {
        uint32_t id = grid.walker[slot];
        const Body *body = &bodies[id];
        grid.x[slot] = body->position.x;
        grid.y[slot] = body->position.y;
        grid.velocity_x[slot] = body->velocity.x;
        grid.velocity_y[slot] = body->velocity.y;
        grid.radius_m[slot] = body->radius_m;
        grid.firmness[slot] = firmness(body);
        grid.press_m[slot] = body->press_m;
        grid.holds[grid.bucket_of[id]] |=
            (body->is_at_rest ? 0 : HOLDS_MOVER) | (body->is_walking ? 0 : HOLDS_STANDER);
    }
}

static void finish_walk(Walkers *walkers, Walker walker, WalkNews news)
{
    end_walk(walker.body);
    ARRAY_PUSH(&walkers->reports, (WalkReport){walker.id, news});
}

static void move(Walkers *walkers, Walker walker, uint32_t slot)
{
    const Surroundings *around = &walkers->around;
    if (walker.body->is_walking && !route_follow(around, walker)) {
        finish_walk(walkers, walker, WALK_STUCK);
    }
    Intent intent = gait_intend(around, walker, slot);
    gait_move(walker, &intent, walkers->solve(&walkers->orca, &intent.avoider));
    if (!walker.body->is_walking) {
        return;
    }
    if (gait_has_arrived(around, walker)) {
        finish_walk(walkers, walker, WALK_ARRIVED);
    } else if (gait_is_stuck(around, walker)) {
        finish_walk(walkers, walker, WALK_STUCK);
    }
}

static void step_walker(Walkers *walkers, uint32_t slot)
{
    Walker walker = walker_at(walkers, walkers->grid.walker[slot]);
    Body *body = walker.body;
    if (body->is_fixed) {
        body->is_at_rest = true;
    } else if (!body->is_at_rest || grid_holds_near(&walkers->grid, body->position) & HOLDS_MOVER) {
        move(walkers, walker, slot);
    }
    if (body->is_turning && gait_turn(walker)) {
        if (body->owes_turn_report) {
            ARRAY_PUSH(&walkers->reports, (WalkReport){walker.id, WALK_TURNED});
        }
        body->is_turning = false;
        body->owes_turn_report = false;
    }
}

static int compare_reports(const void *a, const void *b)
{
    return array_compare_ids(&((const WalkReport *)a)->walker, &((const WalkReport *)b)->walker);
}

WalkReports walkers_step(Walkers *walkers)
{
    walkers->reports.count = 0;
    show_bodies(walkers);
    for (uint32_t slot = 0; slot < walkers->grid.count; slot++) {
        uint32_t soon = walkers->grid.walker[slot + PREFETCH_SLOTS];
        __builtin_prefetch(&walkers->bodies.items[soon]);
        __builtin_prefetch(&walkers->walks.items[soon]);
        __builtin_prefetch(&walkers->walks.items[soon].is_endless);
        step_walker(walkers, slot);
    }
    sort_by_place(walkers);
    if (walkers->reports.count > 1) {
        qsort(walkers->reports.items, walkers->reports.count, sizeof(WalkReport), compare_reports);
    }
    return (WalkReports){walkers->reports.items, walkers->reports.count};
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
            Vec2 position = walkers->bodies.items[id].position;
            // Rows may share buckets, and nobody is to be found twice.
            if (box_contains(box, position) && grid_cell(grid, position).row == row) {
                ARRAY_PUSH(found, id);
            }
        }
    }
}
