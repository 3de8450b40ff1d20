#include "direct/mind/course.h"

#include "logic/evaluate.h"
#include "logic/explain.h"

enum {
    CASTING_WORK = 4,
};

Course course_from_start(const Minds *minds, RuleId rule, Reading roles)
{
    static const uint8_t no_marks[LIMIT_PASSAGES] = {0};
    return (Course){minds, rule, roles, no_marks, NONE, NONE};
}

Course course_of_pursuit(const Minds *minds, const Pursuit *pursuit)
{
    return (Course){minds,
                    pursuit->rule,
                    reading_of_scope(minds_scene(minds), pursuit->scope),
                    pursuit->marks,
                    pursuit->is_interrupted ? NONE : pursuit->entered,
                    NONE};
}

static const Passage *passages_of(const Course *course)
{
    return minds_rule(course->minds, course->rule)->passages;
}

bool course_holds(const Course *course, const Condition *condition)
{
    const Clause *clause = evaluate_first_false(&course->roles, condition);
    course->minds->scratch->work +=
        clause ? clause - condition->clauses + 1 : condition->clause_count;
    if (clause && course->why) {
        course->why->count = 0;
        explain_false(course->why, &course->roles, &minds_rule(course->minds, course->rule)->roles,
                      clause);
    }
    return !clause;
}

static bool PRINTF_LIKE(2) refuse(const Course *course, const char *format, ...)
{
    if (course->why) {
        course->why->count = 0;
        va_list arguments;
        va_start(arguments, format);
        text_vprintf(course->why, format, arguments);
        va_end(arguments);
    }
    return false;
}

static bool cast_object(const Course *course, const Proposal *proposal, Cast *cast, uint32_t slot,
                        ObjectId object)
{
    const Scheduler *scheduler = course->minds->scheduler;
    const Scene *scene = scheduler->scene;
    const Slot *role = &cast->tree->slots[slot];
    const char *name = model_object_name(scene->model, object);
    bool is_full = role->is_group && cast->slots[slot].count == role->most;
    if (is_full || !model_object_is(scene->model, object, role->type)) {
        return refuse(course, "%s does not fit the role %s of %s", name, role->name,
                      cast->tree->name);
    }
    if (!role->is_passive) {
        for (CastWalk walk = cast_walk_of(cast, scene); cast_next_controlled(&walk);) {
            if (walk.object == object) {
                return refuse(course, "%s is cast in two roles", name);
            }
        }
        if (object != course->as_if_free && !scheduler_can_take(scheduler, proposal, object)) {
            if (course->why) {
                course->why->count = 0;
                scheduler_explain_busy(scheduler, object, course->why);
            }
            return false;
        }
    }
    cast_put(cast, slot, value_object(object));
    return true;
}

static Value argument_value(const Course *course, const Argument *argument)
{
    const Operand *operand = &argument->operand;
    if (operand->kind != OPERAND_RANGE) {
        return reading_value(&course->roles, operand);
    }
    Random luck = minds_luck(course->minds, course->roles.slots[RULE_SELF].id, argument->slot,
                             course->roles.scene->world.tick);
    return value_number(random_between(&luck, operand->value.number, operand->high));
}

static bool cast_argument(const Course *course, const Proposal *proposal, Cast *cast,
                          const Argument *argument)
{
    const Slot *slot = &cast->tree->slots[argument->slot];
    if (slot->kind != SLOT_OBJECT) {
        cast->slots[argument->slot] = argument_value(course, argument);
        return cast->slots[argument->slot].kind != VALUE_NONE ||
               refuse(course, "there is nothing to give %s as %s", cast->tree->name, slot->name);
    }
    if (slot->is_group && cast->slots[argument->slot].kind != VALUE_GROUP) {
        cast_begin_group(cast, argument->slot);
    }
    Objects objects =
        reading_objects(&course->roles, reading_base(&course->roles, &argument->operand));
    for (uint32_t i = 0; i < objects.count; i++) {
        if (!cast_object(course, proposal, cast, argument->slot, objects.items[i].id)) {
            return false;
        }
    }
    return true;
}

bool course_cast(const Course *course, const Errand *errand, Level level, Cast *cast)
{
    const Scheduler *scheduler = course->minds->scheduler;
    const Scene *scene = scheduler->scene;
    Proposal proposal = minds_proposal(level);
    course->minds->scratch->work += CASTING_WORK;
    cast_open(cast, scene->model, errand->event);
    for (uint32_t i = 0; i < errand->argument_count; i++) {
        if (!cast_argument(course, &proposal, cast, &errand->arguments[i])) {
            return false;
        }
    }
    for (uint32_t slot = 0; slot < cast->tree->slot_count; slot++) {
        const Slot *role = &cast->tree->slots[slot];
        if (cast->slots[slot].kind == VALUE_GROUP && cast->slots[slot].count < role->fewest) {
            return refuse(course, "%s needs %u as %s", cast->tree->name, role->fewest, role->name);
        }
        if (cast->slots[slot].kind == VALUE_NONE && !role->is_implicit && role->fewest > 0) {
            IdSpan span = scene->span_of_type[role->type];
            course->minds->scratch->work += span.end - span.first;
        }
    }
    Bid bid = {scheduler, &proposal};
    Casting casting = {scene, scheduler->scratch, scheduler_reluctance, &bid, .is_hasty = true};
    if (casting_fill(&casting, cast)) {
        return true;
    }
    if (course->why) {
        refuse(course, "%s cannot start: ", cast->tree->name);
        casting_explain(&casting, cast, course->why);
    }
    return false;
}

PassageMark course_mark(const Course *course, uint32_t passage)
{
    const Passage *passages = passages_of(course);
    PassageMark own = course->marks[passage];
    if (passages[passage].kind == PASSAGE_LEAF || own == MARK_FAILED) {
        return own;
    }
    // One child settles an AND by failing, and an OR by being done.
    PassageMark settling = passages[passage].kind == PASSAGE_AND ? MARK_FAILED : MARK_DONE;
    bool are_all_over = true;
    PASSAGE_EACH_CHILD (child, passages, passage) {
        PassageMark mark = course_mark(course, child);
        if (mark == settling) {
            return mark;
        }
        are_all_over = are_all_over && mark >= MARK_DONE;
    }
    if (!are_all_over) {
        return own;
    }
    return settling == MARK_DONE ? MARK_FAILED : MARK_DONE;
}

uint32_t course_next_gate(const Course *course, uint32_t leaf)
{
    const Passage *passages = passages_of(course);
    uint32_t gate = NONE;
    for (uint32_t at = leaf; at != NONE; at = passages[at].parent) {
        if (passage_holds(passages, at, course->entered)) {
            break;
        }
        gate = at;
    }
    return gate;
}

// A leaf's own preconditions may wait for its preparation, so only the first errand is tried.
static bool can_set_out(const Course *course, uint32_t leaf)
{
    const Rule *rule = minds_rule(course->minds, course->rule);
    const Errand *first = &rule->passages[leaf].errands[PHASE_EVENT];
    uint32_t gate = course_next_gate(course, leaf);
    for (uint32_t at = leaf; gate != NONE && at != rule->passages[gate].parent;
         at = rule->passages[at].parent) {
        const Errand *before = &rule->passages[at].errands[PHASE_BEFORE];
        first = before->event == NONE ? first : before;
    }
    Cast cast;
    return course_cast(course, first, rule->level, &cast);
}

static uint32_t find_leaf(const Course *course, uint32_t passage);

static bool has_progress(const Course *course, uint32_t passage)
{
    const Passage *passages = passages_of(course);
    bool has_any = passage_holds(passages, passage, course->entered);
    for (uint32_t at = passage; at < passages[passage].end; at++) {
        has_any = has_any || course->marks[at] == MARK_DONE;
    }
    return has_any;
}

// An OR keeps to a child that has begun, unless it can no longer go on and has nothing to show.
// Else the most conditions win, and then chance.
static uint32_t find_choice(const Course *course, uint32_t passage)
{
    const Passage *passages = passages_of(course);
    PASSAGE_EACH_CHILD (child, passages, passage) {
        if (course_mark(course, child) == MARK_BEGUN) {
            uint32_t leaf = find_leaf(course, child);
            if (leaf != NONE || has_progress(course, child)) {
                return leaf;
            }
        }
    }
    uint32_t best = NONE;
    uint64_t most = 0;
    PASSAGE_EACH_CHILD (child, passages, passage) {
        Random luck = minds_luck(course->minds, course->roles.slots[RULE_SELF].id, child,
                                 course->roles.scene->world.tick);
        uint64_t merit =
            (uint64_t)passages[child].trigger.clause_count << 32 | (uint32_t)random_next(&luck);
        bool is_worth_trying = course_mark(course, child) == MARK_NONE && merit >= most;
        uint32_t leaf = is_worth_trying ? find_leaf(course, child) : NONE;
        if (leaf != NONE) {
            best = leaf;
            most = merit;
        }
    }
    return best;
}

// The passage is not over.
static uint32_t find_leaf(const Course *course, uint32_t passage)
{
    const Passage *passages = passages_of(course);
    if (course->marks[passage] == MARK_NONE && !course_holds(course, &passages[passage].trigger)) {
        return NONE;
    }
    if (passages[passage].kind == PASSAGE_LEAF) {
        return can_set_out(course, passage) ? passage : NONE;
    }
    if (passages[passage].kind == PASSAGE_OR) {
        return find_choice(course, passage);
    }
    uint32_t child = passage + 1;
    while (course_mark(course, child) == MARK_DONE) {
        child = passages[child].end;
    }
    return find_leaf(course, child);
}

uint32_t course_next_leaf(const Course *course)
{
    return course_mark(course, 0) >= MARK_DONE ? NONE : find_leaf(course, 0);
}
