// Who sees what: a cone that tall obstacles block.
#pragma once

#include "logic/scene.h"

typedef struct {
    Vec2 position;
    Vec2 facing;
    Sight sight;
} Eye;

// One who is not in the world sees nothing.
Eye sight_eye(const Scene *scene, ObjectId viewer);

// Takes no account of obstacles.
static inline bool sight_covers(const Eye *eye, Vec2 point)
{
    Vec2 offset = vec2_sub(point, eye->position);
    float distance_m = vec2_length(offset);
    return distance_m <= eye->sight.range_m &&
           vec2_dot(eye->facing, offset) >= eye->sight.half_angle_cosine * distance_m;
}

bool sight_reaches(const Scene *scene, const Eye *eye, Vec2 point);
// Appends the actors, and then the things, in the square that reaches this far from a point.
void sight_list_around(const Scene *scene, Vec2 point, float reach_m, IdArray *found);
