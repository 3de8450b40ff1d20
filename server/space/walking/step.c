#include "space/walking/step.h"

#include "base/ticks.h"
#include "space/walking/driven.h"
#include "space/walking/headway.h"
#include "space/walking/route.h"

#define QUIRK_M 1e-4f

enum {
    // Long enough to turn round and sit down without being jostled off the seat.
    SPOT_KEEPING_TICKS = TICKS_PER_SECOND,
    // Whoever comes near someone at rest is still well short of a touch after so many.
    WAKE_EVERY_TICKS = 2,
    // Neighbours by place are scattered by number, so their state is fetched this far ahead.
    PREFETCH_SLOTS = 16,
};

// Walkers of one kind take the same branches, so each kind is batched apart.
typedef enum {
    KIND_STANDING,
    KIND_BOUND_FOR_CORNER,
    KIND_BOUND_FOR_END,
    KIND_FOLLOWING,
    KIND_COUNT,
} Kind;

static void finish_walk(Stepper *stepper, const Walker *walker, WalkNews news)
{
    gait_halt(walker);
    ARRAY_PUSH(&stepper->reports, (WalkReport){walker->id, news});
}

void step_plan(Stepper *stepper, const Walker *walker)
{
    if (!route_plan(&stepper->around, walker)) {
        finish_walk(stepper, walker, WALK_STUCK);
    }
}

static float firmness(const Body *body)
{
    if (body->is_driven) {
        return FIRMNESS_FIXED;
    }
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

void step_show(const Stepper *stepper, const Roster *roster, Span slots)
{
    Grid grid = *stepper->around.grid;
    const Body *bodies = roster->bodies.items;
    for (uint32_t slot = slots.start; slot < slots.end; slot++) {
        body_prefetch(&bodies[grid.walker[min_u32(slot + PREFETCH_SLOTS, grid.count - 1)]]);
        const Body *body = &bodies[grid.walker[slot]];
        float press_m = body->press_m + (body->has_right_of_way ? RIGHT_OF_WAY_PRESS_M : 0);
        grid.figures[slot] =
            (Figure){body->position, body->velocity, body->heading,     body->radius_m,
                     firmness(body), press_m,        quirk(body->birth)};
        grid.x[slot] = body->position.x;
        grid.y[slot] = body->position.y;
        grid.places[slot] = body->place;
        grid.is_stirring[slot] = !body->is_at_rest || body->is_turning;
    }
}

static void turn(Stepper *stepper, const Walker *walker)
{
    Body *body = walker->body;
    if (body->is_turning && gait_turn(walker)) {
        if (body->owes_turn_report) {
            ARRAY_PUSH(&stepper->reports, (WalkReport){walker->id, WALK_TURNED});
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

static void be_driven(Stepper *stepper, const Walker *walker, uint32_t slot)
{
    grid_file(stepper->around.grid, slot, walker->body->position);
    WalkNews news;
    if (driven_step(walker, &news)) {
        ARRAY_PUSH(&stepper->reports, (WalkReport){walker->id, news});
    }
}

static void follow_route(Stepper *stepper, const Walker *walker)
{
    route_follow(&stepper->around, walker);
    if (walker->walk->wants_route && walker->walk->queued_with == URGENCY_NONE) {
        ARRAY_PUSH(&stepper->askers, walker->id);
    }
}

static void judge_walk(Stepper *stepper, const Walker *walker, const Intent *intent)
{
    headway_note(&stepper->around, walker, intent);
    if (headway_has_arrived(&stepper->around, walker)) {
        finish_walk(stepper, walker, WALK_ARRIVED);
        if (walker->walk->is_exact) {
            gait_fix(walker, SPOT_KEEPING_TICKS);
        }
    } else if (headway_gives_up(&stepper->around, walker)) {
        finish_walk(stepper, walker, WALK_STUCK);
    }
}

static void step_batch(Stepper *stepper, OrcaSolver *solve, WalkerBatch *batch)
{
    const Surroundings *around = &stepper->around;
    for (uint32_t i = 0; i < batch->count; i++) {
        if (batch->walkers[i].walk->has_route) {
            follow_route(stepper, &batch->walkers[i]);
        }
    }
    gait_intend(around, batch);
    solve(around->grid, around->walls, batch->avoiders, batch->count, batch->answers);
    gait_move(around, batch);
    for (uint32_t i = 0; i < batch->count; i++) {
        const Walker *walker = &batch->walkers[i];
        grid_file(around->grid, batch->avoiders[i].slot, walker->body->position);
        if (walker->walk->has_route) {
            judge_walk(stepper, walker, &batch->intents[i]);
        }
    }
    batch->count = 0;
}

// Someone at rest stays so, and its state is left alone, until somebody beside it stirs.
static uint32_t list_awake(const Grid *grid, Span slots, uint32_t awake[STRETCH_SLOTS])
{
    uint32_t resting[STRETCH_SLOTS] = {0};
    uint32_t resting_count = 0;
    uint32_t count = 0;
    for (uint32_t slot = slots.start; slot < slots.end; slot++) {
        awake[count] = slot;
        count += grid->is_stirring[slot];
        resting[resting_count] = slot;
        resting_count += !grid->is_stirring[slot];
    }
    for (uint32_t i = 0; i < resting_count; i++) {
        const Figure *figure = &grid->figures[resting[i]];
        if (grid_is_turn(grid, figure->position, WAKE_EVERY_TICKS) &&
            figure->firmness < FIRMNESS_FIXED) {
            awake[count] = resting[i];
            count += grid_is_disturbed(grid, resting[i]);
        }
    }
    return count;
}

// Counted, so that there is no branch to foresee.
static Kind kind_of(const Walk *walk)
{
    return walk->has_route * (1 + walk->is_last_leg * (1 + walk->is_endless));
}

void step_take(Stepper *stepper, const Roster *roster, OrcaSolver *solve, Span slots)
{
    const Grid *grid = stepper->around.grid;
    uint32_t awake[STRETCH_SLOTS];
    uint32_t count = list_awake(grid, slots, awake);
    WalkerBatch batches[KIND_COUNT];
    for (Kind kind = 0; kind < KIND_COUNT; kind++) {
        batches[kind].count = 0;
    }
    for (uint32_t i = 0; i < count; i++) {
        uint32_t later_slot = awake[min_u32(i + PREFETCH_SLOTS, count - 1)];
        Walker later = roster_walker(roster, grid->walker[later_slot]);
        walker_prefetch(&later);
        Walker walker = roster_walker(roster, grid->walker[awake[i]]);
        if (walker.body->is_driven) {
            be_driven(stepper, &walker, awake[i]);
            continue;
        }
        turn(stepper, &walker);
        if (walker.body->fixed_ticks) {
            stay_fixed(walker.body);
            continue;
        }
        WalkerBatch *batch = &batches[kind_of(walker.walk)];
        batch->walkers[batch->count] = walker;
        batch->avoiders[batch->count].slot = awake[i];
        if (++batch->count == BATCH_WALKERS) {
            step_batch(stepper, solve, batch);
        }
    }
    for (Kind kind = 0; kind < KIND_COUNT; kind++) {
        step_batch(stepper, solve, &batches[kind]);
    }
}
