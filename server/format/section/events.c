// What an event has besides its tree.
#include "format/section/sections.h"

#include "format/phrase/effect.h"
#include "format/tree/slots.h"

void events_declare(Compiler *compiler)
{
    Items entries = compiler_entries(compiler, "events");
    ARRAY_EACH (Item, entry, &entries) {
        compiler_add_name(compiler, &compiler->draft->event_names, entry->key);
        ARRAY_PUSH(&compiler->tree_drafts, (TreeDraft){TREE_EVENT, entry});
    }
}

static Event read_event(Compiler *compiler, TreeId tree)
{
    const Item *item = compiler->tree_drafts.items[tree].item;
    Event event = {tree};
    Scope scope;
    slots_open_scope(compiler, tree, &scope);
    event.post = effect_read_post(compiler, &scope, item_get(item, "post"), &event.post_count);
    const char *category = field_name(item_get(item, "category"));
    event.category = compiler_add_name(compiler, &compiler->draft->category_names,
                                       category ? category : item->key);
    item_refer(item_get(item, "category"),
               (Reference){"category", category ? category : item->key,
                           .form = category ? REFERENCE_TEXT : REFERENCE_IMPLIED});
    event.cost = field_number(item_get(item, "cost"), (Range){0, LIMIT_NUMBER}, 1);
    event.is_withheld = !field_flag(item_get(item, "planned"), true);
    event.about = field_about(item, compiler->arena);
    event.menu = field_text(item_get(item, "menu"), compiler->arena);
    event.seen = seen_read(compiler, tree, item_get(item, "seen"));
    return event;
}

void events_read(Compiler *compiler)
{
    uint32_t count = names_count(&compiler->model->event_names);
    Event *events = ARENA_NEW(compiler->arena, Event, count);
    // Events were the first to be declared, so each has the number of its tree.
    for (EventId id = 0; id < count; id++) {
        events[id] = read_event(compiler, id);
    }
    compiler->draft->events = events;
}
