#include "direct/player/hands.h"

#include "logic/effects.h"
#include "logic/handling.h"

void hands_init(Hands *hands, Scheduler *scheduler, Ledger *ledger)
{
    hands->scheduler = scheduler;
    LEDGER_ARRAY(ledger, &hands->grips);
    LEDGER_VALUE(ledger, &hands->version);
}

void hands_make_way(Hands *hands, const Mapping *mapping)
{
    for (uint32_t i = hands->grips.count; i-- > 0;) {
        ObjectId object = hands->grips.items[i].object;
        if (mapping_upsets(mapping, object)) {
            hands_drop(hands, object, scene_position(hands->scheduler->scene, object));
        }
    }
}

void hands_carry_over(Hands *next, const Hands *old, const Mapping *mapping)
{
    ARRAY_EACH (const Grip, grip, &old->grips) {
        ARRAY_PUSH(&next->grips, (Grip){grip->player, mapping_object(mapping, grip->object)});
    }
    next->version = old->version;
}

const Grip *hands_grip_on(const Hands *hands, ObjectId object)
{
    ARRAY_EACH (const Grip, grip, &hands->grips) {
        if (grip->object == object) {
            return grip;
        }
    }
    return NULL;
}

static void make_sign(Scene *scene, Gesture gesture, ObjectId object, const Vec2 *points,
                      uint32_t count)
{
    ARRAY_PUSH(&scene->signs, (Sign){gesture, object, scene->sign_points.count, count});
    for (uint32_t i = 0; i < count; i++) {
        ARRAY_PUSH(&scene->sign_points, points[i]);
    }
    TraceRecord *record = world_trace(&scene->world, TRACE_GESTURE);
    if (record) {
        record->text = gesture_names[gesture];
        record->object = object;
        record->points = arena_copy(&scene->world.trace.arena, points, count, sizeof *points);
        record->point_count = count;
    }
}

static void sign_at_object(const Hands *hands, Gesture gesture, ObjectId object)
{
    Scene *scene = hands->scheduler->scene;
    Vec2 point = scene_position(scene, object);
    make_sign(scene, gesture, object, &point, 1);
}

void hands_touch(Hands *hands, ObjectId object)
{
    sign_at_object(hands, GESTURE_TOUCH, object);
}

void hands_grasp(Hands *hands, uint32_t player, ObjectId object)
{
    Scene *scene = hands->scheduler->scene;
    ARRAY_PUSH(&hands->grips, (Grip){player, object});
    hands->version++;
    handling_lift(scene, object, scene_position(scene, object));
    scheduler_shut_out(hands->scheduler, object);
    scheduler_cut_short(hands->scheduler, object);
    sign_at_object(hands, GESTURE_GRASP, object);
}

void hands_carry(Hands *hands, ObjectId object, Vec2 to)
{
    handling_lift(hands->scheduler->scene, object, to);
}

void hands_drop(Hands *hands, ObjectId object, Vec2 at)
{
    uint32_t index = (uint32_t)(hands_grip_on(hands, object) - hands->grips.items);
    ARRAY_REMOVE(&hands->grips, index);
    hands->version++;
    handling_let_fall(hands->scheduler->scene, object, at);
    scheduler_shut_out(hands->scheduler, object);
    // Or the reflex of being held would keep out that of landing.
    scheduler_cut_short(hands->scheduler, object);
    sign_at_object(hands, GESTURE_DROP, object);
}

void hands_show_added(Hands *hands, ObjectId actor)
{
    sign_at_object(hands, GESTURE_ADD, actor);
}

ObjectId hands_add(Hands *hands, const Supply *supply, Vec2 at)
{
    Scene *scene = hands->scheduler->scene;
    ObjectId oldest = NONE;
    uint32_t earliest_tick = NONE;
    for (ObjectId thing = supply->first; thing < supply->first + supply->count; thing++) {
        Footing footing = scene_footing(scene, thing);
        uint32_t tick = footing == FOOTING_ABSENT ? 0 : scene_thing(scene, thing)->added_tick;
        bool is_in_use = footing == FOOTING_LIFTED || footing == FOOTING_CARRIED ||
                         world_holder(&scene->world, thing) != NONE;
        if (!is_in_use && tick < earliest_tick) {
            oldest = thing;
            earliest_tick = tick;
        }
    }
    if (oldest != NONE) {
        effects_renew(scene, oldest);
        handling_let_fall(scene, oldest, at);
        scene_thing(scene, oldest)->added_tick = scene->world.tick;
        sign_at_object(hands, GESTURE_ADD, oldest);
    }
    return oldest;
}

void hands_draw(Hands *hands, const Vec2 *points, uint32_t count)
{
    make_sign(hands->scheduler->scene, GESTURE_LINE, NONE, points, count);
}
