// One walker's state, and what the parts of a step share. Private to this folder.
#pragma once

#include "base/ticks.h"
#include "space/avoidance/orca.h"
#include "space/walking/walkers.h"

enum {
    // A longer route is planned again when these run out.
    ROUTE_CORNERS = 8,
    FIXED_FOREVER = UINT8_MAX,
};

// The body that must keep off walls: never slimmer than the one that routes are laid out for, and
// with a tick at top speed never beyond WALLS_REACH_M.
#define WIDEST_WALL_RADIUS_M 1.0f
// Slim enough to slide along a wall that it touches.
#define SLIDING_RADIUS_M (BODY_RADIUS_M - 0.03f)
// An exact walk ends this near its point.
#define EXACT_M 0.02f
// Two steps, as in the figures' clips.
#define WALK_STRIDE_M 1.3f
#define RUN_STRIDE_M 2.5f
#define PHASE_STEPS 65536.0f

typedef enum {
    URGENCY_NONE,
    URGENCY_LOW,
    URGENCY_HIGH,
} Urgency;

STATE_BEGIN

// What makes its Figure, and all that one at rest needs.
typedef struct {
    Vec2 position;
    Vec2 velocity;
    Vec2 heading;
    Vec2 place; // where it came to stand, before anyone pushed it
    float radius_m;
    float press_m;
    uint32_t birth; // a number of its own that outlasts edits, from which its quirks follow
    uint16_t phase; // of its legs' cycle, which wraps as the number does
    bool is_absent;
    bool is_driven;
    bool is_walking;
    uint8_t fixed_ticks; // for how much longer it cannot be moved
    bool has_right_of_way;
    bool is_at_rest; // standing still, with nobody left to make room for
    bool is_turning;
    bool owes_turn_report;
    uint8_t blocked_ticks; // rises while it is held up, and falls while it is not
    int8_t detour_side;    // 1 to the left or -1 to the right, while going round people
} Body;

// What a walker needs on each tick.
typedef struct {
    Vec2 facing;
    Vec2 asked_facing;
    Vec2 target;    // the corner that it heads for, or the end
    Vec2 onward;    // a unit vector along the leg after that, or zero
    Vec2 drift;     // the velocity of an endless goal
    float onward_m; // the length of that leg
    float berth_m;  // from the corner to the middle of the way, to the left of that leg
    float speed_mps;
    float within_m;
    float wall_gap_m;    // no wall is nearer
    float nearest_m;     // the least distance so far to its target or, standing, its place
    float crowding;      // of the room ahead, as in Avoidance, over the last few ticks
    float past_crowding; // over the last few seconds
    float lopsidedness;
    uint32_t ticks;          // on this walk
    uint16_t futile_ticks;   // since it last got nearer
    uint16_t settling_ticks; // held up behind those who stand at its goal
    uint8_t despair_ticks;   // futile, and held up with no jam to blame
    uint8_t backing_ticks;   // for how much longer it backs out of a gridlock
    bool is_last_leg;
    bool is_exact;
    bool keeps_facing;
    bool is_endless;
    bool meets_stander;
    bool keeps_place; // standing, it goes back there after giving way
    bool is_returning;
    bool has_route;      // if not, it waits for one
    bool wants_route;    // a first one, or a better one
    uint8_t queued_with; // an Urgency; it may no longer want the route
} Walk;

// What it needs only at corners.
typedef struct {
    Vec2 point; // as asked for
    Vec2 end;   // where the walk really ends
    uint32_t count;
    uint32_t next;
    Vec2 corners[ROUTE_CORNERS];
} Route;

STATE_END

// Everyone's state, by number.
typedef struct {
    ARRAY(Body) bodies;
    ARRAY(Walk) walks;
    ARRAY(Route) routes;
} Roster;

typedef struct {
    uint32_t id;
    Body *body;
    Walk *walk;
    Route *route;
} Walker;

// What a walker may consult. It sees others only through the grid, so the order in which walkers
// take their steps does not matter.
typedef struct {
    const Walls *walls;
    const Grid *grid;
    Navigator *navigator;
} Surroundings;

static inline Walker roster_walker(const Roster *roster, uint32_t id)
{
    assert(id < roster->bodies.count);
    return (Walker){id, &roster->bodies.items[id], &roster->walks.items[id],
                    &roster->routes.items[id]};
}

static inline void body_prefetch(const Body *body)
{
    __builtin_prefetch(body);
    __builtin_prefetch(&body->detour_side);
}

// All but its route.
static inline void walker_prefetch(const Walker *walker)
{
    body_prefetch(walker->body);
    __builtin_prefetch(walker->walk);
    __builtin_prefetch(&walker->walk->speed_mps);
    __builtin_prefetch(&walker->walk->queued_with);
}

// Moves its legs on by one tick at that speed.
static inline void body_swing_legs(Body *body, float speed_mps)
{
    float per_m =
        speed_mps < RUNNING_MPS ? PHASE_STEPS / WALK_STRIDE_M : PHASE_STEPS / RUN_STRIDE_M;
    body->phase = (uint16_t)(body->phase + (uint32_t)(speed_mps * TICK_SECONDS * per_m));
}

static inline float walk_arrival_m(const Walk *walk)
{
    return walk->is_exact ? EXACT_M : max_float(walk->within_m, EXACT_M);
}

static inline float body_wall_radius(const Body *body)
{
    return clamp_float(body->radius_m, BODY_RADIUS_M, WIDEST_WALL_RADIUS_M);
}
