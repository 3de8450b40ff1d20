#include "direct/arc/telling.h"

#include "logic/evaluate.h"
#include "logic/explain.h"

#include <string.h>

const char *const step_status_names[] = {
    [STEP_PENDING] = "pending", [STEP_WAITING] = "waiting", [STEP_RUNNING] = "running",
    [STEP_BLOCKED] = "blocked", [STEP_DONE] = "done",       [STEP_SKIPPED] = "skipped",
    [STEP_FAILED] = "failed",   [STEP_STOPPED] = "stopped", [STEP_DROPPED] = "dropped",
};

const char *const step_change_names[] = {
    [CHANGE_ADDED] = "added",
    [CHANGE_RECAST] = "recast",
    [CHANGE_DROPPED] = "dropped",
};

const char *const plan_outcome_names[] = {
    [PLAN_MADE] = "planned",
    [PLAN_PRUNED] = "pruned",
    [PLAN_RECAST] = "recast",
    [PLAN_BRIDGED] = "bridged",
    [PLAN_REPLANNED] = "replanned",
    [PLAN_IMPOSSIBLE] = "impossible",
    [PLAN_OUT_OF_BUDGET] = "out_of_budget",
    [PLAN_CLEARED] = "cleared",
};

const char *const arc_status_names[] = {
    [ARC_RUNNING] = "running", [ARC_BLOCKED] = "blocked", [ARC_DONE] = "done",
    [ARC_ABORTED] = "aborted", [ARC_STOPPED] = "stopped",
};

void telling_init(Telling *telling, Ledger *ledger)
{
    LEDGER_VALUE(ledger, &telling->head);
    LEDGER_ARRAY(ledger, &telling->words);
    LEDGER_ARRAY(ledger, &telling->steps);
    LEDGER_ARRAY(ledger, &telling->numbers);
    LEDGER_ARRAY(ledger, &telling->mentions);
    LEDGER_ARRAY(ledger, &telling->variables);
    LEDGER_ARRAY(ledger, &telling->beats);
    LEDGER_ARRAY(ledger, &telling->goal);
    LEDGER_ARRAY(ledger, &telling->billed);
    LEDGER_VALUE(ledger, &telling->plan);
    LEDGER_ARRAY(ledger, &telling->waits);
    LEDGER_ARRAY(ledger, &telling->bans);
    repair_enter(&telling->repair, ledger);
}

void telling_bill(Telling *telling, Scheduler *scheduler, ObjectId object)
{
    scheduler->bookings.items[object].billings++;
    ARRAY_PUSH(&telling->billed, object);
}

void telling_unbill(Telling *telling, Scheduler *scheduler)
{
    ARRAY_EACH (const ObjectId, object, &telling->billed) {
        scheduler->bookings.items[*object].billings--;
    }
    telling->billed.count = 0;
}

static Stretch copy_numbers(Telling *telling, const uint32_t *numbers, uint32_t count)
{
    Stretch stretch = {telling->numbers.count, count};
    for (uint32_t i = 0; i < count; i++) {
        ARRAY_PUSH(&telling->numbers, numbers[i]);
    }
    return stretch;
}

static Stretch copy_mentions(Telling *telling, const Order *order)
{
    uint32_t first = telling->mentions.count;
    for (uint32_t i = 0; i < order->binding_count; i++) {
        const Binding *binding = &order->bindings[i];
        if (binding->variable != NONE) {
            ARRAY_PUSH(&telling->mentions, (VariableUse){binding->slot, binding->variable});
        }
    }
    return (Stretch){first, telling->mentions.count - first};
}

void telling_add_step(Telling *telling, Scheduler *scheduler, const Step *step)
{
    Scene *scene = scheduler->scene;
    Cast cast;
    cast_from_order(&cast, scene, &step->order, &scene->world.symbols);
    for (CastWalk walk = cast_walk_of(&cast, scene); cast_next_controlled(&walk);) {
        telling_bill(telling, scheduler, walk.object);
    }
    // One statement each, because an initializer would add to the lists in no fixed order.
    ToldStep told = {.event = step->order.event,
                     .beat = step->beat,
                     .on_fail = step->on_fail,
                     .patience_ticks = step->patience_ticks,
                     .is_pinned = step->is_pinned,
                     .pin_ticks = step->pin_ticks,
                     .reason = NONE,
                     .started_tick = NONE,
                     .run = NONE,
                     .failed_version = NONE};
    told.name = text_pool_add(&telling->words, step->name);
    told.title = text_pool_add(&telling->words, step->title);
    told.after = copy_numbers(telling, step->after, step->after_count);
    told.ends_with = copy_numbers(telling, step->ends_with, step->ends_with_count);
    told.mentions = copy_mentions(telling, &step->order);
    told.given = cast_store(&cast, scene);
    told.known = cast_store(&cast, scene);
    ARRAY_PUSH(&telling->steps, told);
}

static void copy_clause(Telling *telling, const Clause *clause)
{
    for (uint32_t i = 0; i < clause->literal_count; i++) {
        const Literal *literal = &clause->literals[i];
        GoalLiteral copy = {literal->kind, literal->id, literal->negated,
                            i + 1 == clause->literal_count};
        memcpy(copy.operands, literal->operands, sizeof copy.operands);
        for (size_t k = 0; k < COUNT_OF(copy.operands); k++) {
            copy.judges[k] = copy.operands[k].judge ? copy.operands[k].judge->value : (Value){0};
            copy.operands[k].judge = NULL;
        }
        ARRAY_PUSH(&telling->goal, copy);
    }
}

void telling_open(Telling *telling, Scheduler *scheduler, const Arc *arc)
{
    assert(telling->head.status == ARC_VACANT);
    uint32_t now = scheduler->scene->world.tick;
    telling->head = (TellingHead){
        .rank = rank_of(LEVEL_STORY, arc->is_protected),
        .method = arc->method,
        .patience_ticks = arc->patience_ticks,
        .authored_count = arc->step_count,
        .status = ARC_RUNNING,
        .started_tick = now,
        .status_tick = now,
        .stalled_tick = NONE,
        .next_look_tick = now,
    };
    telling->head.name = text_pool_add(&telling->words, arc->name);
    telling->head.title = text_pool_add(&telling->words, arc->title);
    for (uint32_t i = 0; i < arc->step_count; i++) {
        telling_add_step(telling, scheduler, &arc->steps[i]);
    }
    for (uint32_t i = 0; i < arc->beat_title_count; i++) {
        const BeatTitle *beat = &arc->beat_titles[i];
        ARRAY_PUSH(&telling->beats,
                   (ToldBeat){beat->beat, text_pool_add(&telling->words, beat->title)});
    }
    for (uint32_t i = 0; i < arc->variable_count; i++) {
        ARRAY_PUSH(&telling->variables, (Variable){NONE, NONE});
    }
    for (uint32_t i = 0; i < arc->goal.clause_count; i++) {
        copy_clause(telling, &arc->goal.clauses[i]);
    }
}

void telling_close(Telling *telling, Scene *scene)
{
    assert(telling_has_ended(telling));
    ARRAY_EACH (const ToldStep, step, &telling->steps) {
        scope_drop(&scene->world.scopes, step->given);
        scope_drop(&scene->world.scopes, step->known);
    }
    telling->head = (TellingHead){0};
    ARRAY_FREE(&telling->words);
    ARRAY_FREE(&telling->steps);
    ARRAY_FREE(&telling->numbers);
    ARRAY_FREE(&telling->mentions);
    ARRAY_FREE(&telling->variables);
    ARRAY_FREE(&telling->beats);
    ARRAY_FREE(&telling->goal);
    telling->plan = (PlanHead){0};
    ARRAY_FREE(&telling->waits);
    ARRAY_FREE(&telling->bans);
    repair_free(&telling->repair);
}

void telling_given_cast(const Telling *telling, const Scene *scene, const ToldStep *step,
                        ScopeId scope, Cast *cast)
{
    cast_load(cast, scene, step->event, scope);
    for (uint32_t i = 0; i < step->mentions.count; i++) {
        VariableUse use = telling_mention(telling, step, i);
        ObjectId object = telling->variables.items[use.variable].object;
        if (object != NONE) {
            cast_put(cast, use.slot, value_object(object));
        }
    }
}

void telling_cast(const Telling *telling, const Scene *scene, const ToldStep *step, ScopeId scope,
                  Cast *cast)
{
    telling_given_cast(telling, scene, step, scope, cast);
    if (step->is_firm) {
        picks_put(&step->picks, cast);
    }
}

void telling_label_record(const Telling *telling, const ToldStep *step, Trace *trace,
                          TraceRecord *record)
{
    record->arc = trace_keep(trace, telling_name(telling));
    record->step = step ? trace_keep(trace, telling_word(telling, step->name)) : NULL;
}

static Literal literal_of(const GoalLiteral *copy, Arena *arena)
{
    Literal literal = {(AtomKind)copy->kind, copy->is_negated, copy->id};
    memcpy(literal.operands, copy->operands, sizeof literal.operands);
    for (size_t i = 0; i < COUNT_OF(copy->judges); i++) {
        if (copy->operands[i].member_kind == MEMBER_OPINION) {
            Operand judge = {OPERAND_CONSTANT, .value = copy->judges[i]};
            literal.operands[i].judge = arena_copy(arena, &judge, 1, sizeof judge);
        }
    }
    return literal;
}

Condition telling_goal(const Telling *telling, Arena *arena)
{
    Literal *literals = ARENA_NEW(arena, Literal, telling->goal.count);
    Clause *clauses = ARENA_NEW(arena, Clause, telling->goal.count);
    Condition goal = {clauses};
    for (uint32_t i = 0, first = 0; i < telling->goal.count; i++) {
        literals[i] = literal_of(&telling->goal.items[i], arena);
        if (telling->goal.items[i].ends_clause) {
            clauses[goal.clause_count++] = (Clause){&literals[first], i + 1 - first};
            first = i + 1;
        }
    }
    return goal;
}

bool telling_meets_goal(const Telling *telling, const Scene *scene, Text *why)
{
    Arena arena = {0};
    Reading reading = {scene};
    Condition goal = telling_goal(telling, &arena);
    const Clause *unmet = evaluate_first_false(&reading, &goal);
    if (unmet) {
        explain_false(why, &reading, NULL, unmet);
    }
    bool is_met = !unmet;
    arena_free(&arena);
    return is_met;
}
