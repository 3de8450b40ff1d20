// What `serve` and `relay` share: the flags for their socket, and the line that says they are
// ready.
#pragma once

#include "base/arena.h"
#include "cli/cli.h"
#include "net/web/server.h"

#define LISTENING_DEFAULT_ADDRESS "127.0.0.1"

// clang-format off
#define LISTENING_FLAGS(port_help)                                                                \
    {"--host", "H", "An address to listen on instead of " LISTENING_DEFAULT_ADDRESS ", such as\n" \
                    "0.0.0.0 or :: for all. Off loopback, clients need tokens."},                 \
    {"--port", "N", port_help " by default; 0 picks a free port."},                               \
    {"--origin", "URL", "Also answer pages from this origin, such as a proxy's."},                \
    {"--auth", NULL, "Ask for tokens on loopback too. See 'walkon token'."},                      \
    {"--cert", "FILE", "Speak TLS, with this PEM certificate and its chain."},                    \
    {"--key", "FILE", "The certificate's private key."}
// clang-format on

// False, with a message, if a flag is unfit. From here on a signal ends the process quietly, until
// a server takes them over.
bool listening_read(const Invocation *invocation, uint16_t default_port, Arena *arena,
                    ServerOptions *options);
// Prints the ready line, and serves until a signal comes. `who` is for the log.
void listening_run(Server *server, const ServerOptions *options, const char *who);
