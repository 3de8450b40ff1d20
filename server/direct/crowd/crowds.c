#include "direct/crowd/crowds.h"

#include "base/ticks.h"
#include "direct/crowd/allocation.h"
#include "logic/evaluate.h"
#include "logic/members.h"

enum {
    // A crowd that casts seldom still keeps its list of members fresh.
    REFRESH_TICKS = TICKS_PER_SECOND
};

static uint32_t mix_in_force(const Scene *scene, ObjectId crowd)
{
    const Mix *mixes = model_crowd(scene->model, crowd)->mixes;
    Value self = value_object(crowd);
    uint32_t mix = 0;
    while (!evaluate_condition(&(Reading){scene, &self}, &mixes[mix].when)) {
        mix++;
    }
    return mix;
}

void crowds_init(Crowds *crowds, Scheduler *scheduler, Ledger *ledger)
{
    const Model *model = scheduler->scene->model;
    crowds->scheduler = scheduler;
    uint32_t count = model_crowd_count(model);
    ARRAY_RESERVE(&crowds->tallies, 1);
    for (uint32_t i = 0; i < count; i++) {
        const Crowd *crowd = &model->crowds[i];
        // Taking turns spreads the work over the ticks, and shares out those in several crowds.
        Coordinator coordinator = {
            .mix = mix_in_force(scheduler->scene, model->first_crowd + i),
            .first_tally = crowds->tallies.count,
            .next_casting_tick = 1 + (uint32_t)((uint64_t)crowd->every_ticks * i / count),
            .next_refresh_tick = 1 + REFRESH_TICKS * i / count,
        };
        ARRAY_PUSH(&crowds->coordinators, coordinator);
        ARRAY_RESIZE(&crowds->tallies, crowds->tallies.count + crowd->activity_count);
    }
    ARRAY_RESIZE(&crowds->recent, count ? model->actor_count : 0);
    LEDGER_ARRAY(ledger, &crowds->coordinators);
    LEDGER_ARRAY(ledger, &crowds->tallies);
    LEDGER_ARRAY(ledger, &crowds->recent);
}

void crowds_refresh(Crowds *crowds)
{
    Scene *scene = crowds->scheduler->scene;
    uint32_t now = scene->world.tick;
    for (uint32_t i = 0; i < crowds->coordinators.count; i++) {
        Coordinator *coordinator = &crowds->coordinators.items[i];
        if (now == coordinator->next_casting_tick || now == coordinator->next_refresh_tick) {
            members_refresh(scene, scene->model->first_crowd + i);
            coordinator->next_refresh_tick = now + REFRESH_TICKS;
        }
    }
}

static void coordinate(Crowds *crowds, ObjectId id)
{
    Scene *scene = crowds->scheduler->scene;
    const Crowd *crowd = model_crowd(scene->model, id);
    Coordinator *coordinator = crowds_coordinator(crowds, id);
    coordinator->next_casting_tick += crowd->every_ticks;

    uint32_t mix = mix_in_force(scene, id);
    TraceRecord *record = mix != coordinator->mix ? world_trace(&scene->world, TRACE_MIX) : NULL;
    if (record) {
        record->crowd = id;
        record->text = crowd->mixes[mix].name;
    }
    coordinator->mix = mix;

    mix_weigh(crowds_tallies(crowds, id), &crowd->mixes[mix]);
    allocation_cast(crowds, id);
    mix_note_casting(crowds_tallies(crowds, id), crowd->every_ticks);
}

void crowds_propose(Crowds *crowds)
{
    Scene *scene = crowds->scheduler->scene;
    uint32_t count = crowds->coordinators.count;
    // Of crowds that cast in the same tick, chance says which has first pick.
    uint32_t first = count > 1 ? random_below(world_random(&scene->world, NONE), count) : 0;
    for (uint32_t i = 0; i < count; i++) {
        ObjectId crowd = scene->model->first_crowd + (first + i) % count;
        if (crowds_coordinator(crowds, crowd)->next_casting_tick == scene->world.tick) {
            coordinate(crowds, crowd);
        }
    }
}

void crowds_hear(Crowds *crowds, const News *news)
{
    World *world = &crowds->scheduler->scene->world;
    ObjectId crowd = news->origin.owner;
    if (news->kind == NEWS_STARTED) {
        if (news->record != NONE) {
            world->trace.records.items[news->record].crowd = crowd;
        }
        return;
    }
    Tally *tally = &crowds_tallies(crowds, crowd).items[news->origin.item];
    tally->running--;
    if (news->outcome == OUTCOME_DONE) {
        tally->empty_ticks +=
            (float)(crowds_coordinator(crowds, crowd)->next_casting_tick - world->tick);
    }
}
