#include "schedule/scheduler.h"

#include "base/memory.h"
#include "schedule/control.h"
#include "schedule/runs.h"

void scheduler_init(Scheduler *scheduler, Scene *scene, Runner *runner, Ledger *ledger)
{
    scheduler->scene = scene;
    scheduler->runner = runner;
    scheduler->first_waiting = NONE;
    scheduler->first_reserved = NONE;
    scheduler->scratch = MEMORY_NEW(Candidates, 1);
    for (ObjectId object = 0; object < model_object_count(scene->model); object++) {
        ARRAY_PUSH(&scheduler->bookings,
                   (Booking){.next = NONE, .least_rank = control_least_rank(scene, object)});
    }
    LEDGER_POOL(ledger, &scheduler->runs);
    LEDGER_ARRAY(ledger, &scheduler->bookings);
    LEDGER_VALUE(ledger, &scheduler->first_waiting);
    LEDGER_VALUE(ledger, &scheduler->first_reserved);
    LEDGER_VALUE(ledger, &scheduler->proposal_count);
    LEDGER_VALUE(ledger, &scheduler->start_count);
    LEDGER_ARRAY(ledger, &scheduler->freed);
}

void scheduler_free(Scheduler *scheduler)
{
    ARRAY_FREE(scheduler->scratch);
    free(scheduler->scratch);
    ARRAY_FREE(&scheduler->news);
    arena_free(&scheduler->news_arena);
}

RunId scheduler_dispatch(Scheduler *scheduler, const Proposal *proposal, const Cast *cast)
{
    RunId id = run_make(scheduler, proposal, cast->event);
    run_reserve(scheduler, id, cast);
    return id;
}

RunId scheduler_propose(Scheduler *scheduler, const Proposal *proposal, const Cast *cast)
{
    RunId id = run_make(scheduler, proposal, cast->event);
    scheduler_run(scheduler, id)->asked = cast_store(cast, scheduler->scene);
    return id;
}

void scheduler_stop(Scheduler *scheduler, RunId run, Outcome outcome)
{
    if (scheduler_run(scheduler, run)->phase >= RUN_RUNNING) {
        run_halt(scheduler, run, outcome, false);
    } else {
        run_refuse(scheduler, run, outcome,
                   outcome == OUTCOME_PREEMPTED ? "a newer command replaced it" : "it was stopped");
    }
}

bool scheduler_involves(const Scheduler *scheduler, RunId id, ObjectId object)
{
    const Run *run = scheduler_run(scheduler, id);
    if (run->phase >= RUN_RUNNING) {
        return control_hold(scheduler, object)->run == id;
    }
    ScopeId scope = run->scope != NONE ? run->scope : run->asked;
    for (CastWalk walk = scheduler_walk_cast(scheduler, run->event, scope);
         cast_next_controlled(&walk);) {
        if (walk.object == object) {
            return true;
        }
    }
    return false;
}

static void heed_notices(Scheduler *scheduler)
{
    // Only draining the runner adds notices, so the list holds still.
    ARRAY_EACH (const Notice, notice, &scheduler->runner->notices) {
        switch ((NoticeKind)notice->kind) {
        case NOTICE_WANTS:
            control_claim_member(scheduler, notice->run, notice->member);
            break;
        case NOTICE_LEFT:
            control_member_left(scheduler, notice->run, notice->member);
            break;
        case NOTICE_FINISHED:
            run_finish(scheduler, notice->run, notice->result);
            break;
        }
    }
    scheduler->runner->notices.count = 0;
}

static void start_reserved(Scheduler *scheduler)
{
    uint32_t queued = scheduler->runner->agenda.count;
    RunId next = scheduler->first_reserved;
    while (next != NONE) {
        RunId id = next;
        next = scheduler_run(scheduler, id)->queue.next;
        run_start_if_free(scheduler, id);
    }
    runner_keep_order(scheduler->runner, queued);
}

void scheduler_settle(Scheduler *scheduler)
{
    do {
        runner_drain(scheduler->runner);
        heed_notices(scheduler);
        start_reserved(scheduler);
    } while (scheduler->runner->agenda.count);
}

void scheduler_forget_news(Scheduler *scheduler)
{
    scheduler->news.count = 0;
    arena_reset(&scheduler->news_arena);
}
