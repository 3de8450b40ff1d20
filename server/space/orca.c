#include "space/orca.h"

#include "base/random.h"
#include "base/ticks.h"
#include "space/lanes.h"

#ifdef LANES_AVX2
#define orca_solve orca_solve_avx2
#else
#define orca_solve orca_solve_scalar
#endif

// People who overlap part within about this time, but no faster than a step aside.
#define PARTING_S 0.15f
#define PARTING_MPS 1.0f
// However firm, someone who touches another does this much of the parting.
#define LEAST_CONTACT_SHARE 0.5f
// When not all can be avoided, the half-planes of distant people give this much more than those
// of people who touch.
#define GIVE_AT_CONTACT 0.05f
#define GIVE_AT_DISTANCE 1.0f
#define SQUEEZE_M2 0.04f
#define PRESS_GIVE 0.0f
#define SQUEEZE_RATE 10.0f
#define MOST_SLACK_MPS 25.0f
// Nearer than this, two bodies have no direction between them.
#define SAME_SPOT_M 1e-4f
#define WALL_HORIZON_S 0.2f
#define WALL_PARTING_MPS 0.05f
#define TOLERANCE_MPS 1e-3f

enum {
    MOST_WALLS = 16,
    // An answer rests on two half-planes; finding them seldom takes more than five.
    MOST_BINDING = 16,
    SLACK_BISECTIONS = 7,
};

// The velocities with `normal . velocity >= least`.
typedef struct {
    Vec2 normal;
    float least;
} HalfPlane;

// The best velocity for the half-planes taken in so far.
typedef struct {
    Vec2 wanted;
    float top_speed_mps;
    Vec2 velocity;
    uint32_t count;
    HalfPlane planes[MOST_WALLS + MOST_BINDING];
} Program;

typedef struct {
    Lanes x;
    Lanes y;
} Vectors;

static inline Lanes dot(Vectors a, Vectors b)
{
    return a.x * b.x + a.y * b.y;
}

// The way out of a collision: the relative velocity must gain `need` along `normal`.
typedef struct {
    Vectors normal;
    Lanes need;
} Escape;

// The relative velocities that collide within the horizon form a cone with a round tip. The way
// out is through the tip or the nearer side or, for bodies that already touch, straight apart.
static inline Escape find_escape(Vectors offset, Vectors closing, Lanes reach, float per_horizon)
{
    Lanes zero = lanes_of(0.0f);
    Lanes distance_sq = dot(offset, offset);
    Lanes reach_sq = reach * reach;
    Vectors from_tip = {closing.x - offset.x * per_horizon, closing.y - offset.y * per_horizon};
    Lanes from_tip_sq = dot(from_tip, from_tip);
    Lanes depth = dot(from_tip, offset);
    LaneMask touches = distance_sq <= reach_sq;
    LaneMask by_tip = (depth < zero) & (depth * depth > reach_sq * from_tip_sq);

    // Each case needs one root and one division, so the lanes share them.
    Lanes root = lanes_sqrt(
        lanes_pick(touches, distance_sq, lanes_pick(by_tip, from_tip_sq, distance_sq - reach_sq)));
    Lanes scale = 1.0f / lanes_pick(touches | by_tip, root, distance_sq);

    // A tie goes to the right, so two who meet head on agree.
    Lanes side = lanes_pick(offset.x * from_tip.y > offset.y * from_tip.x, root, -root);
    Vectors by_side = {-(reach * offset.x) - side * offset.y, side * offset.x - reach * offset.y};
    Vectors normal = {
        lanes_pick(touches, -offset.x, lanes_pick(by_tip, from_tip.x, by_side.x)) * scale,
        lanes_pick(touches, -offset.y, lanes_pick(by_tip, from_tip.y, by_side.y)) * scale,
    };
    Lanes parting = lanes_min((reach - root) * (1 / PARTING_S), lanes_of(PARTING_MPS));
    Lanes opening = dot(closing, normal);
    Lanes need = lanes_pick(touches, parting - opening,
                            lanes_pick(by_tip, reach * per_horizon - root, -opening));
    return (Escape){normal, need};
}

// What does not change from one neighbour to the next.
typedef struct {
    Vec2 position;
    Vec2 velocity;
    Vec2 headway;
    float radius_m;
    float firmness;
    float press_m;
    float per_horizon;
} Self;

// Appends the half-planes of the slots from `first`. Lanes that do not count get one that allows
// everything.
static inline void add_people(HalfPlanes *planes, const Grid *grid, const Self *self,
                              uint32_t first, Vectors offset, LaneMask counts)
{
    Lanes zero = lanes_of(0.0f);
    Lanes half = lanes_of(0.5f);
    Vectors closing = {self->velocity.x - lanes_load(grid->velocity_x + first),
                       self->velocity.y - lanes_load(grid->velocity_y + first)};
    // Keeping further from someone who presses harder is what lets them through.
    Lanes ahead = offset.x * self->headway.x + offset.y * self->headway.y;
    Lanes along = lanes_load(grid->velocity_x + first) * 0;
    (void)along;
    Lanes pressed = lanes_max(lanes_load(grid->press_m + first) - self->press_m + ahead, zero);
    Lanes bodies = self->radius_m + lanes_load(grid->radius_m + first);
    Lanes reach = bodies + pressed;
    Escape escape = find_escape(offset, closing, reach, self->per_horizon);

    Lanes distance_sq = dot(offset, offset);
    LaneMask touches = distance_sq <= reach * reach;
    Lanes share = lanes_load(grid->firmness + first) + (0.5f - self->firmness);
    share = lanes_max(share, lanes_pick(touches, lanes_of(LEAST_CONTACT_SHARE), zero));
    share = lanes_pick(escape.need > zero, lanes_min(share, lanes_of(1.0f)), half);
    Lanes least = escape.normal.x * self->velocity.x + escape.normal.y * self->velocity.y +
                  share * escape.need;
    Lanes apart = distance_sq - bodies * bodies;
    Lanes give = lanes_min(lanes_max(apart, zero) + GIVE_AT_CONTACT, lanes_of(GIVE_AT_DISTANCE));
    // However much slack there is, nobody pushes on into someone whom they already squeeze.
    Lanes squeezing = lanes_max(apart + SQUEEZE_M2, zero) * SQUEEZE_RATE;
    give = lanes_pick(
        touches, lanes_max(least + squeezing, zero) * (1 / MOST_SLACK_MPS) + pressed * PRESS_GIVE,
        give);

    lanes_store(planes->normal_x + planes->count, lanes_pick(counts, escape.normal.x, zero));
    lanes_store(planes->normal_y + planes->count, lanes_pick(counts, escape.normal.y, zero));
    lanes_store(planes->least + planes->count, lanes_pick(counts, least, zero));
    lanes_store(planes->give + planes->count, give);
    planes->count += LANES;
}

// Returns whether someone else stands on the very same spot.
static bool heed_people(HalfPlanes *planes, const Grid *grid, const Self *self)
{
    Vicinity vicinity = grid_vicinity(grid, self->position);
    int on_the_spot = 0;
    for (uint32_t row = 0; row < GRID_SPANS; row++) {
        Span span = vicinity.rows[row];
        for (uint32_t first = span.start; first < span.end; first += LANES) {
            Vectors offset = {lanes_load(grid->x + first) - self->position.x,
                              lanes_load(grid->y + first) - self->position.y};
            Lanes distance_sq = dot(offset, offset);
            LaneMask is_near = (LANE_NUMBERS < lanes_of((float)(span.end - first))) &
                               (distance_sq < lanes_of(grid->cell_m * grid->cell_m));
            LaneMask is_same = is_near & (distance_sq < lanes_of(SAME_SPOT_M * SAME_SPOT_M));
            LaneMask counts = is_near ^ is_same;
            on_the_spot += lanes_count(is_same);
            // For a vector, the work costs less than a mispredicted branch.
            if (LANES > 1 || lanes_count(counts)) {
                add_people(planes, grid, self, first, offset, counts);
            }
        }
    }
    return on_the_spot > 1;
}

// Takes in a half-plane, moving the velocity to its edge if need be. False if nothing is left.
static bool restrict_to(Program *program, HalfPlane plane)
{
    if (vec2_dot(plane.normal, program->velocity) < plane.least) {
        float room_sq = program->top_speed_mps * program->top_speed_mps - plane.least * plane.least;
        if (room_sq < 0) {
            return false;
        }
        Vec2 foot = vec2_scale(plane.normal, plane.least);
        Vec2 edge = {-plane.normal.y, plane.normal.x};
        float high = sqrtf(room_sq);
        float low = -high;
        for (uint32_t i = 0; i < program->count; i++) {
            HalfPlane other = program->planes[i];
            float rate = vec2_dot(other.normal, edge);
            float lack = other.least - vec2_dot(other.normal, foot) - TOLERANCE_MPS / 2;
            // Parallel edges give an infinite bound, which is right, or NaN, which is ignored.
            float bound = lack / rate;
            low = signbit(rate) ? low : max_float(bound, low);
            high = signbit(rate) ? min_float(bound, high) : high;
        }
        if (low > high) {
            return false;
        }
        float along = clamp_float(vec2_dot(program->wanted, edge), low, high);
        program->velocity = vec2_along(foot, edge, along);
    }
    program->planes[program->count++] = plane;
    return true;
}

// A wall lies wholly beyond the tangent at its nearest point, so keeping off that line is safe.
// Returns how many half-planes it wrote: the tightest, if there are too many.
static uint32_t heed_walls(const Walls *walls, Vec2 position, const Avoider *avoider,
                           HalfPlane *planes)
{
    float reach_m = avoider->wall_radius_m + avoider->top_speed_mps * WALL_HORIZON_S;
    WallList near = walls_near(walls, position);
    uint32_t count = 0;
    for (uint32_t i = 0; i < near.count; i++) {
        Vec2 offset = wall_offset(&walls->all[near.items[i]], position);
        if (vec2_dot(offset, offset) >= reach_m * reach_m) {
            continue;
        }
        float distance_m = max_float(vec2_length(offset), SAME_SPOT_M);
        float least = (avoider->wall_radius_m - distance_m) / WALL_HORIZON_S;
        HalfPlane plane = {vec2_scale(offset, 1 / distance_m), min_float(least, WALL_PARTING_MPS)};
        uint32_t at = count;
        for (; at > 0 && planes[at - 1].least < plane.least; at--) {
            planes[at] = planes[at - 1];
        }
        planes[at] = plane;
        count = min_u32(count + 1, MOST_WALLS);
    }
    return count;
}

// False only for a body that is wedged between walls, and cannot part from them all.
static bool keep_off_walls(Program *program, const Walls *walls, Vec2 position,
                           const Avoider *avoider)
{
    HalfPlane planes[MOST_WALLS + 1];
    uint32_t count = heed_walls(walls, position, avoider, planes);
    for (uint32_t i = 0; i < count; i++) {
        if (!restrict_to(program, planes[i])) {
            return false;
        }
    }
    return true;
}

// The first of the half-planes that a velocity is furthest outside, or NONE if it is in them all.
static inline uint32_t most_violated(const HalfPlanes *planes, Vec2 velocity, float slack_mps)
{
    Lanes worst = lanes_of(TOLERANCE_MPS);
    Lanes where = lanes_of(0.0f);
    for (uint32_t i = 0; i < planes->count; i += LANES) {
        Lanes lack = lanes_load(planes->least + i) - lanes_load(planes->give + i) * slack_mps -
                     (lanes_load(planes->normal_x + i) * velocity.x +
                      lanes_load(planes->normal_y + i) * velocity.y);
        where = lanes_pick(lack > worst, LANE_NUMBERS + (float)i, where);
        worst = lanes_max(lack, worst);
    }
    if (!lanes_count(worst > lanes_of(TOLERANCE_MPS))) {
        return NONE;
    }
    LaneMask is_worst = worst == lanes_of(lanes_greatest(worst));
    return (uint32_t)-lanes_greatest(lanes_pick(is_worst, -where, lanes_of(-INFINITY)));
}

// Takes in only the half-planes that are violated, worst first: most never matter. The program is
// left as it was.
static bool solve(Program *program, const HalfPlanes *people, float slack_mps, Vec2 *velocity)
{
    uint32_t wall_count = program->count;
    Vec2 within_walls = program->velocity;
    bool is_possible = true;
    for (int i = 0; i < MOST_BINDING && is_possible; i++) {
        uint32_t worst = most_violated(people, program->velocity, slack_mps);
        if (worst == NONE) {
            break;
        }
        Vec2 normal = {people->normal_x[worst], people->normal_y[worst]};
        float least = people->least[worst] - people->give[worst] * slack_mps;
        is_possible = restrict_to(program, (HalfPlane){normal, least});
    }
    if (is_possible) {
        *velocity = program->velocity;
    }
    program->count = wall_count;
    program->velocity = within_walls;
    return is_possible;
}

// Finds about the least slack that leaves a velocity. Bisecting its square root is finest near 0.
static Vec2 solve_with_slack(Program *program, const HalfPlanes *people)
{
    Vec2 velocity = {0, 0};
    float low = 0;
    float high = 1;
    for (int i = 0; i < SLACK_BISECTIONS; i++) {
        float middle = (low + high) / 2;
        if (solve(program, people, middle * middle * MOST_SLACK_MPS, &velocity)) {
            high = middle;
        } else {
            low = middle;
        }
    }
    return velocity;
}

// A way off a shared spot that differs from walker to walker.
static Vec2 scatter(const Walls *walls, uint32_t walker, Vec2 position, float top_speed_mps)
{
    Random random = {walker + ((uint64_t)((position.x + position.y) / SAME_SPOT_M) << 32)};
    Vec2 direction = vec2_from_heading((float)random_between(&random, 0, 360));
    Vec2 away;
    if (walls_clearance(walls, position, &away) < WALLS_REACH_M && vec2_dot(direction, away) < 0) {
        direction = vec2_scale(direction, -1);
    }
    return vec2_scale(direction, top_speed_mps * (float)random_between(&random, 0.2, 1));
}

Vec2 orca_solve(Orca *orca, const Avoider *avoider)
{
    const Grid *grid = orca->grid;
    uint32_t slot = avoider->slot;
    Self self = {
        .position = {grid->x[slot], grid->y[slot]},
        .velocity = {grid->velocity_x[slot], grid->velocity_y[slot]},
        .headway = avoider->headway,
        .radius_m = grid->radius_m[slot],
        .firmness = grid->firmness[slot],
        .press_m = grid->press_m[slot],
        .per_horizon = 1 / avoider->horizon_s,
    };
    HalfPlanes people = orca->people;
    Program program; // its planes are many, and are written before they are read
    program.wanted = avoider->wanted;
    if (heed_people(&people, grid, &self)) {
        program.wanted =
            scatter(orca->walls, grid->walker[slot], self.position, avoider->top_speed_mps);
    }
    program.top_speed_mps = avoider->top_speed_mps;
    program.velocity = program.wanted;
    program.count = 0;

    if (!keep_off_walls(&program, orca->walls, self.position, avoider)) {
        return (Vec2){0, 0};
    }
    Vec2 velocity;
    return solve(&program, &people, 0, &velocity) ? velocity : solve_with_slack(&program, &people);
}
