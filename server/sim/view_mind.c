#include "sim/view_mind.h"

#include "base/ticks.h"
#include "direct/mind/cooldowns.h"
#include "direct/mind/course.h"
#include "direct/mind/pursuits.h"
#include "sim/internal.h"

static void view_perceived(Deliberation *deliberation, Arena *arena, MindView *view)
{
    const Scene *scene = minds_scene(deliberation->minds);
    const Percepts *percepts = deliberation_perceive(deliberation);
    IdArray all = {0};
    ARRAY_EACH (const Percept, percept, percepts) {
        if (percept->is_sure ||
            sight_reaches(scene, &deliberation->eye, scene_position(scene, percept->object))) {
            ARRAY_PUSH(&all, percept->object);
        }
    }
    array_sort_ids(&all);
    ObjectId *perceived = ARENA_NEW(arena, ObjectId, all.count);
    for (uint32_t i = 0; i < all.count; i++) {
        if (i == 0 || all.items[i] != all.items[i - 1]) {
            perceived[view->perceived_count++] = all.items[i];
        }
    }
    view->perceived = perceived;
    ARRAY_FREE(&all);
}

// Several changes may sway the opinion of one trait, which is listed once.
static bool is_first_to_sway(const World *world, const Acquaintance *acquaintance, uint32_t wanted)
{
    const Impression *all = world->recall.impressions.all.items;
    CHAIN_EACH (id, acquaintance->first_impression, all, link) {
        if (all[id].id == all[wanted].id && impression_sways(&all[id], world->tick)) {
            return id == wanted;
        }
    }
    return false;
}

static AcquaintanceView view_acquaintance(const Scene *scene, ObjectId self,
                                          const Acquaintance *acquaintance, Arena *arena)
{
    const World *world = &scene->world;
    const Impression *impressions = world->recall.impressions.all.items;
    ARRAY(OpinionView) opinions = {0};
    ARRAY(DeedView) deeds = {0};
    CHAIN_EACH (id, acquaintance->first_impression, impressions, link) {
        const Impression *impression = &impressions[id];
        KeyId key = impression->id;
        if (impression->kind == IMPRESSION_DEED) {
            ARRAY_PUSH(&deeds, (DeedView){impression->id, world->tick - 1 - impression->tick});
        } else if (is_first_to_sway(world, acquaintance, id) &&
                   model_field(world->model, acquaintance->other, key)) {
            ARRAY_PUSH(
                &opinions,
                (OpinionView){key, facts_get(&world->facts, fact_of_key(acquaintance->other, key)),
                              recall_change(&world->recall, acquaintance, key, world->tick),
                              reading_opinion(&(Reading){scene}, self, acquaintance->other, key)});
        }
    }
    AcquaintanceView view = {
        acquaintance->other,
        world->tick - 1 - acquaintance->tick,
        ARENA_COPY_ITEMS(arena, &opinions),
        opinions.count,
        ARENA_COPY_ITEMS(arena, &deeds),
        deeds.count,
    };
    ARRAY_FREE(&opinions);
    ARRAY_FREE(&deeds);
    return view;
}

static void view_acquaintances(const Scene *scene, ObjectId self, Arena *arena, MindView *view)
{
    const Acquaintance *all = scene->world.recall.acquaintances.all.items;
    AcquaintanceView *views = ARENA_NEW(arena, AcquaintanceView, LIMIT_ACQUAINTANCES);
    CHAIN_EACH (id, recall_first(&scene->world.recall, self), all, link) {
        views[view->acquaintance_count++] = view_acquaintance(scene, self, &all[id], arena);
    }
    view->acquaintances = views;
}

// Those that the object neither ranks nor feels anything about are left out.
static void view_motives(const Minds *minds, ObjectId self, Arena *arena, MindView *view)
{
    uint32_t count = names_count(&minds_scene(minds)->model->motive_names);
    MotiveView *motives = ARENA_NEW(arena, MotiveView, count);
    for (MotiveId motive = 0; motive < count; motive++) {
        float strength = deliberation_motive(minds, self, motive);
        if (strength == 0) {
            continue;
        }
        uint32_t at = view->motive_count++;
        for (; at > 0 && motives[at - 1].strength < strength; at--) {
            motives[at] = motives[at - 1];
        }
        motives[at] = (MotiveView){motive, strength};
    }
    view->motives = motives;
}

static void describe_stimuli(const Model *model, const Rule *rule, Text *why)
{
    const char *joint = "it waits ";
    for (uint32_t i = 0; i < rule->on_event_count; i++) {
        text_printf(why, "%sto witness %s", joint,
                    names_get(&model->event_names, rule->on_events[i]));
        joint = ", or ";
    }
    for (Gesture gesture = 0; gesture < GESTURE_COUNT; gesture++) {
        bool is_felt = rule->felt_gestures >> gesture & 1;
        if (is_felt || (rule->on_gestures >> gesture & 1)) {
            text_printf(why, "%sto %s a player's %s", joint, is_felt ? "feel" : "notice",
                        gesture_names[gesture]);
            joint = ", or ";
        }
    }
}

static const Pursuit *find_pursuit(const Minds *minds, ObjectId owner, RuleId rule)
{
    MINDS_EACH_PURSUIT (id, minds, owner) {
        if (minds_pursuit(minds, id)->rule == rule) {
            return minds_pursuit(minds, id);
        }
    }
    return NULL;
}

static const char *judge_pursuit(const Minds *minds, const Pursuit *pursuit, Text *why)
{
    if (pursuit->run != NONE) {
        return "running";
    }
    Course course = course_of_pursuit(minds, pursuit);
    course.why = why;
    course_next_leaf(&course);
    return "waiting";
}

// For a rule that is neither pursued nor in its cooldown.
static const char *judge_prospect(Deliberation *deliberation, RuleId id, Text *why, ObjectId *other)
{
    const Minds *minds = deliberation->minds;
    const Rule *rule = minds_rule(minds, id);
    deliberation->ignores_own_hold = true;
    Choice choice = deliberation_weigh(deliberation, id, why);
    *other = choice.rule == NONE ? NONE : choice.other;
    if (choice.rule == NONE) {
        if (why->count == 0) {
            describe_stimuli(minds_scene(minds)->model, rule, why);
        }
        return "unmet";
    }
    why->count = 0;
    if ((rule->slots_taken & slot_bit(RULE_SELF)) &&
        !minds_can_take(minds, rule->level, deliberation->self)) {
        scheduler_explain_busy(minds->scheduler, deliberation->self, why);
        return "outranked";
    }
    return "ready";
}

static const char *judge_rule(Deliberation *deliberation, RuleId id, Text *why, ObjectId *other)
{
    const Minds *minds = deliberation->minds;
    const Scene *scene = minds_scene(minds);
    const Pursuit *pursuit = find_pursuit(minds, deliberation->self, id);
    if (pursuit) {
        *other =
            reading_object(&(Reading){scene, scope_slots(&scene->world.scopes, pursuit->scope)},
                           &(Operand){OPERAND_SLOT, RULE_OTHER});
        return judge_pursuit(minds, pursuit, why);
    }
    uint32_t until_tick = cooldowns_until(minds, deliberation->self, id);
    if (until_tick == NONE) {
        text_printf(why, "it takes part in someone else's");
        return "running";
    }
    if (until_tick) {
        text_printf(why, "its cooldown has %g s to go",
                    ticks_to_seconds(until_tick - scene->world.tick));
        return "resting";
    }
    return judge_prospect(deliberation, id, why, other);
}

static void view_rules(Deliberation *deliberation, Arena *arena, MindView *view)
{
    const Model *model = minds_scene(deliberation->minds)->model;
    RuleView *rules = ARENA_NEW(arena, RuleView, model->rule_count);
    Text why = {0};
    for (RuleId id = 0; id < model->rule_count; id++) {
        if (model_has_rule(model, deliberation->self, id)) {
            RuleView *rule = &rules[view->rule_count++];
            why.count = 0;
            *rule = (RuleView){&model->rules[id], .other = NONE};
            rule->status = judge_rule(deliberation, id, &why, &rule->other);
            rule->why = why.count ? arena_strdup(arena, why.items) : NULL;
        }
    }
    view->rules = rules;
    ARRAY_FREE(&why);
}

static PursuitView view_pursuit(const Minds *minds, const Pursuit *pursuit, Arena *arena)
{
    static const char *const mark_names[] = {"pending", "begun", "done", "failed"};
    const Rule *rule = minds_rule(minds, pursuit->rule);
    Course course = course_of_pursuit(minds, pursuit);
    const char **statuses = ARENA_NEW(arena, const char *, rule->passage_count);
    for (uint32_t passage = 0; passage < rule->passage_count; passage++) {
        statuses[passage] = mark_names[course_mark(&course, passage)];
    }
    PursuitView view = {rule, pursuit->is_interrupted ? "interrupted" : "waiting", statuses, NONE};
    if (pursuit->run != NONE) {
        view.status = pursuit_is_cleaning(pursuit) ? "cleaning_up" : "running";
        view.passage = errand_passage(pursuit->errand);
        view.phase = errand_phase(pursuit->errand);
    }
    return view;
}

static void view_pursuits(const Sim *sim, ObjectId object, Arena *arena, MindView *view)
{
    const Minds *minds = &sim->minds;
    RunId holder = world_holder(&sim->scene.world, object);
    ARRAY(PursuitView) views = {0};
    for (PursuitId id = 0; id < minds->pursuits.all.count; id++) {
        const Pursuit *pursuit = minds_pursuit(minds, id);
        if (pursuit->rule != NONE && minds_rule(minds, pursuit->rule)->is_episode &&
            (pursuit->owner == object || (holder != NONE && pursuit->run == holder))) {
            ARRAY_PUSH(&views, view_pursuit(minds, pursuit, arena));
        }
    }
    view->pursuits = ARENA_COPY_ITEMS(arena, &views);
    view->pursuit_count = views.count;
    ARRAY_FREE(&views);
}

MindView view_mind(const Sim *sim, ObjectId object, Arena *arena)
{
    MindView view = {0};
    Deliberation deliberation = {&sim->minds, object};
    view_perceived(&deliberation, arena, &view);
    view_acquaintances(&sim->scene, object, arena, &view);
    view_motives(&sim->minds, object, arena, &view);
    view_rules(&deliberation, arena, &view);
    view_pursuits(sim, object, arena, &view);
    return view;
}

uint32_t view_round_ticks(const Sim *sim)
{
    return sim->minds.round_ticks;
}
