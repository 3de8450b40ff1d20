#include "direct/arc/steps.h"

#include "base/ticks.h"
#include "direct/arc/pins.h"

#include <string.h>

enum {
    RETRY_TICKS = TICKS_PER_SECOND,
    // Places and leases change without notice, so a blocked step looks at them this often.
    LOOK_TICKS = 5,
    // A tree that keeps failing pauses twice as long each time, up to about a minute.
    MOST_DOUBLINGS = 8,
    BAN_TICKS = 60 * TICKS_PER_SECOND,
    // After this many, the fault is taken to lie with the event and not with its cast.
    MOST_BANS_OF_EVENT = 12,
};

void step_set_status(Arcs *arcs, Telling *telling, ToldStep *step, StepStatus status,
                     const char *why)
{
    World *world = &arcs->scheduler->scene->world;
    char cause[TELLING_WHY_BYTES];
    text_copy_fitting(cause, sizeof cause, why ? why : "");
    if (step->status == status && strcmp(step->why, cause) == 0) {
        return;
    }
    step->status = status;
    step->status_tick = world->tick;
    memcpy(step->why, cause, sizeof cause);
    arcs->version++;
    if (status == STEP_SKIPPED) { // the plan had counted on its effects
        telling->plan.rest_end_tick = 0;
    }

    TraceRecord *record = world_trace(world, TRACE_STEP);
    if (record) {
        telling_label_record(telling, step, &world->trace, record);
        record->outcome = step_status_names[status];
        record->why = trace_keep(&world->trace, why);
    }
}

// Two steps must not each find someone for the same `?name`.
static bool awaits_variable(const Telling *telling, const ToldStep *step)
{
    for (uint32_t i = 0; i < step->mentions.count; i++) {
        if (telling->variables.items[telling_mention(telling, step, i).variable].caster != NONE) {
            return true;
        }
    }
    return false;
}

static void set_caster(Telling *telling, const ToldStep *step, uint32_t caster)
{
    for (uint32_t i = 0; i < step->mentions.count; i++) {
        Variable *variable = &telling->variables.items[telling_mention(telling, step, i).variable];
        variable->caster = variable->object == NONE ? caster : NONE;
    }
}

static bool is_unblocked(Arcs *arcs, Telling *telling, ToldStep *step, const Proposal *proposal)
{
    const Scene *scene = arcs->scheduler->scene;
    if (step->failed_version == scene->world.facts.settled_version) {
        return false;
    }
    Cast cast;
    telling_cast(telling, scene, step, step->given, &cast);
    Text why = {0};
    Prospect prospect = scheduler_weigh(arcs->scheduler, proposal, &cast, &why);
    if (prospect == PROSPECT_IMPOSSIBLE) {
        step_set_status(arcs, telling, step, STEP_BLOCKED, text_string(&why));
    }
    ARRAY_FREE(&why);
    return prospect == PROSPECT_READY;
}

uint32_t step_propose(Arcs *arcs, Telling *telling, ToldStep *step)
{
    const Scene *scene = arcs->scheduler->scene;
    if (pins_hold_back(telling, step, scene->world.tick)) {
        return pins_stand_by(arcs, telling, step);
    }
    if (scene->world.tick < step->next_try_tick) {
        return step->next_try_tick;
    }
    if (awaits_variable(telling, step)) {
        return NONE;
    }
    Proposal proposal = {
        .origin = {SOURCE_ARC, (uint32_t)(telling - arcs->tellings),
                   telling_step_number(telling, step)},
        .rank = telling->head.rank,
        .zone = NONE,
        .patience_ticks = step->patience_ticks,
    };
    if (step->status == STEP_BLOCKED && !is_unblocked(arcs, telling, step, &proposal)) {
        step->next_try_tick = scene->world.tick + LOOK_TICKS;
        return step->next_try_tick;
    }
    Cast cast;
    telling_cast(telling, scene, step, step->given, &cast);
    step->run = scheduler_propose(arcs->scheduler, &proposal, &cast);
    set_caster(telling, step, telling_step_number(telling, step));
    return NONE;
}

void step_recall(Arcs *arcs, Telling *telling, ToldStep *step)
{
    if (step->run != NONE && !step->is_recalled) {
        step->is_recalled = true;
        scheduler_stop(arcs->scheduler, step->run, OUTCOME_STOPPED);
    } else if (step->run == NONE && step->status != STEP_PENDING && !step_lacks_cast(step)) {
        Cast cast;
        cast_load(&cast, arcs->scheduler->scene, step->event, step->given);
        cast_store_over(&cast, arcs->scheduler->scene, &step->known);
        step->next_try_tick = 0;
        step_set_status(arcs, telling, step, STEP_PENDING, NULL);
    }
}

static void remember_cast(Arcs *arcs, Telling *telling, const ToldStep *step, const Value *slots)
{
    Scene *scene = arcs->scheduler->scene;
    const Tree *tree = model_event_tree(scene->model, step->event);
    for (uint32_t slot = 0; slot < tree->slot_count; slot++) {
        if (slots[slot].kind == VALUE_OBJECT) {
            scope_slots(&scene->world.scopes, step->known)[slot] = slots[slot];
        }
    }
    for (uint32_t i = 0; i < step->mentions.count; i++) {
        VariableUse use = telling_mention(telling, step, i);
        Variable *variable = &telling->variables.items[use.variable];
        if (variable->object == NONE && slots[use.slot].kind == VALUE_OBJECT) {
            variable->object = slots[use.slot].id;
            telling_bill(telling, arcs->scheduler, variable->object);
        }
    }
}

static void hear_start(Arcs *arcs, Telling *telling, ToldStep *step, const News *news)
{
    Trace *trace = &arcs->scheduler->scene->world.trace;
    if (news->record != NONE) {
        TraceRecord *record = &trace->records.items[news->record];
        telling_label_record(telling, step, trace, record);
    }
    remember_cast(arcs, telling, step, news->slots);
    if (step->started_tick == NONE) {
        step->started_tick = arcs->scheduler->scene->world.tick;
        pins_note_start(arcs, telling, step);
    }
    step_set_status(arcs, telling, step, STEP_RUNNING, NULL);
}

// Keeps the planner from one of its own steps for a while, since it has failed.
static void ban_step(Arcs *arcs, Telling *telling, const ToldStep *step, const char *why)
{
    uint32_t count = 1;
    ARRAY_EACH (const Ban, ban, &telling->bans) {
        count += ban->event == step->event;
    }
    Ban ban = {step->event, arcs->scheduler->scene->world.tick + BAN_TICKS,
               count >= MOST_BANS_OF_EVENT, step->picks};
    Text words = {0};
    text_printf(&words, "%s failed: %s",
                names_get(&arcs->scheduler->scene->model->event_names, step->event), why);
    text_copy_fitting(ban.why, sizeof ban.why, text_string(&words));
    ARRAY_FREE(&words);
    ARRAY_PUSH(&telling->bans, ban);
}

static void hear_failure(Arcs *arcs, Telling *telling, ToldStep *step, const News *news)
{
    const World *world = &arcs->scheduler->scene->world;
    if (step->failure_count++ == 0) {
        step->first_failure_tick = world->tick;
    }
    bool has_patience = world->tick - step->first_failure_tick < step->patience_ticks;
    if (step->is_planned) {
        ban_step(arcs, telling, step, news->why);
        step->next_try_tick = world->tick + LOOK_TICKS;
        step_set_status(arcs, telling, step, STEP_WAITING, news->why);
    } else if (step->on_fail == ON_FAIL_SKIP) {
        step_set_status(arcs, telling, step, STEP_SKIPPED, news->why);
    } else if (step->on_fail == ON_FAIL_ABORT) {
        step_set_status(arcs, telling, step, STEP_FAILED, news->why);
    } else if (step->on_fail == ON_FAIL_RETRY && has_patience) {
        step->next_try_tick = world->tick + RETRY_TICKS;
        step_set_status(arcs, telling, step, STEP_WAITING, news->why);
    } else {
        bool has_run = news->kind == NEWS_ENDED;
        uint32_t doublings = has_run ? min_u32(step->failure_count - 1, MOST_DOUBLINGS) : 0;
        step->next_try_tick = world->tick + (LOOK_TICKS << doublings);
        step->failed_version = has_run ? world->facts.settled_version : NONE;
        step_set_status(arcs, telling, step, STEP_BLOCKED, news->why);
    }
}

static void hear_end(Arcs *arcs, Telling *telling, ToldStep *step, const News *news)
{
    bool was_recalled = step->is_recalled;
    step->run = NONE;
    step->is_recalled = false;
    if (step->status == STEP_DROPPED) {
        return;
    }
    if (news->outcome == OUTCOME_DONE) {
        step_set_status(arcs, telling, step, news->kind == NEWS_ENDED ? STEP_DONE : STEP_SKIPPED,
                        NULL);
    } else if (telling->head.verdict != ARC_VACANT) {
        step_set_status(arcs, telling, step, STEP_STOPPED, NULL);
    } else if (was_recalled) {
        step_set_status(arcs, telling, step, STEP_WAITING, NULL);
        step_recall(arcs, telling, step);
    } else if (news->outcome == OUTCOME_PREEMPTED) {
        step_set_status(arcs, telling, step, STEP_WAITING, news->why);
    } else {
        hear_failure(arcs, telling, step, news);
    }
}

void step_hear(Arcs *arcs, Telling *telling, ToldStep *step, const News *news)
{
    if (news->kind == NEWS_WAITING) {
        step_set_status(arcs, telling, step, STEP_WAITING, news->why);
        return;
    }
    telling->plan.is_stirred = true;
    telling->plan.own_change_count += news->change_count;
    if (news->kind == NEWS_STARTED) {
        hear_start(arcs, telling, step, news);
    } else {
        hear_end(arcs, telling, step, news);
    }
    set_caster(telling, step, NONE);
}
