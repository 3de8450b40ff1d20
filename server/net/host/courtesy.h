// Work that is for one client must not slow the live worlds, which are for all.
#pragma once

#include <sys/resource.h>

enum {
    COURTESY_NICENESS = 10
};

// On Linux this holds for the calling thread alone, and for those that it starts.
static inline void courtesy_give_way(void)
{
    setpriority(PRIO_PROCESS, 0, COURTESY_NICENESS);
}
