// Story arcs: steps, and the beats and edges that order them.
#include "format/section/sections.h"

#include "base/ticks.h"
#include "format/graph.h"
#include "format/phrase/condition.h"
#include "plan/terms.h"

#include <string.h>

typedef struct {
    Compiler *compiler;
    const char *step_kind; // for references
    Names step_names;
    Names variables;
    Graph graph; // an edge leads from a step to one that it cannot end without
    OnFail on_fail;
    double patience_s;
} Plot;

static OnFail read_on_fail(const Item *record, OnFail fallback)
{
    return field_choice(item_get(record, "on_fail"), "way to handle failure",
                        WORDS("repair", "retry", "skip", "abort"), fallback);
}

static const uint32_t *read_edges(Plot *plot, uint32_t from, const Item *item, uint32_t *count)
{
    Items elements = item_elements(item);
    uint32_t *steps = ARENA_NEW(plot->compiler->arena, uint32_t, elements.count);
    ARRAY_EACH (const Item, element, &elements) {
        const char *name = field_name(element);
        uint32_t to = name ? names_find(&plot->step_names, name) : NONE;
        if (to != NONE) {
            steps[(*count)++] = to;
            item_refer(element, (Reference){plot->step_kind, name});
            ARRAY_PUSH(&plot->graph.edges, (GraphEdge){from, to, element});
        } else if (name) {
            Hint hint = item_hint(element, name);
            hint_offer_names(&hint, &plot->step_names);
            item_unknown(element, AT_VALUE, FAULT_MALFORMED, "step", name, &hint);
        }
    }
    return steps;
}

static Step read_step(Plot *plot, Item *item, uint32_t number)
{
    Compiler *compiler = plot->compiler;
    Step step = {arena_strdup(compiler->arena, item->key)};
    item_is_record(item, WORDS("event", "cast", "with", "beat", "after", "ends_with", "at",
                               "on_fail", "patience", "title", "reason"));
    field_text(item_get(item, "reason"), &compiler->scratch);
    step.title = field_text(item_get(item, "title"), compiler->arena);
    step.order = order_read(compiler, item, &plot->variables);
    step.beat = (uint32_t)field_whole(item_get(item, "beat"), (Range){0, LIMIT_NUMBER}, NONE);
    step.after = read_edges(plot, number, item_get(item, "after"), &step.after_count);
    step.ends_with = read_edges(plot, number, item_get(item, "ends_with"), &step.ends_with_count);
    step.is_pinned = item_get(item, "at")->json != NULL;
    step.pin_ticks = ticks_from_seconds(field_seconds(item_get(item, "at"), 0));
    step.on_fail = read_on_fail(item, plot->on_fail);
    step.patience_ticks =
        ticks_from_seconds(field_seconds(item_get(item, "patience"), plot->patience_s));
    return step;
}

// Each beat gets a node that waits for all of its steps, and that the next beat's steps wait for.
// That takes two edges for each step, rather than one for each pair.
static void add_beat_edges(Graph *graph, const Arc *arc)
{
    uint32_t count = arc->step_count;
    IdArray beats = {0};
    for (uint32_t i = 0; i < count; i++) {
        ARRAY_PUSH(&beats, arc->steps[i].beat);
    }
    array_sort_ids(&beats);
    uint32_t distinct = 0;
    ARRAY_EACH (const uint32_t, beat, &beats) {
        if (distinct == 0 || *beat != beats.items[distinct - 1]) {
            beats.items[distinct++] = *beat;
        }
    }
    graph->node_count = count + distinct;
    for (uint32_t i = 0; i < count; i++) {
        if (arc->steps[i].beat == NONE) {
            continue;
        }
        const uint32_t *beat =
            bsearch(&arc->steps[i].beat, beats.items, distinct, sizeof *beat, array_compare_ids);
        uint32_t node = count + (uint32_t)(beat - beats.items);
        ARRAY_PUSH(&graph->edges, (GraphEdge){node, i});
        if (node > count) {
            ARRAY_PUSH(&graph->edges, (GraphEdge){i, node - 1});
        }
    }
    ARRAY_FREE(&beats);
}

static void read_steps(Compiler *compiler, const Item *item, Arc *arc)
{
    Plot plot = {compiler, item_kind_within(item, "step"),
                 .on_fail = read_on_fail(item, ON_FAIL_REPAIR)};
    plot.patience_s = field_seconds(item_get(item, "patience"), ARC_DEFAULT_PATIENCE_SECONDS);
    arc->patience_ticks = ticks_from_seconds(plot.patience_s);
    plot.graph = (Graph){.names = &plot.step_names,
                         .problem = "these steps wait for each other in a cycle",
                         .advice = "change a \"beat\", an \"after\" or an \"ends_with\""};
    Items entries = item_entries(item_get(item, "steps"));
    if (entries.count > LIMIT_ARC_STEPS) {
        ITEM_FAULT(item_get(item, "steps"), "%u steps are over the limit of %d; split the arc",
                   entries.count, LIMIT_ARC_STEPS);
        return;
    }
    ARRAY_EACH (const Item, entry, &entries) {
        names_add(&plot.step_names, entry->key);
        item_declare(entry, plot.step_kind);
    }
    Step *steps = ARENA_NEW(compiler->arena, Step, entries.count);
    for (uint32_t i = 0; i < entries.count; i++) {
        steps[i] = read_step(&plot, &entries.items[i], i);
    }
    arc->steps = steps;
    arc->step_count = entries.count;
    arc->variable_count = names_count(&plot.variables);

    add_beat_edges(&plot.graph, arc);
    IdArray order = graph_sort(&plot.graph);
    ARRAY_FREE(&order);
    names_free(&plot.step_names);
    names_free(&plot.variables);
}

// Names are in natural order, which for these is the order of their numbers.
static void read_beat_titles(Compiler *compiler, const Item *item, Arc *arc)
{
    Items entries = item_entries(item);
    BeatTitle *titles = ARENA_NEW(compiler->arena, BeatTitle, entries.count);
    arc->beat_titles = titles;
    ARRAY_EACH (const Item, entry, &entries) {
        const char *key = entry->key;
        unsigned long beat = strtoul(key, NULL, 10);
        const char *title = field_text(entry, compiler->arena);
        if (beat > LIMIT_NUMBER ||
            strcmp(key, arena_printf(&compiler->scratch, "%lu", beat)) != 0) {
            ITEM_KEY_FAULT(entry, "'%s' is not the number of a beat; write {\"1\": \"its title\"}",
                           key);
        } else if (title) {
            titles[arc->beat_title_count++] = (BeatTitle){(uint32_t)beat, title};
        }
    }
}

Arc arc_read(Compiler *compiler, Item *item, const char *name)
{
    Arc arc = {name};
    if (!item_is_record(item, WORDS("steps", "goal", "beats", "on_fail", "patience", "protected",
                                    "title", "planner"))) {
        return arc;
    }
    arc.title = field_text(item_get(item, "title"), compiler->arena);
    arc.about = field_about(item, compiler->arena);
    char *source = json_dumps(item->json, JSON_COMPACT);
    arc.source = arena_strdup(compiler->arena, source);
    free(source);
    arc.is_protected = field_flag(item_get(item, "protected"), false);
    arc.method = field_choice(item_get(item, "planner"), "planner", method_names, METHOD_FORWARD);
    const Item *goal = item_get(item, "goal");
    arc.goal = condition_read(compiler, &(Scope){0}, goal);
    read_beat_titles(compiler, item_get(item, "beats"), &arc);
    read_steps(compiler, item, &arc);

    const json_t *steps = item_get(item, "steps")->json;
    if (!goal->json && (!steps || (json_is_object(steps) && json_object_size(steps) == 0))) {
        ITEM_WARN(item, "this arc has no steps and no goal, so it ends as soon as it starts");
    }
    return arc;
}

void arcs_read(Compiler *compiler)
{
    Names *names = &compiler->draft->arc_names;
    Items entries = compiler_entries(compiler, "arcs");
    Arc *arcs = ARENA_NEW(compiler->arena, Arc, entries.count);
    ARRAY_EACH (Item, entry, &entries) {
        uint32_t id = compiler_add_name(compiler, names, entry->key);
        arcs[id] = arc_read(compiler, entry, names_get(names, id));
    }
    compiler->draft->arcs = arcs;
}
