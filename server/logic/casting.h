// Fills the open roles of a cast so that its preconditions hold, nearest candidates first.
#pragma once

#include "base/text.h"
#include "logic/candidates.h"
#include "logic/cast.h"

// How much further away a candidate should seem, in metres. INFINITY rules it out.
typedef float Reluctance(const void *context, ObjectId object, bool is_controlled);

typedef struct {
    const Scene *scene;
    Candidates *scratch; // shared by searches, and empty between them
    Reluctance *reluctance;
    const void *context;
    // Who may be cast at all, ascending. NULL means everyone.
    const IdArray *members;
    // A shorter list, also ascending, to try for roles that take control; or NULL.
    const IdArray *free_members;
    // Draws the size of each open group. With NULL, a group gets as few members as it may. An
    // implicit one always gets all who fit.
    Random *random;
    // It gives up soon, as suits ambient events: any other will do as well.
    bool is_hasty;
    const Supposition *supposition; // or NULL, for the present
} Casting;

// On failure the open roles are open again.
bool casting_fill(const Casting *casting, Cast *cast);
// Says why casting_fill failed.
void casting_explain(const Casting *casting, Cast *cast, Text *why);
