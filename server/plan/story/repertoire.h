// The events that could be of any use to a storyline, and what a search must know of the world to
// use them. All else is left out of the problem.
#pragma once

#include "plan/story/storyline.h"

// How a key or a relation matters.
enum {
    USE_WANTED = 1, // true, or for a number, of any value
    USE_UNWANTED = 2,
    USE_COUNTED = 4, // it is compared, or added to, and so more than a flag
    USE_WRITTEN = 8,
    USE_READ = USE_WANTED | USE_UNWANTED,
};

// The event of a step, or one that the planner may add.
typedef struct {
    EventId event;
    const StoryStep *step; // or NULL
} Option;

typedef struct {
    ARRAY(Option) options;
    uint8_t *keys;      // by KeyId
    uint8_t *relations; // by RelationId
} Repertoire;

// The steps that are under way, and those that need nothing and change nothing, are no options.
Repertoire repertoire_gather(Storyline *storyline, const StorySteps *steps);
void repertoire_free(Repertoire *repertoire);

// Loads as much of an option's cast as the search may not choose.
void option_cast(Option option, const Scene *scene, Cast *cast);

// Whether the search must keep a key's value as a number.
static inline bool repertoire_counts(const Repertoire *repertoire, KeyId key)
{
    uint8_t use = repertoire->keys[key];
    return (use & USE_READ) && (use & USE_COUNTED) && (use & USE_WRITTEN);
}

static inline uint8_t *repertoire_use(const Repertoire *repertoire, const Effect *effect)
{
    return effect_is_relation(effect) ? &repertoire->relations[effect->id]
                                      : &repertoire->keys[effect->id];
}
