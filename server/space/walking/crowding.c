#include "space/walking/crowding.h"

// It takes in this part of a change on each tick.
#define NOTICE_PART 0.3f
// Averages that fade to this, and not to zero, never become denormal and slow.
#define TRACE 1e-9f
// Someone who comes out of a worse crush makes up for lost time, and minds what is left less. That
// is how a bottleneck carries more than any steady stream.
#define FORGET_PART 0.01f
#define RELIEF_PART 0.7f
#define MOST_RELIEF 0.38f

// The ground behind a wall is empty, but it is not room. Without these a narrow corridor would seem
// less full than it is, and a throng would drain to its sides.
#define WALLS_MATTER_CROWDING 0.8f
#define WALL_CROWDING 0.11f
#define WALL_LOPSIDEDNESS 0.4f

// The time that a metre takes grows with the crowding beyond the first of these, and with its
// square. They are fitted to Weidmann's speeds.
#define FREE_CROWDING 1.1f
#define DELAY_PER_CROWDING 0.2f
#define DELAY_PER_CROWDING_SQ 0.024f
#define LEAST_PACE 0.15f

// Bends are the sines of their angles.
#define BEND_PER_LOPSIDEDNESS 0.4f
#define MOST_BEND 0.4f
// Held up, a walker bears to the right, which undoes any symmetry. In a queue that would only
// waste room.
#define BEAR_RIGHT_PER_TICK 0.03f
#define MOST_BEAR_RIGHT 0.4f
#define QUEUE_PER_CROWDING 5.0f

// How near the walls on either hand are, from 0 to 1.
typedef struct {
    float left;
    float right;
} Flanks;

static Flanks find_flanks(const Walls *walls, const Body *body)
{
    Flanks flanks = {0, 0};
    WallList near = walls_near(walls, body->position);
    for (uint32_t i = 0; i < near.count; i++) {
        Vec2 offset = wall_offset(&walls->all[near.items[i]], body->position);
        float nearness_per_m = max_float(1 / vec2_length(offset) - 1 / WALLS_REACH_M, 0);
        float left = vec2_cross(offset, body->heading) * nearness_per_m;
        flanks = (Flanks){max_float(left, flanks.left), max_float(-left, flanks.right)};
    }
    return flanks;
}

void crowding_notice(const Walls *walls, const Walker *walker, const Avoidance *answer)
{
    Walk *walk = walker->walk;
    float crowding = answer->crowding + TRACE;
    float lopsidedness = answer->lopsidedness + TRACE;
    if (crowding > WALLS_MATTER_CROWDING) {
        Flanks flanks = find_flanks(walls, walker->body);
        lopsidedness += crowding * WALL_LOPSIDEDNESS * (flanks.left - flanks.right);
        crowding += crowding * WALL_CROWDING * (flanks.left + flanks.right);
    }
    walk->crowding += (crowding - walk->crowding) * NOTICE_PART;
    walk->past_crowding += (walk->crowding - walk->past_crowding) * FORGET_PART;
    walk->lopsidedness += (lopsidedness - walk->lopsidedness) * NOTICE_PART;
    walk->meets_stander = answer->meets_stander;
}

static float excess_crowding(const Walker *walker)
{
    const Walk *walk = walker->walk;
    float relief =
        clamp_float(RELIEF_PART * (walk->past_crowding - walk->crowding), 0, MOST_RELIEF);
    return max_float(walk->crowding - relief - FREE_CROWDING, 0);
}

float crowding_pace(const Walker *walker)
{
    float excess = excess_crowding(walker);
    float delay = excess * (DELAY_PER_CROWDING + excess * DELAY_PER_CROWDING_SQ);
    return max_float(1 / (1 + delay), LEAST_PACE);
}

Vec2 crowding_give_berth(const Walker *walker, Vec2 heading)
{
    const Walk *walk = walker->walk;
    float berth_m = walk->berth_m * min_float(excess_crowding(walker), 1);
    if (berth_m == 0) {
        return heading;
    }
    Vec2 wide = vec2_along(walk->target, (Vec2){-walk->onward.y, walk->onward.x}, berth_m);
    return vec2_toward(walker->body->position, wide, heading);
}

Vec2 crowding_bend(const Walker *walker, Vec2 direction, float ahead_m)
{
    const Walk *walk = walker->walk;
    float most = MOST_BEND * min_float(ahead_m, 1);
    float right = clamp_float(walk->lopsidedness * BEND_PER_LOPSIDEDNESS, -most, most);
    float bearing =
        min_float((float)walker->body->blocked_ticks * BEAR_RIGHT_PER_TICK, MOST_BEAR_RIGHT);
    right += bearing / (1 + walk->crowding * QUEUE_PER_CROWDING);
    return vec2_rotate(direction, (Vec2){sqrtf(1 - right * right), -right});
}
