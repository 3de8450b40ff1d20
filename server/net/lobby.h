// The worlds on offer, and what the loop thread counts across all of its clients.
#pragma once

#include "net/gate.h"
#include "net/room.h"

// All zeroes is a lobby with no worlds.
typedef struct {
    const HostedWorld *worlds;
    Names names;
    ARRAY(Room *) rooms; // like `worlds`, by the number of the name
    uv_async_t *wake;
    Database *database; // for any thread but the loop's, since a write waits for the disk
    Gate gate;
    uint32_t socket_count;
    uint32_t stranger_count; // sockets that have yet to show a token
    uint64_t refusal_count;  // for want of a token or a role
    uint64_t request_count;
    uint64_t sent_bytes;
} Lobby;

// The names must differ. False if a room cannot be opened; close the lobby either way.
bool lobby_open(Lobby *lobby, HostedWorld *worlds, uint32_t count, uv_async_t *wake);
void lobby_close(Lobby *lobby);

// The answers to GET /worlds and GET /metrics, with just the worlds that the grant covers.
void lobby_write_worlds(const Lobby *lobby, const Grant *grant, Writer *out);
void lobby_write_metrics(const Lobby *lobby, const Grant *grant, Text *out);
