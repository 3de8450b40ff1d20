// Each lane holds another walker, so that every sum is made in one order however many there are.
#include "space/avoidance/orca.h"

#include "space/avoidance/encounter.h"
#include "space/avoidance/neighbours.h"

#ifdef LANES_AVX2
#define orca_solve orca_solve_avx2
#else
#define orca_solve orca_solve_scalar
#endif

#define SHOVE_PER_S 4.0f
#define WALL_HORIZON_S 0.12f
#define WALL_PARTING_MPS 0.05f

enum {
    MOST_WALLS = 16
};

static HalfPlanes *find_loosest_wall(HalfPlanes planes[MOST_WALLS], uint32_t lane)
{
    HalfPlanes *loosest = planes;
    for (HalfPlanes *rival = planes + 1; rival < planes + MOST_WALLS; rival++) {
        loosest = LANE(rival->least, lane) < LANE(loosest->least, lane) ? rival : loosest;
    }
    return loosest;
}

// A wall lies wholly beyond the tangent at its nearest point, so keeping off that line is safe.
// Writes one lane of the first half-planes, and adds to their count if it needs more of them.
// Of too many walls it keeps the tightest. Returns a distance within which there is none.
static float heed_walls(HalfPlanes *planes, uint32_t *count, uint32_t lane, const Walls *walls,
                        Vec2 position, const Avoider *avoider)
{
    float reach_m = avoider->wall_radius_m + avoider->top_speed_mps * WALL_HORIZON_S;
    if (avoider->wall_gap_m >= reach_m) {
        return avoider->wall_gap_m;
    }
    float gap_sq = WALLS_REACH_M * WALLS_REACH_M;
    WallList near = walls_near(walls, position);
    uint32_t used = 0;
    for (uint32_t i = 0; i < near.count; i++) {
        Vec2 offset = wall_offset(&walls->all[near.items[i]], position);
        gap_sq = min_float(vec2_dot(offset, offset), gap_sq);
        if (vec2_dot(offset, offset) >= reach_m * reach_m) {
            continue;
        }
        float distance_m = max_float(vec2_length(offset), 1e-6f);
        float least =
            min_float((avoider->wall_radius_m - distance_m) / WALL_HORIZON_S, WALL_PARTING_MPS);
        HalfPlanes *plane = &planes[used];
        if (used == MOST_WALLS) {
            plane = find_loosest_wall(planes, lane);
            if (LANE(plane->least, lane) >= least) {
                continue;
            }
        } else if (used++ == *count) {
            planes[(*count)++] = (HalfPlanes){0};
        }
        LANE(plane->normal.x, lane) = offset.x / distance_m;
        LANE(plane->normal.y, lane) = offset.y / distance_m;
        LANE(plane->least, lane) = least;
    }
    return sqrtf(gap_sq);
}

// Where the half-planes give, this still parts those who are squeezed.
static inline Vectors add_shove(const Figures *self, Vectors wanted, Vectors shove_m,
                                Lanes top_speed_mps, Lanes momentum)
{
    LaneMask is_carried = (momentum > 0.0f) & (vectors_dot(shove_m, shove_m) > 0.0f);
    wanted = vectors_pick(is_carried, vectors_scale(self->velocity, momentum), wanted);
    wanted = vectors_along(wanted, shove_m, lanes_of(SHOVE_PER_S));
    Lanes speed_mps = lanes_sqrt(vectors_dot(wanted, wanted));
    return vectors_scale(wanted, top_speed_mps / lanes_max(speed_mps, top_speed_mps));
}

// The avoider in each lane.
typedef struct {
    Figures self;
    Vectors wanted;
    Lanes top_speed_mps;
    Lanes per_horizon;
    Lanes momentum;
    uint32_t slots[LANES];
} Questions;

// Spare lanes repeat the last avoider.
static inline Questions gather_questions(const Grid *grid, const Avoider *avoiders, uint32_t count)
{
    Questions questions;
    const void *askers[LANES];
    const void *figures[LANES];
    for (uint32_t lane = 0; lane < LANES; lane++) {
        const Avoider *avoider = &avoiders[min_u32(lane, count - 1)];
        askers[lane] = avoider;
        figures[lane] = &grid->figures[avoider->slot];
        questions.slots[lane] = avoider->slot;
        LANE(questions.momentum, lane) = avoider->momentum;
    }
    questions.self = figures_gather(figures);
    Lanes asked[4];
    lanes_gather(asked, askers, offsetof(Avoider, wanted));
    questions.wanted = (Vectors){asked[0], asked[1]};
    questions.top_speed_mps = asked[2];
    questions.per_horizon = 1.0f / asked[3];
    return questions;
}

// Writes a half-plane for each neighbour, and returns how many.
static inline uint32_t heed_neighbours(HalfPlanes *planes, Outlook *outlook, const Grid *grid,
                                       const Questions *questions)
{
    Neighbours neighbours;
    neighbours_find(&neighbours, grid, questions->slots);
    for (uint32_t nth = 0; nth < neighbours.longest; nth++) {
        const void *figures[LANES];
        for (uint32_t lane = 0; lane < LANES; lane++) {
            figures[lane] = &grid->figures[neighbours.slots[lane][nth]];
        }
        Figures other = figures_gather(figures);
        planes[nth] = encounter(outlook, &questions->self, &other, questions->per_horizon);
    }
    return neighbours.longest;
}

// For up to LANES avoiders.
static void solve_together(const Grid *grid, const Walls *walls, const Avoider *avoiders,
                           uint32_t count, Avoidance *answers)
{
    HalfPlanes planes[MOST_WALLS + MOST_NEIGHBOURS];
    uint32_t wall_count = 0;
    float wall_gaps_m[LANES];
    for (uint32_t lane = 0; lane < LANES; lane++) {
        const Avoider *avoider = &avoiders[min_u32(lane, count - 1)];
        wall_gaps_m[lane] = heed_walls(planes, &wall_count, lane, walls,
                                       grid->figures[avoider->slot].position, avoider);
    }
    Questions asked = gather_questions(grid, avoiders, count);
    Outlook outlook = {0};
    uint32_t plane_count =
        wall_count + heed_neighbours(planes + wall_count, &outlook, grid, &asked);
    Vectors wanted =
        add_shove(&asked.self, asked.wanted, outlook.shove_m, asked.top_speed_mps, asked.momentum);
    Vectors velocity = simplex_solve(planes, plane_count, wanted, asked.top_speed_mps);
    // People who were put down in a heap would lock each other in. The shove alone parts them.
    if (lanes_bits(outlook.is_in_heap)) {
        Vectors within_walls = simplex_solve(planes, wall_count, wanted, asked.top_speed_mps);
        velocity = vectors_pick(outlook.is_in_heap, within_walls, velocity);
    }
    for (uint32_t lane = 0; lane < count; lane++) {
        answers[lane] = (Avoidance){
            .velocity = {LANE(velocity.x, lane), LANE(velocity.y, lane)},
            .crowding = LANE(outlook.crowding, lane),
            .lopsidedness = LANE(outlook.lopsidedness, lane),
            .wall_gap_m = wall_gaps_m[lane],
            .meets_stander = lanes_bits(outlook.meets_stander) >> lane & 1,
        };
    }
}

void orca_solve(const Grid *grid, const Walls *walls, const Avoider *avoiders, uint32_t count,
                Avoidance *answers)
{
    for (uint32_t first = 0; first < count; first += LANES) {
        solve_together(grid, walls, avoiders + first, min_u32(count - first, LANES),
                       answers + first);
    }
}
