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

enum {
    PATIENCE_TICKS = 12,
    STANDOFF_TICKS = 2 * TICKS_PER_SECOND,
    PRESS_RAMP_TICKS = 20,
    MOST_BLOCKED_TICKS = 100,
    MOST_SETTLING_TICKS = 2 * TICKS_PER_SECOND,
    MAKE_DO_TICKS = 4 * TICKS_PER_SECOND,
    DOUBT_TICKS = 8 * TICKS_PER_SECOND,
    DESPAIR_TICKS = 8 * TICKS_PER_SECOND,
    LONGEST_FUTILE_TICKS = 300 * TICKS_PER_SECOND,
};

// In a standoff, 1 if the walker is to go first and -1 if the one who faces it is; else 0. Their
// directions decide, so that all who come from one side agree.
static int find_seniority(const Grid *grid, const Body *body)
{
    Tour tour = {grid_vicinity(grid, body->position)};
    for (uint32_t slot; (slot = tour_next(&tour)) != NONE;) {
        const Figure *other = &grid->figures[slot];
        Vec2 offset = vec2_sub(other->position, body->position);
        float reach_m = body->radius_m + other->radius_m + MOST_PRESS_M;
        if (vec2_dot(other->heading, body->heading) < ONCOMING_COSINE &&
            vec2_dot(offset, body->heading) > 0 && vec2_dot(offset, offset) < reach_m * reach_m) {
            return vec2_dot(vec2_sub(body->heading, other->heading), SENIOR_WAY) > 0 ? 1 : -1;
        }
    }
    return 0;
}

// Someone who is held up for long asks for room. No two ask for quite as much, so one of them wins.
static float press_m(const Grid *grid, const Walker *walker)
{
    const Body *body = walker->body;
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
    bool is_alone = walker->body->blocked_ticks > 0 &&
                    !grid_has_held_up(around->grid, walker->body->position, walker->id);
    float distance_m = vec2_distance(walker->body->position, walk->target);
    if (is_alone && distance_m > walk->nearest_m + SETBACK_M) {
        walk->nearest_m = distance_m;
    }
    walk->despair_ticks = is_alone ? walk->despair_ticks + 1 : 0;
    return walk->despair_ticks >= DESPAIR_TICKS || walk->futile_ticks >= LONGEST_FUTILE_TICKS;
}
