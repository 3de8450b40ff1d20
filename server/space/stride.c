#include "space/stride.h"

#include "base/ticks.h"
#include "space/progress.h"
#include "space/route.h"

#define QUIRK_M 1e-4f

enum {
    // Long enough to turn round and sit down without being jostled off the seat.
    SPOT_KEEPING_TICKS = TICKS_PER_SECOND,
    BATCH_WALKERS = 32,
    // Neighbours by place are scattered by number, so their state is fetched this far ahead.
    PREFETCH_SLOTS = 16,
};

// One walker's tick is a long chain of roots and divisions. Taking a batch through it stage by
// stage lets the processor work on several chains at once.
typedef struct {
    uint32_t count;
    Walker walkers[BATCH_WALKERS];
    Intent intents[BATCH_WALKERS];
    Avoider avoiders[BATCH_WALKERS];
    Avoidance answers[BATCH_WALKERS];
} Batch;

static void finish_walk(Hand *hand, const Walker *walker, WalkNews news)
{
    gait_halt(walker);
    ARRAY_PUSH(&hand->reports, (WalkReport){walker->id, news});
}

void stride_plan(Hand *hand, const Walker *walker)
{
    if (!route_plan(&hand->around, walker)) {
        finish_walk(hand, walker, WALK_STUCK);
    }
}

static float firmness(const Body *body)
{
    if (body->is_walking) {
        return body->has_right_of_way ? FIRMNESS_RIGHT_OF_WAY : FIRMNESS_WALKING;
    }
    return body->fixed_ticks ? FIRMNESS_FIXED : FIRMNESS_STANDING;
}

// Multiples of two irrational numbers, modulo 1, never fall together.
static Vec2 quirk(uint32_t id)
{
    Vec2 parts = {(float)(id * 0xc13fa9a9U), (float)(id * 0x91e10da5U)};
    return vec2_scale(parts, QUIRK_M * 0x1p-32f);
}

static void prefetch_body(const Body *body)
{
    __builtin_prefetch(body);
    __builtin_prefetch(&body->detour_side);
}

void stride_show(const Hand *hand, const Roster *roster, Span slots)
{
    Grid grid = *hand->around.grid;
    const Body *bodies = roster->bodies.items;
    for (uint32_t slot = slots.start; slot < slots.end; slot++) {
        prefetch_body(&bodies[grid.walker[min_u32(slot + PREFETCH_SLOTS, grid.count - 1)]]);
        const Body *body = &bodies[grid.walker[slot]];
        float press_m = body->press_m + (body->has_right_of_way ? RIGHT_OF_WAY_PRESS_M : 0);
        grid.figures[slot] =
            (Figure){body->position, body->velocity, body->heading,           body->radius_m,
                     firmness(body), press_m,        quirk(grid.walker[slot])};
        grid.x[slot] = body->position.x;
        grid.y[slot] = body->position.y;
        grid.places[slot] = body->place;
        grid.is_stirring[slot] = !body->is_at_rest || body->is_turning;
    }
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

static void stay_fixed(Body *body)
{
    body->is_at_rest = body->fixed_ticks == FIXED_FOREVER;
    body->fixed_ticks -= !body->is_at_rest;
}

static void follow_route(Hand *hand, const Walker *walker)
{
    route_follow(&hand->around, walker);
    if (walker->walk->wants_route && walker->walk->queued_with == URGENCY_NONE) {
        ARRAY_PUSH(&hand->askers, walker->id);
    }
}

static void judge_walk(Hand *hand, const Walker *walker, const Intent *intent)
{
    progress_note(&hand->around, walker, intent);
    if (progress_has_arrived(&hand->around, walker)) {
        finish_walk(hand, walker, WALK_ARRIVED);
        if (walker->walk->is_exact) {
            gait_fix(walker, SPOT_KEEPING_TICKS);
        }
    } else if (progress_gives_up(&hand->around, walker)) {
        finish_walk(hand, walker, WALK_STUCK);
    }
}

static void step_batch(Hand *hand, OrcaSolver *solve, Batch *batch)
{
    const Surroundings *around = &hand->around;
    solve(around->grid, around->walls, batch->avoiders, batch->count, batch->answers);
    for (uint32_t i = 0; i < batch->count; i++) {
        const Walker *walker = &batch->walkers[i];
        gait_move(around, walker, &batch->intents[i], &batch->answers[i]);
        grid_file(around->grid, batch->avoiders[i].slot, walker->body->position);
        if (walker->walk->has_route) {
            judge_walk(hand, walker, &batch->intents[i]);
        }
    }
    batch->count = 0;
}

// Someone at rest stays so, and its state is left alone, until somebody beside it stirs.
static bool is_awake(const Grid *grid, uint32_t slot)
{
    return grid->is_stirring[slot] ||
           (grid->figures[slot].firmness < FIRMNESS_FIXED && grid_is_disturbed(grid, slot));
}

static void prefetch_if_stirring(const Grid *grid, const Roster *roster, uint32_t slot)
{
    if (slot < grid->count && grid->is_stirring[slot]) {
        Walker soon = roster_walker(roster, grid->walker[slot]);
        prefetch_body(soon.body);
        __builtin_prefetch(soon.walk);
        __builtin_prefetch(&soon.walk->queued_with);
    }
}

void stride_take(Hand *hand, const Roster *roster, OrcaSolver *solve, Span slots)
{
    const Grid *grid = hand->around.grid;
    Batch batch;
    batch.count = 0;
    for (uint32_t slot = slots.start; slot < slots.end; slot++) {
        prefetch_if_stirring(grid, roster, slot + PREFETCH_SLOTS);
        if (!is_awake(grid, slot)) {
            continue;
        }
        Walker walker = roster_walker(roster, grid->walker[slot]);
        turn(hand, &walker);
        if (walker.body->fixed_ticks) {
            stay_fixed(walker.body);
            continue;
        }
        if (walker.walk->has_route) {
            follow_route(hand, &walker);
        }
        uint32_t nth = batch.count++;
        batch.walkers[nth] = walker;
        gait_intend(&hand->around, &walker, &batch.intents[nth], &batch.avoiders[nth]);
        batch.avoiders[nth].slot = slot;
        if (batch.count == BATCH_WALKERS) {
            step_batch(hand, solve, &batch);
        }
    }
    step_batch(hand, solve, &batch);
}
