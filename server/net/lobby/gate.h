// Decides, on the loop thread, who a request comes from and whether they may make it.
#pragma once

#include "net/client/call.h"

// All zeroes is an open gate, at which everyone is an author of every world.
typedef struct {
    Database *tokens; // a connection of its own, which only reads and so never waits for a writer
    int64_t revoked_count;
    bool has_news; // of a revocation, between the last two gate_look_for_news
} Gate;

static inline bool gate_is_open(const Gate *gate)
{
    return !gate->tokens;
}

// What a token allows. NULL stands for none.
Grant gate_grant(Gate *gate, const char *token);
void gate_look_for_news(Gate *gate);
bool gate_has_revoked(Gate *gate, const Grant *grant);

// Refuses the call unless its client may make it. Returns who the client is if the call goes ahead.
Identity gate_admit(Gate *gate, Call *call);
