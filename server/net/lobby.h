// The worlds on offer, and what the loop thread counts across all of its clients.
#pragma once

#include "net/gate.h"
#include "net/room.h"

// All zeroes is a lobby with no worlds.
typedef struct {
    ARRAY(Room *) rooms;  // some may be of deleted worlds
    StageOptions options; // for each
    bool is_closed;
    uv_async_t *wake;
    Database *database; // for any thread but the loop's, since a write waits for the disk
    Gate gate;
    uint32_t socket_count;
    uint32_t stranger_count; // sockets that have yet to show a token
    uint32_t download_count; // of takes
    uint64_t refusal_count;  // for want of a token or a role
    uint64_t request_count;
    uint64_t sent_bytes;
} Lobby;

// Takes over the desk, whose name is new. False, with the reason, if no room can be opened for it.
bool lobby_add(Lobby *lobby, Desk *desk, Text *why);
// NULL if no world has that name.
Room *lobby_find(const Lobby *lobby, const char *name);
// No world has the name in the call's arguments. Only those that the grant covers are hinted at.
void lobby_refuse_unknown(const Lobby *lobby, const Grant *grant, Call *call);
// Closes the rooms that are over.
void lobby_sweep(Lobby *lobby);
void lobby_close(Lobby *lobby);

// The answers to GET /worlds and GET /metrics, with just the worlds that the grant covers.
void lobby_write_worlds(const Lobby *lobby, const Grant *grant, Writer *out);
void lobby_write_metrics(const Lobby *lobby, const Grant *grant, Text *out);
