#include "rehearsal/progress.h"

#include "base/ticks.h"

#include <string.h>

// A walk is over when it has gained less than this in the time of an aftermath.
#define WALK_GAIN_M 1.0f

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

static void forget_walk(Progress *progress, ObjectId actor)
{
    for (uint32_t i = progress->walks.count; i-- > 0;) {
        if (progress->walks.items[i].actor == actor) {
            ARRAY_SWAP_REMOVE(&progress->walks, i);
        }
    }
}

static uint32_t end_of_aftermath(uint32_t tick)
{
    return tick + PROGRESS_AFTERMATH_SECONDS * TICKS_PER_SECOND;
}

void progress_watch_play(Progress *progress, const Command *command, uint32_t tick)
{
    progress->aftermath_end_tick = end_of_aftermath(tick);
    if (command->kind != COMMAND_WALK) {
        return;
    }
    forget_walk(progress, command->object);
    if (command->point_count > 0 && !command->is_heading) {
        ARRAY_PUSH(&progress->walks, (OpenWalk){command->object, command->points[0], tick});
    }
}

static void follow_walks(Progress *progress, const Sim *sim)
{
    for (uint32_t i = progress->walks.count; i-- > 0;) {
        OpenWalk *walk = &progress->walks.items[i];
        Vec2 position = view_actor(sim, walk->actor).position;
        if (vec2_distance(position, walk->mark) >= WALK_GAIN_M) {
            *walk = (OpenWalk){walk->actor, position, sim_ticks(sim)};
        } else if (sim_ticks(sim) >= end_of_aftermath(walk->mark_tick)) {
            ARRAY_SWAP_REMOVE(&progress->walks, i);
        }
    }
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
    const ArcView *arcs = view_arc_heads(sim, &arena, &count);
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
        if (record->kind == TRACE_PLAYER && strcmp(record->outcome, "released") == 0) {
            forget_walk(progress, record->object);
        }
    }
    follow_walks(progress, sim);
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
    return progress->commands.count == 0 && progress->walks.count == 0 &&
           tick >= progress->aftermath_end_tick && !progress->has_lively_arc &&
           (progress->stalled_count == 0 || has_waited_out(progress->stalled_tick, tick));
}

void progress_free(Progress *progress)
{
    ARRAY_FREE(&progress->arc.why);
    ARRAY_FREE(&progress->commands);
    ARRAY_FREE(&progress->walks);
}
