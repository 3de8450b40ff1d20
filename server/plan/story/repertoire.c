#include "plan/story/repertoire.h"

static void want_number(Repertoire *repertoire, const Operand *operand)
{
    if (operand->member_kind == MEMBER_KEY) {
        repertoire->keys[operand->member] |= USE_READ | USE_COUNTED;
    }
}

static void want_literal(Repertoire *repertoire, const Literal *literal)
{
    uint8_t use = literal->negated ? USE_UNWANTED : USE_WANTED;
    if (literal->kind == ATOM_RELATION) {
        repertoire->relations[literal->id] |= use;
    } else if (literal->kind == ATOM_FLAG && literal->operands[0].member_kind == MEMBER_KEY) {
        repertoire->keys[literal->operands[0].member] |= use;
    } else if (!literal_is_circumstance(literal)) {
        want_number(repertoire, &literal->operands[0]);
        want_number(repertoire, &literal->operands[1]);
    }
}

static void want_condition(Repertoire *repertoire, const Condition *condition)
{
    for (uint32_t i = 0; i < condition->clause_count; i++) {
        for (uint32_t k = 0; k < condition->clauses[i].literal_count; k++) {
            want_literal(repertoire, &condition->clauses[i].literals[k]);
        }
    }
}

static bool is_plain(const Effect *effect)
{
    return effect_is_relation(effect) ||
           (effect->kind == EFFECT_ASSIGN && effect->other.kind == OPERAND_CONSTANT &&
            effect->other.member_kind == MEMBER_NONE);
}

static bool is_of_use(const Repertoire *repertoire, const Event *event)
{
    for (const Effect *effect = event->post; effect < event->post + event->post_count; effect++) {
        bool makes_true = effect_is_relation(effect) ? effect->kind == EFFECT_RELATE
                                                     : effect->other.value.number != 0;
        uint8_t gives = !is_plain(effect) ? USE_READ : makes_true ? USE_WANTED : USE_UNWANTED;
        if (*repertoire_use(repertoire, effect) & gives) {
            return true;
        }
    }
    return false;
}

static void note_effects(Repertoire *repertoire, const Event *event)
{
    for (const Effect *effect = event->post; effect < event->post + event->post_count; effect++) {
        *repertoire_use(repertoire, effect) |= USE_WRITTEN | (is_plain(effect) ? 0 : USE_COUNTED);
        want_number(repertoire, &effect->other);
    }
}

static void add_option(Repertoire *repertoire, const Model *model, Option option)
{
    if (!option.step || !option.step->is_waived) {
        want_condition(repertoire, &model_event_tree(model, option.event)->pre);
    }
    note_effects(repertoire, &model->events[option.event]);
    ARRAY_PUSH(&repertoire->options, option);
}

// The planner has nothing to give a parameter but its default.
static bool may_be_added(const Storyline *storyline, EventId event)
{
    const Model *model = storyline->scene->model;
    const Tree *tree = model_event_tree(model, event);
    for (const Slot *slot = tree->slots; slot < tree->slots + tree->slot_count; slot++) {
        if (slot->kind != SLOT_OBJECT && slot->fallback.kind == VALUE_NONE) {
            return false;
        }
    }
    ARRAY_EACH (const Ban, ban, storyline->bans) {
        if (ban->event == event && ban->bars_any_cast) {
            return false;
        }
    }
    return !model->events[event].is_withheld;
}

static bool is_inert(const Storyline *storyline, const StoryStep *step)
{
    const Model *model = storyline->scene->model;
    bool has_post = model->events[step->order.event].post_count > 0;
    if (step->is_waived) {
        return !has_post || story_step_is_skipped(step);
    }
    Cast cast;
    story_step_cast(step, storyline->scene, NULL, &cast);
    return !has_post && cast.tree->pre.clause_count == 0 && !cast_open_roles(&cast);
}

Repertoire repertoire_gather(Storyline *storyline, const StorySteps *steps)
{
    const Model *model = storyline->scene->model;
    Arena *arena = &storyline->arena;
    Repertoire repertoire = {
        .keys = ARENA_NEW(arena, uint8_t, names_count(&model->key_names)),
        .relations = ARENA_NEW(arena, uint8_t, names_count(&model->relation_names)),
    };
    if (!storyline->is_goal_waived) {
        want_condition(&repertoire, &storyline->goal);
    }
    ARRAY_EACH (const StoryStep, step, steps) {
        if (!step->is_under_way && !is_inert(storyline, step)) {
            add_option(&repertoire, model, (Option){step->order.event, step});
        }
    }
    bool *is_added = ARENA_NEW(arena, bool, model->authored_event_count);
    for (uint32_t known = NONE; known != repertoire.options.count;) {
        known = repertoire.options.count;
        for (EventId event = 0; event < model->authored_event_count; event++) {
            if (!is_added[event] && is_of_use(&repertoire, &model->events[event]) &&
                may_be_added(storyline, event)) {
                is_added[event] = true;
                add_option(&repertoire, model, (Option){event});
            }
        }
    }
    return repertoire;
}

void repertoire_free(Repertoire *repertoire)
{
    ARRAY_FREE(&repertoire->options);
}

void option_cast(Option option, const Scene *scene, Cast *cast)
{
    if (!option.step) {
        cast_open(cast, scene->model, option.event);
        return;
    }
    story_step_cast(option.step, scene, NULL, cast);
    if (option.step->is_planned) {
        picks_put(&option.step->picks, cast);
    }
}
