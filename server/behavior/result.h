// How a node ended: well, or with enough of the cause to put it in words later.
#pragma once

#include "base/text.h"
#include "logic/reading.h"

typedef enum {
    RESULT_SUCCESS,
    RESULT_HALTED,
    RESULT_FALSE, // a clause of the node's condition, or of the `pre` of the tree that it calls
    RESULT_TIMED_OUT,
    RESULT_WALLED_OFF,
    RESULT_STUCK,
    RESULT_NO_PLACE,
    RESULT_IN_POSTURE,
    RESULT_INTERRUPTED,
    RESULT_NOT_CONTROLLED,
    RESULT_NOT_OFFERED,
    RESULT_NOT_LOOSE,
    RESULT_OUT_OF_REACH,
    RESULT_NO_ARGUMENT,
    RESULT_NO_MEMBER,
    RESULT_NO_CHOICE,
    RESULT_TOO_BIG,
    RESULT_EDITED, // the cause was in a tree that has been edited since
} ResultKind;

STATE_BEGIN
typedef struct {
    uint32_t kind; // ResultKind
    NodeId node;
    // Whom it is about. For a false clause, the objects in the first slots that it reads.
    ObjectId objects[2];
    TreeId tree; // whose `pre` has the clause, or NONE
    uint32_t clause;
} Result;
STATE_END

static inline Result result_of(ResultKind kind, NodeId node, ObjectId object)
{
    return (Result){kind, node, {object, NONE}, NONE, NONE};
}

static inline Result result_success(void)
{
    return result_of(RESULT_SUCCESS, NONE, NONE);
}

static inline bool result_is_success(Result result)
{
    return result.kind == RESULT_SUCCESS;
}

// Evaluates the `pre` of `tree`, or with NONE the node's own condition.
Result result_of_condition(const Reading *reading, NodeId node, TreeId tree);

void result_explain(Text *why, const Scene *scene, Result result);
