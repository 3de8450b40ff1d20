// What the conditions of a repertoire can tell about one object.
#pragma once

#include "plan/story/repertoire.h"

// Hashes. Objects that agree in `fine` are interchangeable.
typedef struct {
    uint64_t rough; // its type, flags and tests, and which relations it is in
    uint64_t fine;  // also its amounts, and whom it is related to
} Resemblance;

// A literal that asks about one role alone.
typedef struct {
    const Tree *tree;
    const Literal *literal;
    uint32_t slot;
    const Value *slots; // the rest of the cast
} RoleTest;

typedef struct {
    const Storyline *storyline;
    const Repertoire *repertoire;
    const Supposition *start;
    bool *is_type_castable;
    uint32_t most_roles; // that are open in one option
    IdArray keys;        // that are read
    ARRAY(RoleTest) tests;
} Looker;

void resemblance_begin(Looker *looker, Storyline *storyline, const Repertoire *repertoire,
                       const Supposition *start);
void resemblance_free(Looker *looker);

// Whether the object is there, and of a type that some open role takes.
bool resemblance_is_candidate(const Looker *looker, ObjectId object);
Resemblance resemblance_of(const Looker *looker, ObjectId object);
