// Most conditions on a number compare it with a constant. Each such bound is kept as a fact of its
// own, which sums keep up to date. Otherwise a step that reads four numbers would have a ground
// action for every combination of their values.
#include "logic/evaluate.h"
#include "plan/story/poser.h"

enum {
    MOST_BOUNDS_OF_KEY = 6 // since each takes a parameter of every sum on it
};

static bool is_like(const Literal *a, const Literal *b)
{
    return a->kind == b->kind && a->negated == b->negated &&
           a->operands[0].member == b->operands[0].member &&
           a->operands[1].value.number == b->operands[1].value.number;
}

const Bound *bounds_find(const Poser *poser, const Literal *literal)
{
    ARRAY_EACH (const Bound, bound, &poser->bounds) {
        if (literal_is_bound(literal) && is_like(bound->literal, literal)) {
            return bound;
        }
    }
    return NULL;
}

static Term verdict_on(const Poser *poser, const Literal *literal, uint32_t value_entity)
{
    const Scale *scale = &poser->scales[literal->operands[0].member];
    bool holds = value_entity == scale_beyond(scale) ||
                 evaluate_bound(literal, scale->values.items[value_entity - scale->first_entity]);
    return holds ? poser->yes : poser->no;
}

static void add_bound(Poser *poser, const Literal *literal)
{
    KeyId key = literal->operands[0].member;
    const Scale *scale = &poser->scales[key];
    Bound bound = {literal, poser_add_predicate(poser, 2), poser_add_predicate(poser, 2)};
    for (Term value = scale->first_entity; value < scale_beyond(scale) + poser->breadth.is_lenient;
         value++) {
        poser_add_fact(poser, bound.of_value, (Term[]){value, verdict_on(poser, literal, value)});
    }
    for (Term entity = 0; entity < poser->object_count; entity++) {
        Fact fact = fact_of_key(poser->problem->entities.items[entity], key);
        Term value = scale_entity(scale, poser_start_value(poser, fact));
        poser_add_fact(poser, bound.of_holder, (Term[]){entity, verdict_on(poser, literal, value)});
    }
    ARRAY_PUSH(&poser->bounds, bound);
}

static void gather(Poser *poser, const Condition *condition)
{
    for (uint32_t i = 0; i < condition->clause_count; i++) {
        for (uint32_t k = 0; k < condition->clauses[i].literal_count; k++) {
            const Literal *literal = &condition->clauses[i].literals[k];
            KeyId key = literal->operands[0].member;
            uint32_t count = 0;
            ARRAY_EACH (const Bound, bound, &poser->bounds) {
                count += bound->literal->operands[0].member == key;
            }
            if (literal_is_bound(literal) && repertoire_counts(&poser->repertoire, key) &&
                count < MOST_BOUNDS_OF_KEY && !bounds_find(poser, literal)) {
                add_bound(poser, literal);
            }
        }
    }
}

void bounds_gather(Poser *poser)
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

void bounds_keep_up(Drafter *drafter, const Tally *tally)
{
    const Poser *poser = drafter->poser;
    ARRAY_EACH (const Bound, bound, &poser->bounds) {
        if (bound->literal->operands[0].member == tally->key) {
            Term verdict = drafter_add_parameter(drafter, (Span){NONE, NONE});
            drafter_add(drafter, &drafter->pre, bound->of_value, (Term[]){tally->after, verdict},
                        false, SENSE_OTHER);
            drafter_add(drafter, &drafter->effects, bound->of_holder,
                        (Term[]){tally->holder, poser->yes}, true, SENSE_OTHER);
            drafter_add(drafter, &drafter->effects, bound->of_holder,
                        (Term[]){tally->holder, verdict}, false, SENSE_OTHER);
        }
    }
}
