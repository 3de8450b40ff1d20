// Finds the atoms and the moves that a cast could reach if nothing were ever undone. Each new atom
// is joined with those before it, so each move is found once.
#pragma once

#include "plan/strips/join.h"
#include "plan/strips/tuples.h"

enum {
    // Of the atoms, the moves and their claims. It keeps a task within about 1 GB.
    LIMIT_GROUND_WORDS = 80 * 1000 * 1000
};

// A move, in less room.
typedef struct {
    uint32_t schema;
    uint32_t first_argument;
    uint32_t cost;
} Instance;

// A claim of a precondition that a new atom may meet.
typedef struct {
    uint32_t schema;
    uint32_t claim;
    uint32_t first_probe; // NONE until it is needed
    uint32_t next;        // of the same predicate
} Trigger;

typedef struct {
    uint32_t atom;
    uint32_t next;
} ShelfItem;

// A list of atoms, oldest first.
typedef struct {
    uint32_t first;
    uint32_t last;
} Shelf;

typedef struct {
    const Survey *survey;
    Meter *meter;
    IdArray cast;
    Tuples atoms;         // spellings
    uint32_t start_count; // the first atoms are those true at the start
    ARRAY(Instance) instances;
    IdArray arguments;

    Tuples priced; // facts of cost predicates, less their amounts
    IdArray prices;
    Tuples shelf_keys;    // a predicate, a position and an entity
    ARRAY(Shelf) shelves; // one for each predicate, and then one for each key
    ARRAY(ShelfItem) shelf_items;
    uint32_t *atom_counts;  // by predicate
    IdArray first_triggers; // by predicate
    ARRAY(Trigger) triggers;
    Probes probes;
    uint32_t next_schema;
    uint32_t next_atom;
    uint64_t word_count;
} Grounding;

// The cast has the first `width` of each kind of entity.
void grounding_start(Grounding *grounding, const Survey *survey, uint32_t width, Meter *meter);
// Never returns SEARCH_FOUND.
SearchStatus grounding_step(Grounding *grounding);
void grounding_free(Grounding *grounding);

// Sets the schema and as many arguments as it has.
void grounding_get_move(const Grounding *grounding, uint32_t instance, Move *move);
// Returns NONE if the claim's atom is never true.
uint32_t grounding_find_atom(const Grounding *grounding, Claim claim, const Move *move);
bool grounding_holds_at_start(const Grounding *grounding, Claim claim, const Move *move);
