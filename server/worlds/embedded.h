// The world files and the words of looks that are built into the binary.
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

// A key of a look that holds one of these words.
typedef struct {
    const char *key;
    const char *const *words;
} LookChoice;

// What the viewer draws, from protocol/looks.json. Each list ends with NULL.
typedef struct {
    const char *const *ground_models;
    const char *const *obstacle_models;
    const char *const *object_models;
    const char *const *keys;
    const LookChoice *choices;
} EmbeddedLooks;

extern const EmbeddedLooks embedded_looks;
