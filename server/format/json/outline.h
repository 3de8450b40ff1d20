// Where in a sound JSON text the values at some pointers are. All zeroes is an empty outline.
#pragma once

#include "base/arena.h"
#include "base/names.h"
#include "format/json/cursor.h"

typedef struct {
    Names steps;           // "parent/step", where 0 is the root and N + 1 the step numbered N
    ARRAY(JsonSpot) spots; // by those numbers; all zeroes for one that the text lacks
    Arena arena;
} Outline;

void outline_want(Outline *outline, const char *pointer);
// Finds all that are wanted, in one pass.
void outline_survey(Outline *outline, const char *text);
// The value at a wanted pointer; or else, with `is_exact` false, its nearest ancestor.
JsonSpot outline_find(const Outline *outline, const char *pointer, bool *is_exact);
void outline_free(Outline *outline);
