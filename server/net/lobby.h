// The worlds on offer, and what the loop thread counts across all of its clients.
#pragma once

#include "net/room.h"

// All zeroes is a lobby with no worlds.
typedef struct {
    const HostedWorld *worlds;
    Names names;
    ARRAY(Room *) rooms; // like `worlds`, by the number of the name
    uint32_t socket_count;
    uint64_t request_count;
    uint64_t sent_bytes;
} Lobby;

// The names must differ. False if a room cannot be opened; close the lobby either way.
bool lobby_open(Lobby *lobby, HostedWorld *worlds, uint32_t count, uv_async_t *wake);
void lobby_close(Lobby *lobby);

// The answers to GET /worlds and GET /metrics.
void lobby_write_worlds(const Lobby *lobby, Writer *out);
void lobby_write_metrics(const Lobby *lobby, Text *out);
