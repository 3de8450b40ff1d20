#include "logic/sight.h"

#define EYE_HEIGHT_M 1.6f

Eye sight_eye(const Scene *scene, ObjectId viewer)
{
    Sight sight = scene->model->objects[viewer].sight;
    sight.range_m = scene_has(scene, viewer) ? sight.range_m : 0;
    return (Eye){scene_position(scene, viewer), scene_facing(scene, viewer), sight};
}

bool sight_reaches(const Scene *scene, const Eye *eye, Vec2 point)
{
    return sight_covers(eye, point) &&
           navigator_can_see(scene->navigator, eye->position, point, EYE_HEIGHT_M);
}

void sight_list_around(const Scene *scene, Vec2 point, float reach_m, IdArray *found)
{
    Box box = box_around(point, reach_m);
    walkers_in_box(scene->walkers, box, found);
    for (uint32_t i = 0; i < scene->things.count; i++) {
        ObjectId thing = scene->model->actor_count + i;
        if (box_contains(box, scene_position(scene, thing)) && scene_has(scene, thing)) {
            ARRAY_PUSH(found, thing);
        }
    }
}
