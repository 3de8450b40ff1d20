// Picks out the part of the trace that tells the story: what arcs and commands do, and what
// happens to those whom they cast. The crowd's daily life is left out.
#pragma once

#include "model/mapping.h"
#include "world/trace.h"

typedef struct {
    uint64_t run;
    ObjectId object;
} Billing;

// All zeroes is a filter for a new simulation.
typedef struct {
    // For each run of the story that has not ended, ascending: NONE, and then all of its cast.
    ARRAY(Billing) billings;
    IdArray billing_counts; // by object, as far as any is billed
    uint64_t stimulus;      // the last one, whose witnesses follow it
} StoryFilter;

// Must see every record once and in order, since only a start tells what its run is for.
bool story_filter_passes(StoryFilter *filter, const TraceRecord *record);
// Goes on in the ids of an edited model.
void story_filter_remap(StoryFilter *filter, const Mapping *mapping);
void story_filter_free(StoryFilter *filter);
