#include "behavior/result.h"

#include "logic/evaluate.h"
#include "logic/explain.h"

static const Condition *condition_of(const Model *model, NodeId node, TreeId tree)
{
    return tree == NONE ? &model->nodes[node].condition : &model->trees[tree].pre;
}

Result result_of_condition(const Reading *reading, NodeId node, TreeId tree)
{
    const Condition *condition = condition_of(reading->scene->model, node, tree);
    const Clause *clause = evaluate_first_false(reading, condition);
    if (!clause) {
        return result_success();
    }
    Result result = {
        RESULT_FALSE, node, {NONE, NONE}, tree, (uint32_t)(clause - condition->clauses)};
    uint64_t left = clause->slots_read;
    for (size_t i = 0; left && i < COUNT_OF(result.objects); i++, left &= left - 1) {
        const Value *value = &reading->slots[__builtin_ctzll(left)];
        result.objects[i] = value->kind == VALUE_OBJECT ? value->id : NONE;
    }
    return result;
}

static void explain_false_clause(Text *why, const Scene *scene, Result result)
{
    const Clause *clause =
        &condition_of(scene->model, result.node, result.tree)->clauses[result.clause];
    Value slots[LIMIT_SLOTS] = {0};
    uint64_t left = clause->slots_read;
    for (size_t i = 0; left && i < COUNT_OF(result.objects); i++, left &= left - 1) {
        if (result.objects[i] != NONE) {
            slots[__builtin_ctzll(left)] = value_object(result.objects[i]);
        }
    }
    const Tree *tree = result.tree == NONE ? NULL : &scene->model->trees[result.tree];
    explain_false(why, &(Reading){.scene = scene, .slots = slots}, tree, clause);
}

void result_explain(Text *why, const Scene *scene, Result result)
{
    static const char *const causes[] = {
        [RESULT_HALTED] = "it was halted",
        [RESULT_TIMED_OUT] = "the time ran out",
        [RESULT_WALLED_OFF] = "has no way there: the goal is walled off",
        [RESULT_STUCK] = "is stuck, and got no nearer for a long while",
        [RESULT_NO_PLACE] = "has no such place to go to or to look at",
        [RESULT_IN_POSTURE] = "cannot walk while keeping a posture",
        [RESULT_INTERRUPTED] = "was sent on another walk by a parallel branch",
        [RESULT_NOT_CONTROLLED] = "is not an actor under this event's control",
        [RESULT_NOT_OFFERED] = "does not offer that affordance",
        [RESULT_NOT_LOOSE] = "cannot be picked up: only a thing with no footprint can",
        [RESULT_OUT_OF_REACH] = "is out of reach",
        [RESULT_NO_ARGUMENT] = "an argument is missing",
        [RESULT_NO_MEMBER] = "has no free member who fits",
        [RESULT_NO_CHOICE] = "there is nothing to choose from",
        [RESULT_TOO_BIG] = "the tree calls itself too deeply, or branches too widely",
        [RESULT_EDITED] = "the cause was in a tree that has since been edited",
    };
    assert(!result_is_success(result));
    const char *source = scene->model->nodes[result.node].source;
    text_printf(why, "`%s` failed: ", source ? source : "do");
    if (result.kind == RESULT_FALSE) {
        explain_false_clause(why, scene, result);
        return;
    }
    if (result.objects[0] != NONE) {
        text_printf(why, "%s ", model_object_name(scene->model, result.objects[0]));
    }
    text_printf(why, "%s", causes[result.kind]);
}
