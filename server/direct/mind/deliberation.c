#include "direct/mind/deliberation.h"

#include "base/ticks.h"
#include "direct/mind/cooldowns.h"
#include "direct/mind/course.h"
#include "logic/evaluate.h"

enum {
    SIGHT_LINE_WORK = 8,
    RULES_PER_WORK = 2,
    PERCEPTS_PER_WORK = 8,
};

// One rule, being tried with one `other` after another.
typedef struct {
    Deliberation *deliberation;
    const Rule *rule;
    Choice best;
    float distance_m; // of the best
    RuleId id;
    Text *why;
} Trial;

float deliberation_motive(const Minds *minds, ObjectId self, MotiveId motive)
{
    const Scene *scene = minds_scene(minds);
    const Object *object = &scene->model->objects[self];
    float strength = 0;
    for (uint32_t i = 0; i < object->motive_count; i++) {
        strength = object->motives[i] == motive ? (float)(object->motive_count - i) : strength;
    }
    for (uint32_t i = 0; i < scene->model->feeling_count; i++) {
        const Feeling *feeling = &scene->model->feelings[i];
        if (feeling->motive == motive) {
            double felt = facts_get(&scene->world.facts, fact_of_key(self, feeling->key));
            strength += feeling->places * (float)fmax(-1e9, fmin(felt, 1e9));
        }
    }
    return strength;
}

// Without a motive, a reaction comes before every episode of its level, and an episode after.
static Merit merit_of(const Minds *minds, ObjectId self, RuleId id)
{
    const Rule *rule = minds_rule(minds, id);
    float unmotivated = rule->is_episode ? -INFINITY : INFINITY;
    Random luck = minds_luck(minds, self, id, minds_scene(minds)->world.tick);
    return (Merit){rule->level,
                   rule->motive == NONE ? unmotivated
                                        : deliberation_motive(minds, self, rule->motive),
                   rule_condition_count(rule), (uint32_t)random_next(&luck)};
}

Merit deliberation_bar(const Minds *minds, ObjectId self, RuleId rule)
{
    Merit merit = merit_of(minds, self, rule);
    return (Merit){merit.level, merit.motive, UINT32_MAX, UINT32_MAX};
}

bool merit_exceeds(Merit a, Merit b)
{
    if (a.level != b.level) {
        return a.level > b.level;
    }
    if (a.motive != b.motive) {
        return a.motive > b.motive;
    }
    return a.conditions != b.conditions ? a.conditions > b.conditions : a.luck > b.luck;
}

static void open_roles(const Deliberation *deliberation, const Choice *choice, Cast *roles)
{
    roles->event = NONE;
    roles->tree = &minds_rule(deliberation->minds, choice->rule)->roles;
    memset(roles->slots, 0, roles->tree->slot_count * sizeof(Value));
    roles->slots[RULE_SELF] = value_object(deliberation->self);
    roles->slots[RULE_OTHER] = choice->other == NONE ? (Value){0} : value_object(choice->other);
    roles->slots[RULE_THERE] = value_point(choice->there);
}

typedef struct {
    const Minds *minds;
    RuleId rule;
} Recruiter;

static bool is_partner_resting(const Minds *minds, RuleId rule, ObjectId partner)
{
    return minds_rule(minds, rule)->is_episode && cooldowns_until(minds, partner, rule);
}

static float reluctance(const void *context, ObjectId object, bool is_controlled)
{
    const Recruiter *recruiter = context;
    const Minds *minds = recruiter->minds;
    bool is_out = is_controlled &&
                  (!minds_can_take(minds, minds_rule(minds, recruiter->rule)->level, object) ||
                   is_partner_resting(minds, recruiter->rule, object));
    return is_out ? INFINITY : 0;
}

// Recruits come from as far around as the owner can see, in any direction.
static bool recruit(const Deliberation *deliberation, RuleId rule, Cast *roles, Text *why)
{
    if (roles->tree->slot_count == RULE_FIRST_RECRUIT) {
        return true;
    }
    const Scene *scene = minds_scene(deliberation->minds);
    MindScratch *scratch = deliberation->minds->scratch;
    scratch->around.count = 0;
    sight_list_around(scene, scene_position(scene, deliberation->self),
                      scene->model->objects[deliberation->self].sight.range_m, &scratch->around);
    array_sort_ids(&scratch->around);
    scratch->work += (int64_t)scratch->around.count * roles->tree->slot_count;

    Recruiter recruiter = {deliberation->minds, rule};
    Casting casting = {scene,
                       deliberation->minds->scheduler->scratch,
                       reluctance,
                       &recruiter,
                       &scratch->around,
                       .is_hasty = true};
    bool is_filled = casting_fill(&casting, roles);
    if (!is_filled && why) {
        why->count = 0;
        casting_explain(&casting, roles, why);
    }
    return is_filled;
}

void deliberation_cast(const Deliberation *deliberation, const Choice *choice, Cast *roles)
{
    open_roles(deliberation, choice, roles);
    recruit(deliberation, choice->rule, roles, NULL);
}

static bool are_partners_free(const Trial *trial, ObjectId other)
{
    const Rule *rule = trial->rule;
    const Minds *minds = trial->deliberation->minds;
    ObjectId resting =
        (rule->slots_taken & slot_bit(RULE_OTHER)) && is_partner_resting(minds, trial->id, other)
            ? other
            : NONE;
    for (uint32_t i = 0; i < rule->named_count; i++) {
        resting = is_partner_resting(minds, trial->id, rule->named[i]) ? rule->named[i] : resting;
    }
    if (resting != NONE && trial->why) {
        trial->why->count = 0;
        text_printf(trial->why, "%s is in it already, or has just been",
                    model_object_name(minds_scene(minds)->model, resting));
    }
    return resting == NONE;
}

static bool is_in_plain_sight(const Deliberation *deliberation, const Percept *percept)
{
    const Scene *scene = minds_scene(deliberation->minds);
    deliberation->minds->scratch->work += percept->is_sure ? 0 : SIGHT_LINE_WORK;
    return percept->is_sure ||
           sight_reaches(scene, &deliberation->eye, scene_position(scene, percept->object));
}

// Of several who would do, the one that meets most preferences wins, and then the nearest.
static void try_with(Trial *trial, const Percept *percept, Vec2 there)
{
    const Deliberation *deliberation = trial->deliberation;
    const Rule *rule = trial->rule;
    bool is_nearer = trial->best.rule == NONE || percept->distance_m < trial->distance_m;
    if (!is_nearer && rule->prefer.clause_count == 0) {
        return;
    }
    Choice choice = {trial->id, .other = percept->object, .there = there};
    Cast roles;
    open_roles(deliberation, &choice, &roles);
    Course course =
        course_from_start(deliberation->minds, trial->id,
                          (Reading){minds_scene(deliberation->minds), roles.slots, roles.members});
    course.why = trial->why;
    course.as_if_free = deliberation->ignores_own_hold ? deliberation->self : NONE;
    if (!course_holds(&course, &rule->pair) || !is_in_plain_sight(deliberation, percept) ||
        !are_partners_free(trial, choice.other) ||
        !recruit(deliberation, trial->id, &roles, trial->why) ||
        !course_holds(&course, &rule->lasting) || course_next_leaf(&course) == NONE) {
        return;
    }
    choice.merit = merit_of(deliberation->minds, deliberation->self, trial->id);
    for (uint32_t i = 0; i < rule->prefer.clause_count; i++) {
        choice.merit.conditions += evaluate_clause(&course.roles, &rule->prefer.clauses[i]);
    }
    if (choice.merit.conditions + is_nearer > trial->best.merit.conditions) {
        trial->best = choice;
        trial->distance_m = percept->distance_m;
    }
}

static bool is_prompted(const Rule *rule, const Stimulus *stimulus)
{
    if (stimulus->gesture != NONE) {
        bool is_felt = stimulus->other == stimulus->witness;
        return (is_felt ? rule->felt_gestures : rule->on_gestures) >> stimulus->gesture & 1;
    }
    return ids_include(rule->on_events, rule->on_event_count, stimulus->event);
}

static void try_stimuli(Trial *trial)
{
    const Deliberation *deliberation = trial->deliberation;
    const Scene *scene = minds_scene(deliberation->minds);
    TypeId other_type = trial->rule->other_type;
    for (uint32_t i = 0; i < deliberation->stimulus_count; i++) {
        const Stimulus *stimulus = &deliberation->stimuli[i];
        ObjectId other = other_type == NONE ? NONE : stimulus->other;
        bool fits =
            other == NONE ? other_type == NONE : model_object_is(scene->model, other, other_type);
        if (fits && is_prompted(trial->rule, stimulus)) {
            float distance_m =
                vec2_distance(scene_position(scene, deliberation->self), stimulus->point);
            try_with(trial, &(Percept){other, distance_m, .is_sure = true}, stimulus->point);
        }
    }
}

// For an explanation: a player is the likeliest to be asked about, and then the nearest.
static const Percept *most_telling(const Trial *trial, const Percepts *percepts)
{
    const Scene *scene = minds_scene(trial->deliberation->minds);
    const Percept *best = NULL;
    float least_m = INFINITY;
    ARRAY_EACH (const Percept, percept, percepts) {
        bool is_player = world_player(&scene->world, percept->object) != NONE;
        float distance_m = percept->distance_m - (is_player ? 2 * LIMIT_GROUND_M : 0);
        if (model_object_is(scene->model, percept->object, trial->rule->other_type) &&
            distance_m < least_m && is_in_plain_sight(trial->deliberation, percept)) {
            best = percept;
            least_m = distance_m;
        }
    }
    return best;
}

static void try_those_perceived(Trial *trial)
{
    const Minds *minds = trial->deliberation->minds;
    const Scene *scene = minds_scene(minds);
    const Percepts *percepts = deliberation_perceive(trial->deliberation);
    float reach_m = minds->sieve.filters[trial->id].reach_m;
    minds->scratch->work += percepts->count / PERCEPTS_PER_WORK;
    ARRAY_EACH (const Percept, percept, percepts) {
        ObjectId other = percept->object;
        if (percept->distance_m <= reach_m && other != trial->deliberation->self &&
            (percept->is_known ? model_object_is(scene->model, other, trial->rule->other_type)
                               : bitset_has(sieve_as_other(&minds->sieve, other), trial->id))) {
            try_with(trial, percept, scene_position(scene, other));
        }
    }
    if (trial->why && trial->best.rule == NONE) {
        const Percept *telling = most_telling(trial, percepts);
        trial->why->count = 0;
        text_printf(trial->why, "no %s is in sight",
                    names_get(&scene->model->type_names, trial->rule->other_type));
        if (telling) {
            try_with(trial, telling, scene_position(scene, telling->object));
        }
    }
}

// A rule that needs no stimulus gets one roll for each stretch of its cooldown, however often it is
// weighed.
static bool is_lucky(const Deliberation *deliberation, RuleId id)
{
    const Rule *rule = minds_rule(deliberation->minds, id);
    if (rule->chance >= 1) {
        return true;
    }
    uint32_t stretch =
        rule_needs_stimulus(rule) ? 1 : max_u32(rule->cooldown_ticks, TICKS_PER_SECOND);
    Random phase = minds_luck(deliberation->minds, deliberation->self, ~id, NONE);
    uint32_t tick = minds_scene(deliberation->minds)->world.tick + random_below(&phase, stretch);
    Random luck = minds_luck(deliberation->minds, deliberation->self, ~id, tick / stretch);
    return random_between(&luck, 0, 1) < rule->chance;
}

Choice deliberation_weigh(Deliberation *deliberation, RuleId id, Text *why)
{
    const Scene *scene = minds_scene(deliberation->minds);
    const Rule *rule = minds_rule(deliberation->minds, id);
    Trial trial = {deliberation, rule, {NONE}, .id = id, .why = why};
    Value slots[RULE_FIRST_RECRUIT] = {[RULE_SELF] = value_object(deliberation->self)};
    Course course = course_from_start(deliberation->minds, id, (Reading){scene, slots});
    course.why = why;
    if (!course_holds(&course, &rule->own)) {
        return trial.best;
    }
    if (!why && !is_lucky(deliberation, id)) {
        return trial.best;
    }
    if (rule_needs_stimulus(rule)) {
        try_stimuli(&trial);
    } else if (rule->other_type != NONE) {
        try_those_perceived(&trial);
    } else {
        try_with(&trial, &(Percept){NONE, .is_sure = true},
                 scene_position(scene, deliberation->self));
    }
    if (why && trial.best.rule != NONE && !is_lucky(deliberation, id)) {
        why->count = 0;
        text_printf(why, "its chance of %g has not come up", rule->chance);
        trial.best.rule = NONE;
    }
    return trial.best;
}

// Whether a rule would beat the bar if all its preferences were met.
static bool could_exceed(const Deliberation *deliberation, RuleId id, Merit bar)
{
    Merit at_most = merit_of(deliberation->minds, deliberation->self, id);
    at_most.conditions += minds_rule(deliberation->minds, id)->prefer.clause_count;
    return merit_exceeds(at_most, bar);
}

Choice deliberation_choose(Deliberation *deliberation, const Merit *bar)
{
    const Minds *minds = deliberation->minds;
    Choice best = {NONE};
    uint32_t seen_count = 0;
    for (uint32_t word = 0; word < minds->sieve.word_count; word++) {
        for (uint64_t left = deliberation->rules[word]; left; left &= left - 1) {
            RuleId id = word * RULE_SET_BITS + (uint32_t)__builtin_ctzll(left);
            seen_count++;
            if (bar && !could_exceed(deliberation, id, *bar)) {
                continue;
            }
            Choice choice = deliberation_weigh(deliberation, id, NULL);
            if (choice.rule != NONE && (!bar || merit_exceeds(choice.merit, *bar))) {
                best = choice;
                bar = &best.merit;
            }
        }
    }
    minds->scratch->work += seen_count / RULES_PER_WORK;
    return best;
}
