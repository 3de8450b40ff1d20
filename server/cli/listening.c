#include "cli/listening.h"

#include "cli/web_root.h"
#include "net/host/log.h"
#include "net/web/guard.h"

#include <signal.h>

static bool read_listener(const Invocation *invocation, double port, Listener *listener)
{
    if (!cli_whole(invocation, "--port", 0, UINT16_MAX, &port)) {
        return false;
    }
    *listener = (Listener){LISTENING_DEFAULT_ADDRESS, (uint16_t)port,
                           cli_flag(invocation, "--cert"), cli_flag(invocation, "--key")};
    if (!listener->certificate != !listener->key) {
        cli_misuse(invocation->subcommand, "--cert and --key go together");
        return false;
    }
    const char *host = cli_flag(invocation, "--host");
    Text why = {0};
    bool is_known = !host || listener_resolve(listener, host, &why);
    if (!is_known) {
        cli_misuse(invocation->subcommand, "--host needs an address of this machine, not '%s': %s",
                   host, text_string(&why));
    }
    ARRAY_FREE(&why);
    return is_known;
}

static void quit_at_once(int signal_number)
{
    (void)signal_number;
    _Exit(EXIT_RAN);
}

bool listening_read(const Invocation *invocation, uint16_t default_port, Arena *arena,
                    ServerOptions *options)
{
    // So far there is nobody to say goodbye to and nothing to save.
    signal(SIGINT, quit_at_once);
    signal(SIGTERM, quit_at_once);
    *options = (ServerOptions){.web_root = web_root_find(arena),
                               .trusted_origin = cli_flag(invocation, "--origin")};
    if (!read_listener(invocation, default_port, &options->listener)) {
        return false;
    }
    options->needs_tokens =
        cli_flag(invocation, "--auth") || !guard_is_loopback(options->listener.address);
    if (options->trusted_origin && !guard_is_origin(options->trusted_origin)) {
        cli_misuse(invocation->subcommand,
                   "--origin needs a scheme and a host with no path, such as "
                   "https://studio.example:8443, not '%s'",
                   options->trusted_origin);
        return false;
    }
    return true;
}

void listening_run(Server *server, const ServerOptions *options, const char *who)
{
    Listener listener = options->listener;
    listener.port = server_port(server);
    if (!listener.certificate && !guard_is_loopback(listener.address)) {
        log_line(who, "warning: with no --cert and --key, tokens cross the network unencrypted");
    }
    Text url = {0};
    listener_write_url(&listener, &url);
    printf("listening on %s\n", url.items);
    fflush(stdout);
    ARRAY_FREE(&url);
    server_run(server);
}
