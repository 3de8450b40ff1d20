#include "direct/arc/arcs.h"

#include "direct/arc/agenda.h"
#include "direct/arc/pins.h"
#include "direct/arc/plans.h"
#include "direct/arc/steps.h"

#include <string.h>

void arcs_init(Arcs *arcs, Scheduler *scheduler, Ledger *ledger)
{
    arcs->scheduler = scheduler;
    for (size_t i = 0; i < COUNT_OF(arcs->tellings); i++) {
        telling_init(&arcs->tellings[i], ledger);
        agenda_enter(&arcs->tellings[i].agenda, ledger);
    }
    LEDGER_ARRAY(ledger, &arcs->in_use);
    LEDGER_VALUE(ledger, &arcs->version);
}

void arcs_drop_solvers(Arcs *arcs)
{
    for (size_t i = 0; i < COUNT_OF(arcs->tellings); i++) {
        repair_drop_solver(&arcs->tellings[i].repair);
    }
}

static uint32_t now(const Arcs *arcs)
{
    return arcs->scheduler->scene->world.tick;
}

static bool is_playing(const Telling *telling, const char *name)
{
    return telling->head.verdict == ARC_VACANT &&
           (!name || strcmp(telling_name(telling), name) == 0);
}

bool arcs_is_playing(const Arcs *arcs, const char *name)
{
    ARRAY_EACH (const uint32_t, number, &arcs->in_use) {
        if (is_playing(&arcs->tellings[*number], name)) {
            return true;
        }
    }
    return false;
}

static uint32_t count_ended(const Arcs *arcs)
{
    uint32_t count = 0;
    ARRAY_EACH (const uint32_t, number, &arcs->in_use) {
        count += telling_has_ended(&arcs->tellings[*number]);
    }
    return count;
}

bool arcs_have_room(const Arcs *arcs)
{
    return arcs->in_use.count - count_ended(arcs) < LIMIT_PLAYING_ARCS;
}

// Makes room by forgetting the arcs that ended longest ago.
static void forget_ended(Arcs *arcs)
{
    for (uint32_t count = count_ended(arcs); count > ARCS_REMEMBERED; count--) {
        uint32_t oldest = NONE;
        uint32_t oldest_tick = NONE;
        for (uint32_t i = 0; i < arcs->in_use.count; i++) {
            const Telling *telling = &arcs->tellings[arcs->in_use.items[i]];
            if (telling_has_ended(telling) && telling->head.status_tick < oldest_tick) {
                oldest = i;
                oldest_tick = telling->head.status_tick;
            }
        }
        telling_close(&arcs->tellings[arcs->in_use.items[oldest]], arcs->scheduler->scene);
        ARRAY_REMOVE(&arcs->in_use, oldest);
        arcs->version++;
    }
}

void arcs_play(Arcs *arcs, const Arc *arc)
{
    assert(arcs_have_room(arcs));
    forget_ended(arcs);
    uint32_t number = 0;
    while (arcs->tellings[number].head.status != ARC_VACANT) {
        number++;
    }
    telling_open(&arcs->tellings[number], arcs->scheduler, arc);
    agenda_forget(&arcs->tellings[number].agenda);
    ARRAY_PUSH(&arcs->in_use, number);
    arcs->version++;
}

static void wind_up(Arcs *arcs, Telling *telling, ArcStatus verdict)
{
    telling->head.verdict = verdict;
    repair_free(&telling->repair);
    telling->plan.is_repairing = false;
    telling->head.has_changed = true;
    ARRAY_EACH (ToldStep, step, &telling->steps) {
        if (step->run != NONE) {
            scheduler_stop(arcs->scheduler, step->run, OUTCOME_STOPPED);
        } else if (step->status == STEP_WAITING || step->status == STEP_BLOCKED) {
            step_set_status(arcs, telling, step, STEP_STOPPED, NULL);
        }
    }
}

void arcs_stop(Arcs *arcs, const char *name)
{
    ARRAY_EACH (const uint32_t, number, &arcs->in_use) {
        if (is_playing(&arcs->tellings[*number], name)) {
            wind_up(arcs, &arcs->tellings[*number], ARC_STOPPED);
        }
    }
}

// Authored steps are in the order of their names, so that is how they get a shared actor.
static void propose_steps(Arcs *arcs, Telling *telling)
{
    const IdArray *in_play = agenda_update(telling);
    uint32_t next_look_tick = NONE;
    ARRAY_EACH (const uint32_t, number, in_play) {
        ToldStep *step = &telling->steps.items[*number];
        // An edit may have pinned it while it waited for its cast.
        if (step->status == STEP_WAITING && pins_hold_back(telling, step, now(arcs))) {
            step_recall(arcs, telling, step);
        }
        if (step->run == NONE && agenda_has_turn(telling, step)) {
            next_look_tick = min_u32(next_look_tick, step_propose(arcs, telling, step));
        }
    }
    telling->head.next_look_tick = next_look_tick;
    telling->head.has_changed = true;
}

void arcs_propose(Arcs *arcs)
{
    plans_review(arcs);
    ARRAY_EACH (const uint32_t, number, &arcs->in_use) {
        Telling *telling = &arcs->tellings[*number];
        if (is_playing(telling, NULL) && !plans_hold_up(telling) &&
            telling->head.next_look_tick <= now(arcs)) {
            propose_steps(arcs, telling);
        }
    }
}

void arcs_hear(Arcs *arcs, const News *news)
{
    Telling *telling = &arcs->tellings[news->origin.owner];
    step_hear(arcs, telling, &telling->steps.items[news->origin.item], news);
    telling->head.next_look_tick = now(arcs);
    telling->head.has_changed = true;
}

static bool has_ender_succeeded(const Telling *telling, const ToldStep *step)
{
    for (uint32_t i = 0; i < step->ends_with.count; i++) {
        uint32_t ender = telling->numbers.items[step->ends_with.first + i];
        if (step_has_succeeded(&telling->steps.items[ender])) {
            return true;
        }
    }
    return false;
}

// Ends the steps whose `ends_with` has come. Returns whether that gave any step a new status.
static bool end_dependents(Arcs *arcs, Telling *telling)
{
    uint32_t version = arcs->version;
    const IdArray *in_play = agenda_update(telling);
    ARRAY_EACH (const uint32_t, number, in_play) {
        ToldStep *step = &telling->steps.items[*number];
        if (!has_ender_succeeded(telling, step) || !agenda_has_turn(telling, step)) {
            continue;
        }
        if (step->run == NONE) {
            step_set_status(arcs, telling, step, STEP_SKIPPED, NULL);
        } else {
            scheduler_stop(arcs->scheduler, step->run, OUTCOME_DONE);
        }
    }
    return arcs->version != version;
}

static void explain_status(const Telling *telling, ArcStatus status, const ToldStep *blamed,
                           const char *cause, char why[TELLING_WHY_BYTES])
{
    Text whole = {0};
    if (blamed) {
        text_printf(&whole, "step '%s': ", telling_word(telling, blamed->name));
    }
    text_printf(&whole, "%s", cause);
    if (status == ARC_BLOCKED) {
        plans_explain(telling, blamed, &whole);
    }
    text_copy_fitting(why, TELLING_WHY_BYTES, text_string(&whole));
    ARRAY_FREE(&whole);
}

static void set_status(Arcs *arcs, Telling *telling, ArcStatus status, const ToldStep *blamed,
                       const char *cause)
{
    World *world = &arcs->scheduler->scene->world;
    TellingHead *head = &telling->head;
    char why[TELLING_WHY_BYTES];
    explain_status(telling, status, blamed, cause, why);
    if (head->status == status && strcmp(head->why, why) == 0) {
        return;
    }
    memcpy(head->why, why, sizeof why);
    arcs->version++;
    if (head->status == status) {
        return;
    }
    head->status = status;
    head->status_tick = world->tick;
    TraceRecord *record = status == ARC_RUNNING ? NULL : world_trace(world, TRACE_ARC);
    if (record) {
        telling_label_record(telling, blamed, &world->trace, record);
        record->outcome = arc_status_names[status];
        record->why = why[0] ? trace_keep(&world->trace, why) : NULL;
    }
}

// How the steps of a telling stand.
typedef struct {
    const ToldStep *failed;
    const ToldStep *blocked;
    uint32_t run_count;
    bool may_move; // some step may end without another ending first
} Standing;

static Standing take_stock(Telling *telling, uint32_t tick)
{
    const IdArray *in_play = agenda_update(telling);
    Standing standing = {0};
    for (uint32_t i = in_play->count; i-- > 0;) {
        const ToldStep *step = &telling->steps.items[in_play->items[i]];
        standing.failed = step->status == STEP_FAILED ? step : standing.failed;
        standing.blocked = step->status == STEP_BLOCKED ? step : standing.blocked;
        standing.run_count += step->run != NONE;
        standing.may_move |= step->run != NONE && step->ends_with.count == 0;
        standing.may_move |= pins_hold_back(telling, step, tick) && agenda_has_turn(telling, step);
    }
    return standing;
}

static void judge_goal(Arcs *arcs, Telling *telling)
{
    Text why = {0};
    text_printf(&why, "the goal is not met: ");
    if (telling_meets_goal(telling, arcs->scheduler->scene, &why)) {
        wind_up(arcs, telling, ARC_DONE);
    } else if (plans_are_pending(arcs, telling)) {
        set_status(arcs, telling, ARC_RUNNING, NULL, "");
    } else {
        set_status(arcs, telling, ARC_BLOCKED, NULL, text_string(&why));
        telling->head.next_look_tick = now(arcs);
    }
    ARRAY_FREE(&why);
}

static void judge_standing(Arcs *arcs, Telling *telling, const Standing *standing)
{
    if (standing->failed) {
        wind_up(arcs, telling, ARC_ABORTED);
    } else if (agenda_is_finished(telling)) {
        judge_goal(arcs, telling);
    } else if (standing->blocked) {
        set_status(arcs, telling, ARC_BLOCKED, standing->blocked, standing->blocked->why);
    } else {
        set_status(arcs, telling, ARC_RUNNING, NULL, "");
    }
}

static void conclude(Arcs *arcs, Telling *telling)
{
    TellingHead *head = &telling->head;
    // A step's `run` is out of date while there is news to hear; this is called again after that.
    const Scheduler *scheduler = arcs->scheduler;
    while (scheduler->news.count == 0 && is_playing(telling, NULL) &&
           end_dependents(arcs, telling)) {
        head->next_look_tick = now(arcs);
    }
    if (scheduler->news.count > 0) {
        return;
    }
    Standing standing = take_stock(telling, now(arcs));
    if (is_playing(telling, NULL)) {
        judge_standing(arcs, telling, &standing);
    }
    if (head->verdict != ARC_VACANT && standing.run_count == 0) {
        telling_unbill(telling, arcs->scheduler);
        set_status(arcs, telling, head->verdict, standing.failed,
                   standing.failed ? standing.failed->why : "");
    }
    bool is_stalled = head->status == ARC_BLOCKED && !standing.may_move;
    if (is_stalled != (head->stalled_tick != NONE)) {
        head->stalled_tick = is_stalled ? now(arcs) : NONE;
        arcs->version++;
    }
    head->has_changed = false;
}

void arcs_conclude(Arcs *arcs)
{
    ARRAY_EACH (const uint32_t, number, &arcs->in_use) {
        if (arcs->tellings[*number].head.has_changed) {
            conclude(arcs, &arcs->tellings[*number]);
        }
    }
}
