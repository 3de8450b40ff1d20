#include "plan/strips/draft.h"

#include "base/memory.h"

typedef struct {
    Draft *draft;
    const Grounding *grounding;
    const Problem *problem;
    Tuples clauses; // their literals
    IdArray members;
} Drafter;

// Returns FACT_ALWAYS, or NONE for never, if the claim cannot change.
static uint32_t fact_of_claim(const Drafter *drafter, Claim claim, const Move *move)
{
    if (!drafter->grounding->survey->usages[claim.predicate].is_fluent) {
        return grounding_holds_at_start(drafter->grounding, claim, move) ? FACT_ALWAYS : NONE;
    }
    uint32_t atom = grounding_find_atom(drafter->grounding, claim, move);
    if (atom == NONE) {
        return claim.is_negated ? FACT_ALWAYS : NONE;
    }
    return draft_literal(atom, claim.is_negated);
}

static uint32_t fact_of_clause(Drafter *drafter, const Claim *claim, const Move *move)
{
    IdArray *members = &drafter->members;
    members->count = 0;
    for (bool goes_on = true; goes_on; goes_on = claim++->has_alternative) {
        uint32_t fact = fact_of_claim(drafter, *claim, move);
        if (fact == FACT_ALWAYS) {
            return fact;
        }
        if (fact != NONE) {
            ARRAY_PUSH(members, fact);
        }
    }
    if (members->count == 1) {
        return members->items[0];
    }
    return drafter->draft->first_clause +
           tuples_add(&drafter->clauses, members->items, members->count);
}

static bool has_from(const IdArray *facts, uint32_t first, uint32_t fact)
{
    for (uint32_t i = first; i < facts->count; i++) {
        if (facts->items[i] == fact) {
            return true;
        }
    }
    return false;
}

// `move` is NULL for the goal, whose static claims the grounding has not tested.
static void add_needs(Drafter *drafter, Claims claims, const Move *move)
{
    IdArray *facts = &drafter->draft->task.facts;
    uint32_t first = facts->count;
    for (uint32_t i = claims.first; i < claims.first + claims.count;
         i = problem_clause_end(drafter->problem, i)) {
        const Claim *claim = &drafter->problem->claims.items[i];
        if (move && !claim->has_alternative &&
            !drafter->grounding->survey->usages[claim->predicate].is_fluent) {
            continue;
        }
        uint32_t fact = fact_of_clause(drafter, claim, move);
        if (fact != FACT_ALWAYS && !has_from(facts, first, fact)) {
            ARRAY_PUSH(facts, fact);
        }
    }
    if (facts->count == first) {
        ARRAY_PUSH(facts, FACT_ALWAYS);
    }
}

// Assertions are taken first, as they win. An effect that is also needed changes nothing.
static void add_effects(Drafter *drafter, Claims effects, const Move *move, const Action *action)
{
    IdArray *facts = &drafter->draft->task.facts;
    IdArray *settled = &drafter->members;
    settled->count = 0;
    for (uint32_t is_negated = 0; is_negated < 2; is_negated++) {
        for (uint32_t i = effects.first; i < effects.first + effects.count; i++) {
            Claim effect = drafter->problem->claims.items[i];
            if (effect.is_negated != is_negated ||
                !survey_is_wanted(drafter->grounding->survey, effect.predicate)) {
                continue;
            }
            uint32_t atom = grounding_find_atom(drafter->grounding, effect, move);
            if (atom == NONE || has_from(settled, 0, atom)) {
                continue;
            }
            ARRAY_PUSH(settled, atom);
            if (!has_from(facts, action->first_need, draft_literal(atom, is_negated))) {
                ARRAY_PUSH(facts, draft_literal(atom, is_negated));
            }
        }
    }
}

static void add_action(Drafter *drafter, uint32_t instance)
{
    GroundTask *task = &drafter->draft->task;
    Move move;
    grounding_get_move(drafter->grounding, instance, &move);
    const Schema *schema = &drafter->problem->schemas.items[move.schema];
    Action action = {
        .first_need = task->facts.count,
        .cost = drafter->grounding->instances.items[instance].cost,
        .instance = instance,
    };
    add_needs(drafter, schema->pre, &move);
    action.first_add = task->facts.count;
    add_effects(drafter, schema->effects, &move, &action);
    action.first_delete = action.end = task->facts.count;
    ARRAY_PUSH(&task->actions, action);
}

// Its needs are the last of the task's facts.
static Action finish_axiom(GroundTask *task, uint32_t first_need, uint32_t derived)
{
    ARRAY_PUSH(&task->facts, derived);
    uint32_t end = task->facts.count;
    return (Action){first_need, end - 1, end, end, .instance = NONE};
}

static void add_axioms(Drafter *drafter)
{
    GroundTask *task = &drafter->draft->task;
    task->first_axiom = task->actions.count;
    uint32_t first_need = task->facts.count;
    add_needs(drafter, drafter->problem->goal, NULL);
    Action goal = finish_axiom(task, first_need, FACT_GOAL);
    for (uint32_t clause = 0; clause < tuples_count(&drafter->clauses); clause++) {
        for (uint32_t i = 0; i < tuples_length(&drafter->clauses, clause); i++) {
            ARRAY_PUSH(&task->facts, tuples_get(&drafter->clauses, clause)[i]);
            uint32_t derived = drafter->draft->first_clause + clause;
            ARRAY_PUSH(&task->actions, finish_axiom(task, task->facts.count - 1, derived));
        }
    }
    ARRAY_PUSH(&task->actions, goal);
}

static void reach(Draft *draft, uint32_t fact, IdArray *queue)
{
    if (!bitset_has(draft->reached, fact)) {
        bitset_add(draft->reached, fact);
        ARRAY_PUSH(queue, fact);
    }
}

static void find_reached(Draft *draft)
{
    const GroundTask *task = &draft->task;
    draft->reached = MEMORY_NEW(uint64_t, task->state_words);
    draft->unmet_counts = MEMORY_NEW(uint32_t, task->actions.count);
    for (uint32_t action = 0; action < task->actions.count; action++) {
        draft->unmet_counts[action] = ids_count(ground_task_needs(task, action));
    }
    IdArray queue = {0};
    for (uint32_t fact = 0; fact < task->fact_count; fact++) {
        if (bitset_has(task->start, fact)) {
            reach(draft, fact, &queue);
        }
    }
    for (uint32_t i = 0; i < queue.count; i++) {
        IDS_EACH (action, ground_task_look_up(task->users, queue.items[i])) {
            if (--draft->unmet_counts[*action]) {
                continue;
            }
            IDS_EACH (fact, ground_task_adds(task, *action)) {
                reach(draft, *fact, &queue);
            }
        }
    }
    ARRAY_FREE(&queue);
}

void draft_make(Draft *draft, const Grounding *grounding)
{
    uint32_t atom_count = tuples_count(&grounding->atoms);
    *draft = (Draft){.first_clause = draft_literal(atom_count, false)};
    Drafter drafter = {draft, grounding, grounding->survey->problem};
    GroundTask *task = &draft->task;
    ARRAY_RESERVE(&task->actions, grounding->instances.count + 1);
    for (uint32_t instance = 0; instance < grounding->instances.count; instance++) {
        add_action(&drafter, instance);
    }
    add_axioms(&drafter);
    task->fact_count = draft->first_clause + tuples_count(&drafter.clauses);
    ground_task_index(task);
    bitset_add(task->start, FACT_ALWAYS);
    for (uint32_t atom = 0; atom < atom_count; atom++) {
        bitset_add(task->start, draft_literal(atom, atom >= grounding->start_count));
    }
    find_reached(draft);
    tuples_free(&drafter.clauses);
    ARRAY_FREE(&drafter.members);
    grounding->meter->work += 8 * (uint64_t)task->facts.count + 4 * (uint64_t)task->fact_count;
}

void draft_free(Draft *draft)
{
    ground_task_free(&draft->task);
    free(draft->reached);
    free(draft->unmet_counts);
    *draft = (Draft){0};
}
