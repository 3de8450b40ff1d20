// What stands behind a server's sockets: a daemon's own worlds, or a relay's way to those of
// others. All of this is for the loop thread.
#pragma once

#include "net/client/call.h"
#include "net/web/page.h"

typedef struct House House;

// One client of a house, with the requests that have been read but not yet handed on. It is the
// first member of what the house keeps for that client.
typedef struct {
    House *house;
    Client client;
    Calls waiting;
    Allowance rate;
    bool awaits_slow_op;
} Caller;

typedef struct {
    // A new client, from memory_alloc.
    Caller *(*admit)(House *house);
    // Fills in a new call from the text of a request, or refuses it.
    void (*read)(Call *call, const char *text, size_t size);
    // Takes the first waiting call to where it is answered. False if it must wait longer.
    bool (*hand_on)(Caller *caller);
    // Ten times a second. Returns NULL, or why the client must be sent away.
    const char *(*check_on)(Caller *caller);
    // Its socket is closing. It may be told so twice.
    void (*see_off)(Caller *caller);
    // For /metrics, /worlds and what is under that. `token` may be NULL.
    Page (*find_page)(House *house, const char *token, const char *path);
    // Whenever the loop has been woken, before the clients move on.
    void (*tidy)(House *house);
    // Ten times a second while there are clients, before check_on.
    void (*patrol)(House *house);
    // The server is stopping. It may be told so twice.
    void (*close)(House *house);
} HouseRules;

struct House {
    const HouseRules *rules;
    uv_async_t *wake; // to be sent, by any thread, whenever an outbox may have changed
    bool needs_tokens;
    uint32_t most_sockets;
    uint32_t socket_count;
    uint32_t stranger_count; // sockets that have yet to show a token
    uint64_t refusal_count;  // for want of a token or a role
    uint64_t request_count;
    uint64_t sent_bytes;
};

void house_write_metrics(const House *house, Text *out);

void caller_init(Caller *caller, House *house);
// Once it has no call pending.
void caller_free(Caller *caller);
// Takes over the text of a request, and puts it last in line.
void caller_read(Caller *caller, Text request, bool is_binary);
// False if no call is waiting, or the first must wait longer: for its turn, for room in the outbox
// or for the client's share of the thread.
bool caller_hand_on(Caller *caller);
// Whether the client has yet to show a token that it needs.
bool caller_is_stranger(const Caller *caller);
