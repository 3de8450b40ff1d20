// The size, speed and routine that a type gives its objects, and that an object may change.
#include "format/section/sections.h"

#include "format/tree/slots.h"

#define SPEED_RANGE ((Range){0.01, 50})
#define RADIUS_RANGE ((Range){0.01, 5})

static void read_routines(Compiler *compiler, const Item *item, TypeId type, BodyDraft *body)
{
    Items elements = item_elements(item);
    EventId *routines = ARENA_NEW(compiler->arena, EventId, elements.count);
    body->routines = routines;
    ARRAY_EACH (const Item, element, &elements) {
        EventId event = compiler_look_up(compiler, element, "event", &compiler->model->event_names);
        if (event != NONE) {
            routines[body->routine_count++] = event;
            ARRAY_PUSH(&compiler->routines, (Mention){element, AT_VALUE, event, type});
        }
    }
}

BodyDraft body_read(Compiler *compiler, const Item *item, TypeId type)
{
    BodyDraft body = BODY_UNSET;
    body.speed_mps = field_spread(item_get(item, "speed"), SPEED_RANGE, body.speed_mps);
    body.radius_m = (float)field_number(item_get(item, "radius"), RADIUS_RANGE, NAN);
    field_pair(item_get(item, "footprint"), (Range){0, LIMIT_GROUND_M}, "[depth, width] in metres",
               &body.footprint_m);
    body.height_m = (float)field_number(item_get(item, "height"), (Range){0, LIMIT_GROUND_M}, NAN);
    const Item *routine = item_get(item, "routine");
    if (routine->json) {
        read_routines(compiler, routine, type, &body);
    }
    senses_read(compiler, item, &body);
    return body;
}

BodyDraft body_over(BodyDraft under, BodyDraft over)
{
    return (BodyDraft){
        isnan(over.speed_mps.low) ? under.speed_mps : over.speed_mps,
        isnan(over.radius_m) ? under.radius_m : over.radius_m,
        isnan(over.footprint_m.x) ? under.footprint_m : over.footprint_m,
        isnan(over.height_m) ? under.height_m : over.height_m,
        over.routines ? over.routines : under.routines,
        over.routines ? over.routine_count : under.routine_count,
        isnan(over.sight_m) ? under.sight_m : over.sight_m,
        isnan(over.sight_degrees) ? under.sight_degrees : over.sight_degrees,
        over.motives ? over.motives : under.motives,
        over.motives ? over.motive_count : under.motive_count,
    };
}

static void check_routine(Compiler *compiler, const Mention *routine)
{
    const Tree *tree = model_event_tree(compiler->model, routine->id);
    bool has_lead = false;
    for (const Slot *slot = tree->slots; slot < tree->slots + tree->slot_count; slot++) {
        has_lead = has_lead || (slot_is_controlled(slot) && !slot->is_group &&
                                compiler_could_be(compiler, routine->user, slot->type));
        if (slot_needs_argument(slot)) {
            ITEM_FAULT(routine->item,
                       "a routine gets no arguments, but '%s' needs '%s'; give it a default",
                       tree->name, slot->name);
        }
    }
    if (!has_lead && routine->user != NONE) {
        ITEM_FAULT(routine->item,
                   "'%s' has no role for one actor of type '%s'; give it one that is not passive",
                   tree->name, compiler_type_name(compiler, routine->user));
    }
}

void body_check_routines(Compiler *compiler)
{
    ARRAY_EACH (const Mention, routine, &compiler->routines) {
        if (!slots_are_in_doubt(compiler, compiler->model->events[routine->id].tree)) {
            check_routine(compiler, routine);
        }
    }
}
