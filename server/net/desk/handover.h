// All that a stage needs to go on with another revision. The slow part is done beforehand, at the
// desk; and the stage sends back what it has replaced, to be freed there too.
#pragma once

#include "format/report/writer.h"
#include "model/mapping.h"
#include "net/desk/book.h"

typedef struct {
    uint64_t rev;
    Edition *edition;
    Mapping *mapping;  // NULL for the first
    json_t *renamings; // that the mapping has followed
    Sim *sim;
    uint64_t seed; // that `sim` was made with
    Writer scene;
} Handover;

// For the book's durable version, whose renamings it uses up. `staged` is the edition that the
// stage has, or NULL, and `seed` is that of its simulation.
Handover *handover_create(Book *book, const Edition *staged, uint64_t seed);
// Takes NULL too.
void handover_free(Handover *handover);
// Follows the renamings from index `first` on.
Mapping *handover_map(const Model *old, const Model *next, const json_t *renamed, size_t first);
// A reset's seed stays in force, unless an edit gives the world another.
uint64_t handover_seed(const Edition *staged, const Edition *next, uint64_t seed);
