// Numbers strings in the order that they are added, and finds them again. The strings stay the
// caller's. All zeroes is an empty table.
#pragma once

#include "base/array.h"

typedef struct {
    ARRAY(const char *) list;
    IdArray buckets;
} Names;

// Returns the name's number, whether it is new or not.
uint32_t names_add(Names *names, const char *name);
// Returns NONE for an unknown name.
uint32_t names_find(const Names *names, const char *name);
void names_free(Names *names);

static inline uint32_t names_count(const Names *names)
{
    return names->list.count;
}

static inline const char *names_get(const Names *names, uint32_t number)
{
    assert(number < names->list.count);
    return names->list.items[number];
}
