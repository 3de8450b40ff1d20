// The objects that some rule could take as its `other`, sorted by place. It is made anew in each
// tick, and most worlds have few.
#pragma once

#include "direct/mind/sieve.h"
#include "logic/sight.h"

typedef struct {
    Vec2 position;
    uint64_t salience;
    ObjectId object;
} Target;

typedef struct {
    float cells_per_m;
    uint32_t columns;
    uint32_t rows;
    IdArray starts; // by cell, with one more for the end
    ARRAY(Target) targets;
    ARRAY(Target) unsorted;
    uint64_t salience; // of all together
} TargetGrid;

typedef struct {
    ObjectId object;
    float distance_m;
    bool is_known; // the sieve, which assumes a stranger, does not apply
    bool is_sure;  // it is heard, or no obstacle is in the way
} Percept;

typedef ARRAY(Percept) Percepts;

void targets_gather(TargetGrid *targets, const Sieve *sieve);
void targets_free(TargetGrid *targets);
// Appends those in the eye's cone who have any of this salience. Returns how many it looked at.
uint32_t targets_find(const TargetGrid *targets, const Eye *eye, uint64_t salience,
                      Percepts *found);
