// The built-in libraries that a world uses, less the entries that do not fit what it replaces.
#pragma once

#include "format/compiler.h"

typedef struct {
    json_t *json;       // all of them, as one world file
    bool is_incomplete; // the world asked for one that does not exist
    Faults faults;      // of compiling `json` with the world
    Omissions omissions;
    Arena arena;
} Library;

// `use` is a name or a list of names.
Library library_open(const Item *use);
// Takes out each entry that has a fault, and forgets the faults. False if there was none.
bool library_omit_misfits(Library *library);
void library_free(Library *library);
