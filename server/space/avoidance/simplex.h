// Finds the velocity nearest to a wanted one within some half-planes, for a walker in each lane.
// It takes in only the half-plane that is most violated, again and again: most never matter, and
// an answer rests on two at most. A lane that has its answer keeps it while the others go on.
#pragma once

#include "space/avoidance/simd.h"

#define TOLERANCE_MPS 1e-3f
// Each time that no velocity is left, the slack grows by this, up to 1.
#define SLACK_STEP 0.5f

enum {
    MOST_PIVOTS = 24
};

// The velocities with `normal . velocity >= least - slack * give`. With a slack of 1 they include
// standing still. All zeroes allows everything.
typedef struct {
    Vectors normal;
    Lanes least;
    Lanes give;
} HalfPlanes;

// A half-plane with its slack taken off.
typedef struct {
    Vectors normal;
    Lanes least;
} Limit;

// A stretch of the line `foot + along * direction`.
typedef struct {
    Vectors foot;
    Vectors direction;
    Lanes low;
    Lanes high;
} Edge;

static inline Limit limit_pick(LaneMask mask, Limit yes, Limit no)
{
    return (Limit){vectors_pick(mask, yes.normal, no.normal),
                   lanes_pick(mask, yes.least, no.least)};
}

// Returns the lanes whose velocity is outside any half-plane.
static inline LaneMask find_most_violated(const HalfPlanes *planes, uint32_t count, Lanes slack,
                                          Vectors velocity, Limit *worst)
{
    Lanes most_lack = lanes_of(TOLERANCE_MPS);
    for (uint32_t i = 0; i < count; i++) {
        Limit limit = {planes[i].normal, planes[i].least - planes[i].give * slack};
        Lanes lack = limit.least - vectors_dot(limit.normal, velocity);
        *worst = limit_pick(lack > most_lack, limit, *worst);
        most_lack = lanes_max(lack, most_lack);
    }
    return most_lack > TOLERANCE_MPS;
}

// Cuts an edge short at a limit, and returns where the two cross.
static inline Lanes edge_clip(Edge *edge, Limit limit)
{
    // Adding zero turns -0 into 0. Parallel lines then give an infinite bound of the right sign, or
    // NaN, which is ignored.
    Lanes rate = vectors_dot(limit.normal, edge->direction) + 0.0f;
    Lanes bound = (limit.least - vectors_dot(limit.normal, edge->foot) - TOLERANCE_MPS / 2) / rate;
    edge->low = lanes_pick(rate < 0.0f, edge->low, lanes_max(bound, edge->low));
    edge->high = lanes_pick(rate < 0.0f, lanes_min(bound, edge->high), edge->high);
    return bound;
}

// `wanted` is within the top speed.
static inline Vectors simplex_solve(const HalfPlanes *planes, uint32_t count, Vectors wanted,
                                    Lanes top_speed_mps)
{
    const Limit none = {0};
    Limit newer = none;
    Limit older = none;
    Vectors velocity = wanted;
    Lanes slack = lanes_of(0.0f);
    for (int pivots = 0;; pivots++) {
        Limit worst = none;
        LaneMask is_open = find_most_violated(planes, count, slack, velocity, &worst);
        if (!lanes_bits(is_open) || pivots == MOST_PIVOTS) {
            return vectors_pick(is_open, (Vectors){0}, velocity);
        }
        Lanes room_sq = top_speed_mps * top_speed_mps - worst.least * worst.least;
        Lanes room = lanes_sqrt(lanes_max(room_sq, lanes_of(0.0f)));
        Edge edge = {vectors_scale(worst.normal, worst.least),
                     {-worst.normal.y, worst.normal.x},
                     -room,
                     room};
        edge_clip(&edge, newer);
        Lanes at_older = edge_clip(&edge, older);
        Lanes along =
            lanes_min(lanes_max(vectors_dot(wanted, edge.direction), edge.low), edge.high);
        Vectors best = vectors_along(edge.foot, edge.direction, along);

        LaneMask starts_over = is_open & ((room_sq < 0.0f) | (edge.low > edge.high));
        slack = lanes_min(slack + lanes_if(starts_over, lanes_of(SLACK_STEP)), lanes_of(1.0f));
        velocity = vectors_pick(starts_over, wanted, vectors_pick(is_open, best, velocity));
        older = limit_pick(starts_over, none, limit_pick(along == at_older, older, newer));
        newer = limit_pick(starts_over, none, worst);
    }
}
