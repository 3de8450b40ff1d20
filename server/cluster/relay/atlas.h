// The daemons that a relay knows of, its line to each, and which of them owns which world. All of
// this is for the loop thread.
#pragma once

#include "base/arena.h"
#include "base/names.h"
#include "cluster/bucket.h"
#include "net/bus/line.h"

typedef struct Visitor Visitor;
typedef struct Mirror Mirror;

typedef struct {
    Tenancy tenancy;
    uint64_t signed_ms; // by the loop's clock
    Line *line;         // or NULL between calls
    bool is_up;         // the daemon has answered
    // These last as long as the line.
    ARRAY(Visitor *) guests; // by number; NULL for one that has left
    IdArray spare_numbers;
    ARRAY(Mirror *) mirrors;
} Uplink;

typedef struct {
    uint64_t daemon;
    uint64_t home;
    bool has_let_go; // having deleted the world, or to stop
} Tenant;

// Set the first two, and zero the rest.
typedef struct {
    Exchange *exchange;
    bool needs_tokens;
    ARRAY(Uplink *) uplinks; // the oldest first
    // A world is remembered after its lease, so that one that is away can be told from a typing
    // error.
    Names worlds;
    ARRAY(Tenant) holders; // by world
    Arena arena;
} Atlas;

void atlas_free(Atlas *atlas);
void atlas_note(Atlas *atlas, const Tenancy *tenancy, uint64_t now_ms);
// Calls the daemons to which there is no line, and forgets those that are long gone.
void atlas_call_round(Atlas *atlas, uint64_t now_ms);

bool atlas_knows(const Atlas *atlas, const char *world);
// Whether a world may have that name still, though its daemon be away.
bool atlas_is_taken(const Atlas *atlas, const char *world);
// These give a daemon that is up, or NULL. The second counts from 0, and wraps round to none.
Uplink *atlas_find_owner(const Atlas *atlas, const char *world);
Uplink *atlas_find_nth(const Atlas *atlas, uint32_t rank);
// Whether a daemon that has signed a lease just now has yet to answer.
bool atlas_is_calling(const Atlas *atlas);

void uplink_note_up(Uplink *uplink);
// Frees the line, once nothing else knows of it.
void uplink_note_down(Uplink *uplink);
// Returns its number.
uint32_t uplink_add_guest(Uplink *uplink, Visitor *visitor);
