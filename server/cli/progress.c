#include "cli/progress.h"

#include "base/ticks.h"

#include <string.h>

const char *const progress_outcome_names[] = {
    [OUTCOME_RUNNING] = "running",
    [OUTCOME_BLOCKED] = "blocked",
    [OUTCOME_DONE] = "done",
    [OUTCOME_ABORTED] = "aborted",
};

void progress_watch_arc(Progress *progress, const char *name)
{
    progress->arc.name = name;
    progress->arc.outcome = OUTCOME_RUNNING;
    progress->arc.why.count = 0;
}

void progress_watch_command(Progress *progress, uint32_t ticket)
{
    ARRAY_PUSH(&progress->commands, (OpenCommand){.ticket = ticket});
}

static void follow_commands(Progress *progress, const TraceRecord *record)
{
    for (uint32_t i = 0; i < progress->commands.count; i++) {
        OpenCommand *command = &progress->commands.items[i];
        if (record->kind == TRACE_START && record->ticket == command->ticket) {
            command->run_id = record->id;
        } else if ((record->kind == TRACE_END && record->id == command->run_id) ||
                   (record->kind == TRACE_DROPPED && record->ticket == command->ticket)) {
            ARRAY_SWAP_REMOVE(&progress->commands, i);
            return;
        }
    }
}

static Outcome outcome_of(const ArcView *arc)
{
    for (Outcome outcome = OUTCOME_RUNNING; outcome < OUTCOME_ABORTED; outcome++) {
        if (strcmp(arc->status, progress_outcome_names[outcome]) == 0) {
            return outcome;
        }
    }
    return OUTCOME_ABORTED;
}

static void follow_arc(ArcProgress *progress, const ArcView *arc)
{
    progress->outcome = outcome_of(arc);
    progress->since_tick = arc->status_tick;
    progress->why.count = 0;
    if (progress->outcome == OUTCOME_BLOCKED || progress->outcome == OUTCOME_ABORTED) {
        text_printf(&progress->why, "%s", arc->why ? arc->why : arc->status);
    }
}

static void follow_arcs(Progress *progress, const Sim *sim)
{
    Arena arena = {0};
    uint32_t count = 0;
    const ArcView *arcs = view_arcs(sim, &arena, &count);
    progress->has_running_arc = false;
    progress->blocked_since = 0;
    for (const ArcView *arc = arcs; arc < arcs + count; arc++) {
        progress->has_running_arc |= outcome_of(arc) == OUTCOME_RUNNING;
        if (outcome_of(arc) == OUTCOME_BLOCKED) {
            progress->blocked_since = max_u32(progress->blocked_since, arc->status_tick);
        }
        if (progress->arc.name && strcmp(arc->name, progress->arc.name) == 0) {
            follow_arc(&progress->arc, arc);
        }
    }
    arena_free(&arena);
}

void progress_update(Progress *progress, Sim *sim)
{
    ARRAY_EACH (const TraceRecord, record, &sim_trace(sim)->records) {
        follow_commands(progress, record);
    }
    if (progress->arcs_version != view_arcs_version(sim)) {
        progress->arcs_version = view_arcs_version(sim);
        follow_arcs(progress, sim);
    }
}

static bool has_waited_out(uint32_t since_tick, uint32_t tick)
{
    return tick - since_tick >= PROGRESS_BLOCKED_SECONDS * TICKS_PER_SECOND;
}

bool progress_has_arc_ended(const Progress *progress)
{
    return progress->arc.outcome >= OUTCOME_DONE;
}

bool progress_is_arc_stuck(const Progress *progress, uint32_t tick)
{
    return progress->arc.outcome == OUTCOME_BLOCKED &&
           has_waited_out(progress->arc.since_tick, tick);
}

bool progress_is_all_over(const Progress *progress, uint32_t tick)
{
    return progress->commands.count == 0 && !progress->has_running_arc &&
           (progress->blocked_since == 0 || has_waited_out(progress->blocked_since, tick));
}

void progress_free(Progress *progress)
{
    ARRAY_FREE(&progress->arc.why);
    ARRAY_FREE(&progress->commands);
}
