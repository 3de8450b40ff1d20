// The flags with which `serve` and `relay` reach NATS.
#pragma once

#include "cli/cli.h"
#include "net/bus/dial.h"

// clang-format off
#define NATS_FLAGS(url_help)                                                                  \
    {"--nats", "URL", url_help "\nSeveral go with commas between. NATS_USER and NATS_PASSWORD,\n" \
                      "or NATS_TOKEN, are read from the environment."},                       \
    {"--nats-creds", "FILE", "A NATS credentials file, with a JWT and its seed."},            \
    {"--nats-ca", "FILE", "Speak TLS to NATS, and trust this PEM certificate."},              \
    {"--nats-cert", "FILE", "Show NATS this PEM certificate."},                               \
    {"--nats-key", "FILE", "That certificate's private key."}
// clang-format on

// `urls` stays NULL without --nats. Anything but EXIT_RAN comes with a message.
ExitCode nats_flags_read(const Invocation *invocation, Dial *dial);
