// Objects: single ones, families made by `count`, and crowds.
#include "format/section/sections.h"

#include <string.h>

#define ACTOR_SPEED_MPS 1.34
#define ACTOR_RADIUS_M 0.25f
#define SIGHT_M 10.0f
#define SIGHT_DEGREES 135.0f
#define SUPPLY_COUNT 8
#define CROWD_KEYS "zone", "members", "every", "threshold", "mix", "shifts"

// In the order of their ids.
typedef enum {
    RANK_ACTOR,
    RANK_THING,
    RANK_CROWD,
} Rank;

// What one entry says, which a whole family shares.
typedef struct {
    Item *entry;
    Rank rank;
    Object object;
    Body body;      // without what the type gives
    const Item *at; // NULL once it has been checked, or if there is none
} Pattern;

typedef struct {
    const char *name;
    Pattern *pattern;
} Member;

typedef ARRAY(Member) Members;

static Pattern blank_pattern(TypeId type)
{
    return (Pattern){.object = {type, .zone = NONE, .heading = {NAN, NAN}}, .body = BODY_UNSET};
}

static const Field *find_field(const Model *model, TypeId type, KeyId key)
{
    uint32_t field = key == NONE ? NONE : model->types[type].field_of_key[key];
    return field == NONE ? NULL : &model->types[type].fields[field];
}

static bool read_override(Compiler *compiler, TypeId type, Item *entry, Field *field)
{
    const Model *model = compiler->model;
    field->key = names_find(&model->key_names, entry->key);
    const Field *declared = find_field(model, type, field->key);
    bool is_sound = traits_read_start(entry, field);
    if (declared && is_sound && declared->is_flag != field->is_flag) {
        item_expected(entry, declared->is_flag ? "true or false, as on its type"
                                               : "a number, as on its type");
    } else if (!declared && field->key == NONE) {
        compiler_find(compiler, entry, AT_KEY, "state key", entry->key, &model->key_names);
    } else if (!declared && !compiler->has_broken_type) {
        ITEM_KEY_FAULT(entry,
                       "the type '%s' has no state key '%s'; add it to that type's \"state\"",
                       compiler_type_name(compiler, type), entry->key);
    }
    return declared && is_sound;
}

// A member keeps those of its family's values that it does not give, and that suit its type.
static void read_state(Compiler *compiler, const Item *state, Object *object)
{
    Items entries = item_entries(state);
    Field *fields = ARENA_NEW(compiler->arena, Field, object->override_count + entries.count);
    uint32_t count = 0;
    for (uint32_t i = 0; i < object->override_count; i++) {
        const Field *kept = &object->overrides[i];
        const Field *declared = find_field(compiler->model, object->type, kept->key);
        if (declared && declared->is_flag == kept->is_flag &&
            !json_object_get(state->json, names_get(&compiler->model->key_names, kept->key))) {
            fields[count++] = *kept;
        }
    }
    ARRAY_EACH (Item, entry, &entries) {
        count += read_override(compiler, object->type, entry, &fields[count]);
    }
    object->overrides = fields;
    object->override_count = count;
}

static void read_type(Compiler *compiler, const Item *item, bool is_crowd, Object *object)
{
    if (!item->json) {
        return;
    }
    const char *name = field_name(item);
    object->type = name ? compiler_find_type(compiler, item, AT_VALUE, name) : NONE;
    if (object->type != NONE && compiler_type_is(compiler, object->type, TYPE_CROWD) != is_crowd) {
        ITEM_FAULT(item,
                   is_crowd ? "'%s' is no crowd; give that type \"is\": [\"crowd\"]"
                            : "an object of type '%s' is a crowd; declare it under \"crowds\"",
                   name);
        object->type = NONE;
    }
}

// Lays what objects and crowds have in common over `under`.
static Pattern *read_pattern(Compiler *compiler, Item *entry, Pattern under)
{
    Pattern *pattern = arena_copy(&compiler->scratch, &under, 1, sizeof under);
    Object *object = &pattern->object;
    pattern->entry = entry;
    read_type(compiler, item_get(entry, "type"), under.rank == RANK_CROWD, object);
    const char *title = field_text(item_get(entry, "title"), compiler->arena);
    object->title = title ? title : object->title;
    object->look = field_look(item_get(entry, "look"), object->look, compiler->arena);
    if (object->type != NONE) {
        read_state(compiler, item_get(entry, "state"), object);
    }
    return pattern;
}

static Pattern *read_object(Compiler *compiler, Item *entry, Pattern under)
{
    Pattern *pattern = read_pattern(compiler, entry, under);
    Object *object = &pattern->object;
    bool is_thing = object->type != NONE && !compiler_type_is(compiler, object->type, TYPE_ACTOR);
    pattern->rank = is_thing ? RANK_THING : RANK_ACTOR;
    pattern->body = body_over(pattern->body, body_read(compiler, entry, object->type));
    object->heading = field_spread(item_get(entry, "heading"), HEADING_RANGE, object->heading);

    const Item *in = item_get(entry, "in");
    if (in->json) {
        object->zone = compiler_look_up(compiler, in, "zone", &compiler->model->zone_names);
        object->is_placed = false;
    }
    const Item *at = item_get(entry, "at");
    pattern->at = field_point(at, &object->at) ? at : NULL;
    object->is_placed = object->is_placed || pattern->at;
    return pattern;
}

static void add_family(Compiler *compiler, Item *entry, Pattern blank, double count,
                       Members *members)
{
    const Item *item = item_get(entry, "count");
    item_need(entry, "type", blank.object.is_in_palette ? "\"a type of thing\"" : "\"actor\"");
    Pattern *pattern = read_object(compiler, entry, blank);
    if (isnan(count) || !compiler_spend(compiler, BUDGET_OBJECTS, (uint64_t)count, item)) {
        names_add(&compiler->lost_families, entry->key);
        return;
    }
    for (uint32_t number = 1; number <= (uint32_t)count; number++) {
        const char *name = arena_printf(compiler->arena, "%s_%u", entry->key, number);
        ARRAY_PUSH(members, (Member){name, pattern});
    }
}

static void add_single(Compiler *compiler, Pattern *pattern, Members *members)
{
    if (compiler_spend(compiler, BUDGET_OBJECTS, 1, pattern->entry)) {
        ARRAY_PUSH(members, (Member){arena_strdup(compiler->arena, pattern->entry->key), pattern});
    }
}

static void add_objects(Compiler *compiler, Members *members)
{
    Items entries = compiler_entries(compiler, "objects");
    ARRAY_EACH (Item, entry, &entries) {
        item_is_record(entry,
                       WORDS("type", "at", "in", "heading", "count", "state", "title", BODY_KEYS));
        const Item *count = item_get(entry, "count");
        if (count->json) {
            add_family(compiler, entry, blank_pattern(NONE),
                       field_whole(count, (Range){0, LIMIT_OBJECTS}, NAN), members);
        }
    }
    Names relatives = {0};
    ARRAY_EACH (const Member, member, members) {
        names_add(&relatives, member->name);
    }
    ARRAY_EACH (Item, entry, &entries) {
        if (item_get(entry, "count")->json) {
            continue;
        }
        uint32_t number = names_find(&relatives, entry->key);
        if (number < members->count) {
            Member *member = &members->items[number];
            member->pattern = read_object(compiler, entry, *member->pattern);
            continue;
        }
        if (!compiler_is_of_lost_family(compiler, entry->key)) {
            item_need(entry, "type", "\"actor\"");
        }
        add_single(compiler, read_object(compiler, entry, blank_pattern(NONE)), members);
    }
    names_free(&relatives);
}

static Items add_palette(Compiler *compiler, Members *members)
{
    Items entries = compiler_entries(compiler, "palette");
    Pattern blank = blank_pattern(NONE);
    blank.object.is_in_palette = blank.object.is_placed = true;
    ARRAY_EACH (Item, entry, &entries) {
        item_is_record(entry, WORDS("type", "count", "state", "title", "look"));
        add_family(compiler, entry, blank,
                   field_whole(item_get(entry, "count"), (Range){1, LIMIT_OBJECTS}, SUPPLY_COUNT),
                   members);
    }
    return entries;
}

static void make_supplies(Compiler *compiler, Items entries)
{
    Model *model = compiler->draft;
    Supply *supplies = ARENA_NEW(compiler->arena, Supply, entries.count);
    model->supplies = supplies;
    ARRAY_EACH (const Item, entry, &entries) {
        Supply *supply = &supplies[compiler_add_name(compiler, &model->supply_names, entry->key)];
        supply->first =
            names_find(&model->object_names, arena_printf(&compiler->scratch, "%s_1", entry->key));
        if (supply->first == NONE || model->objects[supply->first].type == NONE) {
            continue;
        }
        if (!model_is_loose(model, supply->first)) {
            ITEM_FAULT(item_get(entry, "type"), "only a loose thing can be added; name a type that "
                                                "is no actor and has no footprint");
        }
        for (ObjectId id = supply->first;
             id < model->first_crowd && model->objects[id].is_in_palette &&
             strcmp(model_object_name(model, id),
                    arena_printf(&compiler->scratch, "%s_%u", entry->key, supply->count + 1)) == 0;
             id++) {
            supply->count++;
        }
    }
}

static void add_crowds(Compiler *compiler, Members *members)
{
    Items entries = compiler_entries(compiler, "crowds");
    if (entries.count > LIMIT_CROWDS) {
        ITEM_FAULT(item_get(compiler->world, "crowds"),
                   "%u crowds are over the limit of %d; use fewer", entries.count, LIMIT_CROWDS);
        compiler->world->source->has_lost_names = true;
        return;
    }
    ARRAY_EACH (Item, entry, &entries) {
        item_is_record(entry, WORDS(CROWD_KEYS, "type", "state", "title", "look"));
        Pattern blank = blank_pattern(TYPE_CROWD);
        blank.rank = RANK_CROWD;
        blank.object.is_placed = true;
        blank.object.zone =
            compiler_look_up(compiler, item_need(entry, "zone", "\"a zone's name\""), "zone",
                             &compiler->model->zone_names);
        add_single(compiler, read_pattern(compiler, entry, blank), members);
    }
}

static int compare_members(const void *a, const void *b)
{
    const Member *left = a;
    const Member *right = b;
    int order = (int)left->pattern->rank - (int)right->pattern->rank;
    return order ? order : item_compare_names(left->name, right->name);
}

// A thing has no back, so it sees all round.
static void give_senses(Compiler *compiler, const Body *body, Rank rank, Object *object)
{
    float usual_degrees = rank == RANK_ACTOR ? SIGHT_DEGREES : 360;
    float degrees = isnan(body->sight_degrees) ? usual_degrees : body->sight_degrees;
    object->sight.range_m = isnan(body->sight_m) ? SIGHT_M : body->sight_m;
    object->sight.half_angle_cosine = degrees < 360 ? vec2_from_heading(degrees / 2).x : -2;
    object->motives = body->motives;
    object->motive_count = body->motive_count;
    compiler->draft->longest_sight_m =
        fmaxf(compiler->draft->longest_sight_m, object->sight.range_m);
}

static Object make_object(Placement *placement, ObjectId id, const Pattern *pattern)
{
    Compiler *compiler = placement->compiler;
    Object object = pattern->object;
    Body body = object.type == NONE
                    ? pattern->body
                    : body_over(compiler->types.items[object.type].body, pattern->body);
    if (isnan(object.heading.low)) {
        object.heading = (Spread){0, object.is_placed ? 0 : 360};
    }
    give_senses(compiler, &body, pattern->rank, &object);
    object.prop = NONE;
    if (pattern->rank == RANK_THING) {
        placement_add_thing(placement, id, &object, &body, pattern->entry);
    } else if (pattern->rank == RANK_ACTOR) {
        body = body_over((Body){{ACTOR_SPEED_MPS, ACTOR_SPEED_MPS}, ACTOR_RADIUS_M}, body);
        object.speed_mps = body.speed_mps;
        object.radius_m = body.radius_m;
        object.routines = body.routines;
        object.routine_count = body.routine_count;
    }
    return object;
}

static void make_objects(Compiler *compiler, const Members *members)
{
    Model *model = compiler->draft;
    Placement placement = {compiler};
    Object *objects = ARENA_NEW(compiler->arena, Object, members->count);
    model->objects = compiler->objects = objects;
    ARRAY_EACH (const Member, member, members) {
        const Pattern *pattern = member->pattern;
        ObjectId id = model_object_count(model);
        if (names_add(&model->object_names, member->name) != id) {
            ITEM_KEY_FAULT(pattern->entry, "an object is named '%s' too; rename one of the two",
                           member->name);
            continue;
        }
        objects[id] = make_object(&placement, id, pattern);
        model->actor_count += pattern->rank == RANK_ACTOR;
        model->first_crowd += pattern->rank != RANK_CROWD;
        if (pattern->rank == RANK_CROWD) {
            ARRAY_PUSH(&compiler->crowd_items, pattern->entry);
        }
    }
    // Only now are all the footprints there.
    ARRAY_EACH (const Member, member, members) {
        Pattern *pattern = member->pattern;
        if (pattern->at && compiler_type_is(compiler, pattern->object.type, TYPE_ACTOR)) {
            placement_check_actor(&placement, pattern->object.at, pattern->at);
            pattern->at = NULL;
        }
    }
}

void objects_read(Compiler *compiler)
{
    Members members = {0};
    add_objects(compiler, &members);
    Items palette = add_palette(compiler, &members);
    add_crowds(compiler, &members);
    if (members.count) {
        qsort(members.items, members.count, sizeof(Member), compare_members);
    }
    make_objects(compiler, &members);
    make_supplies(compiler, palette);
    ARRAY_FREE(&members);
    compiler->draft->ground.obstacles = COMPILER_KEEP(compiler, compiler->obstacles);
    compiler->draft->ground.obstacle_count = compiler->obstacles.count;
}
