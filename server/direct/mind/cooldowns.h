// Cooldowns. They also keep a shared episode to one instance, as all who take part rest from it.
#pragma once

#include "direct/mind/minds.h"

// The tick at which the object may take part in the rule again; 0 if it may now.
uint32_t cooldowns_until(const Minds *minds, ObjectId object, RuleId rule);
void cooldowns_set(Minds *minds, ObjectId object, RuleId rule, uint32_t until_tick);
// Takes the rules that the object rests from out of a set, and forgets the cooldowns that are over.
void cooldowns_strike(Minds *minds, ObjectId object, uint64_t *rules);
