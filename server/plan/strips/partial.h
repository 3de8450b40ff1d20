// A partial plan: steps, orderings, causal links, and the conditions that are still open.
#pragma once

#include "plan/strips/ground_task.h"
#include "plan/strips/meter.h"

enum {
    STEP_START,
    STEP_FINISH,
    STEP_FIRST_ACTION,
    LIMIT_PARTIAL_STEPS = 256, // with those two
    STEP_SET_WORDS = LIMIT_PARTIAL_STEPS / 64,
};

// What a step needs, and from which step it gets it.
typedef struct {
    uint32_t fact;
    uint16_t consumer;
    uint16_t giver;  // not set while it is open
    bool is_used_up; // the consumer deletes it
} Need;

// A step that adds or deletes a fact.
typedef struct {
    uint32_t step;
    uint32_t next; // of the same fact
    bool is_taken; // it is linked to a step that uses it up
} StepEffect;

typedef enum {
    REFINE_ADD_STEP, // gives open condition `subject` from a new step, of action `object`
    REFINE_LINK,     // gives it from step `object`
    REFINE_DERIVE,   // replaces it with the needs of axiom `object`
    REFINE_ORDER,    // puts step `subject` before step `object`
} RefinementKind;

typedef struct {
    RefinementKind kind;
    uint32_t subject;
    uint32_t object;
} Refinement;

typedef struct {
    const GroundTask *task;
    Meter *meter;
    uint32_t step_count;
    uint32_t actions[LIMIT_PARTIAL_STEPS];
    uint64_t successors[LIMIT_PARTIAL_STEPS][STEP_SET_WORDS]; // direct or not
    ARRAY(Need) open;                                         // oldest first
    ARRAY(Need) links;
    ARRAY(StepEffect) effects;
    IdArray first_adds; // by fact, in `effects`
    IdArray first_deletes;
    uint64_t *taken_from_start; // facts
} Partial;

// An empty plan, whose one open condition is the goal.
void partial_init(Partial *partial, const GroundTask *task, Meter *meter);
void partial_free(Partial *partial);
void partial_clear(Partial *partial);
// It must not make a cycle, or too many steps.
void partial_refine(Partial *partial, Refinement refinement);
// Replaces the ids with the steps' actions, in an order that the plan allows.
void partial_linearize(const Partial *partial, IdArray *actions);

static inline bool partial_precedes(const Partial *partial, uint32_t earlier, uint32_t later)
{
    return bitset_has(partial->successors[earlier], later);
}

static inline bool partial_can_precede(const Partial *partial, uint32_t earlier, uint32_t later)
{
    return earlier != later && !partial_precedes(partial, later, earlier);
}

// Whether a step that deletes the link's fact could come between its ends.
static inline bool partial_threatens(const Partial *partial, uint32_t step, Need link)
{
    return partial_can_precede(partial, link.giver, step) &&
           partial_can_precede(partial, step, link.consumer);
}

// NOLINTBEGIN(bugprone-macro-parentheses): a declaration cannot be put in parentheses
#define PARTIAL_EACH_EFFECT(effect, partial, first)                                              \
    for (StepEffect *effect = (first) == NONE ? NULL : &(partial)->effects.items[first]; effect; \
         effect = effect->next == NONE ? NULL : &(partial)->effects.items[effect->next])
// NOLINTEND(bugprone-macro-parentheses)
