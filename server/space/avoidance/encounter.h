// What the walker in each lane makes of one neighbour: the velocities that would lead to a
// collision, and what the neighbour adds to the picture of the way ahead.
#pragma once

#include "space/avoidance/grid.h"
#include "space/avoidance/simplex.h"

// People who overlap part within about this time, but no faster than a step aside.
#define PARTING_S 0.4f
#define PARTING_MPS 1.0f
// However firm, someone who touches another does this much of the parting.
#define LEAST_CONTACT_SHARE 0.5f

// Of two walkers, the one behind does more of the avoiding and hangs back a little. That is what
// keeps two from wedging in a door. It fades for two who are level, or who pass each other fast.
#define FOLLOWER_SHARE 0.25f
#define FOLLOWER_ROOM_M 0.04f
#define LEVEL_M 0.02f
#define PASSING_MPS 0.9f

// However much slack there is, people close in ever more slowly, and stop when the square of their
// distance is this much less than at a touch: 6 cm deep, for the usual bodies.
#define SQUEEZE_M2 0.06f
#define SQUEEZE_MPS_PER_M2 10.0f
// This part of the room that someone asks for counts as their body.
#define FIRM_PRESS_PART 0.6f
// Deeper than any squeeze: the square of the distance, as a part of that at a touch.
#define HEAP_PART 0.7f

// The room ahead is an oval that starts at the walker.
#define ROOM_LENGTH_M 2.25f
#define ROOM_WIDTH_M 3.0f
// Those who come the other way seem to be this far to its left, so that lanes form.
#define KEEP_RIGHT 1.2f

// A Figure in each lane.
typedef struct {
    Vectors position;
    Vectors velocity;
    Vectors heading;
    Lanes radius_m;
    Lanes firmness;
    Lanes press_m;
    Vectors quirk;
} Figures;

// What adds up over a walker's neighbours. The first three are as in Avoidance.
typedef struct {
    Lanes crowding;
    Lanes lopsidedness;
    LaneMask meets_stander;
    Vectors shove_m; // away from those whom it touches, by the depth of each touch
    LaneMask is_in_heap;
} Outlook;

static inline Figures figures_gather(const void *const figures[LANES])
{
    Lanes motion[4];
    Lanes manner[4];
    Lanes last[4];
    lanes_gather(motion, figures, offsetof(Figure, position));
    lanes_gather(manner, figures, offsetof(Figure, heading));
    lanes_gather(last, figures, sizeof(Figure) - 4 * sizeof(float));
    return (Figures){{motion[0], motion[1]},
                     {motion[2], motion[3]},
                     {manner[0], manner[1]},
                     manner[2],
                     manner[3],
                     last[1],
                     {last[2], last[3]}};
}

// The way out of a collision: the relative velocity must gain `need` along `normal`.
typedef struct {
    Vectors normal;
    Lanes need;
    LaneMask touches;
    Lanes overlap_m;
} Escape;

// The relative velocities that collide within the horizon form a cone with a round tip. The way
// out is through the tip or the nearer side or, for bodies that already touch, straight apart.
static inline Escape find_escape(Vectors offset, Vectors closing, Lanes reach, Lanes per_horizon)
{
    Lanes distance_sq = vectors_dot(offset, offset);
    Lanes reach_sq = reach * reach;
    Vectors from_tip = vectors_sub(closing, vectors_scale(offset, per_horizon));
    Lanes from_tip_sq = vectors_dot(from_tip, from_tip);
    Lanes depth = vectors_dot(from_tip, offset);
    LaneMask touches = distance_sq <= reach_sq;
    LaneMask by_tip = (depth < 0.0f) & (depth * depth > reach_sq * from_tip_sq);

    // Each case needs one root and one division, so the lanes share them.
    Lanes root = lanes_sqrt(
        lanes_pick(touches, distance_sq, lanes_pick(by_tip, from_tip_sq, distance_sq - reach_sq)));
    Lanes scale = 1.0f / lanes_pick(touches | by_tip, root, distance_sq);

    // A tie goes to the right, so two who meet head on agree.
    Lanes side = lanes_pick(offset.x * from_tip.y > offset.y * from_tip.x, root, -root);
    Vectors by_side = {-(reach * offset.x) - side * offset.y, side * offset.x - reach * offset.y};
    Vectors apart = {-offset.x, -offset.y};
    Vectors normal =
        vectors_scale(vectors_pick(touches, apart, vectors_pick(by_tip, from_tip, by_side)), scale);
    Lanes parting = lanes_min((reach - root) * (1 / PARTING_S), lanes_of(PARTING_MPS));
    Lanes opening = vectors_dot(closing, normal);
    Lanes need = lanes_pick(touches, parting - opening,
                            lanes_pick(by_tip, reach * per_horizon - root, -opening));
    return (Escape){normal, need, touches, lanes_if(touches, reach - root)};
}

// From 1 if the walker follows the other to -1 if it leads. The two get opposite values.
static inline Lanes find_following(const Figures *self, const Figures *other, Vectors offset,
                                   Vectors closing)
{
    Lanes behind_m = vectors_dot(offset, vectors_add(self->heading, other->heading));
    Lanes passing = vectors_dot(closing, closing) * (1 / (PASSING_MPS * PASSING_MPS));
    return lanes_clamp(behind_m * (1 / LEVEL_M), -1, 1) * lanes_max(1.0f - passing, lanes_of(0.0f));
}

static inline void look_at(Outlook *outlook, const Figures *self, const Figures *other,
                           Vectors offset)
{
    Lanes zero = lanes_of(0.0f);
    Lanes ahead_m = vectors_dot(self->heading, offset);
    Lanes left_m = vectors_cross(self->heading, offset);
    Vectors in_room = {ahead_m * (2 / ROOM_LENGTH_M) - 1.0f, left_m * (2 / ROOM_WIDTH_M)};
    Lanes weight = lanes_max(1.0f - vectors_dot(in_room, in_room), zero);
    // Those who cross its way or come toward it are dodged, not followed.
    Lanes alike = vectors_dot(self->heading, other->heading);
    // Right of way counts only against those without it: a crowd that all have it is just a crowd.
    outlook->crowding +=
        lanes_if(other->firmness >= self->firmness, weight * lanes_max(alike, zero));
    outlook->lopsidedness += weight * (in_room.y - lanes_min(alike, zero) * KEEP_RIGHT);

    Lanes bodies_m = self->radius_m + other->radius_m;
    outlook->meets_stander |= (other->firmness >= FIRMNESS_STANDING) & (ahead_m > zero) &
                              (left_m * left_m < bodies_m * bodies_m);
}

// A walker who meets itself gets a half-plane that allows everything, and sees nothing.
static inline HalfPlanes encounter(Outlook *outlook, const Figures *self, const Figures *other,
                                   Lanes per_horizon)
{
    Lanes zero = lanes_of(0.0f);
    Vectors offset = vectors_add(vectors_sub(other->position, self->position),
                                 vectors_sub(other->quirk, self->quirk));
    look_at(outlook, self, other, offset);

    Vectors closing = vectors_sub(self->velocity, other->velocity);
    LaneMask are_peers = other->firmness == self->firmness;
    Lanes following = lanes_if(are_peers, find_following(self, other, offset, closing));
    // Keeping further from someone who presses harder is what lets them through.
    Lanes pressed_m = lanes_max(other->press_m - self->press_m + following * FOLLOWER_ROOM_M, zero);
    Lanes bodies_m = self->radius_m + other->radius_m;
    Escape escape = find_escape(offset, closing, bodies_m + pressed_m, per_horizon);

    Lanes share = other->firmness - self->firmness + 0.5f + following * FOLLOWER_SHARE;
    share = lanes_max(share, lanes_if(escape.touches, lanes_of(LEAST_CONTACT_SHARE)));
    share = lanes_pick(escape.need > zero, lanes_min(share, lanes_of(1.0f)), lanes_of(0.5f));
    Lanes least = vectors_dot(escape.normal, self->velocity) + share * escape.need;

    Lanes distance_sq = vectors_dot(offset, offset);
    Lanes firm_m = bodies_m + pressed_m * FIRM_PRESS_PART;
    Lanes safe = lanes_min(firm_m * firm_m - SQUEEZE_M2 - distance_sq, zero) * SQUEEZE_MPS_PER_M2;
    // Two who stand leave their parting to the shove, which comes to rest without a quiver.
    LaneMask stands = self->firmness == FIRMNESS_STANDING;
    least = lanes_pick((escape.touches & (least < safe)) | (stands & are_peers), safe, least);

    LaneMask is_other = distance_sq > zero;
    Vectors normal = vectors_if(is_other, escape.normal);
    outlook->shove_m = vectors_along(outlook->shove_m, normal, escape.overlap_m);
    outlook->is_in_heap |= is_other & stands & (distance_sq < bodies_m * bodies_m * HEAP_PART);
    least = lanes_if(is_other, least);
    return (HalfPlanes){normal, least, lanes_max(least - safe, zero)};
}
