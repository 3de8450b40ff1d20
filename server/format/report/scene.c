#include "base/ticks.h"
#include "format/report/fragments.h"

static void write_ring(Writer *out, const char *key, Ring ring)
{
    writer_begin_list(out, key);
    for (uint32_t i = 0; i < ring.count; i++) {
        fragment_point(out, NULL, ring.points[i]);
    }
    writer_end_list(out);
}

static void write_region(Writer *out, const char *name, const Polygon *polygon, const char *look)
{
    writer_string(out, "name", name);
    write_ring(out, "polygon", polygon->rings[0]);
    writer_begin_list(out, "holes");
    for (uint32_t ring = 1; ring < polygon->ring_count; ring++) {
        write_ring(out, NULL, polygon->rings[ring]);
    }
    writer_end_list(out);
    writer_raw(out, "look", look);
}

static void write_ground(Writer *out, const Model *model)
{
    writer_begin_object(out, "ground");
    fragment_point(out, "size", model->ground.size);
    writer_raw(out, "look", model->ground.look);
    writer_begin_list(out, "obstacles");
    for (uint32_t i = 0; i < model->ground.obstacle_count; i++) {
        const Obstacle *obstacle = &model->ground.obstacles[i];
        writer_begin_object(out, NULL);
        write_region(out, obstacle->name, &obstacle->polygon, obstacle->look);
        writer_decimal(out, "height", obstacle->height_m, DECIMAL_METRE_PLACES);
        writer_optional(out, "object", fragment_name(&model->object_names, obstacle->object));
        writer_end_object(out);
    }
    writer_end_list(out);
    writer_end_object(out);
}

static void write_zones(Writer *out, const Model *model)
{
    writer_begin_list(out, "zones");
    for (ZoneId id = 0; id < names_count(&model->zone_names); id++) {
        const Zone *zone = &model->zones[id];
        writer_begin_object(out, NULL);
        write_region(out, names_get(&model->zone_names, id), &zone->polygon, zone->look);
        writer_end_object(out);
    }
    writer_end_list(out);
}

static void write_types(Writer *out, const Model *model)
{
    writer_begin_object(out, "types");
    for (TypeId id = 0; id < names_count(&model->type_names); id++) {
        const Type *type = &model->types[id];
        writer_begin_object(out, names_get(&model->type_names, id));
        fragment_names(out, "is", &model->type_names, type->ancestors, type->ancestor_count);
        writer_raw(out, "look", type->look);
        writer_end_object(out);
    }
    writer_end_object(out);
}

static void write_role(Writer *out, const Model *model, const Slot *role)
{
    writer_begin_object(out, role->name);
    writer_string(out, "type", names_get(&model->type_names, role->type));
    writer_bool(out, "passive", role->is_passive);
    writer_bool(out, "implicit", role->is_implicit);
    if (role->is_group) {
        writer_count(out, "min", role->fewest);
        writer_count(out, "max", role->most);
    }
    writer_end_object(out);
}

static void write_event(Writer *out, const Model *model, EventId event)
{
    const Tree *tree = model_event_tree(model, event);
    uint32_t slot = 0;
    writer_begin_object(out, names_get(&model->event_names, event));
    writer_string(out, "about", model->events[event].about);
    if (model->events[event].seen) {
        writer_bool(out, "deed", true);
    }
    writer_begin_object(out, "roles");
    for (; slot < tree->slot_count && tree->slots[slot].kind == SLOT_OBJECT; slot++) {
        write_role(out, model, &tree->slots[slot]);
    }
    writer_end_object(out);
    writer_begin_object(out, "params");
    for (; slot < tree->slot_count; slot++) {
        writer_string(out, tree->slots[slot].name, fragment_parameter_kind(&tree->slots[slot]));
    }
    writer_end_object(out);
    writer_end_object(out);
}

// The step with as much of its cast as the author gave.
static StepView authored_step(const Model *model, const Step *step, Arena *arena)
{
    const Order *order = &step->order;
    Part *cast = ARENA_NEW(arena, Part, order->binding_count);
    uint32_t cast_count = 0;
    for (uint32_t i = 0; i < order->binding_count; i++) {
        const Binding *binding = &order->bindings[i];
        const Slot *slot = &model_event_tree(model, order->event)->slots[binding->slot];
        if (slot->kind == SLOT_OBJECT && binding->value.kind == VALUE_OBJECT) {
            cast[cast_count++] = (Part){slot->name, binding->value.id, slot->is_group};
        }
    }
    return (StepView){
        .name = step->name,
        .title = step->title,
        .event = order->event,
        .beat = step->beat,
        .cast = cast,
        .cast_count = cast_count,
    };
}

static void write_arc(Writer *out, const Model *model, const Arc *arc)
{
    Arena arena = {0};
    writer_begin_object(out, NULL);
    writer_string(out, "name", arc->name);
    writer_string(out, "title", arc->title);
    writer_string(out, "about", arc->about);
    fragment_beats(out, arc->beat_titles, arc->beat_title_count);
    writer_begin_list(out, "steps");
    for (uint32_t i = 0; i < arc->step_count; i++) {
        StepView step = authored_step(model, &arc->steps[i], &arena);
        writer_begin_object(out, NULL);
        fragment_step(out, model, &step);
        writer_end_object(out);
    }
    writer_end_list(out);
    writer_end_object(out);
    arena_free(&arena);
}

static void write_stories(Writer *out, const Model *model)
{
    writer_begin_list(out, "levels");
    for (int level = 0; level < LEVEL_COUNT; level++) {
        writer_string(out, NULL, level_names[level]);
    }
    writer_end_list(out);
    writer_begin_object(out, "events");
    for (EventId event = 0; event < model->authored_event_count; event++) {
        write_event(out, model, event);
    }
    writer_end_object(out);
    writer_begin_list(out, "arcs");
    for (uint32_t arc = 0; arc < names_count(&model->arc_names); arc++) {
        write_arc(out, model, &model->arcs[arc]);
    }
    writer_end_list(out);
}

static void write_palette(Writer *out, const Model *model)
{
    writer_begin_object(out, "palette");
    for (uint32_t id = 0; id < names_count(&model->supply_names); id++) {
        const Object *thing = &model->objects[model->supplies[id].first];
        writer_begin_object(out, names_get(&model->supply_names, id));
        writer_string(out, "type", names_get(&model->type_names, thing->type));
        writer_optional(out, "title", thing->title);
        if (thing->look) {
            writer_raw(out, "look", thing->look);
        }
        writer_count(out, "count", model->supplies[id].count);
        writer_end_object(out);
    }
    writer_end_object(out);
}

static void write_symbols(Writer *out, const Model *model)
{
    writer_begin_list(out, "symbols");
    for (SymbolId symbol = 0; symbol < names_count(&model->symbols); symbol++) {
        writer_string(out, NULL, names_get(&model->symbols, symbol));
    }
    writer_end_list(out);
}

void report_scene(Writer *out, const char *key, const char *name, const Model *model)
{
    writer_begin_object(out, key);
    writer_string(out, "name", name);
    writer_string(out, "title", model->title);
    writer_string(out, "about", model->about);
    writer_count(out, "tick_ms", TICK_MS);
    write_ground(out, model);
    write_zones(out, model);
    writer_count(out, "actor_count", model->actor_count);
    fragment_objects(out, model);
    write_types(out, model);
    write_symbols(out, model);
    write_stories(out, model);
    write_palette(out, model);
    fragment_cameras(out, model);
    writer_bool(out, "interactive", model->rule_count > 0);
    writer_end_object(out);
}
