// The socket that the daemon listens on, with or without TLS.
#pragma once

#include "base/text.h"

#include <libwebsockets.h>

typedef struct {
    char address[INET6_ADDRSTRLEN]; // numeric
    uint16_t port;                  // 0 picks a free one
    const char *certificate;        // a PEM file, with its chain; NULL for no TLS
    const char *key;
} Listener;

// Sets the address from a numeric one or a name. False, with the reason, if there is none.
bool listener_resolve(Listener *listener, const char *host, Text *why);
// Appends the URL at which this machine reaches it.
void listener_write_url(const Listener *listener, Text *url);

// Adds what the context and its vhost need to know.
void listener_configure(const Listener *listener, struct lws_context_creation_info *info);
// NULL, with the reason, if it cannot listen.
struct lws_vhost *listener_open(const Listener *listener, struct lws_context *context,
                                const struct lws_context_creation_info *info, Text *why);
