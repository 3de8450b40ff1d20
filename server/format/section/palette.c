#include "format/section/palette.h"

enum {
    SUPPLY_COUNT = 8
};

// NAN if it is faulty.
static double read_count(const Item *entry)
{
    const Item *count = item_get(entry, "count");
    return count->json ? field_whole(count, (Range){1, LIMIT_OBJECTS}, NAN) : SUPPLY_COUNT;
}

// For each entry, the lowest number of a member whose name an object has already, or NONE.
static const uint32_t *find_clashes(Compiler *compiler, Items entries, const Members *members)
{
    Names keys = {0};
    uint32_t *clashes = ARENA_NEW(&compiler->scratch, uint32_t, entries.count);
    ARRAY_EACH (const Item, entry, &entries) {
        clashes[names_add(&keys, entry->key)] = NONE;
    }
    ARRAY_EACH (const Member, member, members) {
        const char *family = member->name;
        uint32_t number = member->number ? member->number == 1
                                         : pattern_split_name(compiler, member->name, &family);
        uint32_t index = number ? names_find(&keys, family) : NONE;
        if (index != NONE) {
            clashes[index] = min_u32(clashes[index], number);
        }
    }
    names_free(&keys);
    return clashes;
}

// Takes back the members from `first` on if they reach the number that clashes.
static void undo_clash(Compiler *compiler, const Item *entry, uint32_t clash, Members *members,
                       uint32_t first)
{
    if (clash <= members->count - first) {
        ITEM_KEY_FAULT(entry,
                       "this makes '%s_%u', but an object has that name; rename one of the two",
                       entry->key, clash);
        names_add(&compiler->lost_families, entry->key);
        members->count = first;
    }
}

Items palette_read(Compiler *compiler, Members *members)
{
    Items entries = compiler_entries(compiler, "palette");
    Supply *supplies = ARENA_NEW(compiler->arena, Supply, entries.count);
    compiler->draft->supplies = compiler->supplies = supplies;
    const uint32_t *clashes = find_clashes(compiler, entries, members);
    Pattern blank = pattern_blank(NONE);
    blank.object.is_in_palette = true;
    blank.object.is_placed = true;
    ARRAY_EACH (Item, entry, &entries) {
        item_is_record(entry, WORDS("type", "count", "state", "title", "look"));
        uint32_t first = members->count;
        pattern_add_family(compiler, entry, blank, read_count(entry), members);
        undo_clash(compiler, entry, clashes[entry - entries.items], members, first);
        uint32_t id = compiler_add_name(compiler, &compiler->draft->supply_names, entry->key);
        supplies[id].count = members->count - first;
    }
    return entries;
}

void palette_place_supplies(Compiler *compiler, Items entries)
{
    const Model *model = compiler->model;
    for (uint32_t id = 0; id < entries.count; id++) {
        const Item *entry = &entries.items[id];
        Supply *supply = &compiler->supplies[id];
        if (supply->count == 0) {
            continue;
        }
        supply->first =
            names_find(&model->object_names, arena_printf(&compiler->scratch, "%s_1", entry->key));
        if (model->objects[supply->first].type != NONE && !model_is_actor(model, supply->first) &&
            !model_is_loose(model, supply->first)) {
            ITEM_FAULT(
                item_get(entry, "type"),
                "only an actor or a loose thing can be added; name a type that has no footprint");
        }
    }
}
