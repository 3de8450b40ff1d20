#include "space/throng.h"

// It takes in this part of a change on each tick.
#define NOTICE_PART 0.3f

// The time that a metre takes grows with the crowding beyond the first of these, and with its
// square. They are fitted to Weidmann's speeds.
#define FREE_CROWDING 1.0f
#define DELAY_PER_CROWDING 0.225f
#define DELAY_PER_CROWDING_SQ 0.026f
#define LEAST_PACE 0.15f

// Bends are the sines of their angles.
#define BEND_PER_LOPSIDEDNESS 0.4f
#define MOST_BEND 0.4f
// Held up, a walker bears to the right, which undoes any symmetry. In a queue that would only
// waste room.
#define BEAR_RIGHT_PER_TICK 0.03f
#define MOST_BEAR_RIGHT 0.4f
#define QUEUE_PER_CROWDING 5.0f

void throng_notice(Walk *walk, const Avoidance *answer)
{
    walk->crowding += (answer->crowding - walk->crowding) * NOTICE_PART;
    walk->lopsidedness += (answer->lopsidedness - walk->lopsidedness) * NOTICE_PART;
    walk->meets_stander = answer->meets_stander;
}

static float excess_crowding(const Walker *walker)
{
    return max_float(walker->walk->crowding - FREE_CROWDING, 0);
}

float throng_pace(const Walker *walker)
{
    float excess = excess_crowding(walker);
    float delay = excess * (DELAY_PER_CROWDING + excess * DELAY_PER_CROWDING_SQ);
    return max_float(1 / (1 + delay), LEAST_PACE);
}

Vec2 throng_give_berth(const Walker *walker, Vec2 heading)
{
    const Walk *walk = walker->walk;
    float berth_m = walk->berth_m * min_float(excess_crowding(walker), 1);
    if (berth_m == 0) {
        return heading;
    }
    Vec2 wide = vec2_along(walk->target, (Vec2){-walk->onward.y, walk->onward.x}, berth_m);
    return vec2_toward(walker->body->position, wide, heading);
}

Vec2 throng_bend(const Walker *walker, Vec2 direction, float ahead_m)
{
    const Walk *walk = walker->walk;
    float most = MOST_BEND * min_float(ahead_m, 1);
    float right = clamp_float(walk->lopsidedness * BEND_PER_LOPSIDEDNESS, -most, most);
    float bearing =
        min_float((float)walker->body->blocked_ticks * BEAR_RIGHT_PER_TICK, MOST_BEAR_RIGHT);
    right += bearing / (1 + walk->crowding * QUEUE_PER_CROWDING);
    return vec2_rotate(direction, (Vec2){sqrtf(1 - right * right), -right});
}
