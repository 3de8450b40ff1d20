#include "space/walking/standers.h"

#include "base/ticks.h"

#define DETOUR_AHEAD_M 2.0f
// A turn of 15 degrees.
#define DETOUR_TURN ((Vec2){0.96592583f, 0.25881905f})
#define EIGHTH_TURN ((Vec2){0.70710678f, 0.70710678f})
// A place with less room than this to spare is taken.
#define ELBOW_ROOM_M 0.03f
#define MOVE_UP_M 0.06f
// Someone who has been pushed further than this from their place has no claim to it.
#define CLAIM_REACH_M 1.0f
#define SAME_GOAL_M 0.15f
// Someone this near is right in front.
#define QUEUE_GAP_M 0.2f
// People belong to one gathering if nobody could walk between them.
#define GATHERING_GAP_M 0.5f

enum {
    DETOUR_TURNS = 8,
    MOST_DISCS = 96,
    // After getting no nearer for so long, it takes whoever is on its goal to belong there.
    INSISTING_TICKS = 10 * TICKS_PER_SECOND,
    // From the back of a gathering to its middle, person by person.
    MOST_GATHERING_STEPS = 200,
};

// Where the walker's centre cannot be.
typedef struct {
    Vec2 centre;
    float radius_m;
} Disc;

typedef struct {
    Disc items[MOST_DISCS];
    uint32_t count;
} Discs;

// Finds those at least as firm as `firmness` whose discs come within `reach_m` of a point.
static void find_discs(const Grid *grid, const Body *body, Vec2 point, float reach_m,
                       float firmness, Discs *discs)
{
    uint32_t count = 0;
    Tour tour = {grid_vicinity(grid, point)};
    for (uint32_t slot; count < MOST_DISCS && (slot = tour_next(&tour)) != NONE;) {
        const Figure *other = &grid->figures[slot];
        Disc disc = {other->position, other->radius_m + body->radius_m};
        discs->items[count] = disc;
        count += (other->firmness >= firmness) &
                 (vec2_distance(disc.centre, point) < disc.radius_m + reach_m);
    }
    discs->count = count;
}

static bool is_line_free(const Discs *discs, Vec2 from, Vec2 direction, float length_m)
{
    for (uint32_t i = 0; i < discs->count; i++) {
        Vec2 offset = vec2_sub(discs->items[i].centre, from);
        float ahead_m = vec2_dot(offset, direction);
        Vec2 miss = vec2_along(offset, direction, -min_float(ahead_m, length_m));
        float radius_m = discs->items[i].radius_m;
        if (ahead_m > 0 && vec2_dot(miss, miss) < radius_m * radius_m) {
            return false;
        }
    }
    return true;
}

// Turns to one side until the line is free. Returns the number of turns, or NONE.
static uint32_t turn_until_free(const Walls *walls, const Discs *discs, Vec2 from, float length_m,
                                int side, Vec2 *direction)
{
    Vec2 turn = {DETOUR_TURN.x, DETOUR_TURN.y * (float)side};
    float clear_m = length_m / 2;
    for (uint32_t turns = 1; turns <= DETOUR_TURNS; turns++) {
        *direction = vec2_rotate(*direction, turn);
        if (is_line_free(discs, from, *direction, length_m) &&
            walls_run(walls, from, *direction, clear_m, SLIDING_RADIUS_M) >= clear_m) {
            return turns;
        }
    }
    return NONE;
}

Vec2 standers_go_round(const Surroundings *around, const Walker *walker, Vec2 direction,
                       float ahead_m)
{
    Body *body = walker->body;
    int8_t old_side = body->detour_side;
    body->detour_side = 0;
    if (!walker->walk->meets_stander) {
        return direction;
    }
    float length_m = min_float(ahead_m, DETOUR_AHEAD_M);
    Discs discs;
    bool asks_for_room = body->press_m > 0 || body->has_right_of_way;
    find_discs(around->grid, body, body->position, length_m,
               asks_for_room ? FIRMNESS_FIXED : FIRMNESS_STANDING, &discs);
    if (is_line_free(&discs, body->position, direction, length_m)) {
        return direction;
    }
    Vec2 left = direction;
    Vec2 right = direction;
    uint32_t left_turns =
        turn_until_free(around->walls, &discs, body->position, length_m, 1, &left);
    uint32_t right_turns =
        turn_until_free(around->walls, &discs, body->position, length_m, -1, &right);
    if (left_turns == NONE && right_turns == NONE) {
        return direction;
    }
    bool keeps_side = old_side != 0 && left_turns != NONE && right_turns != NONE;
    bool goes_left = keeps_side ? old_side > 0 : left_turns < right_turns;
    body->detour_side = goes_left ? 1 : -1;
    return goes_left ? left : right;
}

// Finds the places that people have taken around a point. Someone who has only been pushed there
// will go again, and all but the fixed will move up a little.
static void find_claims(const Grid *grid, const Body *body, Vec2 point, Discs *discs)
{
    discs->count = 0;
    Tour tour = {grid_vicinity(grid, point)};
    for (uint32_t slot; (slot = tour_next(&tour)) != NONE;) {
        const Figure *other = &grid->figures[slot];
        if (other->firmness >= FIRMNESS_STANDING && discs->count < MOST_DISCS &&
            vec2_distance(other->position, grid->places[slot]) < CLAIM_REACH_M) {
            float spare_m = other->firmness == FIRMNESS_FIXED ? ELBOW_ROOM_M : -MOVE_UP_M;
            discs->items[discs->count++] =
                (Disc){grid->places[slot], other->radius_m + body->radius_m + spare_m};
        }
    }
}

static bool is_taken(const Walls *walls, const Discs *discs, Vec2 goal, Vec2 place)
{
    for (uint32_t i = 0; i < discs->count; i++) {
        const Disc *disc = &discs->items[i];
        if (vec2_distance(disc->centre, place) < disc->radius_m) {
            return true;
        }
    }
    return !walls_let_pass(walls, goal, place, SLIDING_RADIUS_M);
}

// Tries the goal and eight places around it.
static bool has_room(const Surroundings *around, const Walker *walker)
{
    Vec2 goal = walker->walk->target;
    Vec2 offset = {walker->walk->within_m, 0};
    Discs discs;
    if (walker->walk->futile_ticks < INSISTING_TICKS) {
        find_claims(around->grid, walker->body, goal, &discs);
    } else {
        find_discs(around->grid, walker->body, goal, offset.x, FIRMNESS_STANDING, &discs);
    }
    for (int i = 0; i < 8; i++) {
        if (!is_taken(around->walls, &discs, goal, vec2_add(goal, offset))) {
            return true;
        }
        offset = vec2_rotate(offset, EIGHTH_TURN);
    }
    return !is_taken(around->walls, &discs, goal, goal);
}

// Moves `place` to whoever stands beside it and nearest to the goal. False if none is nearer.
static bool step_inward(const Grid *grid, const Body *body, Vec2 goal, float gap_m, Vec2 *place)
{
    Discs discs;
    find_discs(grid, body, *place, gap_m, FIRMNESS_STANDING, &discs);
    bool has_moved = false;
    for (uint32_t i = 0; i < discs.count; i++) {
        if (vec2_distance(discs.items[i].centre, goal) < vec2_distance(*place, goal)) {
            *place = discs.items[i].centre;
            has_moved = true;
        }
    }
    return has_moved;
}

// Whether someone right in front has already settled for the same goal.
static bool follows_settler(const Grid *grid, const Body *body, Vec2 goal)
{
    Tour tour = {grid_vicinity(grid, body->position)};
    for (uint32_t slot; (slot = tour_next(&tour)) != NONE;) {
        const Figure *other = &grid->figures[slot];
        float reach_m = body->radius_m + other->radius_m + QUEUE_GAP_M;
        if (other->firmness >= FIRMNESS_STANDING &&
            vec2_distance(grid->places[slot], goal) < SAME_GOAL_M &&
            vec2_distance(other->position, body->position) < reach_m &&
            vec2_distance(other->position, goal) < vec2_distance(body->position, goal)) {
            return true;
        }
    }
    return false;
}

bool standers_fill_goal(const Surroundings *around, const Walker *walker)
{
    const Body *body = walker->body;
    Vec2 goal = walker->walk->target;
    if (follows_settler(around->grid, body, goal)) {
        return true;
    }
    Vec2 place = body->position;
    if (!step_inward(around->grid, body, goal, QUEUE_GAP_M, &place)) {
        return false;
    }
    // Those in front must be part of the gathering at the goal, not strangers on the way.
    for (int i = 0; i < MOST_GATHERING_STEPS; i++) {
        if (!step_inward(around->grid, body, goal, GATHERING_GAP_M, &place)) {
            break;
        }
    }
    float middle_m = walker->walk->within_m + 2 * body->radius_m + GATHERING_GAP_M;
    return vec2_distance(place, goal) < middle_m && !has_room(around, walker);
}
