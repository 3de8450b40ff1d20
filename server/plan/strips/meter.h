// What the parts of a solver share: a count of the work done, and the ways in which a step ends.
#pragma once

#include "base/ids.h"

// A unit of work is one turn of a tight loop.
enum {
    WORK_PER_EFFORT = 400,
    WORK_PER_LOOKUP = 8, // in a hash table
    WORK_PER_QUEUING = 16,
    LIMIT_SEARCH_BYTES = 640 << 20,
};

typedef struct {
    uint64_t work;
    uint64_t limit; // at which even a step that is under way gives up
} Meter;

typedef enum {
    SEARCH_GOING,
    SEARCH_FOUND,
    SEARCH_FINISHED,
    SEARCH_TOO_LARGE,
} SearchStatus;
