// One revision of a world, ready to be simulated. It never changes, so any thread may hold one.
#pragma once

#include "format/fault.h"
#include "net/host/load.h"

#include <jansson.h>
#include <stdatomic.h>

typedef struct {
    atomic_uint holders;
    LoadedWorld loaded; // with no workers
} Edition;

// Takes over a world that is sound.
Edition *edition_from(LoadedWorld loaded);
// NULL if the document has faults. Until its terrain is built, the edition is one thread's own.
Edition *edition_compile(json_t *document, Faults *faults);
// Starts from the terrain of `earlier`, which may be NULL. False if the ground has faults.
bool edition_build(Edition *edition, const Edition *earlier, Faults *faults);
// Does both, only for the faults.
void edition_check(json_t *document, const Edition *earlier, Faults *faults);
// Roughly the memory that only it holds.
size_t edition_weigh(const Edition *edition);
// These take NULL too.
Edition *edition_hold(Edition *edition);
void edition_release(Edition *edition);
