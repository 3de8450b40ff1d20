// Reactions and episodes: who has them, what sets them off, and how they rank.
#include "format/section/sections.h"

#include "base/ticks.h"
#include "format/phrase/condition.h"
#include "format/section/passages.h"
#include "format/tree/slots.h"

#include <string.h>

#define RULE_KEYS                                                                              \
    "for", "when", "on", "feels", "other", "recruit", "prefer", "level", "motive", "cooldown", \
        "chance", "title"
#define REACTION_COOLDOWN_SECONDS 1.0
#define PATIENCE_SECONDS 60.0

static void report_unknown_owner(Compiler *compiler, const Item *item, const char *name)
{
    Hint hint = item_hint(item, name);
    hint_offer_names(&hint, &compiler->model->type_names);
    hint_offer_names(&hint, &compiler->model->object_names);
    compiler_unknown(compiler, item, AT_VALUE, "type or object", name, &hint);
}

// A type wins over an object of the same name.
static void read_owner(Compiler *compiler, const Item *item, Rule *rule)
{
    const Model *model = compiler->model;
    const char *name = field_name(item);
    if (!name) {
        rule->type = item->json ? NONE : TYPE_ACTOR;
    } else if (names_find(&model->type_names, name) != NONE) {
        rule->type = compiler_find_type(compiler, item, AT_VALUE, name);
    } else if (names_find(&model->object_names, name) != NONE) {
        item_refer(item, (Reference){"object", name});
        rule->object = names_find(&model->object_names, name);
        rule->type = model->objects[rule->object].type;
    } else {
        report_unknown_owner(compiler, item, name);
    }
}

// An event wins over a gesture of the same name.
static void read_stimulus(Compiler *compiler, const Item *item, const char *name, EventId *events,
                          Rule *rule)
{
    const Model *model = compiler->model;
    EventId event = names_find(&model->event_names, name);
    if (event != NONE) {
        if (!model->events[event].seen) {
            ITEM_FAULT(item, "nobody perceives '%s'; give that event a \"seen\": {}", name);
        }
        item_refer(item, (Reference){"event", name});
        events[rule->on_event_count++] = event;
        return;
    }
    for (Gesture gesture = 0; gesture < GESTURE_COUNT; gesture++) {
        if (strcmp(gesture_names[gesture], name) == 0) {
            rule->on_gestures |= 1U << gesture;
            return;
        }
    }
    Hint hint = item_hint(item, name);
    hint_offer_words(&hint, gesture_names);
    hint_offer_names(&hint, &model->event_names);
    compiler_unknown(compiler, item, AT_VALUE, "event", name, &hint);
}

static void read_stimuli(Compiler *compiler, const Item *item, Rule *rule)
{
    Items elements = item_elements(item_get(item, "on"));
    EventId *events = ARENA_NEW(compiler->arena, EventId, elements.count);
    rule->on_events = events;
    ARRAY_EACH (const Item, element, &elements) {
        const char *name = field_name(element);
        if (name) {
            read_stimulus(compiler, element, name, events, rule);
        }
    }
    elements = item_elements(item_get(item, "feels"));
    ARRAY_EACH (const Item, element, &elements) {
        rule->felt_gestures |=
            1U << field_choice(element, "gesture", WORDS("touch", "grasp", "drop", "add"), 0);
    }
}

// `other` is of any type until the rule has shown what it wants.
static Scope open_scope(Compiler *compiler, const Item *item, const Rule *rule)
{
    const Item *other = item_get(item, "other");
    const char *name = field_name(other);
    Scope scope = {.count = RULE_FIRST_RECRUIT, .entry = item};
    scope.slots[RULE_SELF] =
        (Slot){"self", .kind = SLOT_OBJECT, .type = rule->type, .fewest = 1, .most = 1};
    scope.slots[RULE_OTHER] = scope.slots[RULE_SELF];
    scope.slots[RULE_OTHER].name = "other";
    scope.slots[RULE_OTHER].type =
        name ? compiler_find_type(compiler, other, AT_VALUE, name) : TYPE_ANY;
    scope.slots[RULE_THERE] = (Slot){"there", .kind = SLOT_POINT, .type = TYPE_ANY};
    slots_add_roles(compiler, item_get(item, "recruit"), &scope);
    return scope;
}

static Condition keep_clauses(Compiler *compiler, Condition all, uint64_t some_of, uint64_t none_of)
{
    Clause *clauses = ARENA_NEW(compiler->arena, Clause, all.clause_count);
    uint32_t count = 0;
    for (uint32_t i = 0; i < all.clause_count; i++) {
        uint64_t read = all.clauses[i].slots_read;
        if ((!some_of || (read & some_of)) && !(read & none_of)) {
            clauses[count++] = all.clauses[i];
        }
    }
    return (Condition){clauses, count};
}

static void read_conditions(Plotter *plotter, const Item *item, Rule *rule)
{
    Compiler *compiler = plotter->compiler;
    Condition when = passages_read_condition(plotter, item_get(item, "when"));
    rule->prefer = passages_read_condition(plotter, item_get(item, "prefer"));
    rule->lasting = passages_read_condition(plotter, item_get(item, "while"));
    Hours hours = hours_read(item);
    rule->lasting = hours_add(compiler->arena, hours, rule->lasting);
    when = hours_add(compiler->arena, hours, when);

    uint64_t recruits = UINT64_MAX << RULE_FIRST_RECRUIT;
    uint64_t stimulus = UINT64_C(1) << RULE_OTHER | UINT64_C(1) << RULE_THERE;
    rule->own = keep_clauses(compiler, when, 0, stimulus | recruits);
    rule->pair = keep_clauses(compiler, when, stimulus, recruits);
    rule->roles.pre = keep_clauses(compiler, when, recruits, 0);
}

static bool is_key_of_things(const Model *model, KeyId key)
{
    for (TypeId type = 0; type < names_count(&model->type_names); type++) {
        if (sparse_get(model->types[type].field_of_key, key) != NONE &&
            !model_type_is(model, type, TYPE_ACTOR)) {
            return true;
        }
    }
    return false;
}

static bool may_want_thing(const Model *model, const Literal *literal)
{
    bool wants = false;
    for (size_t i = 0; i < COUNT_OF(literal->operands); i++) {
        const Operand *operand = &literal->operands[i];
        if (operand->kind == OPERAND_SLOT && operand->slot == RULE_OTHER) {
            wants =
                wants ||
                (operand->member_kind == MEMBER_KEY && is_key_of_things(model, operand->member)) ||
                ((literal->kind == ATOM_IS || literal->kind == ATOM_LOOSE) && !literal->negated);
        }
    }
    return wants;
}

// The type that it names, or that a role asks for; else actors, unless its conditions are about a
// thing or it answers a stimulus.
static TypeId settle_other_type(const Plotter *plotter, const Item *item, const Rule *rule)
{
    if (item_get(item, "other")->json) {
        return plotter->scope->slots[RULE_OTHER].type;
    }
    if (!(plotter->slots_read & UINT64_C(1) << RULE_OTHER)) {
        return NONE;
    }
    for (uint32_t i = 0; i < rule->pair.clause_count; i++) {
        const Clause *clause = &rule->pair.clauses[i];
        for (uint32_t j = 0; j < clause->literal_count; j++) {
            if (may_want_thing(plotter->compiler->model, &clause->literals[j])) {
                return plotter->other_type;
            }
        }
    }
    return plotter->other_type == TYPE_ANY && !rule_needs_stimulus(rule) ? TYPE_ACTOR
                                                                         : plotter->other_type;
}

static void keep_roles(const Plotter *plotter, Rule *rule)
{
    const Scope *scope = plotter->scope;
    Slot *slots = arena_copy(plotter->compiler->arena, scope->slots, scope->count, sizeof(Slot));
    for (uint32_t slot = 0; slot < scope->count; slot++) {
        slots[slot].is_passive = !(plotter->slots_taken >> slot & 1);
        // An optional recruit is taken whenever someone fits.
        slots[slot].is_implicit = slots[slot].is_group;
    }
    // Or casting would take it for an open role.
    slots[RULE_OTHER].kind = rule->other_type == NONE ? SLOT_POINT : SLOT_OBJECT;
    rule->roles.slots = slots;
    rule->roles.slot_count = rule->roles.scope_size = scope->count;
    rule->slots_taken = plotter->slots_taken;
    rule->passages = COMPILER_KEEP(plotter->compiler, plotter->passages);
    rule->passage_count = plotter->passages.count;
    rule->named = COMPILER_KEEP(plotter->compiler, plotter->named);
    rule->named_count = plotter->named.count;
}

static MotiveId read_motive(Compiler *compiler, const Item *item)
{
    const Names *known = &compiler->model->motive_names;
    const char *name = field_name(item);
    if (!name) {
        return NONE;
    }
    if (names_find(known, name) == NONE && !item->source->has_lost_names) {
        Hint hint = item_hint(item, name);
        hint_offer_names(&hint, known);
        if (hint_is_close(&hint)) {
            ITEM_WARN(item, "nobody ranks the motive '%s'; did you mean '%s'?", name, hint.nearest);
        } else {
            ITEM_WARN(item, "nobody ranks the motive '%s'; add it to a type's \"motives\"", name);
        }
    }
    return senses_declare_motive(compiler, item);
}

static void read_rank(Compiler *compiler, const Item *item, Rule *rule)
{
    rule->motive = read_motive(compiler, item_get(item, "motive"));
    bool is_daily = rule->is_episode && rule->motive == NONE && !rule_needs_stimulus(rule);
    rule->level = field_level(item_get(item, "level"), is_daily ? LEVEL_INDIVIDUAL : LEVEL_SOCIAL);
    rule->cooldown_ticks = ticks_from_seconds(field_seconds(
        item_get(item, "cooldown"), rule->is_episode ? 0 : REACTION_COOLDOWN_SECONDS));
    rule->patience_ticks =
        ticks_from_seconds(field_seconds(item_get(item, "patience"), PATIENCE_SECONDS));
    rule->resumes = rule->is_episode && field_flag(item_get(item, "resume"), true);
    rule->chance = field_number(item_get(item, "chance"), (Range){0, 1}, 1);
}

// One kind of rule that is written like the other gets one fault, not one for each key.
static bool check_keys(Item *item, bool is_episode)
{
    const Item *tree = item_get(item, "tree");
    const Item *event = item_get(item, "event");
    const Item *steps = item_get(item, "do");
    if (is_episode && event->json && !tree->json) {
        ITEM_KEY_FAULT(event, "an episode has a tree; write \"tree\": {\"event\": ...}");
    } else if (!is_episode && tree->json && !event->json) {
        ITEM_KEY_FAULT(tree, "a reaction has one \"event\"; for a tree, move it to \"episodes\"");
    } else if (steps->json && !tree->json && !event->json) {
        ITEM_KEY_FAULT(steps,
                       "only an event has a \"do\"; make one under \"events\", and name it "
                       "here as the \"%s\"",
                       is_episode ? "tree" : "event");
    } else {
        return item_is_record(item, is_episode ? WORDS(RULE_KEYS, "tree", "while", "from", "until",
                                                       "patience", "resume")
                                               : WORDS(RULE_KEYS, "event", "cast", "with"));
    }
    return false;
}

static Rule read_rule(Compiler *compiler, Item *item, bool is_episode)
{
    Rule rule = {.is_episode = is_episode,
                 .roles.name = arena_strdup(compiler->arena, item->key),
                 .type = NONE,
                 .object = NONE};
    if (!check_keys(item, is_episode)) {
        return rule;
    }
    rule.title = field_text(item_get(item, "title"), compiler->arena);
    read_owner(compiler, item_get(item, "for"), &rule);
    read_stimuli(compiler, item, &rule);
    read_rank(compiler, item, &rule);

    Scope scope = open_scope(compiler, item, &rule);
    Plotter plotter = {compiler, &scope, .other_type = TYPE_ANY};
    read_conditions(&plotter, item, &rule);
    if (is_episode) {
        passages_read_tree(&plotter, item_need(item, "tree", "{\"and\": [{\"event\": ...}]}"));
    } else {
        passages_read_leaf(&plotter, item);
    }
    rule.other_type = settle_other_type(&plotter, item, &rule);
    if (rule.other_type != NONE && (rule.on_gestures >> GESTURE_LINE & 1)) {
        ITEM_FAULT(item_get(item, "on"), "a line has no 'other'; use 'there', its nearest point");
    }
    keep_roles(&plotter, &rule);
    ARRAY_FREE(&plotter.passages);
    ARRAY_FREE(&plotter.named);
    return rule;
}

static void note_owners(Compiler *compiler)
{
    const Model *model = compiler->model;
    bool *is_owner = ARENA_NEW(&compiler->scratch, bool, names_count(&model->type_names));
    for (const Rule *rule = model->rules; rule < model->rules + model->rule_count; rule++) {
        if (rule->object != NONE) {
            compiler->objects[rule->object].has_rules = true;
        } else if (rule->type != NONE) {
            is_owner[rule->type] = true;
        }
    }
    for (Object *object = compiler->objects; object < compiler->objects + model_object_count(model);
         object++) {
        const Type *type = object->type == NONE ? &(Type){0} : &model->types[object->type];
        for (uint32_t i = 0; i < type->ancestor_count; i++) {
            object->has_rules = object->has_rules || is_owner[type->ancestors[i]];
        }
    }
}

void rules_read(Compiler *compiler)
{
    Model *model = compiler->draft;
    Items sections[] = {compiler_entries(compiler, "reactions"),
                        compiler_entries(compiler, "episodes")};
    uint32_t count = sections[0].count + sections[1].count;
    const Item *blamed = item_get(compiler->world, sections[1].count ? "episodes" : "reactions");
    if (!compiler_spend(compiler, BUDGET_RULES, count, blamed) ||
        !compiler_spend(compiler, BUDGET_RULE_PAIRS, (uint64_t)count * model_object_count(model),
                        blamed)) {
        return;
    }
    Rule *rules = ARENA_NEW(compiler->arena, Rule, count);
    for (size_t i = 0; i < COUNT_OF(sections); i++) {
        ARRAY_EACH (Item, entry, &sections[i]) {
            rules[model->rule_count++] = read_rule(compiler, entry, i == 1);
        }
    }
    model->rules = rules;
    note_owners(compiler);
}
