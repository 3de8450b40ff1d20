#include "describe.h"

typedef struct {
    const Model *model;
    const Tree *tree; // whose slots are in reach, or NULL
    Text text;
} Pen;

#define PUT(...) text_printf(&pen->text, __VA_ARGS__)
#define NAME(table, id) names_get(&pen->model->table, (id))

static void put_optional(Pen *pen, const char *label, const char *text)
{
    if (text) {
        PUT(" %s=%s", label, text);
    }
}

static void put_spread(Pen *pen, const char *label, Spread spread)
{
    PUT(" %s=%g", label, spread.low);
    if (spread.high != spread.low) {
        PUT("..%g", spread.high);
    }
}

static void put_value(Pen *pen, Value value)
{
    if (value.kind == VALUE_OBJECT) {
        PUT("%s", NAME(object_names, value.id));
    } else if (value.kind == VALUE_ZONE) {
        PUT("zone:%s", NAME(zone_names, value.id));
    } else if (value.kind == VALUE_SYMBOL) {
        PUT("'%s'", NAME(symbols, value.id));
    } else if (value.kind == VALUE_POINT) {
        PUT("[%g,%g]", value.point.x, value.point.y);
    } else if (value.kind == VALUE_NUMBER) {
        PUT("%g", value.number);
    } else {
        PUT("_");
    }
}

static void put_slot(Pen *pen, uint32_t slot)
{
    assert(!pen->tree || slot < pen->tree->scope_size);
    if (pen->tree && slot < pen->tree->slot_count) {
        PUT("%s", pen->tree->slots[slot].name);
    } else {
        PUT("$%u", slot);
    }
}

static void put_operand(Pen *pen, const Operand *operand)
{
    if (operand->kind == OPERAND_SLOT) {
        put_slot(pen, operand->slot);
    } else if (operand->kind == OPERAND_TIME) {
        PUT("time");
    } else {
        put_value(pen, operand->value);
    }
    if (operand->kind == OPERAND_RANGE) {
        PUT("..%g", operand->high);
    } else if (operand->member_kind == MEMBER_KEY) {
        PUT(".%s", NAME(key_names, operand->member));
    } else if (operand->member_kind == MEMBER_SPOT) {
        PUT("@%s", NAME(symbols, operand->member));
    } else if (operand->member_kind == MEMBER_OPINION) {
        PUT(".%s~", NAME(key_names, operand->member));
        put_operand(pen, operand->judge);
    }
}

// Absent ones at the end are left out.
static void put_operands(Pen *pen, const Operand *operands, uint32_t count)
{
    while (count && operands[count - 1].kind == OPERAND_ABSENT) {
        count--;
    }
    for (uint32_t i = 0; i < count; i++) {
        PUT("%s", i ? "," : "(");
        put_operand(pen, &operands[i]);
    }
    PUT("%s", count ? ")" : "");
}

static void put_condition(Pen *pen, const Condition *condition)
{
    static const char *const atoms[] = {"",     "==",         "<",         "<=",      ">",
                                        ">=",   "",           "is:",       "near",    "inside",
                                        "sees", "remembers:", "doing:",    "targets", "carries",
                                        "idle", "loose",      "possessed", "carried"};
    for (uint32_t i = 0; i < condition->clause_count; i++) {
        const Clause *clause = &condition->clauses[i];
        for (uint32_t j = 0; j < clause->literal_count; j++) {
            const Literal *literal = &clause->literals[j];
            PUT("%s%s%s", j ? " | " : " <", literal->negated ? "!" : "", atoms[literal->kind]);
            if (literal->kind == ATOM_RELATION || literal->kind == ATOM_IS) {
                PUT("%s", literal->kind == ATOM_IS ? NAME(type_names, literal->id)
                                                   : NAME(relation_names, literal->id));
            } else if (literal->kind == ATOM_DOING ||
                       (literal->kind == ATOM_REMEMBERS && literal->id != NONE)) {
                PUT("%s", NAME(event_names, literal->id));
            }
            put_operands(pen, literal->operands, COUNT_OF(literal->operands));
        }
        PUT(">");
    }
}

static void put_effect(Pen *pen, const Effect *effect)
{
    static const char *const kinds[] = {"=", "+=", "-=", "+", "-"};
    PUT(" %s%s",
        effect->kind < EFFECT_RELATE ? NAME(key_names, effect->id)
                                     : NAME(relation_names, effect->id),
        kinds[effect->kind]);
    put_operands(pen, (Operand[]){effect->subject, effect->other}, 2);
}

static void put_each(Pen *pen, const Each *each)
{
    static const char *const modes[] = {"", " in_turn", " nearest"};
    PUT("%s%s %s ", modes[each->mode], each->admits_late ? " late" : "",
        NAME(type_names, each->type));
    put_slot(pen, each->slot);
    put_optional(pen, "offers", each->offers == NONE ? NULL : NAME(affordance_names, each->offers));
}

static void put_node(Pen *pen, NodeId id)
{
    static const char *const kinds[] = {
        "",        "cleanup", "select",  "shuffle", "pick",  "parallel", "race",
        "repeat",  "try",     "timeout", "for",     "while", "each",     "if",
        "bracket", "",        "use:",    "call:",   "set",   "check",    "until"};
    assert(id < pen->model->node_count);
    const Node *node = &pen->model->nodes[id];
    assert(node->source);
    bool has_subject = node->kind == NODE_VERB || node->kind == NODE_USE ||
                       (node->kind == NODE_EACH && node->each.mode == EACH_NEAREST);
    if (has_subject && node->subject.kind != OPERAND_ABSENT) {
        put_operand(pen, &node->subject);
        PUT(":");
    }
    PUT("%s", node->kind == NODE_VERB ? verb_table[node->verb].name : kinds[node->kind]);
    if (node->kind == NODE_USE || node->kind == NODE_CALL) {
        PUT("%s", node->kind == NODE_USE ? NAME(affordance_names, node->target)
                                         : pen->model->trees[node->target].name);
    }
    put_operands(pen, node->arguments, VERB_MOST_ARGUMENTS);
    for (uint32_t i = 0; i < node->named_count; i++) {
        PUT(" %s=", NAME(symbols, node->named[i].name));
        put_operand(pen, &node->named[i].operand);
    }
    if (node->kind == NODE_SET) {
        put_effect(pen, &node->effect);
    } else if (node->kind == NODE_EACH) {
        put_each(pen, &node->each);
    }
    put_condition(pen, &node->condition);
    PUT("%s", node->kind < NODE_VERB ? "{" : "");
    for (uint32_t i = 0; i < node->child_count; i++) {
        PUT("%s", i ? "; " : "");
        put_node(pen, node->children[i]);
    }
    PUT("%s", node->kind < NODE_VERB ? "}" : "");
}

Text describe_tree(const Model *model, TreeId id)
{
    Pen *pen = &(Pen){model, &model->trees[id]};
    put_node(pen, pen->tree->root);
    put_condition(pen, &pen->tree->pre);
    return pen->text;
}

static void put_fields(Pen *pen, const Field *fields, uint32_t count)
{
    for (const Field *field = fields; field < fields + count; field++) {
        put_spread(pen, NAME(key_names, field->key), field->start);
        PUT("%s", field->is_flag ? "?" : "");
    }
}

Text describe_type(const Model *model, TypeId id)
{
    static const char *const shows[] = {"posture", "holds", "drops"};
    Pen *pen = &(Pen){model};
    const Type *type = &model->types[id];
    for (uint32_t i = 0; i < type->ancestor_count; i++) {
        PUT("%s%s", i ? "," : "", NAME(type_names, type->ancestors[i]));
    }
    put_fields(pen, type->fields, type->field_count);
    for (const Spot *spot = type->spots; spot < type->spots + type->spot_count; spot++) {
        PUT(" @%s[%g,%g]%g", NAME(symbols, spot->name), spot->offset.x, spot->offset.y,
            vec2_heading(spot->facing));
    }
    for (const Show *show = type->shows; show < type->shows + type->show_count; show++) {
        PUT(" %s:%s:%s", NAME(key_names, show->key), shows[show->kind],
            NAME(symbols, show->symbol));
    }
    for (AffordanceId i = 0; i < names_count(&model->affordance_names); i++) {
        if (sparse_get(type->tree_of_affordance, i) != NONE) {
            PUT(" +%s", model->trees[sparse_get(type->tree_of_affordance, i)].name);
        }
    }
    put_optional(pen, "look", type->look);
    return pen->text;
}

Text describe_object(const Model *model, ObjectId id)
{
    Pen *pen = &(Pen){model};
    const Object *object = &model->objects[id];
    PUT("%s", NAME(type_names, object->type));
    if (object->is_placed) {
        PUT(" at=[%g,%g]", object->at.x, object->at.y);
    } else {
        PUT(" in=%s", object->zone == NONE ? "_" : NAME(zone_names, object->zone));
    }
    put_spread(pen, "heading", object->heading);
    put_spread(pen, "speed", object->speed_mps);
    PUT(" radius=%g", object->radius_m);
    for (uint32_t i = 0; i < object->routine_count; i++) {
        PUT(" routine=%s", NAME(event_names, object->routines[i]));
    }
    put_fields(pen, object->overrides, object->override_count);
    put_optional(pen, "title", object->title);
    put_optional(pen, "look", object->look);
    return pen->text;
}

Text describe_crowd(const Model *model, ObjectId id)
{
    Pen *pen = &(Pen){model};
    const Crowd *crowd = model_crowd(model, id);
    PUT("%s %s every=%u threshold=%g", NAME(zone_names, crowd->zone),
        crowd->is_dynamic ? "dynamic" : "static", crowd->every_ticks, crowd->threshold);
    for (uint32_t i = 0; i < crowd->activity_count; i++) {
        const Activity *activity = &crowd->activities[i];
        PUT(" %s", NAME(category_names, activity->category));
        for (uint32_t j = 0; j < activity->event_count; j++) {
            PUT("%s%s", j ? "," : "=", NAME(event_names, activity->events[j]));
        }
    }
    for (const Mix *mix = crowd->mixes; mix < crowd->mixes + crowd->mix_count; mix++) {
        PUT("; %s", mix->name ? mix->name : "usual");
        put_condition(pen, &mix->when);
        for (uint32_t i = 0; i < crowd->activity_count; i++) {
            PUT(" %g", mix->shares[i]);
        }
    }
    return pen->text;
}

static void put_order(Pen *pen, const Order *order)
{
    PUT("%s", NAME(event_names, order->event));
    const Tree *tree = model_event_tree(pen->model, order->event);
    for (uint32_t i = 0; i < order->binding_count; i++) {
        const Binding *binding = &order->bindings[i];
        PUT(" %s=", tree->slots[binding->slot].name);
        if (binding->text) {
            PUT("'%s'", binding->text);
        } else if (binding->variable != NONE) {
            PUT("?%u", binding->variable);
        } else {
            put_value(pen, binding->value);
        }
    }
}

Text describe_order(const Model *model, const Order *order)
{
    Pen *pen = &(Pen){model};
    put_order(pen, order);
    return pen->text;
}

Text describe_arc(const Model *model, const Arc *arc)
{
    static const char *const on_fail[] = {"repair", "retry", "skip", "abort"};
    Pen *pen = &(Pen){model};
    PUT("%s%s variables=%u", arc->name, arc->is_protected ? " protected" : "", arc->variable_count);
    put_condition(pen, &arc->goal);
    for (uint32_t i = 0; i < arc->beat_title_count; i++) {
        PUT(" %u=%s", arc->beat_titles[i].beat, arc->beat_titles[i].title);
    }
    for (const Step *step = arc->steps; step < arc->steps + arc->step_count; step++) {
        PUT("\n%s beat=%d %s/%u: ", step->name, (int)step->beat, on_fail[step->on_fail],
            step->patience_ticks);
        put_order(pen, &step->order);
        for (uint32_t i = 0; i < step->after_count; i++) {
            put_optional(pen, "after", arc->steps[step->after[i]].name);
        }
        for (uint32_t i = 0; i < step->ends_with_count; i++) {
            put_optional(pen, "ends_with", arc->steps[step->ends_with[i]].name);
        }
    }
    return pen->text;
}

static void put_modifiers(Pen *pen, Modifiers modifiers)
{
    for (uint32_t i = 0; i < modifiers.count; i++) {
        PUT(" %s=%g", NAME(key_names, modifiers.items[i].key), modifiers.items[i].amount);
    }
}

Text describe_seen(const Model *model, EventId event)
{
    static const char *const scopes[] = {"global", "targeted", "neutral"};
    Pen *pen = &(Pen){model, model_event_tree(model, event)};
    const Seen *seen = model->events[event].seen;
    put_slot(pen, seen->by);
    PUT(" %s targets=%jx lasts=%d heard=%g", scopes[seen->scope], (uintmax_t)seen->target_slots,
        (int)seen->lasts_ticks, seen->heard_m);
    put_modifiers(pen, seen->changes);
    put_condition(pen, &seen->showing);
    return pen->text;
}

static void put_errand(Pen *pen, const char *label, const Errand *errand)
{
    if (errand->event == NONE) {
        return;
    }
    const Tree *tree = model_event_tree(pen->model, errand->event);
    PUT(" %s%s", label, NAME(event_names, errand->event));
    for (uint32_t i = 0; i < errand->argument_count; i++) {
        assert(errand->arguments[i].slot < tree->slot_count);
        PUT(" %s=", tree->slots[errand->arguments[i].slot].name);
        put_operand(pen, &errand->arguments[i].operand);
    }
}

static void put_passage(Pen *pen, const Passage *passages, uint32_t id)
{
    static const char *const kinds[] = {"", "and", "or"};
    const Passage *passage = &passages[id];
    assert((passage->kind == PASSAGE_LEAF) == (passage->errands[PHASE_EVENT].event != NONE));
    assert((passage->kind == PASSAGE_LEAF) == (passage->end == id + 1));
    PUT(" {%s", kinds[passage->kind]);
    put_condition(pen, &passage->trigger);
    put_errand(pen, "before:", &passage->errands[PHASE_BEFORE]);
    put_errand(pen, "", &passage->errands[PHASE_EVENT]);
    for (uint32_t child = id + 1; child < passage->end; child = passages[child].end) {
        assert(passages[child].parent == id);
        put_passage(pen, passages, child);
    }
    put_errand(pen, "after:", &passage->errands[PHASE_AFTER]);
    PUT("}");
}

Text describe_rule(const Model *model, const Rule *rule)
{
    Pen *pen = &(Pen){model, &rule->roles};
    PUT("%s %s", NAME(type_names, rule->type), level_names[rule->level]);
    put_optional(pen, "only", rule->object == NONE ? NULL : NAME(object_names, rule->object));
    put_optional(pen, "other",
                 rule->other_type == NONE ? NULL : NAME(type_names, rule->other_type));
    put_optional(pen, "motive", rule->motive == NONE ? NULL : NAME(motive_names, rule->motive));
    for (uint32_t i = 0; i < rule->on_event_count; i++) {
        put_optional(pen, "on", NAME(event_names, rule->on_events[i]));
    }
    for (Gesture gesture = 0; gesture < GESTURE_COUNT; gesture++) {
        put_optional(pen, "on", rule->on_gestures >> gesture & 1 ? gesture_names[gesture] : NULL);
        put_optional(pen, "feels",
                     rule->felt_gestures >> gesture & 1 ? gesture_names[gesture] : NULL);
    }
    const Condition *conditions[] = {&rule->own, &rule->pair, &rule->roles.pre, &rule->prefer,
                                     &rule->lasting};
    for (size_t i = 0; i < COUNT_OF(conditions); i++) {
        PUT(";");
        put_condition(pen, conditions[i]);
    }
    PUT(";");
    put_passage(pen, rule->passages, 0);
    return pen->text;
}

static void put_part(Pen *pen, const char *name, Text part)
{
    PUT("\n%s: %s", name, text_string(&part));
    ARRAY_FREE(&part);
}

static void put_region(Pen *pen, const char *name, const Polygon *polygon, const char *look)
{
    PUT("\n%s", name);
    for (const Ring *ring = polygon->rings; ring < polygon->rings + polygon->ring_count; ring++) {
        for (uint32_t i = 0; i < ring->count; i++) {
            put_value(pen, value_point(ring->points[i]));
        }
    }
    put_optional(pen, "look", look);
}

static void put_trees_and_events(Pen *pen)
{
    const Model *model = pen->model;
    for (TreeId id = 0; id < model->tree_count; id++) {
        const Tree *tree = &model->trees[id];
        put_part(pen, tree->name, describe_tree(model, id));
        for (const Slot *slot = tree->slots; slot < tree->slots + tree->slot_count; slot++) {
            PUT(" %s:%d:%s:%d%d:%u..%u=", slot->name, slot->kind, NAME(type_names, slot->type),
                slot->is_passive, slot->is_implicit, slot->fewest, slot->most);
            put_value(pen, slot->fallback);
        }
    }
    for (EventId id = 0; id < model->authored_event_count; id++) {
        const Event *event = &model->events[id];
        pen->tree = &model->trees[event->tree];
        PUT("\n%s %s %g", NAME(event_names, id), NAME(category_names, event->category),
            event->cost);
        for (uint32_t i = 0; i < event->post_count; i++) {
            put_effect(pen, &event->post[i]);
        }
        if (event->seen) {
            put_part(pen, "seen", describe_seen(model, id));
        }
    }
}

static void put_minds(Pen *pen)
{
    const Model *model = pen->model;
    for (const Rule *rule = model->rules; rule < model->rules + model->rule_count; rule++) {
        put_part(pen, rule->roles.name, describe_rule(model, rule));
    }
    for (uint32_t i = 0; i < model->feeling_count; i++) {
        const Feeling *feeling = &model->feelings[i];
        PUT("\n%s %s %g", NAME(key_names, feeling->key), NAME(motive_names, feeling->motive),
            feeling->places);
    }
    for (uint32_t id = 0; id < names_count(&model->supply_names); id++) {
        const Supply *supply = &model->supplies[id];
        for (ObjectId thing = supply->first; thing < supply->first + supply->count; thing++) {
            assert(model->objects[thing].is_in_palette &&
                   (model_is_loose(model, thing) || model_is_actor(model, thing)));
            PUT("\n%s %s", NAME(supply_names, id), NAME(object_names, thing));
        }
    }
}

Text describe_model(const Model *model)
{
    Pen *pen = &(Pen){model};
    const Ground *ground = &model->ground;
    PUT("%ju %g %g [%g,%g]", (uintmax_t)model->seed, model->clock_start_s, model->clock_rate,
        ground->size.x, ground->size.y);
    const Names *tables[] = {&model->key_names, &model->relation_names, &model->affordance_names,
                             &model->category_names, &model->symbols};
    for (size_t table = 0; table < COUNT_OF(tables); table++) {
        ARRAY_EACH (const char *const, name, &tables[table]->list) {
            PUT(" %s", *name);
        }
    }
    for (uint32_t i = 0; i < ground->obstacle_count; i++) {
        const Obstacle *obstacle = &ground->obstacles[i];
        put_region(pen, obstacle->name, &obstacle->polygon, obstacle->look);
    }
    for (ZoneId id = 0; id < names_count(&model->zone_names); id++) {
        put_region(pen, NAME(zone_names, id), &model->zones[id].polygon, model->zones[id].look);
        put_modifiers(pen, model->zones[id].context);
    }
    for (TypeId id = 0; id < names_count(&model->type_names); id++) {
        put_part(pen, NAME(type_names, id), describe_type(model, id));
    }
    for (ObjectId id = 0; id < model_object_count(model); id++) {
        put_part(pen, NAME(object_names, id),
                 model_is_crowd(model, id) ? describe_crowd(model, id)
                                           : describe_object(model, id));
    }
    for (const Link *link = model->links; link < model->links + model->link_count; link++) {
        PUT("\n%s(%s,%s)", NAME(relation_names, link->relation), NAME(object_names, link->from),
            NAME(object_names, link->to));
    }
    put_trees_and_events(pen);
    put_minds(pen);
    for (uint32_t id = 0; id < names_count(&model->arc_names); id++) {
        put_part(pen, "arc", describe_arc(model, &model->arcs[id]));
    }
    return pen->text;
}
