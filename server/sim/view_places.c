#include "sim/internal.h"
#include "sim/view.h"

void view_positions(const Sim *sim, ObjectId first, ObjectId end, Vec2 *positions)
{
    for (ObjectId actor = first; actor < end; actor++) {
        positions[actor] = scene_has(&sim->scene, actor)
                               ? walkers_position(sim->scene.walkers, actor)
                               : VIEW_NOWHERE;
    }
}
