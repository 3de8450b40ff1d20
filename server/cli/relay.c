#include "cluster/relay/relay.h"

#include "cli/listening.h"
#include "cli/nats.h"
#include "net/host/log.h"

enum {
    DEFAULT_PORT = 7481 // so that one can run beside a daemon
};

static ExitCode run_relay(const ServerOptions *options, const Dial *dial)
{
    Text why = {0};
    Relay *relay = relay_open(options, dial, &why);
    if (!relay) {
        cli_complain("%s", text_string(&why));
        ARRAY_FREE(&why);
        return EXIT_BAD_INPUT;
    }
    log_line("relay", "serving on %s port %u%s", options->listener.address,
             server_port(relay_server(relay)),
             options->needs_tokens ? "; clients need a token of their world's daemon" : "");
    listening_run(relay_server(relay), options, "relay");
    relay_free(relay);
    log_line("relay", "stopped");
    ARRAY_FREE(&why);
    return EXIT_RAN;
}

static ExitCode relay(const Invocation *invocation)
{
    Dial dial;
    ExitCode code = nats_flags_read(invocation, &dial);
    if (code != EXIT_RAN) {
        return code;
    }
    if (!dial.urls) {
        return cli_misuse(&cli_relay, "a relay needs --nats URL, such as nats://127.0.0.1:4222");
    }
    Arena arena = {0};
    ServerOptions options;
    code = listening_read(invocation, DEFAULT_PORT, &arena, &options) ? run_relay(&options, &dial)
                                                                      : EXIT_BAD_USAGE;
    arena_free(&arena);
    return code;
}

const Subcommand cli_relay = {
    .name = "relay",
    .operands = "",
    .summary = "Serve the worlds of other daemons, through NATS",
    .details =
        "Offers the same page and protocol as 'walkon serve', for every world of the daemons\n"
        "that were started with the same --nats. It stores nothing: a world's own daemon\n"
        "takes the edits and commands, and checks the tokens. Prints 'listening on\n"
        "http://HOST:PORT' when it is ready, and runs until SIGINT or SIGTERM.\n",
    .flags = {NATS_FLAGS("The NATS server, such as nats://127.0.0.1:4222."),
              LISTENING_FLAGS("7481")},
    .run = relay,
};
