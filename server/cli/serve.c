#include "cli/input.h"
#include "cli/web_root.h"
#include "net/desk/disk.h"
#include "net/guard.h"
#include "net/log.h"
#include "net/server.h"
#include "store/folder.h"

#include <signal.h>
#include <string.h>
#include <unistd.h>
#include <uv.h>

#define DEFAULT_ADDRESS "127.0.0.1"

enum {
    DEFAULT_PORT = 7480,
    DEFAULT_HISTORY_MB = 256,
    MOST_HISTORY_MB = 1 << 20,
    MOST_SPARE_FOLDERS = 8,
};

// Its folder's links are resolved, but not its own, which may come to lead elsewhere.
static const char *find_lasting_path(const char *path, Arena *arena)
{
    if (cli_is_standard_stream(path) || !disk_stamp(path).st_mode) {
        return NULL;
    }
    const char *slash = strrchr(path, '/');
    const char *name = slash ? slash + 1 : path;
    uv_fs_t folder;
    uv_fs_realpath(NULL, &folder, arena_printf(arena, "%.*s.", (int)(name - path), path), NULL);
    path = folder.ptr ? arena_printf(arena, "%s/%s", (const char *)folder.ptr, name) : NULL;
    uv_fs_req_cleanup(&folder);
    return path;
}

// Faults are printed, and left for the server to judge. False if the file cannot be read.
static bool read_file(const char *path, uint32_t thread_count, Arena *arena, WorldFile *file)
{
    Text content = {0};
    bool is_read = input_read_file(path, &content);
    if (is_read) {
        Faults printed = {0};
        file->path = find_lasting_path(path, arena);
        file->manuscript = manuscript_read(path, text_string(&content), content.count, &printed);
        load_world(path, text_string(&content), content.count, thread_count, &file->loaded);
        faults_free(&printed);
    }
    ARRAY_FREE(&content);
    return is_read;
}

static bool read_files(const char *const *paths, Arena *arena, ServerOptions *options)
{
    bool are_read = true;
    WorldFile *files = options->files = ARENA_NEW(arena, WorldFile, options->file_count);
    for (uint32_t i = 0; i < options->file_count; i++) {
        files[i].name = input_stem(paths[i], arena);
        if (!input_is_utf8(files[i].name)) {
            cli_complain("the name of %s is not UTF-8; rename the file", paths[i]);
            are_read = false;
        }
        for (uint32_t earlier = 0; earlier < i; earlier++) {
            if (strcmp(files[earlier].name, files[i].name) == 0) {
                cli_complain("%s and %s would both be the world '%s'; rename one of the files",
                             paths[earlier], paths[i], files[i].name);
                are_read = false;
            }
        }
        are_read &= read_file(paths[i], options->stage.thread_count, arena, &files[i]);
    }
    return are_read;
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

// Whoever has chosen no folder and needs no tokens gets a spare one while the usual one is in use.
static int claim_folder(const char *given, bool needs_tokens, Text *folder, Text *why)
{
    int claim = folder_prepare(given, folder, why) ? folder_claim(folder->items, why) : -1;
    if (claim >= 0 || given || needs_tokens || folder->count == 0) {
        return claim;
    }
    Arena arena = {0};
    Text ignored = {0};
    const char *usual = arena_strdup(&arena, folder->items);
    for (int number = 1; claim < 0 && number <= MOST_SPARE_FOLDERS; number++) {
        folder->count = 0;
        if (folder_prepare(arena_printf(&arena, "%s/spare-%d", usual, number), folder, &ignored)) {
            claim = folder_claim(folder->items, &ignored);
        }
    }
    if (claim >= 0) {
        log_line("daemon", "%s is in use, so worlds and their history go into %s", usual,
                 folder->items);
        why->count = 0;
    }
    ARRAY_FREE(&ignored);
    arena_free(&arena);
    return claim;
}

static ExitCode host_worlds(const Invocation *invocation, ServerOptions options)
{
    Text why = {0};
    Text folder = {0};
    int claim = claim_folder(cli_flag(invocation, "--data"), options.needs_tokens, &folder, &why);
    options.data_folder = folder.items;
    Server *server = claim >= 0 ? server_open(&options, &why) : NULL;
    ExitCode code = server ? EXIT_RAN : EXIT_BAD_INPUT;
    if (server) {
        announce(&options, server_port(server));
        server_run(server);
        server_free(server);
        log_line("daemon", "stopped");
    } else if (why.count > 0) {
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
    double history_mb = DEFAULT_HISTORY_MB;
    if (read_options(invocation, &options) != EXIT_RAN ||
        !input_thread_count(invocation, &options.stage.thread_count) ||
        !cli_whole(invocation, "--history", 1, MOST_HISTORY_MB, &history_mb)) {
        return EXIT_BAD_USAGE;
    }
    options.stage.history_bytes = (size_t)history_mb << 20;
    Arena arena = {0};
    options.file_count = invocation->operands.count;
    options.web_root = web_root_find(&arena);
    ExitCode code = read_files(invocation->operands.items, &arena, &options)
                        ? host_worlds(invocation, options)
                        : EXIT_BAD_INPUT;
    for (uint32_t i = 0; i < options.file_count; i++) {
        manuscript_release(options.files[i].manuscript);
        load_free(&options.files[i].loaded);
    }
    arena_free(&arena);
    return code;
}

const Subcommand cli_serve = {
    .name = "serve",
    .operands = "[WORLD.json...]",
    .summary = "Run worlds live, for browsers and game engines",
    .details = "Prints 'listening on http://HOST:PORT' when it is ready, and runs until SIGINT or\n"
               "SIGTERM. A world is named by its file's stem, and runs while someone has joined\n"
               "it. Edits are written back to the file, and the file's changes merge in. With no\n"
               "file, the stored worlds and copies of the examples are offered.\n",
    .most_operands = NONE,
    .flags =
        {
            {"--host", "H",
             "An address to listen on instead of " DEFAULT_ADDRESS
             ", such as\n0.0.0.0 or :: for all. Off loopback, clients need tokens."},
            {"--port", "N", "7480 by default; 0 picks a free port."},
            {"--origin", "URL", "Also answer pages from this origin, such as a proxy's."},
            INPUT_THREADS_FLAG,
            {"--history", "MB", "The memory for each world's past; 256 by default."},
            INPUT_DATA_FLAG,
            {"--auth", NULL, "Ask for tokens on loopback too. See 'walkon token'."},
            {"--cert", "FILE", "Speak TLS, with this PEM certificate and its chain."},
            {"--key", "FILE", "The certificate's private key."},
            {"--nats", .feature = "NATS support"},
        },
    .run = serve,
};
