#include "plan/story/accesses.h"

#include "logic/effects.h"
#include "logic/evaluate.h"
#include "logic/explain.h"
#include "plan/story/forecast.h"

typedef struct {
    Forecast forecast;
    Accesses accesses;
    Access next; // what the accesses of the present clause or effect have in common
    bool is_after_planned;
} Recorder;

static void add_access(Recorder *recorder, Fact fact, double value)
{
    recorder->next.fact = fact;
    recorder->next.value = value;
    recorder->next.serial = recorder->accesses.count;
    ARRAY_PUSH(&recorder->accesses, recorder->next);
}

static void read_operand(Recorder *recorder, const Reading *reading, const Operand *operand)
{
    if (operand->member_kind != MEMBER_KEY) {
        return;
    }
    Objects holders = reading_objects(reading, reading_base(reading, operand));
    for (uint32_t i = 0; i < holders.count; i++) {
        Fact fact = fact_of_key(holders.items[i].id, operand->member);
        add_access(recorder, fact, reading_fact(reading, fact));
    }
}

static void read_literal(Recorder *recorder, const Reading *reading, const Literal *literal)
{
    if (literal->kind != ATOM_RELATION) {
        read_operand(recorder, reading, &literal->operands[0]);
        read_operand(recorder, reading, &literal->operands[1]);
        return;
    }
    Objects from = reading_objects(reading, reading_base(reading, &literal->operands[0]));
    Objects to = reading_objects(reading, reading_base(reading, &literal->operands[1]));
    for (uint32_t i = 0; i < from.count * to.count; i++) {
        Fact fact = {from.items[i / to.count].id, literal->id, to.items[i % to.count].id};
        add_access(recorder, fact, reading_fact(reading, fact));
    }
}

static const char *put_in_words(Recorder *recorder, const Tree *tree, const Clause *clause)
{
    Reading reading = forecast_reading(&recorder->forecast);
    Text words = {0};
    explain_clause(&words, &reading, tree, clause);
    const char *kept = arena_strdup(&recorder->forecast.storyline->arena, text_string(&words));
    ARRAY_FREE(&words);
    return kept;
}

// One literal is enough for a clause to rest on, unless the members of a group need different ones.
static void read_clause(Recorder *recorder, const Tree *tree, const Clause *clause)
{
    Reading reading = forecast_reading(&recorder->forecast);
    Reading present = reading;
    present.supposition = &(Supposition){.trust = reading.supposition->trust};
    recorder->next = (Access){
        .place = recorder->next.place,
        .is_met_already = evaluate_clause(&present, clause),
        .clause = recorder->is_after_planned ? put_in_words(recorder, tree, clause) : NULL,
    };

    Clause support = *clause;
    for (uint32_t i = clause->literal_count; i-- > 0;) {
        Clause single = {&clause->literals[i], 1, clause->slots_read};
        if (!literal_is_circumstance(single.literals) && evaluate_clause(&reading, &single)) {
            support = single;
        }
    }
    for (uint32_t i = 0; i < support.literal_count; i++) {
        read_literal(recorder, &reading, &support.literals[i]);
    }
}

static void read_condition(Recorder *recorder, const Tree *tree, const Condition *condition)
{
    for (uint32_t i = 0; i < condition->clause_count; i++) {
        read_clause(recorder, tree, &condition->clauses[i]);
    }
}

static void write_effects(Recorder *recorder, const Event *event)
{
    Reading reading = forecast_reading(&recorder->forecast);
    recorder->next = (Access){.place = recorder->next.place, .is_met_already = true};
    FactChanges changes = {0};
    for (uint32_t i = 0; i < event->post_count; i++) {
        read_operand(recorder, &reading, &event->post[i].other);
        effects_list(&reading, &event->post[i], &changes);
    }
    recorder->next.is_write = true;
    ARRAY_EACH (const FactChange, change, &changes) {
        double before = reading_fact(&reading, change->fact);
        recorder->next.is_sum = change->is_relative;
        recorder->next.is_change = change_result(*change, before) != before;
        add_access(recorder, change->fact, change_result(*change, before));
    }
    ARRAY_FREE(&changes);
}

static int compare_accesses(const void *a, const void *b)
{
    const Access *left = a;
    const Access *right = b;
    int order = array_compare_ids(&left->fact.subject, &right->fact.subject);
    order = order ? order : array_compare_ids(&left->fact.id, &right->fact.id);
    order = order ? order : array_compare_ids(&left->fact.other, &right->fact.other);
    return order ? order : array_compare_ids(&left->serial, &right->serial);
}

Accesses accesses_list(Storyline *storyline)
{
    Recorder recorder;
    forecast_begin(&recorder.forecast, storyline);
    recorder.accesses = (Accesses){0};
    recorder.next = (Access){0};
    recorder.is_after_planned = false;
    ARRAY_EACH (StoryStep, step, &storyline->steps) {
        forecast_try(&recorder.forecast, step, NONE);
        const Tree *tree = recorder.forecast.cast.tree;
        if (!step->is_under_way) {
            read_condition(&recorder, tree, &tree->pre);
        }
        if (!story_step_is_skipped(step)) {
            write_effects(&recorder, &storyline->scene->model->events[step->order.event]);
        }
        forecast_pass(&recorder.forecast, step);
        recorder.is_after_planned |= step->is_planned;
        recorder.next.place++;
    }
    read_condition(&recorder, NULL, &storyline->goal);
    forecast_free(&recorder.forecast);
    ARRAY_SORT(&recorder.accesses, compare_accesses);
    return recorder.accesses;
}
