#include "direct/mind/pursuits.h"

#include "base/ticks.h"
#include "direct/mind/cooldowns.h"
#include "direct/mind/course.h"

enum {
    // Or one that always fails would start again in every tick.
    FAILURE_REST_TICKS = TICKS_PER_SECOND
};

static void trace_episode(const Minds *minds, const Pursuit *pursuit, const char *outcome,
                          const char *why)
{
    World *world = &minds_scene(minds)->world;
    const Rule *rule = minds_rule(minds, pursuit->rule);
    TraceRecord *record = rule->is_episode ? world_trace(world, TRACE_EPISODE) : NULL;
    if (record) {
        record->rule = rule;
        record->object = pursuit->owner;
        record->outcome = outcome;
        record->why = trace_keep(&world->trace, why);
    }
}

static void rest_all(Minds *minds, const Pursuit *pursuit, uint32_t until_tick)
{
    const Rule *rule = minds_rule(minds, pursuit->rule);
    cooldowns_set(minds, pursuit->owner, pursuit->rule, until_tick);
    if (!rule->is_episode) {
        return;
    }
    Reading roles = reading_of_scope(minds_scene(minds), pursuit->scope);
    for (CastWalk walk = cast_walk(&rule->roles, roles); cast_next_controlled(&walk);) {
        cooldowns_set(minds, walk.object, pursuit->rule, until_tick);
    }
    for (uint32_t i = 0; i < rule->named_count; i++) {
        cooldowns_set(minds, rule->named[i], pursuit->rule, until_tick);
    }
}

// As when a lamp draws one passer-by after another. Its casts bound the number of instances.
static bool can_overlap(const Rule *rule)
{
    return rule_is_detached(rule) && (rule->slots_taken || rule->named_count);
}

PursuitId pursuit_begin(Minds *minds, const Deliberation *deliberation, const Choice *choice)
{
    Scene *scene = minds_scene(minds);
    Cast roles;
    deliberation_cast(deliberation, choice, &roles);
    PursuitId id = POOL_TAKE(&minds->pursuits);
    Pursuit *pursuit = minds_pursuit(minds, id);
    *pursuit = (Pursuit){
        .rule = choice->rule,
        .owner = deliberation->self,
        .scope = cast_store(&roles, scene),
        .run = NONE,
        .entered = NONE,
        .begun_tick = scene->world.tick,
        .deadline_tick = scene->world.tick + minds_rule(minds, choice->rule)->patience_ticks,
    };
    chain_append(&minds->minds.items[deliberation->self].first_pursuit,
                 CHAIN_LINKS(minds->pursuits.all.items, link), id);
    const Rule *rule = minds_rule(minds, choice->rule);
    rest_all(minds, pursuit, can_overlap(rule) ? scene->world.tick + rule->cooldown_ticks : NONE);
    trace_episode(minds, pursuit, "begun", NULL);
    return id;
}

static void forget(Minds *minds, PursuitId id)
{
    Scene *scene = minds_scene(minds);
    Pursuit *pursuit = minds_pursuit(minds, id);
    const Rule *rule = minds_rule(minds, pursuit->rule);
    uint32_t from_tick = rule->is_episode ? scene->world.tick : pursuit->begun_tick;
    Course course = course_of_pursuit(minds, pursuit);
    uint32_t least_ticks = course_mark(&course, 0) == MARK_FAILED ? FAILURE_REST_TICKS : 0;
    uint32_t cooldown_ticks = pursuit->has_started ? rule->cooldown_ticks : 0;
    if (!can_overlap(rule) || !pursuit->has_started) {
        rest_all(minds, pursuit, from_tick + max_u32(cooldown_ticks, least_ticks));
    }
    scope_drop(&scene->world.scopes, pursuit->scope);
    chain_remove(&minds->minds.items[pursuit->owner].first_pursuit,
                 CHAIN_LINKS(minds->pursuits.all.items, link), id);
    pursuit->rule = NONE;
    POOL_GIVE_BACK(&minds->pursuits, id);
}

// A run that has not started is refused at once, and one that has been displaced is ending anyway.
static void let_go_of_run(Minds *minds, Pursuit *pursuit)
{
    RunId run = pursuit->run;
    pursuit->run = NONE;
    const Run *known = run == NONE ? NULL : scheduler_run(minds->scheduler, run);
    PursuitId id = (PursuitId)(pursuit - minds->pursuits.all.items);
    // If it has just lost its reservation, the news has yet to come, and the run may be another's.
    if (known && known->phase != RUN_VACANT && known->proposal.origin.source == SOURCE_MIND &&
        known->proposal.origin.owner == id && known->proposal.origin.item == pursuit->errand) {
        scheduler_stop(minds->scheduler, run, OUTCOME_STOPPED);
    }
}

void pursuit_give_up(Minds *minds, PursuitId id, const char *why)
{
    Pursuit *pursuit = minds_pursuit(minds, id);
    pursuit->is_over = true;
    trace_episode(minds, pursuit, "dropped", why);
    if (!pursuit_is_cleaning(pursuit)) {
        let_go_of_run(minds, pursuit);
    }
}

static bool is_awaiting_cleanup(const Minds *minds, const Pursuit *pursuit)
{
    MINDS_EACH_PURSUIT (other, minds, pursuit->owner) {
        if (pursuit_is_cleaning(minds_pursuit(minds, other))) {
            return true;
        }
    }
    return false;
}

static void review_course(Minds *minds, PursuitId id, Text *why)
{
    Pursuit *pursuit = minds_pursuit(minds, id);
    const Rule *rule = minds_rule(minds, pursuit->rule);
    uint32_t now = minds_scene(minds)->world.tick;
    Course course = course_of_pursuit(minds, pursuit);
    course.why = why;
    // Patience is for triggers and partners. It does not run out while the owner is busy.
    bool is_busy = pursuit->run != NONE || !minds_can_take(minds, rule->level, pursuit->owner);
    pursuit->deadline_tick = is_busy ? now + rule->patience_ticks : pursuit->deadline_tick;
    if (pursuit->is_just_prepared && !is_busy && pursuit->entered != NONE &&
        course_next_leaf(&course) == NONE) {
        pursuit->marks[pursuit->entered] = MARK_FAILED;
    }
    pursuit->is_just_prepared = false;

    PassageMark mark = course_mark(&course, 0);
    bool is_impatient = !rule->is_episode || now > pursuit->deadline_tick;
    if (mark == MARK_DONE) {
        pursuit->is_over = true;
        trace_episode(minds, pursuit, "done", NULL);
    } else if (pursuit->is_interrupted && !rule->resumes) {
        pursuit_give_up(minds, id, "it was interrupted");
    } else if (mark == MARK_FAILED) {
        pursuit_give_up(minds, id,
                        why && why->count ? text_string(why) : "one of its events failed");
    } else if (!course_holds(&course, &rule->lasting) ||
               (is_impatient && pursuit->run_count == 0 && !is_awaiting_cleanup(minds, pursuit) &&
                course_next_leaf(&course) == NONE)) {
        pursuit_give_up(minds, id, why ? text_string(why) : NULL);
    }
}

// Passages with no `after` are simply left.
static uint32_t skip_bare_passages(const Rule *rule, uint32_t entered)
{
    while (entered != NONE && rule->passages[entered].errands[PHASE_AFTER].event == NONE) {
        entered = rule->passages[entered].parent;
    }
    return entered;
}

bool pursuit_review(Minds *minds, PursuitId id)
{
    Pursuit *pursuit = minds_pursuit(minds, id);
    bool is_undisturbed = pursuit->run != NONE && !pursuit_is_cleaning(pursuit) &&
                          minds_rule(minds, pursuit->rule)->lasting.clause_count == 0;
    if (!pursuit->is_over && !is_undisturbed) {
        Text why = {0};
        review_course(minds, id, minds_scene(minds)->world.trace.is_on ? &why : NULL);
        ARRAY_FREE(&why);
    }
    bool is_gone = pursuit->is_over && pursuit->run_count == 0 &&
                   skip_bare_passages(minds_rule(minds, pursuit->rule), pursuit->entered) == NONE;
    if (is_gone) {
        forget(minds, id);
    }
    return !is_gone;
}

static void interrupt(Minds *minds, Pursuit *pursuit, const char *why)
{
    if (!pursuit->is_interrupted && !pursuit->is_over && pursuit->has_started) {
        pursuit->is_interrupted = true;
        trace_episode(minds, pursuit, "interrupted", why);
    }
}

// An owner runs one errand at a time, but for those that are detached.
static void dispatch(Minds *minds, PursuitId id, uint32_t passage, Phase phase, Level level,
                     const Cast *cast)
{
    Pursuit *pursuit = minds_pursuit(minds, id);
    Proposal proposal = minds_proposal(level);
    proposal.origin = (Origin){SOURCE_MIND, id, errand_after(pursuit->errand, passage, phase)};
    RunId run = scheduler_dispatch(minds->scheduler, &proposal, cast);
    MINDS_EACH_PURSUIT (other, minds, pursuit->owner) {
        Pursuit *displaced = minds_pursuit(minds, other);
        if (displaced->run != NONE && !rule_is_detached(minds_rule(minds, displaced->rule)) &&
            !rule_is_detached(minds_rule(minds, pursuit->rule))) {
            interrupt(minds, displaced, NULL);
            let_go_of_run(minds, displaced);
        }
    }
    pursuit->run = run;
    pursuit->errand = proposal.origin.item;
    pursuit->run_count++;
}

bool pursuit_clean_up(Minds *minds, PursuitId id, Level level, bool is_leaving)
{
    Pursuit *pursuit = minds_pursuit(minds, id);
    const Rule *rule = minds_rule(minds, pursuit->rule);
    Course course = course_of_pursuit(minds, pursuit);
    level = level > rule->level ? level : rule->level;
    if (is_leaving && course_mark(&course, 0) < MARK_DONE) {
        interrupt(minds, pursuit, NULL);
    }
    while (pursuit->entered != NONE && (pursuit->is_over || pursuit->is_interrupted ||
                                        course_mark(&course, pursuit->entered) >= MARK_DONE)) {
        const Passage *passage = &rule->passages[pursuit->entered];
        if (passage->errands[PHASE_AFTER].event != NONE) {
            Cast cast;
            if (course_cast(&course, &passage->errands[PHASE_AFTER], level, &cast)) {
                dispatch(minds, id, pursuit->entered, PHASE_AFTER, level, &cast);
                return true;
            }
            if (!minds_can_take(minds, level, pursuit->owner)) {
                return true;
            }
        }
        pursuit->entered = passage->parent;
    }
    return false;
}

void pursuit_advance(Minds *minds, PursuitId id)
{
    Pursuit *pursuit = minds_pursuit(minds, id);
    const Rule *rule = minds_rule(minds, pursuit->rule);
    Course course = course_of_pursuit(minds, pursuit);
    uint32_t leaf = course_next_leaf(&course);
    if (leaf == NONE) {
        return;
    }
    if (pursuit->is_interrupted) {
        pursuit->is_interrupted = false;
        trace_episode(minds, pursuit, "resumed", NULL);
    }
    for (uint32_t at = 0; at < rule->passage_count; at++) {
        if (pursuit->marks[at] < MARK_DONE) {
            pursuit->marks[at] = passage_holds(rule->passages, at, leaf) ? MARK_BEGUN : MARK_NONE;
        }
    }
    uint32_t gate = course_next_gate(&course, leaf);
    while (gate != NONE && rule->passages[gate].errands[PHASE_BEFORE].event == NONE) {
        course.entered = gate;
        gate = course_next_gate(&course, leaf);
    }
    uint32_t passage = gate == NONE ? leaf : gate;
    Phase phase = gate == NONE ? PHASE_EVENT : PHASE_BEFORE;
    Cast cast;
    course_cast(&course, &rule->passages[passage].errands[phase], rule->level, &cast);
    dispatch(minds, id, passage, phase, rule->level, &cast);
}

static void hear_end(Minds *minds, Pursuit *pursuit, const News *news)
{
    const Rule *rule = minds_rule(minds, pursuit->rule);
    uint32_t passage = errand_passage(news->origin.item);
    Phase phase = errand_phase(news->origin.item);
    pursuit->run_count--;
    pursuit->run = pursuit->errand == news->origin.item ? NONE : pursuit->run;
    pursuit->deadline_tick = minds_scene(minds)->world.tick + rule->patience_ticks;

    bool was_cut_short = news->outcome == OUTCOME_PREEMPTED || news->outcome == OUTCOME_STOPPED;
    if (was_cut_short) {
        interrupt(minds, pursuit, news->why);
    } else if (phase == PHASE_AFTER) {
        pursuit->entered = rule->passages[passage].parent;
    } else if (news->outcome == OUTCOME_FAILED) {
        pursuit->marks[passage] = MARK_FAILED;
    } else if (phase == PHASE_EVENT) {
        pursuit->marks[passage] = MARK_DONE;
    } else {
        pursuit->is_just_prepared = true;
    }
}

void pursuit_hear(Minds *minds, const News *news)
{
    Pursuit *pursuit = minds_pursuit(minds, news->origin.owner);
    if (news->kind != NEWS_STARTED) {
        hear_end(minds, pursuit, news);
        return;
    }
    pursuit->has_started = true;
    if (errand_phase(news->origin.item) != PHASE_AFTER) {
        pursuit->entered = errand_passage(news->origin.item);
    }
    if (news->record != NONE) {
        minds_scene(minds)->world.trace.records.items[news->record].rule =
            minds_rule(minds, pursuit->rule);
    }
}
