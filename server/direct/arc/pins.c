#include "direct/arc/pins.h"

#include "base/ticks.h"

enum {
    // It lapses unless it is renewed, so nothing need undo it when an arc is stopped or changed.
    STANDBY_TICKS = TICKS_PER_SECOND,
    RENEWAL_TICKS = STANDBY_TICKS / 4,
};

uint32_t pins_stand_by(Arcs *arcs, const Telling *telling, const ToldStep *step)
{
    const Scene *scene = arcs->scheduler->scene;
    uint32_t now = scene->world.tick;
    Cast cast;
    telling_cast(telling, scene, step, step->given, &cast);
    for (CastWalk walk = cast_walk_of(&cast, scene); cast_next_controlled(&walk);) {
        if (model_is_actor(scene->model, walk.object)) {
            arcs->scheduler->bookings.items[walk.object].standby_end_tick = now + STANDBY_TICKS;
        }
    }
    return min_u32(now + RENEWAL_TICKS, telling->head.started_tick + step->pin_ticks);
}

void pins_note_start(Arcs *arcs, const Telling *telling, ToldStep *step)
{
    World *world = &arcs->scheduler->scene->world;
    uint32_t pin_tick = telling->head.started_tick + step->pin_ticks;
    if (!step->is_pinned || world->tick <= pin_tick + PIN_LEEWAY_TICKS) {
        return;
    }
    step->late_ticks = world->tick - pin_tick;
    TraceRecord *record = world_trace(world, TRACE_WARNING);
    if (record) {
        telling_label_record(telling, step, &world->trace, record);
        record->why = arena_printf(
            &world->trace.arena, "step '%s' is pinned to %g s, but started %g s late: %s",
            record->step, ticks_to_seconds(step->pin_ticks), ticks_to_seconds(step->late_ticks),
            step->why[0] ? step->why : "what came before it took too long");
    }
}
