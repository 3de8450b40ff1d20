// What witnesses make of things: an event's `seen`, a zone's `context`, and the world's `feelings`.
#include "format/section/sections.h"

#include "base/ticks.h"
#include "format/phrase/condition.h"
#include "format/tree/slots.h"

#define PASSING_SECONDS 1.0

static KeyId find_trait(Compiler *compiler, const Item *entry)
{
    return compiler_find(compiler, entry, AT_KEY, "state key", entry->key,
                         &compiler->model->key_names);
}

static Modifiers read_modifiers(Compiler *compiler, const Item *item)
{
    Items entries = item_entries(item);
    Modifier *modifiers = ARENA_NEW(compiler->arena, Modifier, entries.count);
    for (uint32_t i = 0; i < entries.count; i++) {
        modifiers[i].key = find_trait(compiler, &entries.items[i]);
        modifiers[i].amount = (float)field_number(&entries.items[i], ANY_NUMBER, 0);
    }
    return (Modifiers){modifiers, entries.count};
}

static uint32_t find_role(Compiler *compiler, TreeId tree, const Item *item)
{
    const char *name = field_name(item);
    uint32_t slot = name ? slots_find(compiler, tree, item, AT_VALUE, name) : NONE;
    if (slot != NONE && compiler->model->trees[tree].slots[slot].kind != SLOT_OBJECT) {
        ITEM_FAULT(item, "'%s' is a parameter; name a role", name);
        return NONE;
    }
    return slot;
}

static uint32_t read_doer(Compiler *compiler, TreeId id, const Item *by)
{
    const Tree *tree = &compiler->model->trees[id];
    if (by->json) {
        uint32_t slot = find_role(compiler, id, by);
        if (slot != NONE && tree->slots[slot].is_group) {
            ITEM_FAULT(by, "'%s' stands for several; name a role for one", tree->slots[slot].name);
        }
        return slot;
    }
    uint32_t doer = NONE;
    uint32_t count = 0;
    for (uint32_t slot = 0; slot < tree->slot_count; slot++) {
        if (slot_is_controlled(&tree->slots[slot]) && !tree->slots[slot].is_group) {
            doer = slot;
            count++;
        }
    }
    if (count != 1 && !slots_are_in_doubt(compiler, id)) {
        ITEM_FAULT(by, "it is not clear whose deed this is; add \"by\": \"a role\"");
    }
    return doer;
}

// Unless the author names some, a deed is aimed at the rest of its cast.
static uint64_t read_targets(Compiler *compiler, TreeId id, const Item *item)
{
    const Tree *tree = &compiler->model->trees[id];
    uint64_t slots = 0;
    for (uint32_t slot = 0; !item->json && slot < tree->slot_count; slot++) {
        slots |= (uint64_t)(tree->slots[slot].kind == SLOT_OBJECT) << slot;
    }
    Items elements = item_elements(item);
    ARRAY_EACH (const Item, element, &elements) {
        uint32_t slot = find_role(compiler, id, element);
        slots |= slot == NONE ? 0 : UINT64_C(1) << slot;
    }
    return slots;
}

// In ticks, or NONE for good.
static uint32_t read_duration(const Item *seen)
{
    const Item *lasts = item_get(seen, "lasts");
    uint32_t ticks = max_u32(ticks_from_seconds(field_seconds(lasts, PASSING_SECONDS)), 1);
    if (!field_flag(item_get(seen, "persistent"), !lasts->json)) {
        return ticks;
    }
    if (lasts->json) {
        ITEM_KEY_FAULT(lasts, "a persistent change lasts for good; keep one of the two");
    }
    return NONE;
}

const Seen *seen_read(Compiler *compiler, TreeId tree, Item *item)
{
    if (!item->json) {
        return NULL;
    }
    Seen *seen = ARENA_NEW(compiler->arena, Seen, 1);
    if (!item_is_record(item, WORDS("scope", "by", "target", "change", "persistent", "lasts",
                                    "heard", "while"))) {
        return seen;
    }
    const Item *target = item_get(item, "target");
    seen->scope =
        field_choice(item_get(item, "scope"), "scope", WORDS("global", "targeted", "neutral"),
                     target->json ? SEEN_TARGETED : SEEN_GLOBAL);
    seen->by = read_doer(compiler, tree, item_get(item, "by"));
    seen->target_slots = read_targets(compiler, tree, target);
    seen->target_slots = seen->scope == SEEN_TARGETED ? seen->target_slots : 0;
    seen->changes = read_modifiers(compiler, item_get(item, "change"));
    seen->heard_m = (float)field_number(item_get(item, "heard"), (Range){0, 2 * LIMIT_GROUND_M}, 0);

    seen->lasts_ticks = read_duration(item);
    Scope scope;
    slots_open_scope(compiler, tree, &scope);
    seen->showing = condition_read(compiler, &scope, item_get(item, "while"));
    return seen;
}

void contexts_read(Compiler *compiler)
{
    IdArray with_context = {0};
    for (ZoneId id = 0; id < compiler->zone_items.count; id++) {
        Modifiers context =
            read_modifiers(compiler, item_get(&compiler->zone_items.items[id], "context"));
        compiler->zones[id].context = context;
        if (context.count) {
            ARRAY_PUSH(&with_context, id);
        }
    }
    compiler->draft->context_zones = COMPILER_KEEP(compiler, with_context);
    compiler->draft->context_zone_count = with_context.count;
    ARRAY_FREE(&with_context);
}

void feelings_read(Compiler *compiler)
{
    ARRAY(Feeling) feelings = {0};
    Items entries = compiler_entries(compiler, "feelings");
    ARRAY_EACH (const Item, entry, &entries) {
        KeyId key = find_trait(compiler, entry);
        Items shifts = item_entries(entry);
        ARRAY_EACH (const Item, shift, &shifts) {
            Feeling feeling = {key, compiler_find(compiler, shift, AT_KEY, "motive", shift->key,
                                                  &compiler->model->motive_names)};
            feeling.places = (float)field_number(shift, (Range){-LIMIT_MOTIVES, LIMIT_MOTIVES}, 0);
            ARRAY_PUSH(&feelings, feeling);
        }
        if (feelings.count > LIMIT_FEELINGS) {
            ITEM_KEY_FAULT(entry,
                           "this takes the world over the limit of %d shifts of motives; use fewer",
                           LIMIT_FEELINGS);
            break;
        }
    }
    compiler->draft->feelings = COMPILER_KEEP(compiler, feelings);
    compiler->draft->feeling_count = feelings.count;
    ARRAY_FREE(&feelings);
}
