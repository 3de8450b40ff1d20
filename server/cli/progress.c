#include "cli/progress.h"

#include "base/ticks.h"

#include <string.h>

const char *const progress_standing_names[] = {
    [STANDING_RUNNING] = "running",
    [STANDING_BLOCKED] = "blocked",
    [STANDING_DONE] = "done",
    [STANDING_ABORTED] = "aborted",
};

void progress_watch_arc(Progress *progress, const char *name)
{
    progress->arc.name = name;
    progress->arc.standing = STANDING_RUNNING;
    progress->arc.stalled_tick = NONE;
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

static Standing standing_of(const ArcView *arc)
{
    for (Standing standing = STANDING_RUNNING; standing < STANDING_ABORTED; standing++) {
        if (strcmp(arc->status, progress_standing_names[standing]) == 0) {
            return standing;
        }
    }
    return STANDING_ABORTED;
}

static void follow_arc(ArcProgress *progress, const ArcView *arc)
{
    progress->standing = standing_of(arc);
    progress->stalled_tick = arc->stalled_tick;
    progress->why.count = 0;
    if (progress->standing == STANDING_BLOCKED || progress->standing == STANDING_ABORTED) {
        text_printf(&progress->why, "%s", arc->why ? arc->why : arc->status);
    }
}

static void follow_arcs(Progress *progress, const Sim *sim)
{
    Arena arena = {0};
    uint32_t count = 0;
    const ArcView *arcs = view_arcs(sim, &arena, &count);
    progress->has_lively_arc = false;
    progress->stalled_count = 0;
    progress->stalled_tick = 0;
    for (const ArcView *arc = arcs; arc < arcs + count; arc++) {
        if (arc->stalled_tick == NONE) {
            progress->has_lively_arc |= standing_of(arc) < STANDING_DONE;
        } else {
            progress->stalled_count++;
            progress->stalled_tick = max_u32(progress->stalled_tick, arc->stalled_tick);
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

static bool has_waited_out(uint32_t stalled_tick, uint32_t tick)
{
    return stalled_tick != NONE &&
           tick >= stalled_tick + PROGRESS_BLOCKED_SECONDS * TICKS_PER_SECOND;
}

bool progress_has_arc_ended(const Progress *progress)
{
    return progress->arc.standing >= STANDING_DONE;
}

bool progress_is_arc_stuck(const Progress *progress, uint32_t tick)
{
    return has_waited_out(progress->arc.stalled_tick, tick);
}

bool progress_is_all_over(const Progress *progress, uint32_t tick)
{
    return progress->commands.count == 0 && !progress->has_lively_arc &&
           (progress->stalled_count == 0 || has_waited_out(progress->stalled_tick, tick));
}

void progress_free(Progress *progress)
{
    ARRAY_FREE(&progress->arc.why);
    ARRAY_FREE(&progress->commands);
}
