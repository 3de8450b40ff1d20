// What a planner can be asked for and can answer, for those who need to know no more of it.
#pragma once

typedef enum {
    METHOD_FORWARD, // heuristic search over states, and the fastest
    METHOD_POP,     // search over partial plans
    METHOD_APOP,    // the same, with the action relation map
    METHOD_DPOP,    // APOP that starts from what still holds of the `former` plan
    METHOD_COUNT,
} Method;

// Ends with NULL.
extern const char *const method_names[METHOD_COUNT + 1];

typedef enum {
    ANSWER_PENDING,
    ANSWER_PLAN,
    ANSWER_IMPOSSIBLE,
    ANSWER_OUT_OF_BUDGET, // of effort or of memory
} Answer;

enum {
    // Of one arc's plan, or one repair. A unit of effort takes about a microsecond.
    LIMIT_STORY_EFFORT = 2000000,
    // Of all arcs together. A harder search goes on in the next tick.
    STORY_EFFORT_PER_TICK = 8000,
};

// A pinned step that cannot start on time.
typedef struct {
    const char *step;
    double pin_s;
    double earliest_s; // INFINITY if it waits for a step that never ends
    const char *why;
} Delay;
