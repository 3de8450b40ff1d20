// The checked fields of the requests about takes.
#pragma once

#include "base/ids.h"

// A number that was left out is NONE, or 0 for an id and `from_tick`. The strings belong to the
// request's JSON.
typedef struct {
    int64_t take;
    const char *name;
    uint32_t tick_count; // of a fresh run
    uint32_t from_tick;
    uint32_t to_tick;
    int64_t comment;
    uint32_t tick;
    const char *text;
    bool is_hidden;
} TakeArguments;
