// The values that each number of a problem may take: those that it has, and those that the fewest
// effects lead to from there.
#include "logic/effects.h"
#include "logic/evaluate.h"
#include "plan/story/poser.h"

enum {
    MOST_FIRST_STEPS = 200
};

// One way in which a number can change.
typedef struct {
    const Effect *effect;
    const Condition *pre; // of its event, or NULL if that is waived
    FactChange change;
} Reach;

typedef ARRAY(Reach) Reaches;

uint32_t scale_entity(const Scale *scale, double value)
{
    for (uint32_t i = 0; i < scale->values.count; i++) {
        if (scale->values.items[i] == value) {
            return scale->first_entity + i;
        }
    }
    return NONE;
}

static void add_value(Scale *scale, double value)
{
    if (scale_entity(scale, value) == NONE) {
        ARRAY_PUSH(&scale->values, value);
    }
}

static void add_change(Reaches *reaches, Reach reach, double amount)
{
    reach.change = effect_change(reach.effect, amount);
    ARRAY_EACH (const Reach, known, reaches) {
        if (known->effect == reach.effect && known->pre == reach.pre &&
            known->change.amount == reach.change.amount) {
            return;
        }
    }
    ARRAY_PUSH(reaches, reach);
}

// Whether the event's own bounds on the number, such as `who.coins >= 5`, let it start.
static bool allows(const Reach *reach, double value)
{
    for (uint32_t i = 0; reach->pre && i < reach->pre->clause_count; i++) {
        const Literal *bound = reach->pre->clauses[i].literals;
        const Operand *number = &bound->operands[0];
        const Operand *subject = &reach->effect->subject;
        bool is_own = number->kind == OPERAND_SLOT && subject->kind == OPERAND_SLOT &&
                      number->slot == subject->slot && number->member == reach->effect->id;
        if (reach->pre->clauses[i].literal_count == 1 && literal_is_bound(bound) && is_own &&
            !evaluate_bound(bound, value)) {
            return false;
        }
    }
    return true;
}

static void list_effect(const Poser *poser, Option option, const Effect *effect, Reaches *reaches)
{
    const Scene *scene = poser->storyline->scene;
    Cast cast;
    option_cast(option, scene, &cast);
    Reading reading = {scene, cast.slots, cast.members, .supposition = &poser->start};
    Reach reach = {effect, option.step && option.step->is_waived ? NULL : &cast.tree->pre};
    const Operand *amount = &effect->other;
    if (amount->kind != OPERAND_SLOT || cast.slots[amount->slot].kind != VALUE_NONE) {
        add_change(reaches, reach, reading_number(&reading, amount, 0));
        return;
    }
    for (uint32_t entity = 0; entity < poser->object_count; entity++) {
        ObjectId object = poser->problem->entities.items[entity];
        if (model_object_is(poser->model, object, cast.tree->slots[amount->slot].type)) {
            cast.slots[amount->slot] = value_object(object);
            add_change(reaches, reach, reading_number(&reading, amount, 0));
        }
    }
}

static Reaches list_reaches(const Poser *poser, KeyId key)
{
    Reaches reaches = {0};
    ARRAY_EACH (const Option, option, &poser->repertoire.options) {
        const Event *event = &poser->model->events[option->event];
        for (uint32_t i = 0; i < event->post_count; i++) {
            if (!effect_is_relation(&event->post[i]) && event->post[i].id == key) {
                list_effect(poser, *option, &event->post[i], &reaches);
            }
        }
    }
    return reaches;
}

// Adds what the values from number `first` on lead to, and so on, until there are `most`.
static void spread(Scale *scale, const Reaches *reaches, uint32_t first, uint32_t most)
{
    for (uint32_t i = first; i < scale->values.count; i++) {
        double value = scale->values.items[i];
        ARRAY_EACH (const Reach, reach, reaches) {
            if (scale->values.count < most && allows(reach, value)) {
                add_value(scale, change_result(reach->change, value));
            }
        }
    }
}

// The principals' numbers go first, so that the many values of a crowd do not use up the scale.
static void build_scale(Poser *poser, KeyId key)
{
    Scale *scale = &poser->scales[key];
    IdArray *entities = &poser->problem->entities;
    Reaches reaches = list_reaches(poser, key);
    scale->first_entity = entities->count;
    for (int is_named = 1; is_named >= 0; is_named--) {
        uint32_t first = scale->values.count;
        for (uint32_t entity = 0; entity < poser->object_count; entity++) {
            ObjectId object = entities->items[entity];
            if (array_has_id(&poser->storyline->named, object) == is_named) {
                add_value(scale, poser_start_value(poser, fact_of_key(object, key)));
            }
        }
        uint32_t one_each =
            min_u32((scale->values.count - first) * reaches.count, MOST_FIRST_STEPS);
        spread(scale, &reaches, first,
               scale->values.count + one_each + poser->breadth.amount_count);
    }
    ARRAY_FREE(&reaches);
    array_pad_ids(entities, scale_beyond(scale) + poser->breadth.is_lenient);
}

void scales_build(Poser *poser)
{
    for (KeyId key = 0; key < names_count(&poser->model->key_names); key++) {
        if (repertoire_counts(&poser->repertoire, key)) {
            build_scale(poser, key);
        }
    }
}
