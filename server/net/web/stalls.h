// Keeps an HTTP client that does not read from costing any time. While libwebsockets 4.1 answers a
// request it reads nothing, yet it goes on asking to be woken for input: so a second request, or a
// half close, makes it spin. Its pause of input stops output too, and so can be used only for as
// long as the socket has no room. All of this is for the loop thread.
#pragma once

#include "base/array.h"

#include <libwebsockets.h>
#include <uv.h>

typedef struct {
    struct lws *connection;
    bool is_paused;
} Stall;

typedef struct {
    uv_prepare_t turn; // before each of the loop's waits, while there are suspects
    ARRAY(Stall) suspects;
} Stalls;

// It must stay at its address.
void stalls_open(Stalls *stalls, uv_loop_t *loop);
// Once every connection is forgotten. The loop must run afterwards.
void stalls_close(Stalls *stalls);

// Whenever the connection has been written to, or is about to be.
void stalls_suspect(Stalls *stalls, struct lws *connection);
void stalls_forget(Stalls *stalls, const struct lws *connection);
