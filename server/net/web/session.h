// One WebSocket client, on the loop thread: its messages become requests for the house, and its
// outbox goes to its socket.
#pragma once

#include "net/web/house.h"

#include <libwebsockets.h>

typedef struct Session Session;

Session *session_open(House *house, struct lws *socket);
// Gives the answer for libwebsockets' callback.
int session_receive(Session *session, const char *bytes, size_t size);
void session_on_timer(Session *session);
void session_on_closing(Session *session);
void session_on_closed(Session *session);

// Moves on whatever was waiting. Call when a room has woken the loop, or the socket is writable.
void session_nudge(Session *session);
// Call often, from a timer. It sends away a stranger whose time is up, and a client that is no
// longer welcome; and it lets a client that was too quick go on.
void session_patrol(Session *session);
// Says goodbye, if the socket can take it yet. Call after the house has closed, until it is over.
void session_dismiss(Session *session);

// Whether the socket is closed and no room knows the session any more, so that it can be freed.
bool session_is_over(const Session *session);
void session_free(Session *session);
