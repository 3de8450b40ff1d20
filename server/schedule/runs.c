#include "schedule/runs.h"

#include "logic/effects.h"
#include "logic/evaluate.h"
#include "logic/explain.h"
#include "schedule/control.h"

const char *const outcome_names[] = {
    [OUTCOME_DONE] = "done",
    [OUTCOME_FAILED] = "failed",
    [OUTCOME_PREEMPTED] = "preempted",
    [OUTCOME_STOPPED] = "stopped",
};

News *run_add_news(Scheduler *scheduler, RunId id, NewsKind kind, const char *why)
{
    const Run *run = scheduler_run(scheduler, id);
    News news = {
        .kind = kind,
        .origin = run->proposal.origin,
        .event = run->event,
        .outcome = run->outcome,
        .why = arena_strdup_optional(&scheduler->news_arena, why),
        .record = NONE,
    };
    ARRAY_PUSH(&scheduler->news, news);
    return &scheduler->news.items[scheduler->news.count - 1];
}

// The list that holds a run which has not started.
static RunId *queue_of(Scheduler *scheduler, RunId id)
{
    bool is_waiting = scheduler_run(scheduler, id)->phase == RUN_WAITING;
    return is_waiting ? &scheduler->first_waiting : &scheduler->first_reserved;
}

static void enqueue(Scheduler *scheduler, RunId id, RunPhase phase)
{
    scheduler_run(scheduler, id)->phase = (uint16_t)phase;
    chain_append(queue_of(scheduler, id), CHAIN_LINKS(scheduler->runs.all.items, queue), id);
}

static void dequeue(Scheduler *scheduler, RunId id)
{
    chain_remove(queue_of(scheduler, id), CHAIN_LINKS(scheduler->runs.all.items, queue), id);
}

RunId run_make(Scheduler *scheduler, const Proposal *proposal, EventId event)
{
    RunId id = POOL_TAKE(&scheduler->runs);
    *scheduler_run(scheduler, id) = (Run){
        .sequence = ++scheduler->proposal_count,
        .proposal = *proposal,
        .event = event,
        .asked = NONE,
        .scope = NONE,
        .deadline_tick = scheduler->scene->world.tick + proposal->patience_ticks,
        .first_held = NONE,
        .awaited = NONE,
        .rival = NONE,
    };
    enqueue(scheduler, id, RUN_WAITING);
    return id;
}

static void run_free(Scheduler *scheduler, RunId id)
{
    Run *run = scheduler_run(scheduler, id);
    scope_drop(&scheduler->scene->world.scopes, run->asked);
    scope_drop(&scheduler->scene->world.scopes, run->scope);
    run->phase = RUN_VACANT;
    POOL_GIVE_BACK(&scheduler->runs, id);
}

void run_reserve(Scheduler *scheduler, RunId id, const Cast *cast)
{
    ScopeId scope = cast_store(cast, scheduler->scene);
    scheduler_run(scheduler, id)->scope = scope;
    dequeue(scheduler, id);
    enqueue(scheduler, id, RUN_RESERVED);

    Rank rank = (Rank)scheduler_run(scheduler, id)->proposal.rank;
    for (CastWalk walk = cast_walk_of(cast, scheduler->scene); cast_next_controlled(&walk);) {
        control_reserve(scheduler, id, rank, walk.object);
    }
}

static void unreserve(Scheduler *scheduler, RunId id)
{
    Run *run = scheduler_run(scheduler, id);
    for (CastWalk walk = scheduler_walk_cast(scheduler, run->event, run->scope);
         cast_next_controlled(&walk);) {
        control_unreserve(scheduler, walk.object);
    }
    scope_drop(&scheduler->scene->world.scopes, run->scope);
    run->scope = NONE;
}

void run_lose_reservation(Scheduler *scheduler, RunId id)
{
    if (scheduler_run(scheduler, id)->asked == NONE) {
        run_refuse(scheduler, id, OUTCOME_PREEMPTED, "it was outranked before it could start");
        return;
    }
    unreserve(scheduler, id);
    dequeue(scheduler, id);
    enqueue(scheduler, id, RUN_WAITING);
}

void run_refuse(Scheduler *scheduler, RunId id, Outcome outcome, const char *why)
{
    if (scheduler_run(scheduler, id)->phase == RUN_RESERVED) {
        unreserve(scheduler, id);
    }
    dequeue(scheduler, id);
    scheduler_run(scheduler, id)->outcome = (uint16_t)outcome;
    run_add_news(scheduler, id, NEWS_REFUSED, why);
    run_free(scheduler, id);
}

void run_halt(Scheduler *scheduler, RunId id, Outcome outcome, bool is_hurried)
{
    Run *run = scheduler_run(scheduler, id);
    // A tree that is already over keeps its own outcome.
    if (run->phase == RUN_RUNNING && scheduler->runner->acts.items[id].root != NONE) {
        run->phase = RUN_ENDING;
        run->outcome = (uint16_t)outcome;
    }
    runner_halt(scheduler->runner, id, is_hurried);
}

static uint32_t trace_start(Scheduler *scheduler, const Run *run)
{
    World *world = &scheduler->scene->world;
    TraceRecord *record = world_trace(world, TRACE_START);
    if (!record) {
        return NONE;
    }
    record->id = run->serial;
    record->event = run->event;
    record->level = rank_level((Rank)run->proposal.rank);
    record->is_protected = rank_is_protected((Rank)run->proposal.rank);
    record->cast = cast_parts(scheduler_walk_cast(scheduler, run->event, run->scope),
                              &world->trace.arena, &record->cast_count);

    ObjectId *holds = ARENA_NEW(&world->trace.arena, ObjectId, record->cast_count);
    CHAIN_EACH (object, run->first_held, scheduler->bookings.items, held) {
        holds[record->hold_count++] = object;
    }
    record->holds = holds;
    return world->trace.records.count - 1;
}

// The preconditions were weighed when the cast was reserved, but cleanup may have taken a while.
static bool refuse_if_false(Scheduler *scheduler, RunId id)
{
    const Run *run = scheduler_run(scheduler, id);
    const Tree *tree = model_event_tree(scheduler->scene->model, run->event);
    Reading reading = reading_of_scope(scheduler->scene, run->scope);
    const Clause *clause = evaluate_first_false(&reading, &tree->pre);
    if (clause) {
        Text why = {0};
        explain_false(&why, &reading, tree, clause);
        run_refuse(scheduler, id, OUTCOME_FAILED, text_string(&why));
        ARRAY_FREE(&why);
    }
    return clause;
}

// Lets conditions know of the run, and witnesses too if there is anything to see.
static void make_known(Scene *scene, RunId id, const Run *run)
{
    if (scene->world.doings.count <= id) {
        ARRAY_RESIZE(&scene->world.doings, id + 1);
    }
    scene->world.doings.items[id] = (Doing){run->event, run->scope};
    if (scene->model->events[run->event].seen) {
        Cast cast;
        cast_load(&cast, scene, run->event, run->scope);
        ARRAY_PUSH(&scene->deeds, (Deed){run->serial, id, run->event, cast_store(&cast, scene), 0});
    }
}

void run_start_if_free(Scheduler *scheduler, RunId id)
{
    Run *run = scheduler_run(scheduler, id);
    CastWalk whole_cast = scheduler_walk_cast(scheduler, run->event, run->scope);
    for (CastWalk walk = whole_cast; cast_next_controlled(&walk);) {
        if (control_hold(scheduler, walk.object)->run != NONE) {
            return;
        }
    }
    if (refuse_if_false(scheduler, id)) {
        return;
    }
    dequeue(scheduler, id);
    run->phase = RUN_RUNNING;
    run->serial = ++scheduler->start_count;
    for (CastWalk walk = whole_cast; cast_next_controlled(&walk);) {
        control_take(scheduler, id, walk.object, walk.role->is_group);
    }

    News *news = run_add_news(scheduler, id, NEWS_STARTED, NULL);
    news->record = trace_start(scheduler, run);
    if (run->asked != NONE) {
        news->slots = arena_copy(&scheduler->news_arena, whole_cast.reading.slots,
                                 whole_cast.tree->slot_count, sizeof(Value));
    }
    Act act = {.serial = run->serial,
               .lead = run->first_held,
               .scope = run->scope,
               .zone = run->proposal.zone};
    runner_start(scheduler->runner, id, whole_cast.tree, act);
    make_known(scheduler->scene, id, run);
}

static void explain_end(const Scheduler *scheduler, const Run *run, Result result, Text *why)
{
    if (run->outcome == OUTCOME_FAILED) {
        result_explain(why, scheduler->scene, result);
    } else if (run->outcome == OUTCOME_PREEMPTED && run->rival == RIVAL_EDIT) {
        text_printf(why, "the world was edited");
    } else if (run->outcome == OUTCOME_PREEMPTED) {
        text_printf(why, "%s took over",
                    run->rival == NONE
                        ? "a player"
                        : names_get(&scheduler->scene->model->event_names, run->rival));
    }
}

void run_finish(Scheduler *scheduler, RunId id, Result result)
{
    Scene *scene = scheduler->scene;
    Run *run = scheduler_run(scheduler, id);
    if (run->phase == RUN_RUNNING) {
        run->outcome = result_is_success(result) ? OUTCOME_DONE : OUTCOME_FAILED;
    }
    uint32_t version = scene->world.facts.settled_version;
    // Postconditions go under the leases, so that a flag which both set never flickers.
    if (run->outcome == OUTCOME_DONE) {
        const Event *event = &scene->model->events[run->event];
        effects_settle(scene, run->scope, event->post, event->post_count);
    }
    effects_end_leases(scene, id, NONE);

    Text why = {0};
    explain_end(scheduler, run, result, &why);
    News *news = run_add_news(scheduler, id, NEWS_ENDED, why.items);
    news->change_count = scene->world.facts.settled_version - version;
    ARRAY_FREE(&why);
    TraceRecord *record = world_trace(&scene->world, TRACE_END);
    if (record) {
        record->id = run->serial;
        record->event = run->event;
        record->outcome = outcome_names[run->outcome];
        record->why = trace_keep(&scene->world.trace, news->why);
    }
    while (run->first_held != NONE) {
        control_release(scheduler, run->first_held);
    }
    run_free(scheduler, id);
}
