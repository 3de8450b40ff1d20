// One owner weighs its rules. Nothing here changes the world.
#pragma once

#include "direct/mind/minds.h"

typedef struct {
    const Minds *minds;
    ObjectId self;
    const Stimulus *stimuli;
    uint32_t stimulus_count;
    // The rules that may be weighed. With NULL the sieve is not used, as for an explanation.
    const uint64_t *rules;
    bool is_rushed;        // only urgent rules look at strangers
    bool ignores_own_hold; // to tell what is outranked from what could not start anyway
    bool has_looked;
    Eye eye;
} Deliberation;

// Compared field by field: the paper's order of priority, then of constraints, then chance.
typedef struct {
    Level level;
    float motive;
    uint32_t conditions;
    uint32_t luck;
} Merit;

typedef struct {
    RuleId rule; // or NONE
    Merit merit;
    ObjectId other; // or NONE
    Vec2 there;
} Choice;

// How strong a motive now is in an object. With no feelings, the last of its ranking has 1.
float deliberation_motive(const Minds *minds, ObjectId self, MotiveId motive);
// Its level and motive, with the most that the rest can be: what a rule must beat to replace it.
Merit deliberation_bar(const Minds *minds, ObjectId self, RuleId rule);
bool merit_exceeds(Merit a, Merit b);

// The best of the deliberation's rules that beats `bar`, which may be NULL.
Choice deliberation_choose(Deliberation *deliberation, const Merit *bar);
// Whether one rule could start now, and with whom. If not, `why` gets the reason unless it is NULL.
Choice deliberation_weigh(Deliberation *deliberation, RuleId id, Text *why);
// Fills the slots of a choice, recruits and all.
void deliberation_cast(const Deliberation *deliberation, const Choice *choice, Cast *roles);
// Those whom the object sees or hears now, in the scratch list.
const Percepts *deliberation_perceive(Deliberation *deliberation);
