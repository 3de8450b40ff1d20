// The scene's objects by id, with each member of a numbered family by itself.
#pragma once

#include <jansson.h>
#include <stdbool.h>
#include <stdint.h>

typedef struct {
    char *name;
    int32_t entry; // of the scene's `objects`
} RosterObject;

typedef struct {
    json_t *entries;
    RosterObject *objects;
    int32_t count;
} Roster;

// Takes the scene's `objects`. Returns false, and stays as it was, if they are unreadable.
bool roster_fill(Roster *roster, json_t *entries);
void roster_free(Roster *roster);
