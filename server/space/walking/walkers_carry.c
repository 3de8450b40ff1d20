// Carrying walkers over to an edited model, and onto its ground.
#include "base/memory.h"
#include "space/walking/internal.h"
#include "space/walking/new_ground.h"

static void apply_change(const Walker *walker, const Walker *placed, const ObjectChange *change)
{
    Body *body = walker->body;
    if (change->is_moved) {
        placed->body->birth = body->birth;
        *body = *placed->body;
        *walker->walk = *placed->walk;
    }
    if (change->is_turned && !body->is_walking && !body->is_turning) {
        walker->walk->facing = walker->walk->asked_facing = placed->walk->facing;
    }
    if (change->is_resized) {
        body->radius_m = placed->body->radius_m;
        body->is_at_rest = false;
        walker->walk->wall_gap_m = 0;
    }
}

void walkers_carry_over(Walkers *next, Walkers *old, const Mapping *mapping, const uint32_t *births)
{
    ARRAY_EACH (const ObjectId, id, &mapping->changed) {
        if (model_is_actor(mapping->old, *id) && !mapping_loses(mapping, NAME_OBJECT, *id)) {
            Walker walker = walker_at(old, *id);
            Walker placed = walker_at(next, mapping_object(mapping, *id));
            apply_change(&walker, &placed, &mapping->changes.items[*id]);
        }
    }
    MAPPING_MOVE_ROWS(mapping, &next->roster.bodies, &old->roster.bodies);
    MAPPING_MOVE_ROWS(mapping, &next->roster.walks, &old->roster.walks);
    MAPPING_MOVE_ROWS(mapping, &next->roster.routes, &old->roster.routes);
    ARRAY_EACH (const ObjectId, id, &mapping->newcomers) {
        if (model_is_actor(mapping->next, *id)) {
            walker_at(next, *id).body->birth = births[*id];
        }
    }
    mapping_copy_list(mapping, &next->queue.urgent, &old->queue.urgent);
    mapping_copy_list(mapping, &next->queue.ordinary, &old->queue.ordinary);
    next->ticks = old->ticks;
}

void walkers_find_disturbed(const Walkers *walkers, const GroundChange *ground_change,
                            IdArray *found)
{
    for (uint32_t id = 0; ground_change->count && id < walkers->roster.bodies.count; id++) {
        Walker walker = walker_at(walkers, id);
        if (new_ground_disturbs(ground_change, &walker)) {
            ARRAY_PUSH(found, id);
        }
    }
}

void walkers_meet_new_ground(Walkers *walkers, uint32_t walker)
{
    Walker disturbed = walker_at(walkers, walker);
    new_ground_recover(&walkers->steppers.items[0].around, &disturbed);
    route_queue_join(&walkers->queue, &disturbed);
}
