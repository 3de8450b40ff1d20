// Story arcs, and the orders that arcs and players give.
#pragma once

#include "model/condition.h"

// Fills one slot of an event. A group has one binding for each member.
typedef struct {
    uint32_t slot;
    Value value;
    // The words for a text parameter, in place of `value`: a request may bring new ones.
    const char *text;
    // `?victim`: cast by the first step that needs it, and the same from then on. Else NONE.
    uint32_t variable;
} Binding;

// An event and as much of its cast as is given. A role with no binding is open; a parameter with
// none has a default.
typedef struct {
    EventId event;
    const Binding *bindings;
    uint32_t binding_count;
} Order;

typedef enum {
    ON_FAIL_REPAIR,
    ON_FAIL_RETRY,
    ON_FAIL_SKIP,
    ON_FAIL_ABORT,
} OnFail;

typedef struct {
    const char *name;
    const char *title; // or NULL
    Order order;
    uint32_t beat; // or NONE
    // Both are numbers of steps. With the beats, they form no cycle.
    const uint32_t *after;
    uint32_t after_count;
    const uint32_t *ends_with;
    uint32_t ends_with_count;
    OnFail on_fail;          // its own, or else the arc's
    uint32_t patience_ticks; // how long it waits for its cast; its own, or else the arc's
    bool is_pinned;
    uint32_t pin_ticks; // from the arc's start, before which it does not start; 0 unless pinned
} Step;

typedef struct {
    uint32_t beat;
    const char *title;
} BeatTitle;

enum {
    ARC_DEFAULT_PATIENCE_SECONDS = 60,
    // A pinned step that starts no later than this is on time.
    PIN_LEEWAY_TICKS = 5,
};

typedef struct {
    const char *name;
    const char *title;  // or NULL
    const char *about;  // or NULL
    const char *source; // its JSON
    const Step *steps;  // by name
    uint32_t step_count;
    const BeatTitle *beat_titles; // by beat
    uint32_t beat_title_count;
    uint32_t variable_count;
    Condition goal; // reads no slots
    bool is_protected;
    uint32_t method;         // Method, of the planner
    uint32_t patience_ticks; // of the planner's steps
} Arc;
