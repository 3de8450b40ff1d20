// The worlds that a daemon has on offer.
#pragma once

#include "net/lobby/gate.h"
#include "net/stage/room.h"
#include "net/web/house.h"

struct Lobby {
    House house;
    ARRAY(Room *) rooms;  // some may be of deleted worlds
    StageOptions options; // for each
    bool is_closed;
    Database *database; // for any thread but the loop's, since a write waits for the disk
    Gate gate;
    uint32_t player_count;
    uint32_t download_count; // of takes
};

// Takes over the desk, whose name is new. False, with the reason, if no room can be opened for it.
bool lobby_add(Lobby *lobby, Desk *desk, Text *why);
// NULL if no world has that name.
Room *lobby_find(const Lobby *lobby, const char *name);
// No world has the name in the call's arguments. Only those that the grant covers are hinted at.
void lobby_refuse_unknown(const Lobby *lobby, const Grant *grant, Call *call);
// Closes the rooms that are over.
void lobby_sweep(Lobby *lobby);
void lobby_close(Lobby *lobby);

// For GET /worlds and GET /metrics, with just the worlds that the grant covers.
void lobby_write_worlds(const Lobby *lobby, const Grant *grant, Writer *out);
void lobby_write_metrics(const Lobby *lobby, const Grant *grant, Text *out);
