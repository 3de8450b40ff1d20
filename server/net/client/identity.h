// Who a client is, and what it may do.
#pragma once

#include "store/tokens.h"

#include <netinet/in.h>

// It changes only while the client is in no world and has no call pending.
typedef struct {
    Grant grant;                     // with no role until it has shown a token, if it needs one
    char name[LIMIT_NAME_BYTES + 1]; // to show to others: its own choice, else its token's label
    char address[INET6_ADDRSTRLEN];
} Identity;

// Adds the protocol's `you` to an open object.
void identity_write(const Identity *identity, Writer *out);
// A line of the log about this client.
void identity_log(const Identity *identity, const char *format, ...) PRINTF_LIKE(2);
