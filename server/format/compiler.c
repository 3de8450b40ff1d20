#include "format/compiler.h"

#include <string.h>

void compiler_free(Compiler *compiler)
{
    ARRAY_EACH (TypeDraft, type, &compiler->types) {
        ARRAY_FREE(&type->lineage);
    }
    ARRAY_FREE(&compiler->types);
    ARRAY_FREE(&compiler->tree_drafts);
    ARRAY_FREE(&compiler->nodes);
    ARRAY_FREE(&compiler->obstacles);
    ARRAY_FREE(&compiler->copies);
    ARRAY_FREE(&compiler->condition_drafts);
    ARRAY_FREE(&compiler->crowd_items);
    ARRAY_FREE(&compiler->relation_reads);
    ARRAY_FREE(&compiler->routines);
    ARRAY_FREE(&compiler->calls);
    names_free(&compiler->subtree_names);
    names_free(&compiler->declared_relations);
    names_free(&compiler->lost_families);
    arena_free(&compiler->scratch);
}

// NULL if its entries declare nothing by their keys alone.
static const char *kind_declared_in(const char *section)
{
    static const char *const kinds[][2] = {
        {"arcs", "arc"},       {"crowds", "object"},      {"episodes", "episode"},
        {"events", "event"},   {"objects", "object"},     {"obstacles", "obstacle"},
        {"palette", "object"}, {"reactions", "reaction"}, {"relations", "relation"},
        {"trees", "tree"},     {"types", "type"},         {"zones", "zone"},
        {"cameras", "camera"}, {"shots", "shot"},
    };
    for (size_t i = 0; i < COUNT_OF(kinds); i++) {
        if (strcmp(kinds[i][0], section) == 0) {
            return kinds[i][1];
        }
    }
    return NULL;
}

Items compiler_add_copies(Compiler *compiler, const char *section, const Item *own, Items entries)
{
    // Relations are the world's; all else that a block has is the copy's own.
    bool is_shared = strcmp(section, "relations") == 0;
    ARRAY(Item) all = {0};
    ARRAY_EACH (const Item, entry, &entries) {
        ARRAY_PUSH(&all, *entry);
    }
    ARRAY_EACH (const Item, copy, &compiler->copies) {
        Items copied = item_entries(item_get(copy, section));
        ARRAY_EACH (Item, entry, &copied) {
            if (!is_shared) {
                entry->written_key = entry->key;
                entry->key =
                    arena_printf(&compiler->scratch, "%s%s", copy->copy->prefix, entry->key);
            }
            if (is_shared || !json_object_get(own->json, entry->key)) {
                ARRAY_PUSH(&all, *entry);
            }
        }
    }
    Items merged = {ARENA_COPY_ITEMS(&compiler->scratch, &all), all.count};
    ARRAY_FREE(&all);
    item_sort_entries(merged);
    const char *kind = kind_declared_in(section);
    ARRAY_EACH (const Item, entry, &merged) {
        item_declare(entry, kind);
    }
    return merged;
}

Items compiler_entries(Compiler *compiler, const char *section)
{
    const Item *own = item_get(compiler->world, section);
    if (own->json && !json_is_object(own->json)) {
        own->source->has_lost_names = true;
    }
    return compiler_add_copies(compiler, section, own,
                               item_entries_over(item_get(compiler->library, section), own));
}

bool compiler_spend(Compiler *compiler, WorldBudget budget, uint64_t amount, const Item *item)
{
    static const struct {
        const char *name;
        uint32_t limit;
    } budgets[BUDGET_COUNT] = {
        [BUDGET_OBJECTS] = {"objects", LIMIT_OBJECTS},
        [BUDGET_OBSTACLES] = {"obstacles and footprints", LIMIT_OBSTACLES},
        [BUDGET_POINTS] = {"points of polygons", LIMIT_POLYGON_POINTS},
        [BUDGET_NODES] = {"nodes of trees", LIMIT_NODES},
        [BUDGET_LITERALS] = {"atoms of conditions and effects", LIMIT_LITERALS},
        [BUDGET_TRAITS] = {"state keys, spots, shows and affordances, with those inherited",
                           LIMIT_TRAITS},
        [BUDGET_SHARES] = {"shares of mixes", LIMIT_SHARES},
        [BUDGET_COPIED] = {"cells and JSON values copied by layouts", LIMIT_COPIED},
        [BUDGET_RULES] = {"reactions and episodes", LIMIT_RULES},
        [BUDGET_RULE_PAIRS] = {"pairs of an object and a reaction or episode", LIMIT_RULE_PAIRS},
    };
    if (item->source->is_library) {
        return true;
    }
    uint32_t limit = budgets[budget].limit;
    bool was_within = compiler->spent[budget] <= limit;
    compiler->spent[budget] += amount;
    bool is_within = compiler->spent[budget] <= limit;
    if (was_within && !is_within) {
        ITEM_FAULT(item, "this takes the world over the limit of %u %s; use fewer", limit,
                   budgets[budget].name);
        item->source->has_lost_names = true;
    }
    return is_within;
}

uint32_t compiler_add_name(Compiler *compiler, Names *table, const char *name)
{
    uint32_t number = names_find(table, name);
    return number != NONE ? number : names_add(table, arena_strdup(compiler->arena, name));
}

uint32_t compiler_declare(Compiler *compiler, Names *table, const Item *entry, uint32_t limit,
                          const char *what)
{
    if (names_count(table) < limit || names_find(table, entry->key) != NONE) {
        return compiler_add_name(compiler, table, entry->key);
    }
    if (!entry->source->has_lost_names) {
        ITEM_KEY_FAULT(entry, "this takes the world over the limit of %u %s; use fewer", limit,
                       what);
    }
    entry->source->has_lost_names = true;
    return NONE;
}

SymbolId compiler_symbol(Compiler *compiler, const char *name)
{
    return compiler->draft ? compiler_add_name(compiler, &compiler->draft->symbols, name)
                           : names_find(&compiler->model->symbols, name);
}

bool compiler_is_of_lost_family(Compiler *compiler, const char *name)
{
    const char *number = strrchr(name, '_');
    return number &&
           names_find(&compiler->lost_families,
                      arena_strndup(&compiler->scratch, name, (size_t)(number - name))) != NONE;
}

void compiler_unknown(Compiler *compiler, const Item *item, uint32_t at, const char *what,
                      const char *name, const Hint *hint)
{
    const char *entry = arena_printf(&compiler->scratch, "%s/%s", what, name);
    uint32_t omission = names_find(&compiler->omissions.names, entry);
    if (omission != NONE) {
        item_report(item, at, FAULT_UNKNOWN_NAME,
                    "the library's %s '%s' does not fit what this world replaces (%s); define "
                    "your own, or rename what replaces it",
                    what, name, compiler->omissions.reasons.items[omission]);
    } else if (!compiler_is_of_lost_family(compiler, name)) {
        item_unknown(item, at, FAULT_UNKNOWN_NAME, what, name, hint);
    }
}

uint32_t compiler_find(Compiler *compiler, const Item *item, uint32_t at, const char *what,
                       const char *name, const Names *table)
{
    uint32_t number = names_find(table, name);
    if (number == NONE) {
        Hint hint = item_hint(item, name);
        hint_offer_names(&hint, table);
        compiler_unknown(compiler, item, at, what, name, &hint);
    } else if (at >= AT_KEY) {
        item_refer(item, (Reference){what, name, .at = at});
    }
    return number;
}

uint32_t compiler_look_up(Compiler *compiler, const Item *item, const char *what,
                          const Names *table)
{
    const char *name = field_name(item);
    if (name && item->copy) {
        uint32_t own =
            names_find(table, arena_printf(&compiler->scratch, "%s%s", item->copy->prefix, name));
        if (own != NONE) {
            item_refer(item, (Reference){what, names_get(table, own),
                                         .prefix_length = (uint32_t)strlen(item->copy->prefix)});
            return own;
        }
    }
    return name ? compiler_find(compiler, item, AT_VALUE, what, name, table) : NONE;
}

ObjectId compiler_look_up_actor(Compiler *compiler, const Item *item)
{
    const Model *model = compiler->model;
    ObjectId object = compiler_look_up(compiler, item, "actor", &model->object_names);
    if (object != NONE && !model_is_actor(model, object)) {
        ITEM_FAULT(item, "'%s' is no actor; name one", model_object_name(model, object));
    }
    return object;
}

ObjectId compiler_look_up_body(Compiler *compiler, const Item *item)
{
    const Model *model = compiler->model;
    ObjectId object = compiler_look_up(compiler, item, "object", &model->object_names);
    if (object != NONE && model_is_crowd(model, object)) {
        ITEM_FAULT(item, "'%s' is a crowd; name an actor or a thing",
                   model_object_name(model, object));
    }
    return object;
}

TypeId compiler_find_type(Compiler *compiler, const Item *item, uint32_t at, const char *name)
{
    TypeId type = compiler_find(compiler, item, at, "type", name, &compiler->model->type_names);
    return type < compiler->types.count && compiler->types.items[type].is_broken ? NONE : type;
}

bool compiler_could_be(const Compiler *compiler, TypeId type, TypeId other)
{
    const Model *model = compiler->model;
    if (type == NONE || other == NONE || compiler->has_broken_type ||
        model_type_is(model, type, other)) {
        return true;
    }
    for (TypeId both = 0; both < names_count(&model->type_names); both++) {
        if (model_type_is(model, both, type) && model_type_is(model, both, other)) {
            return true;
        }
    }
    return false;
}
