// When the steps of a storyline can start at the earliest, and so which will miss their pins.
#pragma once

#include "plan/story/storyline.h"

// The storyline has been completed, and none of it has begun. The list is in its arena.
const Delay *timetable_find_delays(Storyline *storyline, uint32_t *count);
