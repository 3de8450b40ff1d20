// The world files that are built into the binary.
#pragma once

#include "base/ids.h"

typedef struct {
    const char *name; // the file's stem
    const char *bytes;
    size_t size;
} EmbeddedWorld;

// What a world's `use` may name.
extern const EmbeddedWorld embedded_libraries[];
extern const size_t embedded_library_count;

extern const EmbeddedWorld embedded_examples[];
extern const size_t embedded_example_count;
