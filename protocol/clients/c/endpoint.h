// Where a daemon is, and whom to trust there.
#pragma once

#include <openssl/ssl.h>
#include <stdbool.h>

enum {
    ENDPOINT_MOST_BYTES = 512
};

typedef struct {
    char host[ENDPOINT_MOST_BYTES];
    char authority[ENDPOINT_MOST_BYTES + 16]; // for the Host header
    char path[ENDPOINT_MOST_BYTES + 16];
    int port;
    bool is_loopback;
    SSL_CTX *tls; // NULL for a plain socket
} Endpoint;

// Returns what is wrong, or NULL. `ca_file` stands in for the system's authorities.
const char *endpoint_init(Endpoint *endpoint, const char *address, const char *ca_file);
void endpoint_free(Endpoint *endpoint);
