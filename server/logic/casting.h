// Fills the open roles of a cast so that its preconditions hold, nearest candidates first.
#pragma once

#include "base/text.h"
#include "logic/cast.h"

// How much further away a candidate should seem, in metres. INFINITY rules it out.
typedef float Reluctance(const void *context, ObjectId object, bool is_controlled);

typedef struct {
    float score;
    ObjectId object;
} Candidate;

// Memory that searches share. It holds nothing between them.
typedef ARRAY(Candidate) CastingScratch;

typedef struct {
    const Scene *scene;
    CastingScratch *scratch;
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

// A `?name` can bring someone of the wrong type, or someone who has another role.
bool casting_is_sound(const Scene *scene, const Cast *cast, Text *why);
// On failure the open roles are open again.
bool casting_fill(const Casting *casting, Cast *cast);
// Says why casting_fill failed.
void casting_explain(const Casting *casting, Cast *cast, Text *why);

// Keeps a list at the `most` lowest scores that it has been offered, in order.
void candidates_keep_best(CastingScratch *best, Candidate candidate, uint32_t most);
