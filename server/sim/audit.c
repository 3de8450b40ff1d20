// The invariants of a simulation between ticks. Each check counts from one side what the state
// records on another.
#include "sim/internal.h"

#include "behavior/task.h"

static bool is_started(const Sim *sim, RunId run)
{
    return run < sim->scheduler.runs.all.count &&
           scheduler_run(&sim->scheduler, run)->phase >= RUN_RUNNING;
}

static const char *audit_holds(const Sim *sim)
{
    const World *world = &sim->scene.world;
    uint32_t held_count = 0;
    ARRAY_EACH (const Hold, hold, &world->holds) {
        if (hold->run != NONE && !is_started(sim, hold->run)) {
            return "an object is held by an event that is not running";
        }
        held_count += hold->run != NONE;
    }
    for (RunId id = 0; id < sim->scheduler.runs.all.count; id++) {
        const Run *run = scheduler_run(&sim->scheduler, id);
        CHAIN_EACH (object, run->first_held, sim->scheduler.bookings.items, held) {
            if (world_holder(world, object) != id) {
                return "two events control one object";
            }
            held_count--;
        }
    }
    return held_count ? "an event does not know of an object that it holds" : NULL;
}

static const char *audit_casts(const Sim *sim)
{
    const Scheduler *scheduler = &sim->scheduler;
    for (RunId id = 0; id < scheduler->runs.all.count; id++) {
        const Run *run = scheduler_run(scheduler, id);
        if (run->phase < RUN_RESERVED) {
            continue;
        }
        for (CastWalk walk = scheduler_walk_cast(scheduler, run->event, run->scope);
             cast_next_controlled(&walk);) {
            RunId owner = run->phase == RUN_RESERVED ? scheduler->bookings.items[walk.object].next
                                                     : world_holder(&sim->scene.world, walk.object);
            if (owner != id) {
                return "an event has only some of its cast";
            }
        }
    }
    return NULL;
}

static const char *audit_reservations(const Sim *sim)
{
    const Scheduler *scheduler = &sim->scheduler;
    uint32_t billings = 0;
    for (ObjectId object = 0; object < scheduler->bookings.count; object++) {
        billings += scheduler->bookings.items[object].billings;
        RunId next = scheduler->bookings.items[object].next;
        if (next == NONE) {
            continue;
        }
        bool is_wanted =
            scheduler_run(scheduler, next)->phase == RUN_RESERVED
                ? scheduler_involves(scheduler, next, object)
                : is_started(sim, next) && runner_has_branch(&sim->runner, next, object);
        if (!is_wanted) {
            return "a reservation has leaked";
        }
    }
    ARRAY_EACH (const uint32_t, number, &sim->arcs.in_use) {
        billings -= sim->arcs.tellings[*number].billed.count;
    }
    return billings ? "an object is billed by an arc that has ended" : NULL;
}

static const char *audit_leases(const Sim *sim)
{
    const Facts *facts = &sim->scene.world.facts;
    const Lease *leases = facts->leases.all.items;
    uint32_t count = 0;
    ARRAY_EACH (const ObjectFacts, object, &facts->objects) {
        CHAIN_EACH (lease, object->first_lease, leases, of_subject) {
            if (!is_started(sim, leases[lease].run)) {
                return "a `set` has outlived its event";
            }
            count++;
        }
    }
    return count != POOL_LIVE_COUNT(&facts->leases) ? "a lease has leaked" : NULL;
}

static const char *audit_tasks(const Sim *sim)
{
    ARRAY_EACH (const Task, task, &sim->runner.tasks.all) {
        if (task->phase != TASK_VACANT && !is_started(sim, task->run)) {
            return "a task has outlived its event";
        }
    }
    for (RunId id = 0; id < sim->scheduler.runs.all.count; id++) {
        if (is_started(sim, id) && sim->runner.acts.items[id].root == NONE) {
            return "an event has outlived its tree";
        }
    }
    return NULL;
}

static const char *audit_bodies(const Sim *sim)
{
    for (ObjectId actor = 0; actor < sim->runner.poses.count; actor++) {
        const Pose *pose = &sim->runner.poses.items[actor];
        Vec2 point = scene_position(&sim->scene, actor);
        if (scene_has(&sim->scene, actor) &&
            !box_contains(ground_box(&sim_model(sim)->ground), point)) {
            return "an actor is off the ground";
        }
        bool is_steered = world_player(&sim->scene.world, actor) != NONE;
        if (pose->motion == NONE && !is_steered &&
            walkers_destination(sim->scene.walkers, actor, &point)) {
            return "an actor walks with no verb to tell it to";
        }
        bool is_at_rest =
            (pose->motion & pose->gesture & pose->line & pose->prop & pose->gaze) == NONE;
        if (!is_at_rest && world_holder(&sim->scene.world, actor) == NONE) {
            return "an actor has kept a gesture or a prop from an event that is over";
        }
    }
    return NULL;
}

static const char *audit_absences(const Sim *sim)
{
    const Scene *scene = &sim->scene;
    IdArray found = {0};
    walkers_in_box(scene->walkers, ground_box(&scene->model->ground), &found);
    uint32_t present_count = found.count;
    ARRAY_FREE(&found);
    for (ObjectId actor = 0; actor < scene->model->actor_count; actor++) {
        const Booking *booking = &sim->scheduler.bookings.items[actor];
        bool is_absent = scene_lacks(scene, actor);
        if (is_absent != (booking->least_rank == RANK_UNREACHABLE)) {
            return "the scheduler is wrong about who is absent";
        }
        if (is_absent &&
            (world_holder(&scene->world, actor) & booking->next &
             world_player(&scene->world, actor) & scene->shown.items[actor].carried) != NONE) {
            return "an absent actor is cast, is possessed or carries something";
        }
        if (scene_footing(scene, actor) == FOOTING_OFF_STAGE &&
            (sim->runner.poses.items[actor].motion == NONE ||
             world_player(&scene->world, actor) != NONE)) {
            return "an actor is off stage with a player, or with no verb to bring it back";
        }
        present_count -= scene_has(scene, actor);
    }
    return present_count ? "the walkers are wrong about who is absent" : NULL;
}

static const char *audit_scopes(const Sim *sim)
{
    uint32_t count = sim->scene.deeds.count + POOL_LIVE_COUNT(&sim->minds.pursuits);
    ARRAY_EACH (const Task, task, &sim->runner.tasks.all) {
        count += task->phase != TASK_VACANT && task->own_scope != NONE;
    }
    ARRAY_EACH (const Run, run, &sim->scheduler.runs.all) {
        count += run->phase == RUN_VACANT ? 0 : (run->asked != NONE) + (run->scope != NONE);
    }
    ARRAY_EACH (const uint32_t, number, &sim->arcs.in_use) {
        count += 2 * sim->arcs.tellings[*number].steps.count;
    }
    return count != sim->scene.world.scopes.live_count ? "a scope has leaked" : NULL;
}

static const char *audit_directors(const Sim *sim)
{
    uint32_t counts[SOURCE_PLAYER + 1] = {0};
    ARRAY_EACH (const Run, run, &sim->scheduler.runs.all) {
        counts[run->proposal.origin.source] += run->phase != RUN_VACANT;
    }
    ARRAY_EACH (const Tally, tally, &sim->crowds.tallies) {
        counts[SOURCE_CROWD] -= tally->running;
    }
    ARRAY_EACH (const uint32_t, number, &sim->arcs.in_use) {
        ARRAY_EACH (const ToldStep, step, &sim->arcs.tellings[*number].steps) {
            counts[SOURCE_ARC] -= step->run != NONE;
        }
    }
    ARRAY_EACH (const Pursuit, pursuit, &sim->minds.pursuits.all) {
        counts[SOURCE_MIND] -= pursuit->run_count;
    }
    bool agree = counts[SOURCE_CROWD] == 0 && counts[SOURCE_MIND] == 0 && counts[SOURCE_ARC] == 0 &&
                 counts[SOURCE_PLAYER] == sim->players.open_count;
    return agree ? NULL : "a director has lost count of its events";
}

static const char *audit_minds(const Sim *sim)
{
    const Minds *minds = &sim->minds;
    for (ObjectId object = 0; object < minds->minds.count; object++) {
        if (!sieve_is_sound(&minds->sieve, object)) {
            return "the sieve of rules is out of date";
        }
        uint32_t running = 0;
        MINDS_EACH_PURSUIT (id, minds, object) {
            const Pursuit *pursuit = minds_pursuit(minds, id);
            running += pursuit->run != NONE && !rule_is_detached(minds_rule(minds, pursuit->rule));
            if (pursuit->run != NONE &&
                scheduler_run(&sim->scheduler, pursuit->run)->proposal.origin.owner != id) {
                return "a pursuit has lost its event";
            }
        }
        if (running > 1) {
            return "an owner runs two errands at once";
        }
    }
    return NULL;
}

static const char *audit_things(const Sim *sim)
{
    const Scene *scene = &sim->scene;
    ARRAY_EACH (const ObjectId, id, &scene->loose_things) {
        ObjectId carrier = scene_thing(scene, *id)->carrier;
        if ((carrier != NONE) != (scene_footing(scene, *id) == FOOTING_CARRIED) ||
            (carrier != NONE && scene->shown.items[carrier].carried != *id)) {
            return "a thing and its carrier disagree";
        }
    }
    for (ObjectId object = 0; object < scene->footings.count; object++) {
        if ((scene_footing(scene, object) == FOOTING_LIFTED) !=
            (hands_grip_on(&sim->hands, object) != NULL)) {
            return "a hand has lost what it holds";
        }
    }
    return NULL;
}

const char *sim_audit(const Sim *sim)
{
    static const char *(*const audits[])(const Sim *) = {
        audit_holds, audit_casts,  audit_reservations, audit_leases,
        audit_tasks, audit_bodies, audit_scopes,       audit_directors,
        audit_minds, audit_things, audit_absences,
    };
    const char *broken = NULL;
    for (size_t i = 0; !broken && i < COUNT_OF(audits); i++) {
        broken = audits[i](sim);
    }
    return broken;
}
