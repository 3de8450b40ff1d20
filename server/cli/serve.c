#include "cli/input.h"
#include "net/guard.h"
#include "net/server.h"
#include "worlds/embedded.h"

#include <limits.h>
#include <signal.h>
#include <string.h>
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

static bool is_utf8(const char *text)
{
    json_t *string = json_string(text);
    json_decref(string);
    return string != NULL;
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
        if (!is_utf8(names[i])) {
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

static ExitCode read_options(const Invocation *invocation, ServerOptions *options)
{
    double port = DEFAULT_PORT;
    if (!cli_whole(invocation, "--port", 0, UINT16_MAX, &port)) {
        return EXIT_BAD_USAGE;
    }
    const char *host = cli_flag(invocation, "--host");
    *options = (ServerOptions){
        .address = host && strcmp(host, "localhost") != 0 ? host : DEFAULT_ADDRESS,
        .port = (uint16_t)port,
        .trusted_origin = cli_flag(invocation, "--origin"),
    };
    if (!guard_is_loopback(options->address)) {
        return cli_misuse(&cli_serve,
                          "--host %s is not a loopback address, and this version has no access "
                          "tokens to guard any other; use " DEFAULT_ADDRESS ", with an SSH tunnel "
                          "or a proxy for other machines",
                          host);
    }
    if (options->trusted_origin && !guard_is_origin(options->trusted_origin)) {
        return cli_misuse(&cli_serve,
                          "--origin needs a scheme and a host with no path, such as "
                          "https://studio.example:8443, not '%s'",
                          options->trusted_origin);
    }
    return EXIT_RAN;
}

static ExitCode host_worlds(const ServerOptions *options)
{
    Text why = {0};
    Server *server = server_open(options, &why);
    if (!server) {
        cli_complain("%s", text_string(&why));
        ARRAY_FREE(&why);
        return EXIT_BAD_INPUT;
    }
    bool is_ipv6 = strchr(options->address, ':') != NULL;
    printf("listening on http://%s%s%s:%u\n", is_ipv6 ? "[" : "", options->address,
           is_ipv6 ? "]" : "", server_port(server));
    fflush(stdout);
    server_run(server);
    server_free(server);
    return EXIT_RAN;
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
    ExitCode code = is_sound ? host_worlds(&options) : EXIT_BAD_INPUT;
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
            {"--host", "H", "A loopback address: " DEFAULT_ADDRESS " (the default) or ::1."},
            {"--port", "N", "7480 by default; 0 picks a free port."},
            {"--origin", "URL", "Also answer pages from this origin, such as a proxy's."},
            INPUT_THREADS_FLAG,
            {"--data", "DIR", "The folder for stored data. This version stores nothing."},
            {"--auth", .feature = "access tokens"},
            {"--nats", .feature = "NATS support"},
        },
    .run = serve,
};
