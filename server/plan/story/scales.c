// The values that each number of a problem may take: those that it has, and those that the fewest
// effects lead to from there.
#include "logic/effects.h"
#include "logic/evaluate.h"
#include "plan/story/poser.h"

// One way in which a number can change.
typedef struct {
    const Effect *effect;
    const Condition *pre; // of its event, or NULL if that is waived
    Change change;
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
static bool allows(const Poser *poser, const Reach *reach, double value)
{
    for (uint32_t i = 0; reach->pre && i < reach->pre->clause_count; i++) {
        Literal bound = reach->pre->clauses[i].literals[0];
        const Operand *number = &bound.operands[0];
        const Operand *subject = &reach->effect->subject;
        if (reach->pre->clauses[i].literal_count == 1 && bound.kind <= ATOM_GREATER_OR_EQUAL &&
            number->kind == OPERAND_SLOT && subject->kind == OPERAND_SLOT &&
            number->slot == subject->slot && number->member_kind == MEMBER_KEY &&
            number->member == reach->effect->id && bound.operands[1].kind == OPERAND_CONSTANT &&
            bound.operands[1].member_kind == MEMBER_NONE) {
            bound.operands[0] = (Operand){OPERAND_CONSTANT, .value = value_number(value)};
            if (!evaluate_literal(&(Reading){poser->storyline->scene}, &bound)) {
                return false;
            }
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

static void build_scale(Poser *poser, KeyId key)
{
    Scale *scale = &poser->scales[key];
    IdArray *entities = &poser->problem->entities;
    const Facts *facts = &poser->storyline->scene->world.facts;
    scale->first_entity = entities->count;
    for (uint32_t entity = 0; entity < poser->object_count; entity++) {
        Fact fact = fact_of_key(entities->items[entity], key);
        add_value(scale, supposition_get(&poser->start, facts, fact));
    }
    Reaches reaches = list_reaches(poser, key);
    uint32_t most = scale->values.count + poser->breadth.amount_count;
    for (uint32_t i = 0; i < scale->values.count; i++) {
        double value = scale->values.items[i];
        ARRAY_EACH (const Reach, reach, &reaches) {
            if (scale->values.count < most && allows(poser, reach, value)) {
                add_value(scale, change_result(reach->change, value));
            }
        }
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
