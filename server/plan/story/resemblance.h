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
} Classifier;

void resemblance_begin(Classifier *classifier, Storyline *storyline, const Repertoire *repertoire,
                       const Supposition *start);
void resemblance_free(Classifier *classifier);

// Whether the object is there, and of a type that some open role takes.
bool resemblance_is_candidate(const Classifier *classifier, ObjectId object);
Resemblance resemblance_of(const Classifier *classifier, ObjectId object);
