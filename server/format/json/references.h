// Where a world declares and uses its names. The compiler notes each as it resolves it, if asked.
#pragma once

#include "base/arena.h"
#include "base/array.h"

typedef enum {
    REFERENCE_TEXT,  // the name stands as it is
    REFERENCE_TOKEN, // inside a line, where it may need quotes
    // Not written out: a node that calls a tree passes a role or parameter to one of the same name.
    REFERENCE_PASSED,
    REFERENCE_TAKEN,
    REFERENCE_IMPLIED, // an event with no category is its own
} ReferenceForm;

typedef struct {
    // As a fault would call it: "event". A name that belongs to something has that after it.
    const char *kind;
    const char *name;
    bool is_declaration;
    ReferenceForm form;
    // The bytes of the key or string that hold it. With no length, they go on to the end.
    uint32_t at;
    uint32_t length;
    uint32_t prefix_length; // of the name, that a layout adds to what is written
    bool is_in_key;
    const char *pointer; // NULL in the library
} Reference;

// Owns its strings. All zeroes is an empty list.
typedef struct {
    ARRAY(Reference) list;
    Arena arena;
} References;

static inline void references_free(References *references)
{
    ARRAY_FREE(&references->list);
    arena_free(&references->arena);
}
