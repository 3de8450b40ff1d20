// Whom a search may cast. Objects that no condition can tell apart are interchangeable, so of each
// kind the nearest few stand for a whole city.
#pragma once

#include "plan/story/repertoire.h"

typedef struct {
    IdArray objects; // the most welcome first
    bool is_whole;   // nobody who could be cast is left out
    // Whoever is left out has as many likes in it as any event has roles, so that what is out of
    // reach with these is so with all.
    bool is_fair;
} Shortlist;

// `start` is the state that the search starts from, and `width` how many to keep of each kind.
Shortlist shortlist_draw(Storyline *storyline, const Repertoire *repertoire,
                         const Supposition *start, uint32_t width);
