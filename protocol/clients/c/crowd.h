// The latest frame, with the velocity and phase that protocol/driving.md has a client work out.
#pragma once

#include "frame/frame.h"
#include "walkon_client.h"

#include <jansson.h>

typedef struct {
    WalkonActor *items;
    uint32_t count;
} CrowdActors;

typedef struct {
    FrameDecoder decoder;
    CrowdActors actors;
    WalkonActor *spare;
    uint32_t *rows; // by id; a stale one is given away by the id in that row
    uint32_t tick;
    uint32_t epoch;
} Crowd;

// Empties it, for a new scene. Returns false for want of memory.
bool crowd_reset(Crowd *crowd, uint32_t actor_count);
void crowd_free(Crowd *crowd);
// `rate` is the stream's frames a second.
FrameResult crowd_receive(Crowd *crowd, const uint8_t *message, size_t size, const json_t *symbols,
                          float rate);
const WalkonActor *crowd_find(const Crowd *crowd, uint32_t id);
