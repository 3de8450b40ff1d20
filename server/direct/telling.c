#include "direct/telling.h"

#include "logic/evaluate.h"
#include "logic/explain.h"

#include <string.h>

const char *const step_status_names[] = {
    [STEP_PENDING] = "pending", [STEP_WAITING] = "waiting", [STEP_RUNNING] = "running",
    [STEP_BLOCKED] = "blocked", [STEP_DONE] = "done",       [STEP_SKIPPED] = "skipped",
    [STEP_FAILED] = "failed",   [STEP_STOPPED] = "stopped",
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

static void copy_step(Telling *telling, Scheduler *scheduler, const Step *step)
{
    Scene *scene = scheduler->scene;
    Cast cast;
    cast_from_order(&cast, scene, &step->order, &scene->world.symbols);
    for (CastWalk walk = cast_walk(cast.tree, cast_reading(&cast, scene));
         cast_next_controlled(&walk);) {
        telling_bill(telling, scheduler, walk.object);
    }
    // One statement each, because an initializer would add to the lists in no fixed order.
    ToldStep told = {.event = step->order.event,
                     .beat = step->beat,
                     .on_fail = step->on_fail,
                     .patience_ticks = step->patience_ticks,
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
        ARRAY_PUSH(&telling->goal, copy);
    }
}

void telling_open(Telling *telling, Scheduler *scheduler, const Arc *arc)
{
    assert(telling->head.status == ARC_VACANT);
    uint32_t now = scheduler->scene->world.tick;
    telling->head = (TellingHead){
        .rank = rank_of(LEVEL_STORY, arc->is_protected),
        .status = ARC_RUNNING,
        .started_tick = now,
        .status_tick = now,
        .stalled_tick = NONE,
        .next_look_tick = now,
    };
    telling->head.name = text_pool_add(&telling->words, arc->name);
    telling->head.title = text_pool_add(&telling->words, arc->title);
    for (uint32_t i = 0; i < arc->step_count; i++) {
        copy_step(telling, scheduler, &arc->steps[i]);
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
}

void telling_cast(const Telling *telling, const Scene *scene, const ToldStep *step, ScopeId scope,
                  Cast *cast)
{
    cast_load(cast, scene, step->event, scope);
    for (uint32_t i = 0; i < step->mentions.count; i++) {
        VariableUse use = telling->mentions.items[step->mentions.first + i];
        ObjectId object = telling->variables.items[use.variable].object;
        if (object != NONE) {
            cast_put(cast, use.slot, value_object(object));
        }
    }
}

bool telling_meets_goal(const Telling *telling, const Scene *scene, Text *why)
{
    Reading reading = {scene};
    ARRAY(Literal) literals = {0};
    bool holds = true;
    for (uint32_t i = 0; holds && i < telling->goal.count; i++) {
        const GoalLiteral *copy = &telling->goal.items[i];
        Literal literal = {(AtomKind)copy->kind, copy->is_negated, copy->id};
        memcpy(literal.operands, copy->operands, sizeof literal.operands);
        ARRAY_PUSH(&literals, literal);
        if (copy->ends_clause) {
            Clause clause = {literals.items, literals.count};
            holds = evaluate_clause(&reading, &clause);
            if (!holds) {
                explain_false(why, &reading, NULL, &clause);
            }
            literals.count = 0;
        }
    }
    ARRAY_FREE(&literals);
    return holds;
}
