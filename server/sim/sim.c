#include "sim/parts.h"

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
    return sim;
}

void sim_free(Sim *sim)
{
    if (!sim) {
        return;
    }
    ledger_free(&sim->ledger);
    scheduler_free(&sim->scheduler);
    scene_free(&sim->scene);
    free(sim);
}

static void tell_director(Sim *sim, const News *news)
{
    switch ((Source)news->origin.source) {
    case SOURCE_ROUTINE:
        routines_hear(&sim->routines, news);
        break;
    case SOURCE_CROWD:
        crowds_hear(&sim->crowds, news);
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
static void run_trees(Sim *sim)
{
    do {
        scheduler_settle(&sim->scheduler);
        sim_spread_news(sim);
    } while (sim->runner.agenda.count > 0);
}

void sim_tick(Sim *sim)
{
    crowds_refresh(&sim->crowds);

    // From the top of the ladder down, so that nothing is cast only to be displaced at once.
    arcs_propose(&sim->arcs);
    scheduler_arbitrate(&sim->scheduler);
    crowds_propose(&sim->crowds);
    routines_propose(&sim->routines);

    runner_wake_due(&sim->runner);
    run_trees(sim);
    runner_hear_walkers(&sim->runner, walkers_step(sim->scene.walkers));
    run_trees(sim);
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

Snapshot sim_save(const Sim *sim)
{
    return ledger_save(&sim->ledger);
}

void sim_restore(Sim *sim, Snapshot snapshot)
{
    ledger_restore(&sim->ledger, snapshot);
    walkers_refresh(sim->scene.walkers);
    trace_clear(sim_trace(sim));
}
