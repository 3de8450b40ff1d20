// Why an object does what it does, and why not something else. As with sim/view.h, nothing here
// changes the simulation, and lists are put in the caller's arena.
#pragma once

#include "sim/view.h"

typedef struct {
    KeyId key;
    double trait;
    double change;
    double opinion;
} OpinionView;

typedef struct {
    EventId event;
    uint32_t age_ticks;
} DeedView;

typedef struct {
    ObjectId other;
    uint32_t age_ticks;
    const OpinionView *opinions;
    uint32_t opinion_count;
    const DeedView *deeds;
    uint32_t deed_count;
} AcquaintanceView;

typedef struct {
    MotiveId motive;
    float strength;
} MotiveView;

typedef struct {
    const Rule *rule;
    const char *status; // running, waiting, ready, resting, outranked or unmet
    ObjectId other;     // or NONE
    const char *why;    // or NULL
} RuleView;

typedef struct {
    const Rule *rule;
    const char *status;          // running, waiting, interrupted or cleaning_up
    const char *const *statuses; // by passage: pending, begun, done or failed
    uint32_t passage;            // that runs, or NONE
    Phase phase;
} PursuitView;

typedef struct {
    const ObjectId *perceived; // ascending
    uint32_t perceived_count;
    const AcquaintanceView *acquaintances;
    uint32_t acquaintance_count;
    const MotiveView *motives; // the strongest first
    uint32_t motive_count;
    const RuleView *rules;
    uint32_t rule_count;
    const PursuitView *pursuits; // its own, and the one that has cast it
    uint32_t pursuit_count;
} MindView;

typedef struct NodeView {
    const char *label;
    bool is_active;
    const struct NodeView *children;
    uint32_t child_count;
} NodeView;

// An event that a player could command.
typedef struct {
    EventId event;
    ObjectId object;         // or NONE
    AffordanceId affordance; // or NONE
    const Part *cast;
    uint32_t cast_count;
    const char *why; // it cannot start now; or NULL
} OfferView;

MindView view_mind(const Sim *sim, ObjectId object, Arena *arena);
// The tree of the event that holds the object, or NULL.
const NodeView *view_tree(const Sim *sim, ObjectId object, Arena *arena);
// What an actor can do with an object; with NONE, alone and with whatever is at hand.
const OfferView *view_offers(const Sim *sim, ObjectId actor, ObjectId object, Arena *arena,
                             uint32_t *count);
// Why the object could not now take part in the event, even by a command; NULL if it could.
const char *view_obstacle(const Sim *sim, ObjectId object, EventId event, Arena *arena);
// How many ticks it last took for everyone to have weighed their rules.
uint32_t view_round_ticks(const Sim *sim);
