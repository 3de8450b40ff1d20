#include "cli/input.h"
#include "net/guard.h"
#include "net/log.h"
#include "net/server.h"
#include "store/folder.h"
#include "worlds/embedded.h"

#include <limits.h>
#include <signal.h>
#include <string.h>
#include <unistd.h>
#include <uv.h>

#define DEFAULT_ADDRESS "127.0.0.1"

enum {
    DEFAULT_PORT = 7480
};

typedef struct {
    ARRAY(HostedWorld) worlds;
    uint32_t thread_count;
    Arena arena;
} Offer;

// Takes over what is loaded.
static bool offer_add(Offer *offer, HostedWorld world, const char *bytes, size_t size)
{
    Faults faults = {0};
    bool is_json = document_read(world.name, bytes, size, &world.document, &faults);
    faults_free(&faults);
    if (!is_json) {
        load_free(&world.loaded);
        return false;
    }
    world.thread_count = offer->thread_count;
    ARRAY_PUSH(&offer->worlds, world);
    return true;
}

static void offer_free(Offer *offer)
{
    ARRAY_EACH (HostedWorld, world, &offer->worlds) {
        load_free(&world->loaded);
        document_free(&world->document);
    }
    ARRAY_FREE(&offer->worlds);
    arena_free(&offer->arena);
}

// Examples are known to be sound, so each can wait until somebody joins it.
static bool offer_examples(Offer *offer)
{
    bool is_sound = true;
    for (size_t i = 0; i < embedded_example_count; i++) {
        const EmbeddedWorld *example = &embedded_examples[i];
        is_sound &= offer_add(offer, (HostedWorld){example->name}, example->bytes, example->size);
    }
    return is_sound;
}

static const char *stem_of(const char *path, Arena *arena)
{
    const char *slash = strrchr(path, '/');
    const char *name = slash ? slash + 1 : path;
    const char *dot = strrchr(name, '.');
    return arena_strndup(arena, name, dot && dot > name ? (size_t)(dot - name) : strlen(name));
}

static bool offer_file(Offer *offer, const char *path, const char *name)
{
    HostedWorld world = {name};
    Text content = {0};
    bool is_sound = input_read_file(path, &content);
    if (is_sound) {
        const char *bytes = text_string(&content);
        is_sound = load_world(path, bytes, content.count, offer->thread_count, &world.loaded);
        is_sound &= offer_add(offer, world, bytes, content.count);
    }
    ARRAY_FREE(&content);
    return is_sound;
}

static bool offer_files(Offer *offer, const char *const *paths, uint32_t count)
{
    bool is_sound = true;
    const char **names = ARENA_NEW(&offer->arena, const char *, count);
    for (uint32_t i = 0; i < count; i++) {
        names[i] = stem_of(paths[i], &offer->arena);
        if (!input_is_utf8(names[i])) {
            cli_complain("the name of %s is not UTF-8; rename the file", paths[i]);
            is_sound = false;
        }
        for (uint32_t earlier = 0; earlier < i; earlier++) {
            if (strcmp(names[earlier], names[i]) == 0) {
                cli_complain("%s and %s would both be the world '%s'; rename one of the files",
                             paths[earlier], paths[i], names[i]);
                is_sound = false;
            }
        }
        is_sound &= offer_file(offer, paths[i], names[i]);
    }
    return is_sound;
}

// The folder `web` beside the executable.
static const char *find_web_root(Arena *arena)
{
    char path[PATH_MAX] = "";
    size_t length = sizeof path;
    uv_exepath(path, &length);
    const char *slash = strrchr(path, '/');
    return arena_printf(arena, "%.*sweb", slash ? (int)(slash + 1 - path) : 0, path);
}

static ExitCode read_listener(const Invocation *invocation, Listener *listener)
{
    double port = DEFAULT_PORT;
    if (!cli_whole(invocation, "--port", 0, UINT16_MAX, &port)) {
        return EXIT_BAD_USAGE;
    }
    *listener = (Listener){DEFAULT_ADDRESS, (uint16_t)port, cli_flag(invocation, "--cert"),
                           cli_flag(invocation, "--key")};
    if (!listener->certificate != !listener->key) {
        return cli_misuse(&cli_serve, "--cert and --key go together");
    }
    const char *host = cli_flag(invocation, "--host");
    ExitCode code = EXIT_RAN;
    Text why = {0};
    if (host && !listener_resolve(listener, host, &why)) {
        code = cli_misuse(&cli_serve, "--host needs an address of this machine, not '%s': %s", host,
                          text_string(&why));
    }
    ARRAY_FREE(&why);
    return code;
}

static ExitCode read_options(const Invocation *invocation, ServerOptions *options)
{
    *options = (ServerOptions){.trusted_origin = cli_flag(invocation, "--origin")};
    if (read_listener(invocation, &options->listener) != EXIT_RAN) {
        return EXIT_BAD_USAGE;
    }
    options->needs_tokens =
        cli_flag(invocation, "--auth") || !guard_is_loopback(options->listener.address);
    if (options->trusted_origin && !guard_is_origin(options->trusted_origin)) {
        return cli_misuse(&cli_serve,
                          "--origin needs a scheme and a host with no path, such as "
                          "https://studio.example:8443, not '%s'",
                          options->trusted_origin);
    }
    return EXIT_RAN;
}

static void announce(const ServerOptions *options, uint16_t port)
{
    Listener listener = options->listener;
    listener.port = port;
    log_line("daemon", "serving on %s port %u, with the data folder %s", listener.address, port,
             options->data_folder);
    if (options->needs_tokens) {
        log_line("daemon", "clients need a token, from: walkon token --role author --data '%s'",
                 options->data_folder);
    }
    if (!listener.certificate && !guard_is_loopback(listener.address)) {
        log_line("daemon",
                 "warning: with no --cert and --key, tokens cross the network unencrypted");
    }
    Text url = {0};
    listener_write_url(&listener, &url);
    printf("listening on %s\n", url.items);
    fflush(stdout);
    ARRAY_FREE(&url);
}

static ExitCode host_worlds(const Invocation *invocation, ServerOptions options)
{
    Text why = {0};
    Text folder = {0};
    bool has_folder = folder_prepare(cli_flag(invocation, "--data"), &folder, &why);
    int claim = has_folder ? folder_claim(folder.items, &why) : -1;
    options.data_folder = folder.items;
    Server *server = claim >= 0 ? server_open(&options, &why) : NULL;
    ExitCode code = server ? EXIT_RAN : EXIT_BAD_INPUT;
    if (server) {
        announce(&options, server_port(server));
        server_run(server);
        server_free(server);
        log_line("daemon", "stopped");
    } else {
        cli_complain("%s", text_string(&why));
    }
    if (claim >= 0) {
        close(claim);
    }
    ARRAY_FREE(&folder);
    ARRAY_FREE(&why);
    return code;
}

static void quit_at_once(int signal_number)
{
    (void)signal_number;
    _Exit(EXIT_RAN);
}

static ExitCode serve(const Invocation *invocation)
{
    // Until the server takes these over, there is nobody to say goodbye to and nothing to save.
    signal(SIGINT, quit_at_once);
    signal(SIGTERM, quit_at_once);
    ServerOptions options;
    Offer offer = {0};
    if (read_options(invocation, &options) != EXIT_RAN ||
        !input_thread_count(invocation, &offer.thread_count)) {
        return EXIT_BAD_USAGE;
    }
    bool is_sound = invocation->operands.count > 0 ? offer_files(&offer, invocation->operands.items,
                                                                 invocation->operands.count)
                                                   : offer_examples(&offer);
    options.worlds = offer.worlds.items;
    options.world_count = offer.worlds.count;
    options.web_root = find_web_root(&offer.arena);
    ExitCode code = is_sound ? host_worlds(invocation, options) : EXIT_BAD_INPUT;
    offer_free(&offer);
    return code;
}

const Subcommand cli_serve = {
    .name = "serve",
    .operands = "[WORLD.json...]",
    .summary = "Run worlds live, for browsers and game engines",
    .details = "Prints 'listening on http://HOST:PORT' when it is ready, and runs until SIGINT or\n"
               "SIGTERM. A world is named by its file's stem, and runs while someone has joined\n"
               "it. With no file, the examples are offered.\n",
    .most_operands = NONE,
    .flags =
        {
            {"--host", "H",
             "An address to listen on instead of " DEFAULT_ADDRESS
             ", such as\n0.0.0.0 or :: for all. Off loopback, clients need tokens."},
            {"--port", "N", "7480 by default; 0 picks a free port."},
            {"--origin", "URL", "Also answer pages from this origin, such as a proxy's."},
            INPUT_THREADS_FLAG,
            INPUT_DATA_FLAG,
            {"--auth", NULL, "Ask for tokens on loopback too. See 'walkon token'."},
            {"--cert", "FILE", "Speak TLS, with this PEM certificate and its chain."},
            {"--key", "FILE", "The certificate's private key."},
            {"--nats", .feature = "NATS support"},
        },
    .run = serve,
};
