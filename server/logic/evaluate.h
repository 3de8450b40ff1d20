// Whether conditions hold.
#pragma once

#include "logic/reading.h"

// How near `near` is, unless it says.
#define EVALUATE_NEAR_M 2.0

// The slots that it reads hold no groups.
bool evaluate_literal(const Reading *reading, const Literal *literal);
// Whether a literal that is a bound would hold for a value of its key.
bool evaluate_bound(const Literal *literal, double value);
bool evaluate_clause(const Reading *reading, const Clause *clause);
// Returns the first clause that is false, or NULL.
const Clause *evaluate_first_false(const Reading *reading, const Condition *condition);

static inline bool evaluate_condition(const Reading *reading, const Condition *condition)
{
    return !evaluate_first_false(reading, condition);
}
