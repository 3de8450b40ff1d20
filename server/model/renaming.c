#include "model/renaming.h"

#include "model/family.h"

typedef struct {
    Mapping *mapping;
    const Renaming *renamings;
    size_t count;
    Arena arena;
} Matcher;

// Returns NULL if something else has been given the name.
static const char *rename_once(Matcher *matcher, const Renaming *renaming, const char *name)
{
    if (strcmp(name, renaming->from) == 0) {
        return renaming->to;
    }
    const char *suffix =
        renaming->kind == NAME_OBJECT ? family_suffix_within(name, renaming->from) : NULL;
    if (suffix && names_find(&matcher->mapping->old->object_names, renaming->from) == NONE) {
        return arena_printf(&matcher->arena, "%s%s", renaming->to, suffix);
    }
    return strcmp(name, renaming->to) == 0 ? NULL : name;
}

// Accepts NULL.
static const char *renamed(Matcher *matcher, NameKind kind, const char *name)
{
    for (size_t i = 0; name && i < matcher->count; i++) {
        if (matcher->renamings[i].kind == kind) {
            name = rename_once(matcher, &matcher->renamings[i], name);
        }
    }
    return name;
}

static uint32_t find(const Names *names, const char *name)
{
    return name ? names_find(names, name) : NONE;
}

static void match_names(Matcher *matcher, NameKind kind, const Names *old, const Names *next)
{
    for (uint32_t id = 0; id < names_count(old); id++) {
        ARRAY_PUSH(&matcher->mapping->ids[kind],
                   find(next, renamed(matcher, kind, names_get(old, id))));
    }
}

static bool is_same_sort(const Mapping *mapping, ObjectId old, ObjectId next)
{
    return model_is_actor(mapping->old, old) == model_is_actor(mapping->next, next) &&
           model_is_crowd(mapping->old, old) == model_is_crowd(mapping->next, next);
}

static void match_objects(Matcher *matcher)
{
    Mapping *mapping = matcher->mapping;
    match_names(matcher, NAME_OBJECT, &mapping->old->object_names, &mapping->next->object_names);
    array_pad_ids(&mapping->origins, model_object_count(mapping->next));
    for (ObjectId old = 0; old < model_object_count(mapping->old); old++) {
        ObjectId *next = &mapping->ids[NAME_OBJECT].items[old];
        if (*next != NONE && is_same_sort(mapping, old, *next) &&
            mapping->origins.items[*next] == NONE) {
            mapping->origins.items[*next] = old;
        } else {
            *next = NONE;
        }
    }
}

// An event such as `chair.Sit` is renamed with its type and its affordance.
static void match_uses(Matcher *matcher)
{
    const Model *old = matcher->mapping->old;
    for (TreeId tree = 0; tree < old->first_subtree; tree++) {
        EventId event = old->uses[tree].event;
        if (event == NONE) {
            continue;
        }
        const char *name = names_get(&old->event_names, event);
        size_t type_length = strlen(name) - strlen(old->trees[tree].name) - 1;
        const char *type =
            renamed(matcher, NAME_TYPE, arena_strndup(&matcher->arena, name, type_length));
        const char *affordance = renamed(matcher, NAME_AFFORDANCE, old->trees[tree].name);
        name = type && affordance ? arena_printf(&matcher->arena, "%s.%s", type, affordance) : NULL;
        matcher->mapping->ids[NAME_EVENT].items[event] =
            find(&matcher->mapping->next->event_names, name);
    }
}

// An event that gives no category is in one of its own name.
static void match_categories(Matcher *matcher)
{
    const Names *old = &matcher->mapping->old->category_names;
    const Names *next = &matcher->mapping->next->category_names;
    for (CategoryId id = 0; id < names_count(old); id++) {
        const char *name = names_get(old, id);
        CategoryId same = names_find(next, name);
        ARRAY_PUSH(&matcher->mapping->ids[NAME_CATEGORY],
                   same != NONE ? same : find(next, renamed(matcher, NAME_EVENT, name)));
    }
}

static Names list_subtrees(const Model *model)
{
    Names names = {0};
    for (TreeId id = model->first_subtree; id < model->tree_count - model_use_count(model); id++) {
        names_add(&names, model->trees[id].name);
    }
    return names;
}

static void match_subtrees(Matcher *matcher)
{
    Names old = list_subtrees(matcher->mapping->old);
    Names next = list_subtrees(matcher->mapping->next);
    match_names(matcher, NAME_SUBTREE, &old, &next);
    names_free(&old);
    names_free(&next);
}

static void match_rules(Matcher *matcher)
{
    const Model *old = matcher->mapping->old;
    const Model *next = matcher->mapping->next;
    // The reactions, whose ids come first, and the episodes.
    Names names[2] = {0};
    for (const Rule *rule = next->rules; rule < next->rules + next->rule_count; rule++) {
        names_add(&names[rule->is_episode], rule->roles.name);
    }
    for (const Rule *rule = old->rules; rule < old->rules + old->rule_count; rule++) {
        NameKind kind = rule->is_episode ? NAME_EPISODE : NAME_REACTION;
        RuleId id = find(&names[rule->is_episode], renamed(matcher, kind, rule->roles.name));
        ARRAY_PUSH(&matcher->mapping->ids[NAME_RULE],
                   id != NONE && rule->is_episode ? names_count(&names[0]) + id : id);
    }
    names_free(&names[0]);
    names_free(&names[1]);
}

void renaming_match(Mapping *mapping, const Renaming *renamings, size_t count)
{
    const Model *old = mapping->old;
    const Model *next = mapping->next;
    Matcher matcher = {mapping, renamings, count};
    match_objects(&matcher);
    match_names(&matcher, NAME_TYPE, &old->type_names, &next->type_names);
    match_names(&matcher, NAME_KEY, &old->key_names, &next->key_names);
    match_names(&matcher, NAME_RELATION, &old->relation_names, &next->relation_names);
    match_names(&matcher, NAME_AFFORDANCE, &old->affordance_names, &next->affordance_names);
    match_names(&matcher, NAME_EVENT, &old->event_names, &next->event_names);
    match_names(&matcher, NAME_ZONE, &old->zone_names, &next->zone_names);
    match_names(&matcher, NAME_ARC, &old->arc_names, &next->arc_names);
    match_names(&matcher, NAME_SYMBOL, &old->symbols, &next->symbols);
    match_uses(&matcher);
    match_categories(&matcher);
    match_subtrees(&matcher);
    match_rules(&matcher);
    arena_free(&matcher.arena);
}
