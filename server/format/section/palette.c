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

// Takes back the members from `first` on if any has a name that is taken.
static void undo_clash(Compiler *compiler, const Item *entry, const Names *taken, Members *members,
                       uint32_t first)
{
    for (uint32_t i = first; i < members->count; i++) {
        if (names_find(taken, members->items[i].name) != NONE) {
            ITEM_KEY_FAULT(entry,
                           "this makes '%s', but an object has that name; rename one of the two",
                           members->items[i].name);
            names_add(&compiler->lost_families, entry->key);
            members->count = first;
        }
    }
}

Items palette_read(Compiler *compiler, Members *members)
{
    Items entries = compiler_entries(compiler, "palette");
    Supply *supplies = ARENA_NEW(compiler->arena, Supply, entries.count);
    compiler->draft->supplies = compiler->supplies = supplies;
    Names taken = {0};
    for (uint32_t i = 0; entries.count > 0 && i < members->count; i++) {
        names_add(&taken, members->items[i].name);
    }
    Pattern blank = pattern_blank(NONE);
    blank.object.is_in_palette = true;
    blank.object.is_placed = true;
    ARRAY_EACH (Item, entry, &entries) {
        item_is_record(entry, WORDS("type", "count", "state", "title", "look"));
        uint32_t first = members->count;
        pattern_add_family(compiler, entry, blank, read_count(entry), members);
        undo_clash(compiler, entry, &taken, members, first);
        uint32_t id = compiler_add_name(compiler, &compiler->draft->supply_names, entry->key);
        supplies[id].count = members->count - first;
    }
    names_free(&taken);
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
