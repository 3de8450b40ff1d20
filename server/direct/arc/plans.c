#include "direct/arc/plans.h"

#include "base/ticks.h"
#include "direct/arc/agenda.h"
#include "direct/arc/rewrite.h"

enum {
    // Players take and release actors without a change of state, so plans are looked at this often.
    LOOK_TICKS = 5,
    // What was out of reach is tried again after a change, or after this long without one.
    HOPE_TICKS = TICKS_PER_SECOND,
    // It rests this many times as long as it searched, so that hoping never takes a world's time.
    HOPE_REST_FACTOR = 8,
    SHORTCUT_REST_FACTOR = 4, // times that again, since nothing waits for one
    LEAST_EFFORT = 500,
    // A look goes over all the steps that are left, so a long arc has one only every few ticks.
    LOOKED_STEPS_PER_TICK = 64,
};

static World *world_of(const Arcs *arcs)
{
    return &arcs->scheduler->scene->world;
}

static bool is_too_long(const Telling *telling)
{
    return telling->head.authored_count > LIMIT_STORYLINE_STEPS ||
           telling->steps.count > LIMIT_ARC_STEPS;
}

bool plans_hold_up(const Telling *telling)
{
    return telling->plan.is_repairing && !telling->repair.head.is_hoping;
}

bool plans_are_pending(const Arcs *arcs, const Telling *telling)
{
    const PlanHead *plan = &telling->plan;
    bool is_unseen = plan->is_stirred || !plan->has_been_made ||
                     plan->seen_version != world_of(arcs)->facts.settled_version;
    // A story that is known to be stuck stays so until a new plan is found.
    return plans_hold_up(telling) || (is_unseen && !plan->trouble[0] && !is_too_long(telling));
}

void plans_explain(const Telling *telling, const ToldStep *step, Text *why)
{
    const PlanHead *plan = &telling->plan;
    uint32_t id = step ? telling_step_number(telling, step) : STEP_OF_GOAL;
    if (!plan->trouble[0] || plan->troubled_step != id) {
        return;
    }
    // The two mostly name the same condition, the one at its end and the other at its start.
    size_t shared = min_u32(why->count, (uint32_t)strlen(plan->trouble));
    while (shared > 0 && memcmp(why->items + why->count - shared, plan->trouble, shared) != 0) {
        shared--;
    }
    bool is_same = shared > 0 && (plan->trouble[shared] == ',' || !plan->trouble[shared]);
    text_printf(why, "%s%s", is_same ? "" : "; ", plan->trouble + (is_same ? shared : 0));
}

static PlanOutcome outcome_of(const Telling *telling, const Waiver *impasse)
{
    static const PlanOutcome of_remedy[] = {
        [REMEDY_DROP] = PLAN_PRUNED,
        [REMEDY_RECAST] = PLAN_RECAST,
        [REMEDY_BRIDGE] = PLAN_BRIDGED,
        [REMEDY_AFRESH] = PLAN_REPLANNED,
    };
    if (impasse) {
        return impasse->excuse == EXCUSE_IMPOSSIBLE ? PLAN_IMPOSSIBLE : PLAN_OUT_OF_BUDGET;
    }
    if (!telling->plan.has_been_made) {
        return PLAN_MADE;
    }
    return telling->plan.trouble[0] ? PLAN_CLEARED : of_remedy[telling->repair.head.remedy];
}

static void trace_plan(Arcs *arcs, const Telling *telling)
{
    World *world = world_of(arcs);
    Trace *trace = &world->trace;
    TraceRecord *record = world_trace(world, TRACE_PLAN);
    if (!record) {
        return;
    }
    telling_label_record(telling, NULL, trace, record);
    record->outcome = plan_outcome_names[telling->plan.outcome];
    record->why = trace_keep(trace, telling->plan.why);
    record->value = telling->plan.kept_count;
    ARRAY_EACH (const ToldStep, step, &telling->steps) {
        if (step->change_serial != telling->plan.serial) {
            continue;
        }
        Cast cast;
        telling_cast(telling, arcs->scheduler->scene, step, step->given, &cast);
        record = world_trace(world, TRACE_CHANGE);
        telling_label_record(telling, step, trace, record);
        record->event = step->event;
        record->cast = cast_parts(cast_walk_of(&cast, arcs->scheduler->scene), &trace->arena,
                                  &record->cast_count);
        record->outcome = step_change_names[step->change];
        record->why = trace_keep(trace, telling_word(telling, step->reason));
    }
}

static uint32_t count_kept(const Telling *telling)
{
    uint32_t count = 0;
    ARRAY_EACH (const ToldStep, step, &telling->steps) {
        count += step->is_planned && step->status < STEP_DONE &&
                 step->change_serial != telling->plan.serial;
    }
    return count;
}

static const char *cause_of(const Telling *telling, const Text *boon)
{
    const PlanHead *plan = &telling->plan;
    const char *cause = telling->repair.head.cause;
    if (plan->outcome == PLAN_CLEARED) {
        return "what it lacked is within reach again";
    }
    if (plan->trouble[0]) {
        return plan->trouble;
    }
    bool is_thwarted = telling->repair.head.broken_step < telling->head.authored_count;
    if (plan->outcome == PLAN_PRUNED && boon->count > 0 && !is_thwarted) {
        return text_string(boon);
    }
    return cause[0] ? cause : "there is a shorter way now";
}

static void take_up(Arcs *arcs, Telling *telling, const Storyline *storyline)
{
    PlanHead *plan = &telling->plan;
    Text boon = {0};
    bool has_changes = rewrite_write(arcs, telling, storyline, &boon);
    const Waiver *impasse = waivers_impasse(&telling->repair.waivers);
    // Its words may change with a cast that was only tried.
    bool is_same_trouble =
        impasse ? plan->trouble[0] && plan->troubled_step == impasse->step : !plan->trouble[0];
    if (has_changes || !is_same_trouble) {
        plan->outcome = outcome_of(telling, impasse);
        text_copy_fitting(plan->trouble, sizeof plan->trouble, impasse ? impasse->why : "");
        plan->troubled_step = impasse ? impasse->step : NONE;
        plan->serial++;
        plan->tick = world_of(arcs)->tick;
        plan->kept_count = count_kept(telling);
        text_copy_fitting(plan->why, sizeof plan->why, cause_of(telling, &boon));
        trace_plan(arcs, telling);
        arcs->version++;
    }
    telling->head.next_look_tick = world_of(arcs)->tick;
    ARRAY_FREE(&boon);
}

static void lift_old_bans(Telling *telling, uint32_t now)
{
    while (telling->bans.count > 0 && telling->bans.items[0].until_tick <= now) {
        ARRAY_REMOVE(&telling->bans, 0);
    }
}

static bool has_firm_step(const Telling *telling)
{
    ARRAY_EACH (const ToldStep, step, &telling->steps) {
        if (step->is_firm && step->status < STEP_DONE) {
            return true;
        }
    }
    return false;
}

static Occasion choose_occasion(const World *world, const PlanHead *plan)
{
    if (!plan->has_been_made) {
        return OCCASION_START;
    }
    bool is_foreign = plan->seen_version != world->facts.settled_version && !plan->is_stirred;
    return is_foreign && world->tick >= plan->shortcut_tick ? OCCASION_MEDDLING : OCCASION_PROGRESS;
}

// A step that its author has cast in full can go by the plan that there is. But once somebody else
// has changed the world, it might use up what a new plan would need.
static bool needs_look(const Arcs *arcs, const Telling *telling, const ToldStep *step)
{
    const PlanHead *plan = &telling->plan;
    bool is_meddled =
        plan->seen_version + plan->own_change_count != world_of(arcs)->facts.settled_version;
    bool may_spoil = is_meddled && step->status != STEP_RUNNING &&
                     arcs->scheduler->scene->model->events[step->event].post_count > 0;
    return step->status == STEP_BLOCKED ||
           ((step->is_planned || step->picks.count > 0 || may_spoil) &&
            agenda_has_turn(telling, step));
}

static bool is_resting(const Arcs *arcs, Telling *telling)
{
    if (world_of(arcs)->tick >= telling->plan.rest_end_tick) {
        return false;
    }
    const IdArray *in_play = agenda_update(telling);
    ARRAY_EACH (const uint32_t, number, in_play) {
        if (needs_look(arcs, telling, &telling->steps.items[*number])) {
            return false;
        }
    }
    return true;
}

// Returns false if there is no call to.
static bool begin_repair(const Arcs *arcs, Telling *telling)
{
    const World *world = world_of(arcs);
    PlanHead *plan = &telling->plan;
    uint32_t version = world->facts.settled_version;
    uint32_t hope_tick = plan->hope_tick + (plan->hoped_version == version ? HOPE_TICKS : 0);
    bool hopes = telling->repair.waivers.count > 0 && world->tick >= hope_tick;
    bool is_due = !plan->has_been_made || plan->is_stirred || plan->seen_version != version ||
                  (world->tick % LOOK_TICKS == 0 && has_firm_step(telling));
    if (!hopes && (!is_due || is_resting(arcs, telling))) {
        return false;
    }
    if (hopes || telling->repair.waivers.count == 0) {
        plan->hoped_version = version;
        plan->hope_tick = NONE;
    }
    lift_old_bans(telling, world->tick);
    if (hopes) {
        repair_hope(&telling->repair, LIMIT_STORY_EFFORT);
    } else {
        repair_begin(&telling->repair, choose_occasion(world, plan), LIMIT_STORY_EFFORT);
    }
    plan->is_repairing = true;
    return true;
}

// Returns the effort that it took.
static uint64_t review(Arcs *arcs, Telling *telling, uint64_t effort)
{
    const World *world = world_of(arcs);
    PlanHead *plan = &telling->plan;
    const RepairHead *repair = &telling->repair.head;
    if (!plan->is_repairing && !begin_repair(arcs, telling)) {
        return 0;
    }
    uint64_t spent_before = repair->effort;
    Storyline storyline = rewrite_read(arcs, telling);
    if (repair_run(&telling->repair, &storyline, effort)) {
        take_up(arcs, telling, &storyline);
        uint32_t rest = (uint32_t)(HOPE_REST_FACTOR * repair->effort / STORY_EFFORT_PER_TICK);
        plan->hope_tick = min_u32(plan->hope_tick, world->tick + 1 + rest);
        if (repair->occasion == OCCASION_MEDDLING) {
            plan->shortcut_tick = world->tick + SHORTCUT_REST_FACTOR * rest;
        }
        plan->rest_end_tick = world->tick + storyline.steps.count / LOOKED_STEPS_PER_TICK;
        plan->seen_version = world->facts.settled_version;
        plan->own_change_count = 0;
        plan->has_been_made = true;
        plan->is_repairing = plan->is_stirred = false;
    }
    storyline_free(&storyline);
    telling->head.has_changed = true;
    return repair->effort - spent_before;
}

// A different arc goes first in each tick, so that none starves the others. One that has just
// begun always has its turn, since most need no search and should start at once.
void plans_review(Arcs *arcs)
{
    uint64_t spent = 0;
    for (uint32_t i = 0; i < arcs->in_use.count; i++) {
        uint32_t turn = (world_of(arcs)->tick + i) % arcs->in_use.count;
        Telling *telling = &arcs->tellings[arcs->in_use.items[turn]];
        if (telling->head.verdict != ARC_VACANT || is_too_long(telling)) {
            continue;
        }
        if (spent < STORY_EFFORT_PER_TICK) {
            spent += review(arcs, telling, STORY_EFFORT_PER_TICK - spent);
        } else if (!telling->plan.has_been_made && !telling->plan.is_repairing) {
            spent += review(arcs, telling, LEAST_EFFORT);
        }
    }
}
