// What a rehearsal has found. Its lists of ticks count from the arc's start, and end up ascending.
#pragma once

#include "sim/sim.h"

typedef struct {
    uint64_t seed;
    uint32_t tick; // since which the arc was held up, or at which it was given up
    const char *why;
} Failure;

// Failures whose words differ only in their figures, such as the number of an extra.
typedef struct {
    IdArray failures;
} Cause;

typedef struct {
    uint32_t beat;
    const char *title; // or NULL
    IdArray end_ticks; // on the seeds that got through it
} BeatTimes;

typedef struct {
    uint32_t step;          // its number in the arc
    uint32_t started_count; // of seeds
    IdArray late_ticks;     // on those of them that missed the pin
} PinTimes;

typedef struct {
    const Arc *arc;
    IdArray done_ticks;
    ARRAY(Failure) failures; // by seed
    ARRAY(Cause) causes;     // the commonest first
    ARRAY(BeatTimes) beats;
    ARRAY(PinTimes) pins;
    Arena arena;
} Review;

Review review_open(const Arc *arc);
// Notes a simulation that has played the arc, in any order. `why` is NULL if the arc was done.
void review_add(Review *review, const Sim *sim, uint64_t seed, const char *why);
// Sorts the lists, and finds the causes.
void review_close(Review *review);
void review_free(Review *review);

static inline uint32_t review_seed_count(const Review *review)
{
    return review->done_ticks.count + review->failures.count;
}
