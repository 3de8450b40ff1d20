// Takes one client's requests to where they are answered, on the loop thread: in their order, as
// its role allows, and no faster than its share.
#pragma once

#include "net/lobby.h"

typedef struct {
    Lobby *lobby;
    Room *room; // NULL until it joins
    Client client;
    Calls waiting; // read, but not yet handed on
    Allowance rate;
    bool has_been_refused;
    bool awaits_slow_op;
    bool is_at_desk; // where its last call went
} Usher;

// Takes over a call, which took `reading_ns` to read.
void usher_take(Usher *usher, Call *call, uint64_t reading_ns);
// False if no call is waiting, or the first must wait longer.
bool usher_hand_on(Usher *usher);
void usher_leave_room(Usher *usher);
// Whether the client has yet to show a token that it needs.
bool usher_has_stranger(const Usher *usher);
