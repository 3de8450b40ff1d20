#include "format/section/prospects.h"

#include "base/memory.h"

enum {
    // Objects, roles and corners. Beyond this nothing is warned of, so a huge world loads quickly.
    MOST_WORK = 20000000
};

// Of the objects of one type.
struct Population {
    bool is_known;
    bool can_move;      // some actor or loose thing is one, and so might come to any zone
    ARRAY(Vec2) places; // otherwise
};

Prospects prospects_open(const Compiler *compiler)
{
    return (Prospects){compiler, MEMORY_NEW(Population, names_count(&compiler->model->type_names))};
}

void prospects_close(Prospects *prospects)
{
    for (TypeId type = 0; type < names_count(&prospects->compiler->model->type_names); type++) {
        ARRAY_FREE(&prospects->of_type[type].places);
    }
    free(prospects->of_type);
}

static void find_population(Prospects *prospects, TypeId type, Population *found)
{
    const Model *model = prospects->compiler->model;
    found->is_known = true;
    for (ObjectId id = 0; id < model->first_crowd && !found->can_move; id++) {
        prospects->work++;
        if (compiler_type_is(prospects->compiler, model->objects[id].type, type)) {
            found->can_move = model_is_actor(model, id) || model_is_loose(model, id);
            ARRAY_PUSH(&found->places, model->objects[id].at);
        }
    }
}

static bool could_hold(Prospects *prospects, const Polygon *zone, TypeId type)
{
    Population *population = &prospects->of_type[type];
    if (!population->is_known) {
        find_population(prospects, type, population);
    }
    if (population->can_move) {
        return true;
    }
    ARRAY_EACH (const Vec2, place, &population->places) {
        bool is_near = box_contains(zone->bounds, *place);
        prospects->work++;
        for (uint32_t i = 0; is_near && i < zone->ring_count; i++) {
            prospects->work += zone->rings[i].count;
        }
        if (prospects->work > MOST_WORK || (is_near && polygon_contains(zone, *place))) {
            return true;
        }
    }
    return false;
}

// NULL if there is none.
static const Slot *find_hopeless_role(Prospects *prospects, const Polygon *zone, const Tree *tree)
{
    for (uint32_t i = 0; i < tree->slot_count && prospects->work++ < MOST_WORK; i++) {
        const Slot *role = &tree->slots[i];
        if (role->kind == SLOT_OBJECT && role->fewest > 0 && role->type != NONE &&
            !could_hold(prospects, zone, role->type)) {
            return role;
        }
    }
    return NULL;
}

void prospects_check(Prospects *prospects, const Item *entry, ZoneId zone, const IdArray *events)
{
    const Model *model = prospects->compiler->model;
    // A fault may have lost the zone, or the very thing that is needed. And the author of a world
    // that has nobody yet need not be told so for each category.
    if (entry->source->faults->error_count > 0 || model->actor_count == 0) {
        return;
    }
    const Tree *tree = NULL;
    const Slot *role = NULL;
    ARRAY_EACH (const EventId, event, events) {
        tree = model_event_tree(model, *event);
        role = find_hopeless_role(prospects, &model->zones[zone].polygon, tree);
        if (!role) {
            return;
        }
    }
    if (role) {
        item_report(entry, AT_KEY, FAULT_WARNING,
                    "'%s' never runs, since the event '%s' needs a member of the type '%s' and the "
                    "zone '%s' has none; put one there, or take '%s' out of the mix",
                    entry->key, tree->name, compiler_type_name(prospects->compiler, role->type),
                    names_get(&model->zone_names, zone), entry->key);
    }
}
