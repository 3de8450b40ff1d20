#include "cli/input.h"
#include "cli/listening.h"
#include "cli/nats.h"
#include "cluster/owner/owner.h"
#include "net/desk/disk.h"
#include "net/host/log.h"
#include "net/lobby/daemon.h"
#include "store/folder.h"

#include <string.h>
#include <unistd.h>
#include <uv.h>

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

static bool read_files(const char *const *paths, Arena *arena, DaemonOptions *options)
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

static void log_start(const DaemonOptions *options, uint16_t port)
{
    log_line("daemon", "serving on %s port %u, with the data folder %s",
             options->server.listener.address, port, options->data_folder);
    if (options->server.needs_tokens) {
        log_line("daemon", "clients need a token, from: walkon token --role author --data '%s'",
                 options->data_folder);
    }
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

static bool run_daemon(const DaemonOptions *options, const Dial *dial, Text *why)
{
    Daemon daemon;
    bool is_open = daemon_open(&daemon, options, why);
    Owner *owner = NULL;
    if (is_open && dial->urls) {
        owner = owner_open(&daemon.lobby, dial, options->data_folder, why);
        is_open = owner != NULL;
    }
    if (is_open) {
        log_start(options, server_port(daemon.server));
        listening_run(daemon.server, &options->server, "daemon");
    }
    owner_close(owner);
    daemon_free(&daemon);
    owner_free(owner);
    return is_open;
}

static ExitCode host_worlds(const Invocation *invocation, DaemonOptions options, const Dial *dial)
{
    Text why = {0};
    Text folder = {0};
    int claim =
        claim_folder(cli_flag(invocation, "--data"), options.server.needs_tokens, &folder, &why);
    options.data_folder = folder.items;
    bool has_run = claim >= 0 && run_daemon(&options, dial, &why);
    if (has_run) {
        log_line("daemon", "stopped");
    } else if (why.count > 0) {
        cli_complain("%s", text_string(&why));
    }
    if (claim >= 0) {
        close(claim);
    }
    ARRAY_FREE(&folder);
    ARRAY_FREE(&why);
    return has_run ? EXIT_RAN : EXIT_BAD_INPUT;
}

static ExitCode serve(const Invocation *invocation)
{
    Dial dial;
    ExitCode code = nats_flags_read(invocation, &dial);
    if (code != EXIT_RAN) {
        return code;
    }
    Arena arena = {0};
    DaemonOptions options = {0};
    double history_mb = DEFAULT_HISTORY_MB;
    if (!listening_read(invocation, DEFAULT_PORT, &arena, &options.server) ||
        !input_thread_count(invocation, &options.stage.thread_count) ||
        !cli_whole(invocation, "--history", 1, MOST_HISTORY_MB, &history_mb)) {
        arena_free(&arena);
        return EXIT_BAD_USAGE;
    }
    options.stage.history_bytes = (size_t)history_mb << 20;
    options.file_count = invocation->operands.count;
    code = read_files(invocation->operands.items, &arena, &options)
               ? host_worlds(invocation, options, &dial)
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
            LISTENING_FLAGS("7480"),
            INPUT_THREADS_FLAG,
            {"--history", "MB", "The memory for each world's past; 256 by default."},
            INPUT_DATA_FLAG,
            NATS_FLAGS("Offer the worlds to relays too, through this NATS server."),
        },
    .run = serve,
};
