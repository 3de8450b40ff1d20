#include "plan/story/poser.h"

#include "base/bitset.h"
#include "plan/story/precedence.h"
#include "plan/story/shortlist.h"

#define FINEST_COST_SCALE 1e4
#define MOST_COST 1e8

enum {
    TERMS_PER_EFFORT = 32
};

void formulation_enter(Formulation *formulation, Ledger *ledger)
{
    problem_enter(&formulation->problem, ledger);
    LEDGER_ARRAY(ledger, &formulation->options);
    LEDGER_ARRAY(ledger, &formulation->senses);
    LEDGER_VALUE(ledger, &formulation->coverage);
}

void formulation_free(Formulation *formulation)
{
    problem_free(&formulation->problem);
    ARRAY_FREE(&formulation->options);
    ARRAY_FREE(&formulation->senses);
    *formulation = (Formulation){0};
}

Picks formulation_picks(const Formulation *formulation, const Move *move)
{
    const PosedOption *option = &formulation->options.items[move->schema];
    Picks picks = {0};
    for (uint32_t i = 0; i < option->role_count; i++) {
        // A move that only explains an impasse may lack an argument, or have an amount for one.
        uint32_t entity = move->arguments[i];
        ObjectId object = entity == NONE ? NONE : formulation->problem.entities.items[entity];
        if (object != NONE) {
            picks.items[picks.count++] = (Pick){option->slots[i], object};
        }
    }
    return picks;
}

// The search starts from where the steps that are under way will leave things.
static Supposition suppose_start(Storyline *storyline, const StorySteps *steps)
{
    Forecast forecast;
    forecast_begin(&forecast, storyline);
    ARRAY_EACH (StoryStep, step, steps) {
        if (step->is_under_way) {
            forecast_try(&forecast, step, NONE);
            forecast_pass(&forecast, step);
        }
    }
    Supposition start = {forecast.supposition.changes};
    forecast.supposition = (Supposition){0};
    forecast_free(&forecast);
    return start;
}

// Finds for each step that is an option those that come right before it, through steps that are
// not.
static void order_options(Poser *poser, const StorySteps *steps)
{
    Arena *arena = &poser->storyline->arena;
    const Option *options = poser->repertoire.options.items;
    uint32_t words = bitset_words(steps->count);
    poser->options_before = ARENA_NEW(arena, const uint64_t *, steps->count);
    // By place: the options that a step stands for to those after it.
    BitMatrix fronts = bit_matrix_make(arena, steps->count, steps->count);
    BitMatrix before = precedence_of(steps, arena);
    uint32_t last_planned = NONE;
    for (uint32_t place = 0; place < steps->count; place++) {
        const StoryStep *step = &steps->items[place];
        uint64_t *front = bit_matrix_row(fronts, place);
        for (uint32_t earlier = 0; earlier < place; earlier++) {
            if (bitset_has(bit_matrix_row(before, place), earlier) ||
                (step->is_planned && earlier == last_planned)) {
                bitset_add_all(front, bit_matrix_row(fronts, earlier), words);
            }
        }
        last_planned = step->is_planned ? place : last_planned;
        uint32_t number = poser->step_count;
        if (number < poser->repertoire.options.count && options[number].step == step) {
            poser->options_before[number] = arena_copy(arena, front, words, sizeof *front);
            memset(front, 0, words * sizeof *front);
            bitset_add(front, poser->step_count++);
        }
    }
}

static uint32_t *unmade_predicates(Arena *arena, const Names *names)
{
    uint32_t *predicates = ARENA_NEW(arena, uint32_t, names_count(names));
    memset(predicates, UINT8_MAX, names_count(names) * sizeof *predicates);
    return predicates;
}

static void prepare_predicates(Poser *poser)
{
    Arena *arena = &poser->storyline->arena;
    poser->of_key = unmade_predicates(arena, &poser->model->key_names);
    poser->of_relation = unmade_predicates(arena, &poser->model->relation_names);
    poser->of_type = unmade_predicates(arena, &poser->model->type_names);
    poser->is_free = NONE;
    poser->first_done = poser->problem->predicates.count;
    for (uint32_t i = 0; i <= poser->step_count; i++) {
        poser_add_predicate(poser, 0);
    }
    poser->first_variable = poser->problem->predicates.count;
    for (uint32_t i = 0; i < poser->storyline->variable_count; i++) {
        poser_add_predicate(poser, 0);
        poser_add_predicate(poser, 1);
    }
}

static void add_entities(Poser *poser)
{
    Storyline *storyline = poser->storyline;
    Shortlist shortlist =
        shortlist_draw(storyline, &poser->repertoire, &poser->start, poser->breadth.width);
    poser->formulation->coverage = (Coverage){shortlist.is_whole, shortlist.is_fair};
    ARRAY_EACH (const ObjectId, object, &shortlist.objects) {
        ARRAY_PUSH(&poser->problem->entities, *object);
    }
    poser->object_count = shortlist.objects.count;
    ARRAY_FREE(&shortlist.objects);
    poser->scales = ARENA_NEW(&storyline->arena, Scale, names_count(&poser->model->key_names));
    scales_build(poser);
}

static double choose_cost_scale(const Poser *poser)
{
    double dearest = 1;
    ARRAY_EACH (const Option, option, &poser->repertoire.options) {
        dearest = fmax(dearest, poser->model->events[option->event].cost);
    }
    return fmin(FINEST_COST_SCALE, MOST_COST / dearest);
}

// Steps that count something are left for DPOP to find again.
static void add_former(Poser *poser, const StoryStep *step)
{
    for (uint32_t schema = 0; schema < poser->formulation->options.count; schema++) {
        const PosedOption *option = &poser->formulation->options.items[schema];
        Move move;
        if (option->event == step->order.event &&
            option->step == (step->is_planned ? NONE : step->id) &&
            option->role_count == poser->problem->schemas.items[schema].parameter_count &&
            poser_move(poser, option, &step->picks, &move)) {
            move.schema = schema;
            ARRAY_PUSH(&poser->problem->former, move);
        }
    }
}

void formulation_pose(Formulation *formulation, Storyline *storyline, const StorySteps *steps,
                      Breadth breadth)
{
    formulation_free(formulation);
    problem_reset(&formulation->problem);
    Poser poser = {formulation, &formulation->problem, storyline, storyline->scene->model, breadth};
    poser.repertoire = repertoire_gather(storyline, steps);
    poser.start = suppose_start(storyline, steps);
    add_entities(&poser);
    order_options(&poser, steps);
    prepare_predicates(&poser);
    thresholds_gather(&poser);
    poser.cost_scale = choose_cost_scale(&poser);
    for (uint32_t number = 0; number < poser.repertoire.options.count; number++) {
        schemas_add_option(&poser, number);
    }
    schemas_add_goal(&poser);
    for (uint32_t i = 0; storyline->method == METHOD_DPOP && i < storyline->steps.count; i++) {
        add_former(&poser, &storyline->steps.items[i]);
    }
    storyline->effort += formulation->problem.terms.count / TERMS_PER_EFFORT;

    for (KeyId key = 0; key < names_count(&poser.model->key_names); key++) {
        ARRAY_FREE(&poser.scales[key].values);
    }
    ARRAY_FREE(&poser.start.changes);
    ARRAY_FREE(&poser.thresholds);
    repertoire_free(&poser.repertoire);
}
