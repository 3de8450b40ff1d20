#include "space/walking/headway.h"

#include "base/ticks.h"
#include "space/walking/standers.h"

// It is held up when it makes less than this part of its pace.
#define HELD_UP_PART 0.5f
// In a throng its pace is low anyway, so there it goes by this part of its free speed.
#define CRAWL_PART 0.3f
#define PRESS_M 0.096f
// Those at the front of a jam ask for the most room, so that it drains from there.
#define MEEKNESS_PER_CROWDING 3.5f
#define SETTLING_TICKS_PER_M 30.0f
#define PROGRESS_M 0.2f
// Pushed back by this much, it counts its progress afresh.
#define SETBACK_M 1.0f
#define SENIOR_PRESS_M (MOST_PRESS_M - RIGHT_OF_WAY_PRESS_M)
#define ONCOMING_COSINE (-0.7f)
// No street is likely to lie exactly across this.
#define SENIOR_WAY ((Vec2){0.93f, 0.37f})
#define GRIDLOCK_REACH_M 2.0f
// With a wall this near on both sides, two cannot pass.
#define NARROWS_M 0.75f

enum {
    PATIENCE_TICKS = 12,
    STANDOFF_TICKS = 2 * TICKS_PER_SECOND,
    GRIDLOCK_TICKS = 8 * TICKS_PER_SECOND,
    BACKING_TICKS = 4 * TICKS_PER_SECOND,
    PRESS_RAMP_TICKS = 20,
    MOST_BLOCKED_TICKS = 100,
    MOST_SETTLING_TICKS = 2 * TICKS_PER_SECOND,
    MAKE_DO_TICKS = 4 * TICKS_PER_SECOND,
    DOUBT_TICKS = 8 * TICKS_PER_SECOND,
    DESPAIR_TICKS = 8 * TICKS_PER_SECOND,
    LONGEST_FUTILE_TICKS = 300 * TICKS_PER_SECOND,
};

static bool is_facing(const Body *body, const Figure *other, float reach_m)
{
    Vec2 offset = vec2_sub(other->position, body->position);
    return vec2_dot(other->heading, body->heading) < ONCOMING_COSINE &&
           vec2_dot(offset, body->heading) > 0 && vec2_dot(offset, offset) < reach_m * reach_m;
}

// Their directions decide, so that all who come from one side agree.
static bool goes_first(const Body *body, const Figure *other)
{
    return vec2_dot(vec2_sub(body->heading, other->heading), SENIOR_WAY) > 0;
}

// In a standoff, 1 if the walker is to go first and -1 if the one who faces it is; else 0.
static int find_seniority(const Grid *grid, const Body *body)
{
    Tour tour = {grid_vicinity(grid, body->position)};
    for (uint32_t slot; (slot = tour_next(&tour)) != NONE;) {
        const Figure *other = &grid->figures[slot];
        if (is_facing(body, other, body->radius_m + other->radius_m + MOST_PRESS_M)) {
            return goes_first(body, other) ? 1 : -1;
        }
    }
    return 0;
}

static bool is_in_narrows(const Walls *walls, const Figure *figure)
{
    Vec2 left = {-figure->heading.y, figure->heading.x};
    Vec2 at = figure->position;
    return !walls_let_pass(walls, at, vec2_along(at, left, NARROWS_M), EXACT_M) &&
           !walls_let_pass(walls, at, vec2_along(at, left, -NARROWS_M), EXACT_M);
}

// Whether someone who is to go first is close ahead, between walls. Pushing does not always clear
// their way there: in a passage for one and a half, people wedge in a zigzag.
static bool bars_a_senior(const Surroundings *around, const Body *body)
{
    Tour tour = {grid_vicinity(around->grid, body->position)};
    for (uint32_t slot; (slot = tour_next(&tour)) != NONE;) {
        const Figure *other = &around->grid->figures[slot];
        if (is_facing(body, other, GRIDLOCK_REACH_M) && !goes_first(body, other) &&
            is_in_narrows(around->walls, other) &&
            walls_let_pass(around->walls, body->position, other->position, EXACT_M)) {
            return true;
        }
    }
    return false;
}

// Someone who is held up for long asks for room. No two ask for quite as much, so one of them wins.
static float press_m(const Grid *grid, const Walker *walker)
{
    const Body *body = walker->body;
    if (walker->walk->backing_ticks > 0) {
        return SENIOR_PRESS_M; // so that those behind it make room
    }
    if (body->blocked_ticks <= PATIENCE_TICKS) {
        return 0;
    }
    int seniority = walker->walk->futile_ticks > STANDOFF_TICKS ? find_seniority(grid, body) : 0;
    if (seniority != 0) {
        return seniority > 0 ? SENIOR_PRESS_M : 0;
    }
    float temper = 0.5f + (float)((body->birth * 0x9e3779b9U) >> 24) / 256;
    float ramp = min_float((float)(body->blocked_ticks - PATIENCE_TICKS) / PRESS_RAMP_TICKS, 1);
    return PRESS_M * temper * ramp / (1 + walker->walk->crowding * MEEKNESS_PER_CROWDING);
}

void headway_note(const Surroundings *around, const Walker *walker, const Intent *intent)
{
    Body *body = walker->body;
    Walk *walk = walker->walk;
    if (vec2_dot(body->velocity, intent->heading) < HELD_UP_PART * intent->pace_mps &&
        walk->ticks > TICKS_PER_SECOND / 2) {
        body->blocked_ticks += body->blocked_ticks < MOST_BLOCKED_TICKS;
    } else {
        body->blocked_ticks -= body->blocked_ticks > 0;
    }
    walk->backing_ticks -= walk->backing_ticks > 0;
    if (walk->futile_ticks > GRIDLOCK_TICKS && body->blocked_ticks > PATIENCE_TICKS &&
        bars_a_senior(around, body)) {
        walk->backing_ticks = BACKING_TICKS;
    }
    body->press_m = press_m(around->grid, walker);

    // Slow walkers need less to show for it.
    bool is_nearer = intent->distance_m < walk->nearest_m - min_float(PROGRESS_M, walk->speed_mps);
    walk->nearest_m = is_nearer ? intent->distance_m : walk->nearest_m;
    walk->futile_ticks = is_nearer ? 0 : min_u32(walk->futile_ticks + 1, UINT16_MAX);
    walk->ticks++;
}

bool headway_has_arrived(const Surroundings *around, const Walker *walker)
{
    Walk *walk = walker->walk;
    Vec2 position = walker->body->position;
    if (walk->is_endless || !walk->is_last_leg) {
        return false;
    }
    Vec2 offset = vec2_sub(walk->target, position);
    if (vec2_dot(offset, offset) <= walk_arrival_m(walk) * walk_arrival_m(walk)) {
        return walls_let_pass(around->walls, position, walk->target, EXACT_M);
    }
    if (walk->is_exact) {
        // Someone who will not be moved takes up a part of the spot.
        return walk->futile_ticks >= MAKE_DO_TICKS && vec2_length(offset) < walker->body->radius_m;
    }
    bool is_crawling = vec2_length(walker->body->velocity) < CRAWL_PART * walk->speed_mps;
    bool is_held_up = walker->body->blocked_ticks > 0 || (walk->meets_stander && is_crawling);
    if (!is_held_up || !standers_fill_goal(around, walker)) {
        return false;
    }
    // The further out it is held up, the longer it looks for a way in. That keeps a gathering
    // round.
    float beyond_m = vec2_length(offset) - walk->within_m - 2 * walker->body->radius_m;
    return (float)++walk->settling_ticks >=
           min_float(beyond_m * SETTLING_TICKS_PER_M, MOST_SETTLING_TICKS);
}

bool headway_gives_up(const Surroundings *around, const Walker *walker)
{
    Walk *walk = walker->walk;
    if (walk->futile_ticks < DOUBT_TICKS || walk->is_endless) {
        walk->despair_ticks = 0;
        return false;
    }
    // Waiting in a jam is not being stuck, nor is walking back from where a jam has carried it.
    bool is_alone = walker->body->blocked_ticks > 0 && walk->backing_ticks == 0 &&
                    !grid_has_held_up(around->grid, walker->body->position, walker->id);
    float distance_m = vec2_distance(walker->body->position, walk->target);
    if (is_alone && distance_m > walk->nearest_m + SETBACK_M) {
        walk->nearest_m = distance_m;
    }
    walk->despair_ticks = is_alone ? walk->despair_ticks + 1 : 0;
    return walk->despair_ticks >= DESPAIR_TICKS || walk->futile_ticks >= LONGEST_FUTILE_TICKS;
}
