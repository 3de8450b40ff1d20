#include "timeline/marks.h"

#include "base/ticks.h"

enum {
    // Dragging something makes many edits, which are one to the author.
    EDITS_MERGE_WITHIN_TICKS = 2 * TICKS_PER_SECOND,
    KEPT_WHEN_FULL = LIMIT_MARKS * 3 / 4,
};

typedef struct {
    const ArcView *items;
    uint32_t count;
} ArcViews;

static const char *keep(Marks *marks, const char *text)
{
    return arena_strdup_optional(&marks->arena, text);
}

static void add(Marks *marks, Mark mark)
{
    Credit *cast = ARENA_NEW(&marks->arena, Credit, mark.cast_count);
    for (uint32_t i = 0; i < mark.cast_count; i++) {
        cast[i] = (Credit){keep(marks, mark.cast[i].role), keep(marks, mark.cast[i].name)};
    }
    mark.cast = cast;
    mark.arc = keep(marks, mark.arc);
    mark.step = keep(marks, mark.step);
    mark.event = keep(marks, mark.event);
    mark.title = keep(marks, mark.title);
    mark.outcome = keep(marks, mark.outcome);
    if (mark.to_tick == NONE) {
        ARRAY_PUSH(&marks->lasting, marks->list.count);
    }
    ARRAY_PUSH(&marks->list, mark);
}

static Mark blank(MarkKind kind, uint32_t tick)
{
    return (Mark){kind, tick, .to_tick = NONE, .beat = NONE};
}

// Takes NULL too.
static void end(Marks *marks, Mark *mark, uint32_t tick, const char *outcome)
{
    if (mark) {
        mark->to_tick = max_u32(tick, mark->from_tick);
        mark->outcome = keep(marks, outcome);
        array_remove_id(&marks->lasting, (uint32_t)(mark - marks->list.items));
    }
}

static Mark *find_lasting(Marks *marks, MarkKind kind, const char *arc)
{
    ARRAY_EACH (const uint32_t, index, &marks->lasting) {
        Mark *mark = &marks->list.items[*index];
        if (mark->kind == kind && strcmp(mark->arc, arc) == 0) {
            return mark;
        }
    }
    return NULL;
}

static Mark *find_run(Marks *marks, uint64_t run)
{
    ARRAY_EACH (const uint32_t, index, &marks->lasting) {
        Mark *mark = &marks->list.items[*index];
        if (mark->event && mark->id == run) {
            return mark;
        }
    }
    return NULL;
}

// The latest telling of that name.
static const ArcView *find_arc(ArcViews arcs, const char *name)
{
    for (uint32_t i = arcs.count; i-- > 0;) {
        if (strcmp(arcs.items[i].name, name) == 0) {
            return &arcs.items[i];
        }
    }
    return NULL;
}

static bool is_playing(const ArcView *arc)
{
    return strcmp(arc->status, "running") == 0 || strcmp(arc->status, "blocked") == 0;
}

// An arc that an edit has renamed ends under its old name, and starts under the new one.
static void end_arcs(Marks *marks, ArcViews arcs, uint32_t tick)
{
    for (uint32_t i = 0; i < marks->lasting.count;) {
        Mark *mark = &marks->list.items[marks->lasting.items[i]];
        const ArcView *arc = mark->kind == MARK_ARC ? find_arc(arcs, mark->arc) : NULL;
        bool is_same = arc && arc->started_tick == mark->id;
        if (mark->kind != MARK_ARC || (is_same && is_playing(arc))) {
            i++;
            continue;
        }
        uint32_t end_tick = is_same ? arc->status_tick : tick;
        end(marks, find_lasting(marks, MARK_BEAT, mark->arc), end_tick, NULL);
        end(marks, mark, end_tick, is_same ? arc->status : "stopped");
    }
}

// One that is over already has lasted no more than the tick that has just run.
static void start_arcs(Marks *marks, ArcViews arcs, uint32_t tick)
{
    for (const ArcView *arc = arcs.items; arc < arcs.items + arcs.count; arc++) {
        bool is_new = arc->started_tick > marks->noted_tick && arc->started_tick <= tick;
        if ((is_playing(arc) || is_new) && !find_lasting(marks, MARK_ARC, arc->name)) {
            Mark mark = blank(MARK_ARC, max_u32(arc->started_tick, tick));
            mark.id = arc->started_tick;
            mark.arc = arc->name;
            mark.title = arc->title;
            add(marks, mark);
        }
    }
}

// A beat lasts until the next begins, so that beats leave no gaps.
static void enter_beat(Marks *marks, const ArcView *arc, uint32_t beat, uint32_t tick)
{
    Mark *current = find_lasting(marks, MARK_BEAT, arc->name);
    if (beat == NONE || (current && current->beat >= beat)) {
        return;
    }
    end(marks, current, tick, NULL);
    Mark mark = blank(MARK_BEAT, tick);
    mark.arc = arc->name;
    mark.beat = beat;
    for (uint32_t i = 0; i < arc->beat_title_count; i++) {
        mark.title = arc->beat_titles[i].beat == beat ? arc->beat_titles[i].title : mark.title;
    }
    add(marks, mark);
}

static void describe_step(Marks *marks, Mark *mark, const ArcView *arc)
{
    for (const StepView *step = arc->steps; step < arc->steps + arc->step_count; step++) {
        if (strcmp(step->name, mark->step) == 0) {
            mark->title = step->title;
            mark->beat = step->beat;
            mark->is_planned = step->is_planned;
        }
    }
    enter_beat(marks, arc, mark->beat, mark->from_tick);
}

static void start_run(Marks *marks, const Model *model, const TraceRecord *start, ArcViews arcs)
{
    ARRAY(Credit) cast = {0};
    for (const Part *part = start->cast; part < start->cast + start->cast_count; part++) {
        if (!part->is_group && part->object != NONE) {
            ARRAY_PUSH(&cast, (Credit){part->role, model_object_name(model, part->object)});
        }
    }
    Mark mark = blank(start->arc ? MARK_STEP : MARK_COMMAND, start->tick);
    mark.id = start->id;
    mark.arc = start->arc;
    mark.step = start->step;
    mark.event = names_get(&model->event_names, start->event);
    mark.cast = cast.items;
    mark.cast_count = cast.count;
    const ArcView *arc = start->arc ? find_arc(arcs, start->arc) : NULL;
    if (arc) {
        describe_step(marks, &mark, arc);
    }
    add(marks, mark);
    ARRAY_FREE(&cast);
}

static void make_room(Marks *marks)
{
    if (marks->list.count >= LIMIT_MARKS) {
        uint32_t first_tick = marks->list.items[marks->list.count - KEPT_WHEN_FULL].from_tick;
        Marks newer = marks_between(marks, first_tick + 1, NONE);
        newer.noted_tick = marks->noted_tick;
        marks_free(marks);
        *marks = newer;
    }
}

void marks_note(Marks *marks, Sim *sim)
{
    make_room(marks);
    uint32_t tick = sim_ticks(sim);
    Arena arena = {0};
    ArcViews arcs = {0};
    bool have_arcs_changed = marks->arcs_version != view_arcs_version(sim);
    if (have_arcs_changed) {
        arcs.items = view_arcs(sim, &arena, &arcs.count);
        start_arcs(marks, arcs, tick);
    }
    ARRAY_EACH (const TraceRecord, record, &sim_trace(sim)->records) {
        if (record->kind == TRACE_START && (record->arc || record->ticket != NONE)) {
            start_run(marks, sim_model(sim), record, arcs);
        } else if (record->kind == TRACE_END) {
            end(marks, find_run(marks, record->id), record->tick, record->outcome);
        }
    }
    if (have_arcs_changed) {
        end_arcs(marks, arcs, tick);
        // An arc that was stopped and played again between two ticks has only now made way.
        marks->noted_tick = tick;
        start_arcs(marks, arcs, tick);
    }
    marks->arcs_version = view_arcs_version(sim);
    marks->noted_tick = tick;
    arena_free(&arena);
}

void marks_note_edit(Marks *marks, uint32_t tick, uint64_t rev)
{
    Mark *last = marks->list.count > 0 ? &marks->list.items[marks->list.count - 1] : NULL;
    if (!last || last->kind != MARK_EDIT || tick - last->to_tick > EDITS_MERGE_WITHIN_TICKS) {
        add(marks, (Mark){MARK_EDIT, tick, tick, .beat = NONE});
        last = &marks->list.items[marks->list.count - 1];
    }
    last->to_tick = tick;
    last->id = rev;
    marks->arcs_version = NONE; // the next simulation counts its own
}

Marks marks_between(const Marks *marks, uint32_t first_tick, uint32_t last_tick)
{
    Marks copy = {.arcs_version = NONE, .noted_tick = last_tick};
    ARRAY_EACH (const Mark, original, &marks->list) {
        Mark mark = *original;
        if (mark.to_tick > last_tick) {
            mark.to_tick = mark.kind == MARK_EDIT ? last_tick : NONE;
            mark.outcome = NULL;
        }
        if (mark.from_tick <= last_tick && mark.to_tick >= first_tick) {
            add(&copy, mark);
        }
    }
    return copy;
}

void marks_free(Marks *marks)
{
    ARRAY_FREE(&marks->list);
    ARRAY_FREE(&marks->lasting);
    arena_free(&marks->arena);
    *marks = (Marks){0};
}
