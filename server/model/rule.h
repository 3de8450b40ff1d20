// What characters do of their own accord. A reaction and an episode are both rules: a reaction's
// tree is one leaf, and it is not taken up again once interrupted.
#pragma once

#include "model/level.h"
#include "model/tree.h"

typedef uint32_t RuleId;
typedef uint32_t MotiveId;

// What a player's hand does.
typedef enum {
    GESTURE_TOUCH,
    GESTURE_GRASP,
    GESTURE_DROP,
    GESTURE_ADD,
    GESTURE_LINE,
    GESTURE_COUNT,
} Gesture;

// Ends with NULL.
extern const char *const gesture_names[GESTURE_COUNT + 1];

typedef struct {
    KeyId key;
    float amount;
} Modifier;

typedef struct {
    const Modifier *items;
    uint32_t count;
} Modifiers;

typedef enum {
    SEEN_GLOBAL,   // changes the opinion of every witness
    SEEN_TARGETED, // of those at whom it is aimed
    SEEN_NEUTRAL,  // of nobody
} SeenScope;

// How an event strikes those who perceive it.
typedef struct {
    SeenScope scope;
    uint32_t by;           // the slot of the doer
    uint64_t target_slots; // one bit each
    Modifiers changes;
    uint32_t lasts_ticks; // of the changes; NONE if they are persistent
    float heard_m;
    Condition showing; // it is perceived only while this holds
} Seen;

// While a state key is at 1, a motive is this many places higher in its owner's ranking.
typedef struct {
    KeyId key;
    MotiveId motive;
    float places;
} Feeling;

// A rule's first slots. Its recruits follow.
enum {
    RULE_SELF,
    RULE_OTHER,
    RULE_THERE,
    RULE_FIRST_RECRUIT,
};

// A group has one for each term of its list.
typedef struct {
    uint32_t slot;   // of the event
    Operand operand; // over the rule's slots
} Argument;

typedef struct {
    EventId event; // or NONE
    const Argument *arguments;
    uint32_t argument_count;
} Errand;

typedef enum {
    PHASE_BEFORE,
    PHASE_EVENT,
    PHASE_AFTER,
    PHASE_COUNT,
} Phase;

typedef enum {
    PASSAGE_LEAF,
    PASSAGE_AND,
    PASSAGE_OR,
} PassageKind;

// A node of an episode tree. Nodes are in preorder, so a node's descendants follow it.
typedef struct {
    PassageKind kind;
    uint32_t parent; // or NONE
    uint32_t end;    // one past its last descendant
    Condition trigger;
    Errand errands[PHASE_COUNT]; // only a leaf has an event
    const char *title;           // or NULL
} Passage;

// Whether `inner`, which may be NONE, is the passage or lies below it.
static inline bool passage_holds(const Passage *passages, uint32_t passage, uint32_t inner)
{
    return passage <= inner && inner < passages[passage].end;
}

#define PASSAGE_EACH_CHILD(child, passages, parent)                       \
    for (uint32_t child = (parent) + 1; (child) < (passages)[parent].end; \
         (child) = (passages)[child].end)

typedef struct {
    const char *title; // or NULL
    bool is_episode;
    bool resumes; // after an interruption
    Level level;
    MotiveId motive;   // or NONE
    TypeId type;       // of its owners
    ObjectId object;   // its only owner, or NONE
    TypeId other_type; // NONE if it has no `other`

    // With none of these, it needs no stimulus.
    const EventId *on_events;
    uint32_t on_event_count;
    uint32_t on_gestures;   // one bit each: done to `other`
    uint32_t felt_gestures; // done to `self`

    Tree roles;        // its name and slots; `pre` has the clauses that read a recruit
    Condition own;     // the clauses that read neither a recruit nor `other`
    Condition pair;    // the rest
    Condition prefer;  // need not hold
    Condition lasting; // it is given up when this fails
    double chance;
    uint32_t cooldown_ticks;
    uint32_t patience_ticks;

    const Passage *passages;
    uint32_t passage_count;
    // Whom its events control: some slots, and objects by name.
    uint64_t slots_taken;
    const ObjectId *named;
    uint32_t named_count;
} Rule;

static inline bool rule_needs_stimulus(const Rule *rule)
{
    return rule->on_event_count || rule->on_gestures || rule->felt_gestures;
}

// Whether its `other` ranges over all whom its owner perceives.
static inline bool rule_looks_around(const Rule *rule)
{
    return rule->other_type != NONE && !rule_needs_stimulus(rule);
}

// A reaction that leaves its owner free runs beside whatever else the owner does.
static inline bool rule_is_detached(const Rule *rule)
{
    return !rule->is_episode && !(rule->slots_taken & slot_bit(RULE_SELF));
}

static inline uint32_t rule_condition_count(const Rule *rule)
{
    return rule->own.clause_count + rule->pair.clause_count + rule->roles.pre.clause_count +
           rule_needs_stimulus(rule);
}
