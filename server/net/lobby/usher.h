// Takes one client's requests to where a daemon answers them, on the loop thread: in their order,
// and as its role allows. These are the lobby's rules for its callers.
#pragma once

#include "net/lobby/lobby.h"

typedef struct {
    Caller caller;
    Gate *gate;
    Room *room; // NULL until it joins
    bool has_been_refused;
    bool is_at_desk; // where its last call went
} Usher;

// For a client who has shown `token` before, or NULL.
void usher_init(Usher *usher, Lobby *lobby, Gate *gate, const char *token);
bool usher_hand_on(Caller *caller);
void usher_leave_room(Caller *caller);
const char *usher_check_token(Caller *caller);
