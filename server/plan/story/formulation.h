// States a storyline as a problem for the solver, and reads the solver's moves back as steps.
//
// Flags and relations are predicates. Each step is a schema that must be used once, after those
// that its author has put before it. Any other condition becomes a table, filled in by the world's
// own evaluator, in which the values that a number can take stand as entities.
#pragma once

#include "plan/story/storyline.h"

// What a claim stands for: the number of a clause, or one of these.
enum {
    SENSE_ORDER = 1 << 24,
    SENSE_TYPE = 2 << 24, // with a slot added
    SENSE_FREE = 3 << 24, // the same
    SENSE_OTHER = 4 << 24,
    SENSE_KIND_BITS = 7 << 24,
};

STATE_BEGIN
typedef struct {
    EventId event; // or NONE, for a goal that reads numbers
    uint32_t step; // its id, or NONE if the planner may add it
    // The first parameters fill these slots. The rest are amounts.
    uint32_t role_count;
    uint8_t slots[LIMIT_SCHEMA_PARAMETERS];
} PosedOption;

// How far a problem can be trusted to stand for the whole world.
typedef struct {
    uint32_t is_whole; // see Shortlist
    uint32_t is_fair;
    uint32_t lacks_amounts; // some sum leads to a value that it does not have
    uint32_t lacks_members; // some group could be larger
    uint32_t is_too_large;  // some table, or some event with many roles, is left out
} Coverage;
STATE_END

// An entity's tag is its object, or NONE for an amount.
typedef struct {
    Problem problem;
    ARRAY(PosedOption) options; // by schema
    IdArray senses;             // by claim
    Coverage coverage;
} Formulation;

typedef struct {
    uint32_t width;        // of the shortlist
    uint32_t amount_count; // that a number may take, beyond those that it has
    uint32_t most_casts;   // for an event to be tried with larger groups too
    Trust trust;           // of the events that the planner may add
    // A number that leaves those passes every test from then on. The plan is then worthless, but
    // the lack of one is a proof.
    bool is_lenient;
} Breadth;

// Freeing leaves a formulation zeroed, so one that is in a ledger can be freed too.
void formulation_enter(Formulation *formulation, Ledger *ledger);
void formulation_free(Formulation *formulation);

// The planner's steps among `steps` are pinned too, in their order.
void formulation_pose(Formulation *formulation, Storyline *storyline, const StorySteps *steps,
                      Breadth breadth);
Picks formulation_picks(const Formulation *formulation, const Move *move);
