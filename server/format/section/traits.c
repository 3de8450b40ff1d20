// What a type declares and its heirs inherit: state keys, spots, shows and affordances.
#include "format/section/sections.h"

#include "base/memory.h"

typedef struct {
    AffordanceId affordance;
    TreeId tree;
} Offer;

typedef struct {
    ARRAY(Field) fields;
    ARRAY(Spot) spots;
    ARRAY(Show) shows;
    ARRAY(Offer) offers;
} Traits;

static void traits_free(Traits *traits)
{
    ARRAY_FREE(&traits->fields);
    ARRAY_FREE(&traits->spots);
    ARRAY_FREE(&traits->shows);
    ARRAY_FREE(&traits->offers);
}

static Items entries_of(const TypeDraft *type, const char *key)
{
    return item_entries_over(item_get(type->under, key), item_get(type->over, key));
}

bool traits_read_start(Item *item, Field *field)
{
    field->is_flag = json_is_boolean(item->json);
    field->start = (Spread){NAN, NAN};
    if (field->is_flag) {
        field->start.low = field->start.high = json_is_true(item->json);
    } else if (json_is_number(item->json) || json_is_object(item->json)) {
        field->start = field_spread(item, ANY_NUMBER, field->start);
    } else {
        item_expected(item, "true, false, a number or {\"between\": [low, high]}");
    }
    return !isnan(field->start.low);
}

static void read_state(Compiler *compiler, const TypeDraft *type, Traits *own)
{
    Items entries = entries_of(type, "state");
    ARRAY_EACH (Item, entry, &entries) {
        item_declare(entry, "state key");
        Field field = {compiler_declare(compiler, &compiler->draft->key_names, entry, LIMIT_KEYS,
                                        "state keys")};
        if (field.key != NONE && traits_read_start(entry, &field)) {
            ARRAY_PUSH(&own->fields, field);
        } else {
            compiler->has_broken_type = true;
        }
    }
}

static void read_spots(Compiler *compiler, const TypeDraft *type, Traits *own)
{
    Items entries = entries_of(type, "spots");
    if (entries.count > LIMIT_SPOTS) {
        ITEM_FAULT(item_get(type->over, "spots"), "%u spots are over the limit of %d; use fewer",
                   entries.count, LIMIT_SPOTS);
        type->over->source->has_lost_names = true;
        return;
    }
    ARRAY_EACH (Item, entry, &entries) {
        item_declare(entry, "spot");
        Spot spot = {compiler_symbol(compiler, entry->key)};
        if (item_is_record(entry, WORDS("at", "heading"))) {
            field_point(item_need(entry, "at", "[1, 0]"), &spot.offset);
        }
        double heading = field_number(item_get(entry, "heading"), HEADING_RANGE, NAN);
        spot.facing = isnan(heading) ? vec2_toward(spot.offset, (Vec2){0}, (Vec2){1, 0})
                                     : vec2_from_heading((float)heading);
        ARRAY_PUSH(&own->spots, spot);
    }
}

// Their trees are read once there are objects and zones for them to name.
static void declare_affordances(Compiler *compiler, TypeId id, Traits *own)
{
    Items entries = entries_of(&compiler->types.items[id], "affordances");
    ARRAY_EACH (Item, entry, &entries) {
        item_declare(entry, "affordance");
        AffordanceId affordance =
            compiler_declare(compiler, &compiler->draft->affordance_names, entry,
                             LIMIT_AFFORDANCE_NAMES, "affordance names");
        if (affordance != NONE) {
            ARRAY_PUSH(&own->offers, (Offer){affordance, compiler->tree_drafts.count});
            ARRAY_PUSH(&compiler->tree_drafts, (TreeDraft){TREE_AFFORDANCE, entry, id});
        }
    }
}

static void read_show(Compiler *compiler, const Type *type, Item *entry, Traits *own)
{
    const char *const *kinds = WORDS("posture", "holds", "drops"); // by ShowKind
    KeyId key = compiler_find(compiler, entry, AT_KEY, "state key", entry->key,
                              &compiler->model->key_names);
    uint32_t field = key == NONE ? NONE : sparse_get(type->field_of_key, key);
    bool is_flag = field != NONE && type->fields[field].is_flag;
    if (key != NONE && !is_flag && !compiler->has_broken_type) {
        ITEM_KEY_FAULT(entry,
                       "'%s' is not a flag of this type; add it to \"state\" as true or false",
                       entry->key);
    }
    if (!item_is_record(entry, kinds)) {
        return;
    }
    for (ShowKind kind = 0; kinds[kind]; kind++) {
        const char *name = field_name(item_get(entry, kinds[kind]));
        if (name && is_flag) {
            ARRAY_PUSH(&own->shows, (Show){key, kind, compiler_symbol(compiler, name)});
        }
    }
}

// Says who has each name first, from the type itself back to its farthest ancestor.
static bool claim(Sparse claimants, Arena *arena, uint32_t name, TypeId type)
{
    if (sparse_get(claimants, name) == NONE) {
        sparse_set(claimants, arena, name, type);
    }
    return sparse_get(claimants, name) == type;
}

static void inherit_fields_and_offers(Compiler *compiler, const IdArray *lineage,
                                      const Traits *owns, Type *type)
{
    const Model *model = compiler->model;
    Arena *arena = compiler->arena;
    type->field_of_key = sparse_make(arena, names_count(&model->key_names));
    type->tree_of_affordance = sparse_make(arena, names_count(&model->affordance_names));
    Traits all = {0};
    ARRAY_EACH (const TypeId, ancestor, lineage) {
        ARRAY_EACH (const Field, field, &owns[*ancestor].fields) {
            uint32_t number = sparse_get(type->field_of_key, field->key);
            if (number < all.fields.count) {
                all.fields.items[number] = *field;
            } else {
                sparse_set(type->field_of_key, arena, field->key, all.fields.count);
                ARRAY_PUSH(&all.fields, *field);
            }
        }
        ARRAY_EACH (const Offer, offer, &owns[*ancestor].offers) {
            sparse_set(type->tree_of_affordance, arena, offer->affordance, offer->tree);
        }
    }
    type->fields = COMPILER_KEEP(compiler, all.fields);
    type->field_count = all.fields.count;
    traits_free(&all);
}

static void inherit_spots_and_shows(Compiler *compiler, const IdArray *lineage, const Traits *owns,
                                    Type *type)
{
    Arena arena = {0};
    Sparse spot_claimants = sparse_make(&arena, names_count(&compiler->model->symbols));
    Sparse show_claimants = sparse_make(&arena, names_count(&compiler->model->key_names));
    Traits all = {0};
    for (uint32_t i = lineage->count; i-- > 0;) {
        TypeId ancestor = lineage->items[i];
        ARRAY_EACH (const Spot, spot, &owns[ancestor].spots) {
            if (claim(spot_claimants, &arena, spot->name, ancestor)) {
                ARRAY_PUSH(&all.spots, *spot);
            }
        }
        ARRAY_EACH (const Show, show, &owns[ancestor].shows) {
            // An heir may have made a number of the flag.
            bool is_flag = type->fields[sparse_get(type->field_of_key, show->key)].is_flag;
            if (is_flag && claim(show_claimants, &arena, show->key, ancestor)) {
                ARRAY_PUSH(&all.shows, *show);
            }
        }
    }
    type->spots = COMPILER_KEEP(compiler, all.spots);
    type->spot_count = all.spots.count;
    type->shows = COMPILER_KEEP(compiler, all.shows);
    type->show_count = all.shows.count;
    traits_free(&all);
    arena_free(&arena);
}

static void inherit(Compiler *compiler, TypeId id, Traits *owns, Type *type)
{
    const TypeDraft *draft = &compiler->types.items[id];
    uint64_t count = 0;
    ARRAY_EACH (const TypeId, ancestor, &draft->lineage) {
        const Traits *own = &owns[*ancestor];
        count += own->fields.count + own->spots.count + own->shows.count + own->offers.count;
    }
    Items shows = entries_of(draft, "shows");
    bool is_within = compiler_spend(compiler, BUDGET_TRAITS, count + shows.count, draft->over);
    compiler->has_broken_type = compiler->has_broken_type || !is_within;
    const IdArray *lineage = is_within ? &draft->lineage : &(IdArray){0};

    inherit_fields_and_offers(compiler, lineage, owns, type);
    ARRAY_EACH (Item, entry, &shows) {
        read_show(compiler, type, entry, &owns[id]);
    }
    inherit_spots_and_shows(compiler, lineage, owns, type);
}

void traits_read(Compiler *compiler, Type *types, const IdArray *order)
{
    Traits *owns = MEMORY_NEW(Traits, order->count);
    for (TypeId id = 0; id < order->count; id++) {
        read_state(compiler, &compiler->types.items[id], &owns[id]);
        read_spots(compiler, &compiler->types.items[id], &owns[id]);
        declare_affordances(compiler, id, &owns[id]);
    }
    ARRAY_EACH (const TypeId, id, order) {
        inherit(compiler, *id, owns, &types[*id]);
    }
    for (TypeId id = 0; id < order->count; id++) {
        traits_free(&owns[id]);
    }
    free(owns);
}
