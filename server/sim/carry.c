// Moving a running simulation onto an edited model. What the edit upsets is ended first, on the
// old model, so that each cleanup is the one that belongs to what was begun. Then each module
// carries the rest of its state over.
#include "sim/internal.h"

#include "base/memory.h"
#include "direct/arc/arcs_carry.h"
#include "logic/members.h"

static bool director_loses(const Sim *sim, const Mapping *mapping, const Run *run)
{
    Origin origin = run->proposal.origin;
    switch ((ProposalSource)origin.source) {
    case SOURCE_ROUTINE:
        return mapping->changes.items[origin.owner].has_new_routine;
    case SOURCE_CROWD:
        return crowds_map_activity(mapping, origin.owner, origin.item) == NONE;
    case SOURCE_MIND:
        return minds_is_upset(&sim->minds, mapping, origin.owner);
    case SOURCE_ARC:
        return arcs_lose_run(&sim->arcs, mapping, origin);
    default:
        return false;
    }
}

static void stop_run(Sim *sim, const Mapping *mapping, RunId id, Encores *encores)
{
    ProposalSource source = scheduler_run(&sim->scheduler, id)->proposal.origin.source;
    if (source == SOURCE_PLAYER) {
        players_stop_for_edit(&sim->players, mapping, id, encores);
        return;
    }
    if (source == SOURCE_MIND) {
        minds_expect_edit(&sim->minds, id);
    }
    scheduler_stop_for_edit(&sim->scheduler, id);
}

// Returns whether there were any.
static bool stop_upset_runs(Sim *sim, const Mapping *mapping, Encores *encores)
{
    uint32_t count = sim->scheduler.runs.all.count;
    bool *is_upset = MEMORY_NEW(bool, count);
    bool has_any = false;
    scheduler_find_upset(&sim->scheduler, mapping, is_upset);
    for (RunId id = 0; id < count; id++) {
        const Run *run = scheduler_run(&sim->scheduler, id);
        if (run->phase != RUN_VACANT && (is_upset[id] || director_loses(sim, mapping, run))) {
            stop_run(sim, mapping, id, encores);
            has_any = true;
        }
    }
    free(is_upset);
    if (has_any) {
        sim_run_trees(sim);
    }
    return has_any;
}

// An episode owes the `after` of each passage that it is in. Returns whether there were any.
static bool end_upset_pursuits(Sim *sim, const Mapping *mapping)
{
    bool has_any = false;
    for (PursuitId id = 0; id < sim->minds.pursuits.all.count; id++) {
        if (!minds_is_upset(&sim->minds, mapping, id)) {
            continue;
        }
        has_any = true;
        sim_wind_up(sim, id, "the world was edited");
    }
    return has_any;
}

// Those whom the edit has moved into the palette.
static void remove_retired(Sim *sim, const Mapping *mapping)
{
    ARRAY_EACH (const ObjectId, object, &mapping->changed) {
        if (model_is_actor(mapping->old, *object) && !scene_lacks(&sim->scene, *object) &&
            mapping->changes.items[*object].is_moved &&
            mapping->next->objects[mapping_object(mapping, *object)].is_in_palette) {
            sim_remove(sim, *object);
        }
    }
}

static void make_way(Sim *sim, const Mapping *mapping, Encores *encores)
{
    remove_retired(sim, mapping);
    hands_make_way(&sim->hands, mapping);
    possession_make_way(&sim->possession, mapping);
    arcs_stop_lost(&sim->arcs, mapping);
    sim_spread_news(sim);
    if (scheduler_release_upset(&sim->scheduler, mapping)) {
        members_strike_upset(&sim->scene, mapping);
        sim_run_trees(sim);
    }
    // One cleanup can let another tree go on, into something that the edit upsets.
    while (stop_upset_runs(sim, mapping, encores) || end_upset_pursuits(sim, mapping)) {
    }
    arcs_make_way(&sim->arcs, mapping);
    scene_make_way(&sim->scene, mapping);
}

void sim_carry_over(Sim *next, Sim *old, const Mapping *mapping)
{
    assert(sim_ticks(next) == 0 && sim_model(next) == mapping->next &&
           sim_model(old) == mapping->old);
    Encores encores = {0};
    make_way(old, mapping, &encores);

    scene_carry_over(&next->scene, &old->scene, mapping);
    runner_carry_over(&next->runner, &old->runner, mapping);
    scheduler_carry_over(&next->scheduler, &old->scheduler, mapping);
    routines_carry_over(&next->routines, &old->routines, mapping);
    crowds_carry_over(&next->crowds, &old->crowds, mapping);
    minds_carry_over(&next->minds, &old->minds, mapping);
    arcs_carry_over(&next->arcs, &old->arcs, mapping);
    players_carry_over(&next->players, &old->players, mapping, &encores);
    possession_carry_over(&next->possession, &old->possession, mapping);
    hands_carry_over(&next->hands, &old->hands, mapping);
    MEMORY_SWAP(&next->player_numbers, &old->player_numbers);
    sim_spread_news(next);
    ARRAY_FREE(&encores);
}
