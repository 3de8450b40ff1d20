// How crowds keep their members busy: mixes, and the shifts that replace them.
#include "format/section/sections.h"

#include "base/memory.h"
#include "base/ticks.h"
#include "format/phrase/condition.h"
#include "format/section/prospects.h"
#include "format/tree/slots.h"

#define MIX_EXAMPLE "{\"a category\": 1}"

typedef struct {
    IdArray events;
    bool is_worlds_own;
    const char *objection; // why it cannot be in a mix, or NULL
    const EventId *kept;   // `events` in the model, once a mix has asked for it
    // The last crowd to ask for it, and its place among that crowd's activities.
    const Crowd *crowd;
    uint32_t activity;
} Category;

typedef struct {
    uint32_t mix;
    uint32_t activity;
    double weight;
} Share;

typedef struct {
    Compiler *compiler;
    Category *categories;
    Prospects *prospects;
    Crowd *crowd;
    ARRAY(Activity) activities;
    ARRAY(Share) shares;
} Mixer;

static const char *find_objection(Compiler *compiler, const Event *event)
{
    const Tree *tree = &compiler->model->trees[event->tree];
    const char *problem = NULL;
    bool controls = slots_are_in_doubt(compiler, event->tree);
    for (const Slot *slot = tree->slots; slot < tree->slots + tree->slot_count; slot++) {
        controls = controls || slot_is_controlled(slot);
        if (slot_needs_argument(slot)) {
            problem = "a mix gives no arguments; give each of its parameters a default";
        } else if (compiler_type_is(compiler, slot->type, TYPE_CROWD)) {
            problem = "it has a role for a crowd, and a mix casts only members; use it in an arc";
        }
    }
    if (event->post_count) {
        problem = "it has a \"post\", and a crowd must not change the story's state; use `set` in "
                  "its tree, or use it in an arc";
    } else if (!controls) {
        problem = "it keeps nobody busy; give it a role that is not passive";
    }
    return problem ? arena_printf(&compiler->scratch, "the event '%s' cannot be in a mix: %s",
                                  tree->name, problem)
                   : NULL;
}

// Like any of its names, a category of the world's hides the library's.
static void sort_into_categories(Compiler *compiler, Category *categories)
{
    const Model *model = compiler->model;
    for (EventId id = 0; id < names_count(&model->event_names); id++) {
        const Event *event = &model->events[id];
        Category *category = &categories[event->category];
        bool is_worlds_own = !compiler->tree_drafts.items[event->tree].item->source->is_library;
        if (is_worlds_own && !category->is_worlds_own) {
            ARRAY_FREE(&category->events);
            *category = (Category){.is_worlds_own = true};
        }
        if (is_worlds_own == category->is_worlds_own) {
            ARRAY_PUSH(&category->events, id);
            category->objection =
                category->objection ? category->objection : find_objection(compiler, event);
        }
    }
}

static CategoryId find_category(Compiler *compiler, const Item *entry)
{
    const Model *model = compiler->model;
    EventId event = names_find(&model->event_names, entry->key);
    if (event != NONE && names_find(&model->category_names, entry->key) == NONE) {
        ITEM_KEY_FAULT(
            entry, "a mix is keyed by category, and that of the event '%s' is '%s'; use that",
            entry->key, names_get(&model->category_names, model->events[event].category));
        return NONE;
    }
    return compiler_find(compiler, entry, AT_KEY, "category", entry->key, &model->category_names);
}

static void read_shares(Mixer *mixer, const Item *item, uint32_t mix)
{
    Compiler *compiler = mixer->compiler;
    Items entries = item_entries(item);
    ARRAY_EACH (const Item, entry, &entries) {
        double weight = field_number(entry, (Range){0, LIMIT_NUMBER}, 0);
        CategoryId id = find_category(compiler, entry);
        if (id == NONE) {
            continue;
        }
        Category *category = &mixer->categories[id];
        if (category->objection) {
            ITEM_KEY_FAULT(entry, "%s", category->objection);
        } else if (weight > 0) {
            prospects_check(mixer->prospects, entry, mixer->crowd->zone, &category->events);
        }
        if (!category->kept) {
            category->kept = COMPILER_KEEP(compiler, category->events);
        }
        if (category->crowd != mixer->crowd) {
            category->crowd = mixer->crowd;
            category->activity = mixer->activities.count;
            ARRAY_PUSH(&mixer->activities, (Activity){id, category->kept, category->events.count});
        }
        ARRAY_PUSH(&mixer->shares, (Share){mix, category->activity, weight});
    }
}

static Mix read_shift(Mixer *mixer, const Scope *scope, Item *entry, uint32_t number)
{
    Compiler *compiler = mixer->compiler;
    Mix mix = {arena_strdup(compiler->arena, entry->key)};
    item_declare(entry, item_kind_within(entry->parent->parent, "shift"));
    if (!item_is_record(entry, WORDS("mix", "from", "until", "when"))) {
        return mix;
    }
    read_shares(mixer, item_need(entry, "mix", MIX_EXAMPLE), number);
    const Item *when = item_get(entry, "when");
    Hours hours = hours_read(entry);
    mix.when = hours_add(compiler->arena, hours, condition_read(compiler, scope, when));
    if (!hours.are_given && !when->json) {
        ITEM_KEY_FAULT(entry,
                       "this shift would always be in force; add \"from\", \"until\" or \"when\"");
    }
    return mix;
}

static void share_out(const Mixer *mixer, Mix *mixes, uint32_t mix_count)
{
    uint32_t width = mixer->activities.count;
    double *table = ARENA_NEW(mixer->compiler->arena, double, (size_t)mix_count *width);
    double *totals = ARENA_NEW(&mixer->compiler->scratch, double, mix_count);
    ARRAY_EACH (const Share, share, &mixer->shares) {
        totals[share->mix] += share->weight;
    }
    ARRAY_EACH (const Share, share, &mixer->shares) {
        table[share->mix * width + share->activity] =
            share->weight > 0 ? share->weight / totals[share->mix] : 0;
    }
    for (uint32_t i = 0; i < mix_count; i++) {
        mixes[i].shares = &table[i * width];
    }
}

static void read_mixes(Mixer *mixer, const Item *item, TypeId type)
{
    Compiler *compiler = mixer->compiler;
    Crowd *crowd = mixer->crowd;
    Items shifts = item_entries(item_get(item, "shifts"));
    crowd->mix_count = shifts.count + 1;
    Mix *mixes = ARENA_NEW(compiler->arena, Mix, crowd->mix_count);
    read_shares(mixer, item_get(item, "mix"), shifts.count);
    Scope scope = {{{"self", .kind = SLOT_OBJECT, .type = type}}, 1};
    for (uint32_t i = 0; i < shifts.count; i++) {
        mixes[i] = read_shift(mixer, &scope, &shifts.items[i], i);
    }
    uint64_t share_count = (uint64_t)crowd->mix_count * mixer->activities.count;
    if (compiler_spend(compiler, BUDGET_SHARES, share_count, item)) {
        share_out(mixer, mixes, crowd->mix_count);
    }
    crowd->mixes = mixes;
    crowd->activities = COMPILER_KEEP(compiler, mixer->activities);
    crowd->activity_count = mixer->activities.count;
}

static void read_crowd(Mixer *mixer, const Item *item, const Object *object)
{
    Crowd *crowd = mixer->crowd;
    crowd->zone = object->zone;
    crowd->is_dynamic =
        field_choice(item_get(item, "members"), "membership", WORDS("static", "dynamic"), true);
    crowd->every_ticks = max_u32(ticks_from_seconds(field_seconds(item_get(item, "every"), 1)), 1);
    crowd->threshold = field_number(item_get(item, "threshold"), (Range){0, 1}, 0);
    read_mixes(mixer, item, object->type);
}

void crowds_read(Compiler *compiler)
{
    Model *model = compiler->draft;
    uint32_t category_count = names_count(&model->category_names);
    Category *categories = MEMORY_NEW(Category, category_count);
    sort_into_categories(compiler, categories);
    Prospects prospects = prospects_open(compiler);

    Crowd *crowds = ARENA_NEW(compiler->arena, Crowd, compiler->crowd_items.count);
    for (uint32_t i = 0; i < compiler->crowd_items.count; i++) {
        Mixer mixer = {compiler, categories, &prospects, &crowds[i]};
        read_crowd(&mixer, compiler->crowd_items.items[i], &model->objects[model->first_crowd + i]);
        ARRAY_FREE(&mixer.activities);
        ARRAY_FREE(&mixer.shares);
    }
    model->crowds = crowds;
    prospects_close(&prospects);
    for (CategoryId id = 0; id < category_count; id++) {
        ARRAY_FREE(&categories[id].events);
    }
    free(categories);
}
