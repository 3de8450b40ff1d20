// One of a world's names, with those that are made from it: the members of a family, what a layout
// declares, and the event of an affordance.
#pragma once

#include "format/world_file.h"

typedef struct {
    References references; // all of the world's
    Model *model;
    const Reference *origin; // the one that was pointed at
    Names names;             // one; or, in a block of a layout, one for each copy
    uint32_t member_count;   // of a family
    bool is_category;        // too, as that of an event that gives none
    Arena arena;
} Namesake;

// `pointer` leads to an entry that is keyed by the name, or to a string that is the name. False,
// with a fault at "/path", if it does not. Close the namesake either way.
bool namesake_open(Namesake *namesake, json_t *world, const char *pointer, Faults *faults);
void namesake_close(Namesake *namesake);

// What a reference would name if the name became `to`, or NULL if it is to something else.
const char *namesake_respell(Namesake *namesake, const Reference *reference, const char *to);
// The pointers of all else in the world that has the name in it, as a JSON list.
json_t *namesake_list_uses(Namesake *namesake);
