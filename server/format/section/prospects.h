// Whether a crowd could ever have the members that an event needs. Only their types are judged.
#pragma once

#include "format/compiler.h"

typedef struct Population Population;

typedef struct {
    const Compiler *compiler;
    Population *of_type; // by TypeId
    uint64_t work;
} Prospects;

Prospects prospects_open(const Compiler *compiler);
void prospects_close(Prospects *prospects);
// Warns at a mix's entry if each of its events has a role that nothing in the zone could ever take.
void prospects_check(Prospects *prospects, const Item *entry, ZoneId zone, const IdArray *events);
