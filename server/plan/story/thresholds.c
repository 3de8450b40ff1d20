// Most conditions on a number compare it with a constant. Each such threshold is kept as a fact of
// its own, which sums keep up to date. Otherwise a step that reads four numbers would have a ground
// action for every combination of their values.
#include "logic/evaluate.h"
#include "plan/story/poser.h"

enum {
    MOST_THRESHOLDS_OF_KEY = 6 // since each takes a parameter of every sum on it
};

static bool is_like(const Literal *a, const Literal *b)
{
    return a->kind == b->kind && a->negated == b->negated &&
           a->operands[0].member == b->operands[0].member &&
           a->operands[1].value.number == b->operands[1].value.number;
}

const Threshold *thresholds_find(const Poser *poser, const Literal *literal)
{
    ARRAY_EACH (const Threshold, threshold, &poser->thresholds) {
        if (literal_is_bound(literal) && is_like(threshold->literal, literal)) {
            return threshold;
        }
    }
    return NULL;
}

static ClaimTerm verdict_on(const Poser *poser, const Literal *literal, uint32_t value_entity)
{
    const Scale *scale = &poser->scales[literal->operands[0].member];
    bool holds = value_entity == scale_beyond(scale) ||
                 evaluate_bound(literal, scale->values.items[value_entity - scale->first_entity]);
    return holds ? poser->yes : poser->no;
}

static void add_threshold(Poser *poser, const Literal *literal)
{
    KeyId key = literal->operands[0].member;
    const Scale *scale = &poser->scales[key];
    Threshold threshold = {literal, poser_add_predicate(poser, 2), poser_add_predicate(poser, 2)};
    for (ClaimTerm value = scale->first_entity;
         value < scale_beyond(scale) + poser->breadth.is_lenient; value++) {
        poser_add_fact(poser, threshold.of_value,
                       (ClaimTerm[]){value, verdict_on(poser, literal, value)});
    }
    for (ClaimTerm entity = 0; entity < poser->object_count; entity++) {
        Fact fact = fact_of_key(poser->problem->entities.items[entity], key);
        ClaimTerm value = scale_entity(scale, poser_start_value(poser, fact));
        poser_add_fact(poser, threshold.of_holder,
                       (ClaimTerm[]){entity, verdict_on(poser, literal, value)});
    }
    ARRAY_PUSH(&poser->thresholds, threshold);
}

static void gather(Poser *poser, const Condition *condition)
{
    for (uint32_t i = 0; i < condition->clause_count; i++) {
        for (uint32_t k = 0; k < condition->clauses[i].literal_count; k++) {
            const Literal *literal = &condition->clauses[i].literals[k];
            KeyId key = literal->operands[0].member;
            uint32_t count = 0;
            ARRAY_EACH (const Threshold, threshold, &poser->thresholds) {
                count += threshold->literal->operands[0].member == key;
            }
            if (literal_is_bound(literal) && repertoire_counts(&poser->repertoire, key) &&
                count < MOST_THRESHOLDS_OF_KEY && !thresholds_find(poser, literal)) {
                add_threshold(poser, literal);
            }
        }
    }
}

void thresholds_gather(Poser *poser)
{
    IdArray *entities = &poser->problem->entities;
    poser->yes = entities->count;
    poser->no = entities->count + 1;
    array_pad_ids(entities, entities->count + 2);
    gather(poser, &poser->storyline->goal);
    ARRAY_EACH (const Option, option, &poser->repertoire.options) {
        gather(poser, &model_event_tree(poser->model, option->event)->pre);
    }
}

void thresholds_keep_up(Drafter *drafter, const Fluent *fluent)
{
    const Poser *poser = drafter->poser;
    ARRAY_EACH (const Threshold, threshold, &poser->thresholds) {
        if (threshold->literal->operands[0].member == fluent->key) {
            ClaimTerm verdict = drafter_add_parameter(drafter, (Domain){NONE, NONE});
            drafter_add(drafter, &drafter->pre, threshold->of_value,
                        (ClaimTerm[]){fluent->after, verdict}, false, SENSE_OTHER);
            drafter_add(drafter, &drafter->effects, threshold->of_holder,
                        (ClaimTerm[]){fluent->holder, poser->yes}, true, SENSE_OTHER);
            drafter_add(drafter, &drafter->effects, threshold->of_holder,
                        (ClaimTerm[]){fluent->holder, verdict}, false, SENSE_OTHER);
        }
    }
}
