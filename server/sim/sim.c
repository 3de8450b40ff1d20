#include "sim/internal.h"

#include "base/memory.h"

Sim *sim_create(const Model *model, const Terrain *terrain, uint64_t seed, bool is_traced)
{
    Sim *sim = MEMORY_NEW(Sim, 1);
    sim->scene.world.trace.is_on = is_traced;
    scene_init(&sim->scene, model, terrain, seed, &sim->ledger);
    runner_init(&sim->runner, &sim->scene, &sim->ledger);
    scheduler_init(&sim->scheduler, &sim->scene, &sim->runner, &sim->ledger);
    routines_init(&sim->routines, &sim->scheduler, &sim->ledger);
    crowds_init(&sim->crowds, &sim->scheduler, &sim->ledger);
    arcs_init(&sim->arcs, &sim->scheduler, &sim->ledger);
    players_init(&sim->players, &sim->scheduler, &sim->ledger);
    minds_init(&sim->minds, &sim->scheduler, &sim->ledger);
    possession_init(&sim->possession, &sim->scheduler, &sim->ledger);
    hands_init(&sim->hands, &sim->scheduler, &sim->ledger);
    LEDGER_ARRAY(&sim->ledger, &sim->player_numbers);
    ledger_unhash_last(&sim->ledger);
    return sim;
}

void sim_free(Sim *sim)
{
    if (!sim) {
        return;
    }
    arcs_drop_solvers(&sim->arcs);
    ledger_free(&sim->ledger);
    minds_free(&sim->minds);
    scheduler_free(&sim->scheduler);
    scene_free(&sim->scene);
    free(sim);
}

static void tell_director(Sim *sim, const News *news)
{
    switch ((ProposalSource)news->origin.source) {
    case SOURCE_ROUTINE:
        routines_hear(&sim->routines, news);
        break;
    case SOURCE_CROWD:
        crowds_hear(&sim->crowds, news);
        break;
    case SOURCE_MIND:
        minds_hear(&sim->minds, news);
        break;
    case SOURCE_ARC:
        arcs_hear(&sim->arcs, news);
        break;
    case SOURCE_PLAYER:
        players_hear(&sim->players, news);
        break;
    }
}

void sim_spread_news(Sim *sim)
{
    do {
        ARRAY_EACH (const News, news, &sim->scheduler.news) {
            tell_director(sim, news);
        }
        scheduler_forget_news(&sim->scheduler);
        arcs_conclude(&sim->arcs);
    } while (sim->scheduler.news.count > 0);
}

// A step that ends with another is halted when the news reaches its arc, still in the same tick.
void sim_run_trees(Sim *sim)
{
    do {
        scheduler_settle(&sim->scheduler);
        sim_spread_news(sim);
    } while (sim->runner.agenda.count > 0);
}

void sim_wind_up(Sim *sim, PursuitId id, const char *why)
{
    for (RunId run; (run = minds_wind_up(&sim->minds, id, why)) != NONE;) {
        scheduler_rush(&sim->scheduler, run);
        sim_run_trees(sim);
    }
}

void sim_tick(Sim *sim)
{
    // What commands have halted ends first, so that its cast is free for what they set off.
    sim_run_trees(sim);
    crowds_refresh(&sim->crowds);
    minds_perceive(&sim->minds);

    // From the top of the ladder down, so that nothing is cast only to be displaced at once.
    arcs_propose(&sim->arcs);
    scheduler_arbitrate(&sim->scheduler);
    sim_spread_news(sim);
    minds_propose(&sim->minds);
    sim->scene.incidents.count = 0;
    crowds_propose(&sim->crowds);
    routines_propose(&sim->routines);

    runner_wake_due(&sim->runner);
    sim_run_trees(sim);
    possession_walk(&sim->possession);
    WalkReports reports = walkers_step(sim->scene.walkers);
    possession_hear_walkers(&sim->possession, reports);
    runner_hear_walkers(&sim->runner, reports);
    sim_run_trees(sim);
    sim->scene.world.tick++;
}

uint32_t sim_ticks(const Sim *sim)
{
    return sim->scene.world.tick - 1;
}

const Model *sim_model(const Sim *sim)
{
    return sim->scene.model;
}

Trace *sim_trace(Sim *sim)
{
    return &sim->scene.world.trace;
}

void sim_use_workers(Sim *sim, Workers *workers)
{
    walkers_use_workers(sim->scene.walkers, workers);
}

bool sim_use_vectors(Sim *sim, bool wanted)
{
    return walkers_use_vectors(sim->scene.walkers, wanted);
}

uint64_t sim_hash(const Sim *sim)
{
    return ledger_hash(&sim->ledger);
}

size_t sim_weigh(const Sim *sim)
{
    return ledger_weigh(&sim->ledger);
}

Snapshot sim_save(const Sim *sim)
{
    return ledger_save(&sim->ledger);
}

void sim_restore(Sim *sim, Snapshot snapshot)
{
    arcs_drop_solvers(&sim->arcs);
    ledger_restore(&sim->ledger, snapshot);
    walkers_refresh(sim->scene.walkers);
    trace_clear(sim_trace(sim));
}
