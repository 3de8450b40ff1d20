#include "plan/story/impasse.h"

#include "logic/explain.h"

typedef struct {
    const Storyline *storyline;
    const Formulation *formulation;
    Text *text;
} Speaker;

static uint32_t sense_of(const Speaker *speaker, const Hindrance *obstacle)
{
    return speaker->formulation->senses.items[obstacle->claim];
}

static PosedOption option_of(const Speaker *speaker, const Hindrance *obstacle)
{
    uint32_t schema = obstacle->move.schema;
    return schema == NONE ? (PosedOption){NONE, NONE} : speaker->formulation->options.items[schema];
}

// A role that only one object could fill is clearer by that object's name.
static void fill_sure_roles(const Scene *scene, Cast *cast)
{
    for (uint64_t open = cast_open_roles(cast); open; open &= open - 1) {
        uint32_t slot = (uint32_t)__builtin_ctzll(open);
        IdSpan span = scene->span_of_type[cast->tree->slots[slot].type];
        if (span.end == span.first + 1) {
            cast_put(cast, slot, value_object(span.first));
        }
    }
}

static void load_cast(const Speaker *speaker, const Hindrance *obstacle, Cast *cast)
{
    const Storyline *storyline = speaker->storyline;
    PosedOption option = option_of(speaker, obstacle);
    uint32_t place = option.step == NONE ? NONE : story_steps_find(&storyline->steps, option.step);
    if (place == NONE) {
        cast_open(cast, storyline->scene->model, option.event);
    } else {
        story_step_cast(&storyline->steps.items[place], storyline->scene, NULL, cast);
    }
    Picks picks = formulation_picks(speaker->formulation, &obstacle->move);
    picks_put(&picks, cast);
    fill_sure_roles(storyline->scene, cast);
}

static void say_clause(const Speaker *speaker, const Hindrance *obstacle)
{
    const Storyline *storyline = speaker->storyline;
    uint32_t number = sense_of(speaker, obstacle);
    text_printf(speaker->text, "`");
    if (option_of(speaker, obstacle).event == NONE) {
        explain_clause(speaker->text, &(Reading){storyline->scene}, NULL,
                       &storyline->goal.clauses[number]);
    } else {
        Cast cast;
        load_cast(speaker, obstacle, &cast);
        Reading reading = cast_reading(&cast, storyline->scene);
        explain_clause(speaker->text, &reading, cast.tree, &cast.tree->pre.clauses[number]);
    }
    text_printf(speaker->text, "`");
}

static void say_role(const Speaker *speaker, const Hindrance *obstacle)
{
    const Storyline *storyline = speaker->storyline;
    uint32_t sense = sense_of(speaker, obstacle);
    Cast cast;
    load_cast(speaker, obstacle, &cast);
    uint32_t slot = sense & ~SENSE_KIND_BITS;
    const Slot *role = &cast.tree->slots[slot];
    if ((sense & SENSE_KIND_BITS) == SENSE_FREE && cast.slots[slot].kind == VALUE_OBJECT) {
        storyline_explain_lost(storyline, cast.slots[slot].id, speaker->text);
    } else {
        text_printf(speaker->text, "nothing can be cast as %s (%s) in %s", role->name,
                    names_get(&storyline->scene->model->type_names, role->type), cast.tree->name);
    }
}

static void say_root(const Speaker *speaker, const Hindrance *root, bool is_own)
{
    if (sense_of(speaker, root) & SENSE_KIND_BITS) {
        say_role(speaker, root);
        return;
    }
    if (is_own) {
        text_printf(speaker->text, "nothing can bring it about");
        return;
    }
    text_printf(speaker->text, "nothing can bring about ");
    say_clause(speaker, root);
    EventId event = option_of(speaker, root).event;
    if (event != NONE) {
        text_printf(speaker->text, ", which %s needs",
                    names_get(&speaker->storyline->scene->model->event_names, event));
    }
}

uint32_t impasse_explain(const Storyline *storyline, const Formulation *formulation,
                         const Solution *solution, Text *why)
{
    Speaker speaker = {storyline, formulation, why};
    const Hindrance *first = NULL;
    const Hindrance *root = NULL;
    ARRAY_EACH (const Hindrance, obstacle, &solution->obstacles) {
        uint32_t sense = sense_of(&speaker, obstacle);
        if (sense != SENSE_ORDER && sense != SENSE_OTHER) {
            first = first ? first : obstacle;
            root = obstacle;
        }
    }
    if (!first) {
        return NONE;
    }
    if (!(sense_of(&speaker, first) & SENSE_KIND_BITS)) {
        say_clause(&speaker, first);
        text_printf(why, " is false, and ");
    }
    say_root(&speaker, root, first == root);
    PosedOption option = option_of(&speaker, first);
    return option.event == NONE ? STEP_OF_GOAL : option.step;
}

bool impasse_is_circumstance(const Storyline *storyline, const Formulation *formulation,
                             const Solution *solution)
{
    Speaker speaker = {storyline, formulation};
    bool is_circumstance = false;
    ARRAY_EACH (const Hindrance, obstacle, &solution->obstacles) {
        uint32_t sense = sense_of(&speaker, obstacle);
        EventId event = option_of(&speaker, obstacle).event;
        is_circumstance =
            event != NONE && !(sense & SENSE_KIND_BITS) &&
            trust_covers(TRUST_ALL,
                         &model_event_tree(storyline->scene->model, event)->pre.clauses[sense]);
    }
    return is_circumstance;
}
