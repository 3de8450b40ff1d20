// Comparing JSON values as a world file means them: `2` is `2.0`, and keys have no order.
#pragma once

#include "base/array.h"

#include <jansson.h>

// NULL is the same only as NULL.
bool equality_holds(json_t *a, json_t *b);
// Equal for values that are the same, on any machine.
uint64_t equality_hash(json_t *json);
// A list of numbers, such as a point: its elements are known by their place, and never shift.
bool equality_is_tuple(const json_t *json);
// For each element of the list `from`, the index of the same element in `to`, or NONE. The indexes
// ascend.
IdArray equality_align(json_t *from, json_t *to);
