// Picks out the part of the trace that tells the story, and leaves the crowd's daily life.
#pragma once

#include "world/trace.h"

// All zeroes is a filter for a new simulation.
typedef struct {
    ARRAY(uint64_t) runs; // of the story, still running; ascending
} StoryFilter;

// Must see every record once and in order, since only a start tells its run's level.
bool story_filter_passes(StoryFilter *filter, const TraceRecord *record);
void story_filter_free(StoryFilter *filter);
