// Objects: single ones, families made by `count`, and crowds.
#include "format/section/palette.h"

#define ACTOR_SPEED_MPS 1.34
#define ACTOR_RADIUS_M 0.25f
#define CROWD_KEYS "zone", "members", "every", "threshold", "mix", "shifts"

static bool is_overfull(const Compiler *compiler)
{
    return compiler->spent[BUDGET_OBJECTS] > LIMIT_OBJECTS;
}

static void add_single(Compiler *compiler, Pattern *pattern, Members *members)
{
    if (compiler_spend(compiler, BUDGET_OBJECTS, 1, pattern->entry)) {
        ARRAY_PUSH(members, (Member){pattern->entry->key, pattern});
    }
}

static void add_families(Compiler *compiler, Items entries, Members *members)
{
    ARRAY_EACH (Item, entry, &entries) {
        item_is_record(entry,
                       WORDS("type", "at", "in", "heading", "count", "state", "title", BODY_KEYS));
        const Item *count = item_get(entry, "count");
        if (count->json) {
            pattern_add_family(compiler, entry, pattern_blank(NONE),
                               field_whole(count, (Range){0, LIMIT_OBJECTS}, NAN), members);
        }
    }
}

// Where the members of each family are.
typedef struct {
    Names names;
    IdArray firsts;
} Families;

static Families list_families(const Members *members)
{
    Families families = {0};
    for (uint32_t i = 0; i < members->count; i++) {
        const Member *member = &members->items[i];
        if (member->number == 1 &&
            names_add(&families.names, member->name) == families.firsts.count) {
            ARRAY_PUSH(&families.firsts, i);
        }
    }
    return families;
}

// NULL if no family has a member of that name.
static Member *find_member(Compiler *compiler, const Families *families, Members *members,
                           const char *name)
{
    const char *family_name = NULL;
    uint32_t number = pattern_split_name(compiler, name, &family_name);
    uint32_t family = number ? names_find(&families->names, family_name) : NONE;
    uint32_t index =
        family < families->firsts.count ? families->firsts.items[family] + number - 1 : NONE;
    // Beyond the family's end, the numbers are lower.
    return index < members->count && members->items[index].number == number ? &members->items[index]
                                                                            : NULL;
}

// An entry that is named like a member of a family says more about that member.
static void add_objects(Compiler *compiler, Members *members)
{
    Items entries = compiler_entries(compiler, "objects");
    add_families(compiler, entries, members);
    if (is_overfull(compiler)) {
        return;
    }
    Families families = list_families(members);
    ARRAY_EACH (Item, entry, &entries) {
        if (item_get(entry, "count")->json) {
            continue;
        }
        Member *member = find_member(compiler, &families, members, entry->key);
        if (member) {
            member->pattern = pattern_read_object(compiler, entry, *member->pattern);
            continue;
        }
        if (!compiler_is_of_lost_family(compiler, entry->key)) {
            item_need(entry, "type", "\"actor\"");
        }
        add_single(compiler, pattern_read_object(compiler, entry, pattern_blank(NONE)), members);
    }
    names_free(&families.names);
    ARRAY_FREE(&families.firsts);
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
        Pattern blank = pattern_blank(TYPE_CROWD);
        blank.rank = RANK_CROWD;
        blank.object.is_placed = true;
        blank.object.zone =
            compiler_look_up(compiler, item_need(entry, "zone", "\"a zone's name\""), "zone",
                             &compiler->model->zone_names);
        add_single(compiler, pattern_read(compiler, entry, blank), members);
    }
}

static int compare_members(const void *a, const void *b)
{
    const Member *left = a;
    const Member *right = b;
    int order = (int)left->pattern->rank - (int)right->pattern->rank;
    order = order ? order : item_compare_names(left->sorts_as, right->sorts_as);
    return order ? order : item_compare_names(left->name, right->name);
}

static Object make_object(Placement *placement, ObjectId id, const Pattern *pattern)
{
    Compiler *compiler = placement->compiler;
    Object object = pattern->object;
    BodyDraft body = object.type == NONE
                         ? pattern->body
                         : body_over(compiler->types.items[object.type].body, pattern->body);
    if (isnan(object.heading.low)) {
        object.heading = (Spread){0, object.is_placed ? 0 : 360};
    }
    senses_give(compiler, &body, pattern->rank == RANK_ACTOR, &object);
    object.prop = NONE;
    if (pattern->rank == RANK_THING) {
        placement_add_thing(placement, id, &object, &body, pattern->entry);
    } else if (pattern->rank == RANK_ACTOR) {
        body = body_over((BodyDraft){{ACTOR_SPEED_MPS, ACTOR_SPEED_MPS}, ACTOR_RADIUS_M}, body);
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
    Items palette = palette_read(compiler, &members);
    add_crowds(compiler, &members);
    if (is_overfull(compiler)) {
        // The million that do fit would only keep the author waiting for the fault.
        members.count = palette.count = 0;
    }
    pattern_name_members(compiler, &members);
    ARRAY_SORT(&members, compare_members);
    make_objects(compiler, &members);
    palette_place_supplies(compiler, palette);
    ARRAY_FREE(&members);
    compiler->draft->ground.obstacles = COMPILER_KEEP(compiler, compiler->obstacles);
    compiler->draft->ground.obstacle_count = compiler->obstacles.count;
}
