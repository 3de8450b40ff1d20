#include "plan/strips/trim.h"

#include "base/memory.h"

typedef struct {
    Trimmed *trimmed;
    const Draft *draft;
    const Grounding *grounding;
    uint64_t *constants; // the draft's facts that are true in every state
    IdArray numbers;     // by the draft's fact: the task's, or NONE
    bool *is_useful;     // by the draft's action
    Tuples bodies;       // of the task's actions
    Tuples former_moves;
    IdArray former_actions; // by former move
} Trimmer;

static void find_constants(Trimmer *trimmer)
{
    const Draft *draft = trimmer->draft;
    const GroundTask *task = &draft->task;
    trimmer->constants = MEMORY_NEW(uint64_t, task->state_words);
    bitset_add(trimmer->constants, FACT_ALWAYS);
    for (uint32_t literal = FACT_FIRST_LITERAL; literal < draft->first_clause; literal++) {
        if (!bitset_has(draft->reached, draft_opposite(literal))) {
            bitset_add(trimmer->constants, literal);
        }
    }
    ground_task_derive(task, trimmer->constants);
}

static void keep_fact(Trimmer *trimmer, uint32_t fact)
{
    trimmer->numbers.items[fact] = trimmer->trimmed->origins.count;
    ARRAY_PUSH(&trimmer->trimmed->origins, fact);
}

static void keep_action(Trimmer *trimmer, uint32_t action)
{
    trimmer->is_useful[action] = true;
    IDS_EACH (fact, ground_task_needs(&trimmer->draft->task, action)) {
        if (trimmer->numbers.items[*fact] == NONE && !bitset_has(trimmer->constants, *fact)) {
            keep_fact(trimmer, *fact);
        }
    }
}

static void find_useful(Trimmer *trimmer)
{
    const GroundTask *task = &trimmer->draft->task;
    const IdArray *origins = &trimmer->trimmed->origins;
    array_pad_ids(&trimmer->numbers, task->fact_count);
    keep_fact(trimmer, FACT_ALWAYS);
    keep_fact(trimmer, FACT_GOAL);
    for (uint32_t i = FACT_GOAL; i < origins->count; i++) {
        IDS_EACH (action, ground_task_look_up(task->givers, origins->items[i])) {
            if (!trimmer->is_useful[*action] && !trimmer->draft->unmet_counts[*action]) {
                keep_action(trimmer, *action);
            }
        }
    }
}

static uint32_t sum_arguments(const Grounding *grounding, uint32_t instance)
{
    uint32_t end = instance + 1 < grounding->instances.count
                       ? grounding->instances.items[instance + 1].first_argument
                       : grounding->arguments.count;
    uint32_t sum = 0;
    for (uint32_t i = grounding->instances.items[instance].first_argument; i < end; i++) {
        sum += grounding->arguments.items[i];
    }
    return sum;
}

// The useful actions by the sum of their entities' numbers, and then the useful axioms.
static IdArray list_useful(const Trimmer *trimmer)
{
    const GroundTask *task = &trimmer->draft->task;
    IdArray places = {0};
    ARRAY_RESIZE(&places, 1);
    for (uint32_t action = 0; action < task->first_axiom; action++) {
        if (trimmer->is_useful[action]) {
            uint32_t sum = sum_arguments(trimmer->grounding, action);
            if (sum + 2 > places.count) {
                ARRAY_RESIZE(&places, sum + 2);
            }
            places.items[sum + 1]++;
        }
    }
    for (uint32_t sum = 1; sum < places.count; sum++) {
        places.items[sum] += places.items[sum - 1];
    }
    IdArray list = {0};
    ARRAY_RESIZE(&list, places.items[places.count - 1]);
    for (uint32_t action = 0; action < task->actions.count; action++) {
        if (trimmer->is_useful[action] && action < task->first_axiom) {
            list.items[places.items[sum_arguments(trimmer->grounding, action)]++] = action;
        } else if (trimmer->is_useful[action]) {
            ARRAY_PUSH(&list, action);
        }
    }
    ARRAY_FREE(&places);
    return list;
}

static void add_kept(Trimmer *trimmer, uint32_t fact)
{
    if (trimmer->numbers.items[fact] != NONE) {
        ARRAY_PUSH(&trimmer->trimmed->task.facts, trimmer->numbers.items[fact]);
    }
}

static Action translate(Trimmer *trimmer, uint32_t number)
{
    const GroundTask *draft = &trimmer->draft->task;
    IdArray *facts = &trimmer->trimmed->task.facts;
    Action action = draft->actions.items[number];
    action.first_need = facts->count;
    IDS_EACH (fact, ground_task_needs(draft, number)) {
        add_kept(trimmer, *fact);
    }
    if (facts->count == action.first_need) {
        ARRAY_PUSH(facts, FACT_ALWAYS);
    }
    action.first_add = facts->count;
    IDS_EACH (fact, ground_task_adds(draft, number)) {
        add_kept(trimmer, *fact);
    }
    action.first_delete = facts->count;
    if (number < draft->first_axiom) {
        IDS_EACH (fact, ground_task_adds(draft, number)) {
            add_kept(trimmer, draft_opposite(*fact));
        }
    }
    action.end = facts->count;
    return action;
}

// Returns the number of the first action that does the same, which may be this one.
static uint32_t add_action(Trimmer *trimmer, Action action)
{
    GroundTask *task = &trimmer->trimmed->task;
    ARRAY_PUSH(&task->facts, action.first_add - action.first_need);
    ARRAY_PUSH(&task->facts, action.end - action.first_delete);
    ARRAY_PUSH(&task->facts, action.cost);
    uint32_t number = tuples_add(&trimmer->bodies, &task->facts.items[action.first_need],
                                 task->facts.count - action.first_need);
    bool is_new = number == task->actions.count;
    task->facts.count = is_new ? action.end : action.first_need;
    if (is_new) {
        ARRAY_PUSH(&task->actions, action);
        task->first_axiom += action.instance != NONE;
    }
    return number;
}

static uint32_t spell_move(const Trimmer *trimmer, const Move *move, uint32_t *row)
{
    const Problem *problem = trimmer->grounding->survey->problem;
    uint32_t length = 1 + problem->schemas.items[move->schema].parameter_count;
    memcpy(row, move, length * sizeof *row);
    return length;
}

// A former move stands for all that do the same, so that a mended plan keeps its cast.
static void note_former(Trimmer *trimmer, uint32_t instance, uint32_t action)
{
    Move move;
    uint32_t row[1 + LIMIT_SCHEMA_PARAMETERS];
    grounding_get_move(trimmer->grounding, instance, &move);
    uint32_t found = tuples_find(&trimmer->former_moves, row, spell_move(trimmer, &move, row));
    if (found != NONE) {
        trimmer->former_actions.items[found] = action;
        trimmer->trimmed->task.actions.items[action].instance = instance;
    }
}

static void add_actions(Trimmer *trimmer, const Moves *former)
{
    IdArray *kept = &trimmer->trimmed->former;
    ARRAY_EACH (const Move, move, former) {
        uint32_t row[1 + LIMIT_SCHEMA_PARAMETERS];
        ARRAY_PUSH(kept, tuples_add(&trimmer->former_moves, row, spell_move(trimmer, move, row)));
    }
    array_pad_ids(&trimmer->former_actions, tuples_count(&trimmer->former_moves));
    IdArray useful = list_useful(trimmer);
    ARRAY_EACH (const uint32_t, number, &useful) {
        Action action = translate(trimmer, *number);
        uint32_t same = add_action(trimmer, action);
        if (former->count && action.instance != NONE) {
            note_former(trimmer, action.instance, same);
        }
    }
    ARRAY_FREE(&useful);
    kept->count = 0;
    for (uint32_t i = 0; i < former->count; i++) {
        uint32_t action = trimmer->former_actions.items[kept->items[i]];
        if (action != NONE) {
            kept->items[kept->count++] = action;
        }
    }
}

void trim_draft(Trimmed *trimmed, const Draft *draft, const Grounding *grounding,
                const Moves *former)
{
    *trimmed = (Trimmed){0};
    Trimmer trimmer = {trimmed, draft, grounding,
                       .is_useful = MEMORY_NEW(bool, draft->task.actions.count)};
    find_constants(&trimmer);
    find_useful(&trimmer);
    add_actions(&trimmer, former);
    free(trimmer.constants);
    ARRAY_FREE(&trimmer.numbers);
    free(trimmer.is_useful);
    tuples_free(&trimmer.bodies);
    tuples_free(&trimmer.former_moves);
    ARRAY_FREE(&trimmer.former_actions);

    GroundTask *task = &trimmed->task;
    task->fact_count = trimmed->origins.count;
    ground_task_index(task);
    for (uint32_t fact = 0; fact < task->fact_count; fact++) {
        if (bitset_has(draft->task.start, trimmed->origins.items[fact])) {
            bitset_add(task->start, fact);
        }
    }
    ground_task_derive(task, task->start);
    grounding->meter->work +=
        4 * (uint64_t)draft->task.facts.count + 8 * (uint64_t)task->facts.count;
}

void trim_free(Trimmed *trimmed)
{
    ground_task_free(&trimmed->task);
    ARRAY_FREE(&trimmed->origins);
    ARRAY_FREE(&trimmed->former);
}
