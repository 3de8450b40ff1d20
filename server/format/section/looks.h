// Looks are free data, since engines may have their own. So a word that the viewer does not draw is
// worth a warning only if it is nearly one that it does.
#pragma once

#include "format/compiler.h"

typedef enum {
    LOOK_OF_GROUND, // or of a zone
    LOOK_OF_OBSTACLE,
    LOOK_OF_OBJECT, // or of a type
    LOOK_WEARER_COUNT,
} LookWearer;

// The JSON text `under`, which may be NULL, with the record's `look` laid over it.
const char *looks_read(Compiler *compiler, const Item *record, LookWearer wearer,
                       const char *under);
