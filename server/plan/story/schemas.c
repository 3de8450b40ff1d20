// One schema for each option, and the goal.
#include "base/bitset.h"
#include "plan/story/poser.h"

static void drafter_begin(Drafter *drafter, Poser *poser)
{
    memset(drafter, 0, offsetof(Drafter, cast));
    drafter->poser = poser;
}

static void drafter_free(Drafter *drafter)
{
    ARRAY_FREE(&drafter->members);
    ARRAY_FREE(&drafter->fluents);
    ARRAY_FREE(&drafter->pre);
    ARRAY_FREE(&drafter->effects);
}

static bool is_changed(const Drafter *drafter, uint32_t slot)
{
    return event_changed_slots(&drafter->poser->model->events[drafter->cast.event]) &
           slot_bit(slot);
}

// More members than a group must have are of use only if the event changes them.
static uint32_t count_open_members(const Drafter *drafter, Option option, uint32_t slot)
{
    const Slot *role = &drafter->cast.tree->slots[slot];
    if (option.step && option.step->is_waived) {
        return 0;
    }
    return role->is_group && is_changed(drafter, slot)
               ? min_u32(max_u32(role->fewest, 1) + drafter->extra_members, role->most)
               : role->fewest;
}

// In how many ways the open groups can be cast if each gets one more member; 0 if none can.
static double count_larger_casts(const Drafter *drafter, Option option)
{
    const Poser *poser = drafter->poser;
    bool can_grow = false;
    double casts = 1;
    for (uint64_t open = cast_open_roles(&drafter->cast); open; open &= open - 1) {
        uint32_t slot = (uint32_t)__builtin_ctzll(open);
        const Slot *role = &drafter->cast.tree->slots[slot];
        uint32_t fit_count = 0;
        for (uint32_t entity = 0; entity < poser->object_count; entity++) {
            fit_count +=
                model_object_is(poser->model, poser->problem->entities.items[entity], role->type);
        }
        uint32_t count = count_open_members(drafter, option, slot);
        bool grows =
            count > 0 && is_changed(drafter, slot) && count < min_u32(role->most, fit_count);
        can_grow |= grows;
        for (uint32_t i = 0; i < min_u32(count + grows, fit_count); i++) {
            casts *= fit_count - i;
        }
    }
    return can_grow ? casts : 0;
}

static void add_open_member(Drafter *drafter, uint32_t slot, PosedOption *posed)
{
    const Slot *role = &drafter->cast.tree->slots[slot];
    ClaimTerm term = drafter_add_parameter(drafter, (Domain){role->type});
    posed->slots[term & ~TERM_PARAMETER] = (uint8_t)slot;
    posed->role_count = drafter->parameter_count;
    ARRAY_PUSH(&drafter->members, term);
    drafter_add(drafter, &drafter->pre, poser_type(drafter->poser, role->type), &term, false,
                SENSE_TYPE + slot);
    if (!role->is_passive) {
        drafter_add(drafter, &drafter->pre, poser_is_free(drafter->poser), &term, false,
                    SENSE_FREE + slot);
    }
}

static void add_roles(Drafter *drafter, Option option, PosedOption *posed)
{
    const Cast *cast = &drafter->cast;
    Reading reading = cast_reading(cast, drafter->poser->storyline->scene);
    uint64_t open = cast_open_roles(cast);
    for (uint32_t slot = 0; slot < cast->tree->slot_count; slot++) {
        drafter->roles[slot].first = drafter->members.count;
        Objects given = reading_objects(&reading, &cast->slots[slot]);
        for (uint32_t i = 0; i < given.count; i++) {
            ARRAY_PUSH(&drafter->members, poser_entity(drafter->poser, given.items[i].id));
        }
        uint32_t open_count = open & slot_bit(slot) ? count_open_members(drafter, option, slot) : 0;
        for (uint32_t i = 0; i < open_count; i++) {
            add_open_member(drafter, slot, posed);
        }
        drafter->roles[slot].end = drafter->members.count;
    }
    for (uint32_t i = 0; i < drafter->members.count; i++) {
        for (uint32_t k = 0; k < i; k++) {
            ClaimTerm pair[] = {drafter->members.items[k], drafter->members.items[i]};
            if ((pair[0] | pair[1]) & TERM_PARAMETER) {
                drafter_add(drafter, &drafter->pre, PREDICATE_EQUAL, pair, true, SENSE_OTHER);
            }
        }
    }
}

// A `?name` is either not cast yet, or cast as this very object.
static void add_variables(Drafter *drafter, const StoryStep *step)
{
    for (uint32_t i = 0; i < step->order.binding_count; i++) {
        const Binding *binding = &step->order.bindings[i];
        IdSpan role = drafter->roles[binding->slot];
        if (binding->variable == NONE || role.first == role.end) {
            continue;
        }
        uint32_t is_cast = drafter->poser->first_variable + 2 * binding->variable;
        const ClaimTerm *object = &drafter->members.items[role.first];
        drafter_add(drafter, &drafter->pre, is_cast, object, true, SENSE_OTHER);
        drafter->pre.items[drafter->pre.count - 1].claim.has_alternative = true;
        drafter_add(drafter, &drafter->pre, is_cast + 1, object, false, SENSE_OTHER);
        drafter_add(drafter, &drafter->effects, is_cast, object, false, SENSE_OTHER);
        drafter_add(drafter, &drafter->effects, is_cast + 1, object, false, SENSE_OTHER);
    }
}

static void add_done(Drafter *drafter, SensedClaims *claims, uint32_t option, bool is_negated)
{
    ClaimTerm none = 0;
    drafter_add(drafter, claims, drafter->poser->first_done + option, &none, is_negated,
                SENSE_ORDER);
}

static void add_order(Drafter *drafter, uint32_t number)
{
    const Poser *poser = drafter->poser;
    for (uint32_t earlier = 0; earlier < number; earlier++) {
        if (bitset_has(poser->options_before[number], earlier)) {
            add_done(drafter, &drafter->pre, earlier, false);
        }
    }
    add_done(drafter, &drafter->pre, number, true);
    add_done(drafter, &drafter->effects, number, false);
}

static void add_bans(Drafter *drafter, const PosedOption *posed)
{
    Poser *poser = drafter->poser;
    uint32_t predicate = NONE;
    ARRAY_EACH (const Ban, ban, poser->storyline->bans) {
        Move move;
        if (ban->event == posed->event && poser_move(poser, posed, &ban->picks, &move)) {
            predicate =
                predicate == NONE ? poser_add_predicate(poser, posed->role_count) : predicate;
            poser_add_fact(poser, predicate, move.arguments);
        }
    }
    ClaimTerm parameters[LIMIT_SCHEMA_PARAMETERS];
    for (uint32_t i = 0; i < posed->role_count; i++) {
        parameters[i] = TERM_PARAMETER | i;
    }
    if (predicate != NONE) {
        drafter_add(drafter, &drafter->pre, predicate, parameters, true, SENSE_OTHER);
    }
}

static Claims keep_claims(Poser *poser, const SensedClaims *claims)
{
    Claims kept = {poser->problem->claims.count, claims->count};
    ARRAY_EACH (const SensedClaim, sensed, claims) {
        ARRAY_PUSH(&poser->problem->claims, sensed->claim);
        ARRAY_PUSH(&poser->formulation->senses, sensed->sense);
    }
    return kept;
}

static void keep_schema(Drafter *drafter, const PosedOption *posed, double cost)
{
    Poser *poser = drafter->poser;
    clauses_keep_fluents(drafter);
    if (drafter->is_too_large) {
        poser->formulation->coverage.is_too_large = true;
        return;
    }
    Schema schema = {drafter->parameter_count, .cost_predicate = NONE, .first_cost_term = NONE};
    schema.cost = (uint32_t)fmax(round(cost * poser->cost_scale), cost > 0);
    schema.pre = keep_claims(poser, &drafter->pre);
    schema.effects = keep_claims(poser, &drafter->effects);
    ARRAY_PUSH(&poser->problem->schemas, schema);
    ARRAY_PUSH(&poser->formulation->options, *posed);
}

// Returns what count_larger_casts does.
static double add_schema(Poser *poser, uint32_t number, uint32_t extra_members)
{
    Option option = poser->repertoire.options.items[number];
    const Event *event = &poser->model->events[option.event];
    Drafter drafter;
    drafter_begin(&drafter, poser);
    option_cast(option, poser->storyline->scene, &drafter.cast);
    drafter.extra_members = extra_members;
    drafter.trust = option.step ? story_step_trust(option.step) : poser->breadth.trust;
    PosedOption posed = {option.event, option.step ? option.step->id : NONE};
    if (option.step) {
        add_order(&drafter, number);
    }
    add_roles(&drafter, option, &posed);
    if (option.step) {
        add_variables(&drafter, option.step);
    } else {
        add_bans(&drafter, &posed);
    }
    if (!option.step || !option.step->is_waived) {
        clauses_require(&drafter, &drafter.cast.tree->pre);
    }
    clauses_bring_about(&drafter, event);
    keep_schema(&drafter, &posed, option.step ? 0 : event->cost);
    double larger_casts = drafter.is_too_large ? 0 : count_larger_casts(&drafter, option);
    drafter_free(&drafter);
    return larger_casts;
}

void schemas_add_option(Poser *poser, uint32_t number)
{
    double casts = add_schema(poser, number, 0);
    for (uint32_t extra = 1; casts > 0 && casts <= poser->breadth.most_casts; extra++) {
        casts = add_schema(poser, number, extra);
    }
    poser->formulation->coverage.lacks_members |= casts > 0;
}

void schemas_add_goal(Poser *poser)
{
    static const Tree no_roles = {0};
    Drafter drafter;
    drafter_begin(&drafter, poser);
    drafter.cast.tree = &no_roles;
    drafter.trust = TRUST_ALL;
    for (uint32_t number = 0; number < poser->step_count; number++) {
        add_done(&drafter, &drafter.pre, number, false);
    }
    if (!poser->storyline->is_goal_waived) {
        clauses_require(&drafter, &poser->storyline->goal);
    }
    // A goal has no parameters, so one that reads a number is met by a last move that does.
    if (drafter.parameter_count > 0) {
        add_done(&drafter, &drafter.effects, poser->step_count, false);
        keep_schema(&drafter, &(PosedOption){NONE, NONE}, 0);
        drafter.pre.count = 0;
        add_done(&drafter, &drafter.pre, poser->step_count, false);
    }
    poser->problem->goal = keep_claims(poser, &drafter.pre);
    drafter_free(&drafter);
}
