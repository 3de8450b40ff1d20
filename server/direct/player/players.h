// The player director: commands, each of which waits for its cast and runs one event.
#pragma once

#include "schedule/scheduler.h"

enum {
    LIMIT_OPEN_COMMANDS = 250000,
    COMMAND_PATIENCE_SECONDS = 60,
};

STATE_BEGIN
// A command that named an object. It is forgotten when the next one finds that it has started.
typedef struct {
    RunId run;
    uint32_t ticket;
    ChainLink link;
} PlayerClaim;
STATE_END

typedef struct {
    Scheduler *scheduler;
    POOL(PlayerClaim) claims;
    IdArray first_claim; // by object
    uint32_t ticket_count;
    uint32_t open_count; // waiting or running
} Players;

// A command that an edit has stopped, to be given again on the edited model.
typedef struct {
    Proposal proposal;
    EventId event; // of the old model
    ScopeId asked;
} Encore;

typedef ARRAY(Encore) Encores;

// `players` starts zeroed. The ledger frees all that it owns.
void players_init(Players *players, Scheduler *scheduler, Ledger *ledger);

// Returns false, with the reason, if the command could not start even with its cast free.
bool players_weigh(const Players *players, uint32_t player, Level level, const Order *order,
                   Text *why);
// Returns the command's ticket.
uint32_t players_command(Players *players, uint32_t player, Level level, const Order *order);
// Stops the commands on an object, or with NONE all of them.
void players_stop(Players *players, ObjectId object);
// The same for those of one player, or with NONE of all.
void players_stop_own(Players *players, uint32_t player, ObjectId object);
void players_hear(Players *players, const News *news);

// Stops a command that an edit upsets. If its cast will still do, it is added to the encores.
void players_stop_for_edit(Players *players, const Mapping *mapping, RunId id, Encores *encores);
// Each encore keeps its ticket.
void players_carry_over(Players *next, Players *old, const Mapping *mapping,
                        const Encores *encores);
