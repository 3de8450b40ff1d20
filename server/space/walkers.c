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
    BATCH_SLOTS = 64,
    PREFETCH_SLOTS = 8,
};

_Static_assert((int)PREFETCH_SLOTS <= (int)GRID_PADDING, "prefetching reads the grid's padding");

// What one thread needs for itself.
typedef struct {
    Surroundings around;
    Orca orca;
    ARRAY(WalkReport) reports;
} Hand;

struct Walkers {
    ARRAY(Body) bodies;
    ARRAY(Walk) walks;
    ARRAY(Route) routes;

    Grid grid;
    Surroundings around;
    const Terrain *terrain;
    Workers *workers;
    ARRAY(Hand) hands;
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
    walkers->terrain = terrain;
    walkers_use_workers(walkers, NULL);
    walkers_use_vectors(walkers, true);
    return walkers;
}

void walkers_free(Walkers *walkers)
{
    if (walkers) {
        grid_free(&walkers->grid);
        navigator_free(walkers->around.navigator);
        ARRAY_EACH (Hand, hand, &walkers->hands) {
            navigator_free(hand->around.navigator);
            free(hand->orca.people.normal_x);
            ARRAY_FREE(&hand->reports);
        }
        ARRAY_FREE(&walkers->hands);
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

void walkers_use_workers(Walkers *walkers, Workers *workers)
{
    walkers->workers = workers;
    while (walkers->hands.count < workers_count(workers)) {
        size_t room = ORCA_ROOM(walkers->grid.count);
        float *planes = MEMORY_NEW(float, 4 * room);
        Hand hand = {.around = walkers->around};
        hand.around.navigator = navigator_create(walkers->terrain);
        hand.orca = (Orca){
            .grid = &walkers->grid,
            .walls = hand.around.walls,
            .people = {planes, planes + room, planes + 2 * room, planes + 3 * room},
        };
        ARRAY_PUSH(&walkers->hands, hand);
    }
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
    if (!route_set(&walkers->around, &going, goal->point)) {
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

static void finish_walk(Hand *hand, const Walker *walker, WalkNews news)
{
    end_walk(walker->body);
    ARRAY_PUSH(&hand->reports, (WalkReport){walker->id, news});
}

// Someone at rest stays so until somebody near moves.
static bool may_move(const Grid *grid, const Body *body)
{
    return !body->is_fixed &&
           (!body->is_at_rest || grid_holds_near(grid, body->position) & HOLDS_MOVER);
}

static void turn(Hand *hand, const Walker *walker)
{
    Body *body = walker->body;
    if (body->is_turning && gait_turn(walker)) {
        if (body->owes_turn_report) {
            ARRAY_PUSH(&hand->reports, (WalkReport){walker->id, WALK_TURNED});
        }
        body->is_turning = false;
        body->owes_turn_report = false;
    }
}

// Returns how many of the slots' walkers may move, and writes what each of those intends.
static uint32_t gather_intents(Walkers *walkers, Hand *hand, Span slots, Intent *intents)
{
    const Grid *grid = &walkers->grid;
    uint32_t count = 0;
    for (uint32_t slot = slots.start; slot < slots.end; slot++) {
        Walker soon = walker_at(walkers, grid->walker[slot + PREFETCH_SLOTS]);
        __builtin_prefetch(soon.body);
        __builtin_prefetch(soon.walk);
        __builtin_prefetch(&soon.walk->is_endless);

        Walker walker = walker_at(walkers, grid->walker[slot]);
        turn(hand, &walker);
        if (!may_move(grid, walker.body)) {
            walker.body->is_at_rest = true;
            continue;
        }
        if (walker.body->is_walking && !route_follow(&hand->around, &walker)) {
            finish_walk(hand, &walker, WALK_STUCK);
        }
        gait_intend(&hand->around, &walker, &intents[count]);
        intents[count++].avoider.slot = slot;
    }
    return count;
}

static void move(Walkers *walkers, Hand *hand, const Intent *intent, Vec2 velocity)
{
    Walker walker = walker_at(walkers, walkers->grid.walker[intent->avoider.slot]);
    gait_move(&walker, intent, velocity);
    if (!walker.body->is_walking) {
        return;
    }
    if (gait_has_arrived(&hand->around, &walker)) {
        finish_walk(hand, &walker, WALK_ARRIVED);
    } else if (gait_gives_up(&hand->around, &walker)) {
        finish_walk(hand, &walker, WALK_STUCK);
    }
}

// One walker's tick is a long chain of roots and divisions. Taking a batch through it stage by
// stage lets the processor work on several chains at once.
static void step_batch(void *context, uint32_t batch, uint32_t worker)
{
    Walkers *walkers = context;
    Hand *hand = &walkers->hands.items[worker];
    Span slots = {batch * BATCH_SLOTS, min_u32((batch + 1) * BATCH_SLOTS, walkers->grid.count)};
    Intent intents[BATCH_SLOTS];
    Vec2 velocities[BATCH_SLOTS];
    uint32_t count = gather_intents(walkers, hand, slots, intents);
    for (uint32_t i = 0; i < count; i++) {
        velocities[i] = walkers->solve(&hand->orca, &intents[i].avoider);
    }
    for (uint32_t i = 0; i < count; i++) {
        move(walkers, hand, &intents[i], velocities[i]);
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
    workers_run(walkers->workers, step_batch, walkers,
                (walkers->grid.count + BATCH_SLOTS - 1) / BATCH_SLOTS);
    ARRAY_EACH (Hand, hand, &walkers->hands) {
        ARRAY_EACH (const WalkReport, report, &hand->reports) {
            ARRAY_PUSH(&walkers->reports, *report);
        }
        hand->reports.count = 0;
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
