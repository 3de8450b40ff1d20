// Makes random edits to an invented world.
#pragma once

#include "fuzz/inventor.h"
#include "model/mapping.h"

#include <jansson.h>

typedef struct {
    json_t *world;    // with the inventor's names
    uint32_t renamed; // one bit for each name that is not
    uint32_t people_count;
    bool is_padded; // with an unused thing of every kind
} Draft;

typedef struct {
    Draft draft;
    Renaming renaming;
    size_t renaming_count;
} Edit;

// The edited world may be faulty. The caller owns it.
Edit vandal_edit(Inventor *inventor, const Draft *draft);
// The text of a world. `pad` is the name of its padding, if it has any.
void vandal_write(const Draft *draft, const char *pad, Text *text);
