#include "plan/story/timetable.h"

#include "base/ticks.h"
#include "plan/story/forecast.h"
#include "plan/story/stopwatch.h"

enum {
    MOST_CAUSES_TOLD = 4
};

// One for each step, at its place in the storyline.
typedef struct {
    IdArray controlled;     // objects
    uint32_t awaited_count; // of the steps that must be timed first
    bool is_timed;
    double start_s;
    double end_s;
    uint32_t cause; // the place of the step whose end it starts at, or NONE
    Lap lap;
} Entry;

typedef struct {
    Storyline *storyline;
    Entry *entries;
    Forecast forecast; // only to cast the steps
    Stopwatch watch;
} Timetable;

static bool starts_after(const StoryStep *steps, uint32_t later, uint32_t earlier)
{
    return (steps[later].beat != NONE && steps[earlier].beat < steps[later].beat) ||
           step_ids_include(steps[later].after, steps[earlier].id) ||
           step_ids_include(steps[later].waits, earlier);
}

static bool is_timed_after(const StoryStep *steps, uint32_t later, uint32_t earlier)
{
    return starts_after(steps, later, earlier) ||
           step_ids_include(steps[later].ends_with, steps[earlier].id);
}

static void hold_up(Timetable *table, Entry *entry, uint32_t cause)
{
    if (table->entries[cause].end_s > entry->start_s) {
        entry->start_s = table->entries[cause].end_s;
        entry->cause = cause;
    }
}

// The step that is ready first, or NONE.
static uint32_t choose_next(const Timetable *table)
{
    uint32_t next = NONE;
    for (uint32_t place = 0; place < table->storyline->steps.count; place++) {
        const Entry *entry = &table->entries[place];
        if (!entry->is_timed && entry->awaited_count == 0 &&
            (next == NONE || entry->start_s < table->entries[next].start_s)) {
            next = place;
        }
    }
    return next;
}

static bool shares_cast(const Entry *a, const Entry *b)
{
    ARRAY_EACH (const ObjectId, object, &a->controlled) {
        if (array_has_id(&b->controlled, *object)) {
            return true;
        }
    }
    return false;
}

// Only those whom the step is sure to have: others may stand in for the rest.
static void list_controlled(const Timetable *table, const StoryStep *step, Entry *entry)
{
    const Scene *scene = table->storyline->scene;
    Cast cast;
    story_step_cast(step, scene, table->forecast.variables.items, &cast);
    if (step->is_firm) {
        picks_put(&step->picks, &cast);
    }
    for (CastWalk walk = cast_walk_of(&cast, scene); cast_next_controlled(&walk);) {
        if (!model_is_crowd(scene->model, walk.object)) {
            ARRAY_PUSH(&entry->controlled, walk.object);
        }
    }
    array_sort_ids(&entry->controlled);
}

static void time_step(Timetable *table, uint32_t place)
{
    StorySteps *steps = &table->storyline->steps;
    StoryStep step = steps->items[place];
    Entry *entry = &table->entries[place];
    forecast_try(&table->forecast, &step, NONE);
    forecast_pass(&table->forecast, &step);
    list_controlled(table, &step, entry);
    entry->lap = stopwatch_time(&table->watch, &table->forecast.cast);
    double cut_s = INFINITY;
    for (uint32_t other = 0; other < steps->count; other++) {
        const Entry *timed = &table->entries[other];
        if (timed->is_timed && step_ids_include(step.ends_with, steps->items[other].id)) {
            cut_s = fmin(cut_s, timed->end_s);
        } else if (timed->is_timed && shares_cast(entry, timed)) {
            hold_up(table, entry, other);
        }
    }
    entry->end_s = fmax(entry->start_s, fmin(entry->start_s + entry->lap.seconds, cut_s));
    entry->is_timed = true;
    for (uint32_t later = 0; later < steps->count; later++) {
        table->entries[later].awaited_count -= is_timed_after(steps->items, later, place);
        if (starts_after(steps->items, later, place)) {
            hold_up(table, &table->entries[later], place);
        }
    }
}

static void tell_cause(const Timetable *table, uint32_t place, Text *why)
{
    const StoryStep *step = &table->storyline->steps.items[place];
    const Entry *entry = &table->entries[place];
    text_printf(why, "'%s' ", step->name);
    if (entry->cause == NONE && entry->start_s > 0) {
        text_printf(why, "starts at %g s and ", entry->start_s);
    }
    text_printf(why, "takes %.1f s", entry->end_s - entry->start_s);
    if (entry->lap.walk_m >= 1 && entry->end_s == entry->start_s + entry->lap.seconds) {
        text_printf(why, " (%s walks %.0f m)",
                    model_object_name(table->storyline->scene->model, entry->lap.walker),
                    (double)entry->lap.walk_m);
    }
}

// The last few steps of the chain that ends at this one, the earliest first.
static void tell_causes(const Timetable *table, uint32_t place, uint32_t most, Text *why)
{
    const Entry *entry = &table->entries[place];
    if (entry->cause != NONE && most > 1) {
        tell_causes(table, entry->cause, most - 1, why);
    } else if (entry->cause != NONE) {
        text_printf(why, "earlier steps take %.1f s", entry->start_s);
    }
    text_printf(why, "%s", entry->cause == NONE ? "" : ", then ");
    tell_cause(table, place, why);
}

static Delay describe(const Timetable *table, uint32_t place)
{
    Storyline *storyline = table->storyline;
    const StoryStep *step = &storyline->steps.items[place];
    const Entry *entry = &table->entries[place];
    Delay delay = {step->name, ticks_to_seconds(step->pin_ticks), entry->start_s};
    Text why = {0};
    text_printf(&why, "it is pinned to %g s, but ", delay.pin_s);
    if (isinf(entry->start_s)) {
        while (isinf(entry->start_s)) {
            place = entry->cause;
            entry = &table->entries[place];
        }
        text_printf(&why, "'%s' never ends", storyline->steps.items[place].name);
    } else {
        text_printf(&why, "cannot start before about %.1f s: ", entry->start_s);
        tell_causes(table, entry->cause, MOST_CAUSES_TOLD, &why);
    }
    delay.why = arena_strdup(&storyline->arena, text_string(&why));
    ARRAY_FREE(&why);
    return delay;
}

static void time_steps(Timetable *table)
{
    const StorySteps *steps = &table->storyline->steps;
    for (uint32_t place = 0; place < steps->count; place++) {
        Entry *entry = &table->entries[place];
        entry->start_s = ticks_to_seconds(steps->items[place].pin_ticks);
        entry->cause = NONE;
        for (uint32_t earlier = 0; earlier < steps->count; earlier++) {
            entry->awaited_count += is_timed_after(steps->items, place, earlier);
        }
    }
    forecast_begin(&table->forecast, table->storyline);
    for (uint32_t place; (place = choose_next(table)) != NONE;) {
        time_step(table, place);
    }
    forecast_free(&table->forecast);
    stopwatch_free(&table->watch);
}

const Delay *timetable_find_delays(Storyline *storyline, uint32_t *count)
{
    const StorySteps *steps = &storyline->steps;
    uint32_t pinned_count = 0;
    ARRAY_EACH (const StoryStep, step, steps) {
        pinned_count += step->is_pinned;
    }
    *count = 0;
    if (pinned_count == 0) {
        return NULL;
    }
    Timetable table = {storyline, ARENA_NEW(&storyline->arena, Entry, steps->count),
                       .watch = {storyline->scene}};
    time_steps(&table);
    Delay *delays = ARENA_NEW(&storyline->arena, Delay, pinned_count);
    for (uint32_t place = 0; place < steps->count; place++) {
        const StoryStep *step = &steps->items[place];
        if (step->is_pinned &&
            table.entries[place].start_s > ticks_to_seconds(step->pin_ticks + PIN_LEEWAY_TICKS)) {
            delays[(*count)++] = describe(&table, place);
        }
        ARRAY_FREE(&table.entries[place].controlled);
    }
    return delays;
}
