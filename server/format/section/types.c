// Types and their ancestry.
#include "format/section/sections.h"

#include "format/graph.h"
#include "format/section/looks.h"

#define TYPE_KEYS "state", "shows", "spots", "affordances", BODY_KEYS

static void declare_types(Compiler *compiler)
{
    static const char *const built_in[TYPE_BUILT_IN_COUNT] = {
        [TYPE_ANY] = "any", [TYPE_ACTOR] = "actor", [TYPE_CROWD] = "crowd"};
    Names *names = &compiler->draft->type_names;
    for (TypeId id = 0; id < TYPE_BUILT_IN_COUNT; id++) {
        names_add(names, built_in[id]);
        TypeDraft type = {item_get(item_get(compiler->library, "types"), built_in[id]),
                          item_get(item_get(compiler->world, "types"), built_in[id])};
        if (type.over->json) {
            item_is_record(type.over, WORDS(TYPE_KEYS));
        }
        ARRAY_PUSH(&compiler->types, type);
    }
    Item *absent = item_root(compiler->library->source, NULL);
    Items entries = compiler_entries(compiler, "types");
    ARRAY_EACH (Item, entry, &entries) {
        if (compiler_declare(compiler, names, entry, LIMIT_TYPES, "types") ==
            compiler->types.count) {
            bool is_record = item_is_record(entry, WORDS("is", TYPE_KEYS));
            ARRAY_PUSH(&compiler->types, (TypeDraft){absent, entry, .is_broken = !is_record});
        }
    }
}

// Returns the types, each after its ancestors. Until then, a lineage lists only the parents.
static IdArray read_parents(Compiler *compiler)
{
    const Names *names = &compiler->model->type_names;
    Graph graph = {.names = names,
                   .node_count = compiler->types.count,
                   .problem = "a type cannot descend from itself",
                   .advice = "take one out of its \"is\""};
    for (TypeId id = TYPE_BUILT_IN_COUNT; id < compiler->types.count; id++) {
        TypeDraft *type = &compiler->types.items[id];
        Items elements = item_elements(item_get(type->over, "is"));
        ARRAY_EACH (const Item, element, &elements) {
            TypeId parent = compiler_look_up(compiler, element, "type", names);
            if (parent == NONE) {
                type->is_broken = true;
            } else {
                ARRAY_PUSH(&type->lineage, parent);
                ARRAY_PUSH(&graph.edges, (GraphEdge){id, parent, element});
            }
        }
    }
    return graph_sort(&graph);
}

static void add_once(IdArray *lineage, TypeId type)
{
    if (!ids_include(lineage->items, lineage->count, type)) {
        ARRAY_PUSH(lineage, type);
    }
}

// The parent that is listed first comes last, and so wins where parents differ.
static void trace_lineage(Compiler *compiler, const Type *types, TypeId id)
{
    TypeDraft *type = &compiler->types.items[id];
    IdArray lineage = {0};
    add_once(&lineage, TYPE_ANY);
    for (uint32_t i = type->lineage.count; i-- > 0 && lineage.count <= LIMIT_ANCESTORS;) {
        const TypeDraft *parent = &compiler->types.items[type->lineage.items[i]];
        bool closes_cycle = !types[type->lineage.items[i]].ancestors;
        if (closes_cycle || parent->is_broken) {
            type->is_broken = true;
            continue;
        }
        ARRAY_EACH (const TypeId, ancestor, &parent->lineage) {
            add_once(&lineage, *ancestor);
        }
    }
    if (lineage.count > LIMIT_ANCESTORS) {
        ITEM_FAULT(item_get(type->over, "is"),
                   "this type is over the limit of %d ancestors; give it fewer", LIMIT_ANCESTORS);
        type->is_broken = true;
    }
    add_once(&lineage, id);
    ARRAY_FREE(&type->lineage);
    type->lineage = lineage;
}

static void set_ancestors(Compiler *compiler, Type *types, TypeId id)
{
    TypeDraft *type = &compiler->types.items[id];
    TypeId *ancestors = COMPILER_KEEP(compiler, type->lineage);
    qsort(ancestors, type->lineage.count, sizeof *ancestors, array_compare_ids);
    types[id].ancestors = ancestors;
    types[id].ancestor_count = type->lineage.count;
    if (compiler_type_is(compiler, id, TYPE_ACTOR) && compiler_type_is(compiler, id, TYPE_CROWD)) {
        ITEM_FAULT(item_get(type->over, "is"),
                   "a type cannot be both an actor and a crowd; keep one of the two");
        type->is_broken = true;
    }
    compiler->has_broken_type = compiler->has_broken_type || type->is_broken;
}

static void read_bodies(Compiler *compiler, Type *types, const IdArray *order)
{
    BodyDraft *own = ARENA_NEW(&compiler->scratch, BodyDraft, order->count);
    bool *has_own_look = ARENA_NEW(&compiler->scratch, bool, order->count);
    ARRAY_EACH (const TypeId, id, order) {
        TypeDraft *type = &compiler->types.items[*id];
        own[*id] = body_read(compiler, type->under, *id);
        own[*id] = body_over(own[*id], body_read(compiler, type->over, *id));

        type->body = BODY_UNSET;
        const char *inherited = NULL;
        ARRAY_EACH (const TypeId, ancestor, &type->lineage) {
            type->body = body_over(type->body, own[*ancestor]);
            inherited = has_own_look[*ancestor] ? types[*ancestor].look : inherited;
        }
        const char *look = looks_read(compiler, type->under, LOOK_OF_OBJECT, inherited);
        types[*id].look = looks_read(compiler, type->over, LOOK_OF_OBJECT, look);
        has_own_look[*id] = types[*id].look != inherited;
    }
}

void types_read(Compiler *compiler)
{
    declare_types(compiler);
    Type *types = ARENA_NEW(compiler->arena, Type, compiler->types.count);
    compiler->draft->types = types;
    IdArray order = read_parents(compiler);
    ARRAY_EACH (const TypeId, id, &order) {
        trace_lineage(compiler, types, *id);
        set_ancestors(compiler, types, *id);
    }
    read_bodies(compiler, types, &order);
    traits_read(compiler, types, &order);
    ARRAY_FREE(&order);
}
