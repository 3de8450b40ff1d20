#include "cli/input.h"
#include "cli/output.h"
#include "format/take/notes.h"
#include "store/take_stream.h"

#include <errno.h>
#include <fcntl.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

static const char *const part_flags[PART_COUNT] = {
    [PART_FILE] = "--take", [PART_TRACKS] = "--tracks", [PART_TRACE] = "--trace"};

// One of the two groups is set.
typedef struct {
    Bytes file;
    Bytes chunks;
    json_t *hidden;

    Database *database;
    TakeId take;
} Original;

// A run can write a take of any size, so it is mapped and not read.
static bool map_file(const char *path, Bytes *file, Text *why)
{
    struct stat status = {0};
    int descriptor = open(path, O_RDONLY);
    if (descriptor < 0) {
        text_printf(why, "%s%s", strerror(errno),
                    errno == ENOENT ? "; for a stored take, add --world or --data" : "");
        return false;
    }
    if (fstat(descriptor, &status) == 0 && status.st_size > 0) {
        void *start = mmap(NULL, (size_t)status.st_size, PROT_READ, MAP_PRIVATE, descriptor, 0);
        *file = (Bytes){start, start == MAP_FAILED ? 0 : (size_t)status.st_size};
    }
    close(descriptor);
    if (!S_ISREG(status.st_mode)) {
        text_printf(why, "it is not a regular file");
    }
    return S_ISREG(status.st_mode);
}

static bool open_file(const char *path, Original *original, Text *why)
{
    if (map_file(path, &original->file, why)) {
        original->chunks = original->file;
        original->hidden = chunk_read_prologue(&original->chunks, why)
                               ? notes_find_hidden(original->chunks, why)
                               : NULL;
    }
    return original->hidden != NULL;
}

typedef struct {
    const char *world; // or NULL for any
    const char *wanted;
    TakeId numbered;
    TakeId named;
    uint32_t named_count;
} Search;

static void consider(void *context, const StoredTake *take)
{
    Search *search = context;
    if (search->world && strcmp(search->world, take->world) != 0) {
        return;
    }
    char *end = NULL;
    if (strcmp(search->wanted, take->name) == 0) {
        search->named = take->id;
        search->named_count++;
    } else if (strtoll(search->wanted, &end, 10) == take->id && !*end) {
        search->numbered = take->id;
    }
}

static bool find_stored(const Invocation *invocation, Original *original, Text *why)
{
    Search search = {cli_flag(invocation, "--world"), invocation->operands.items[0]};
    database_begin(original->database, DATABASE_READING);
    takes_visit(original->database, 0, consider, &search);
    if (database_end(original->database, why) != STORE_OK) {
        return false;
    }
    original->take = search.named ? search.named : search.numbered;
    if (!original->take) {
        text_printf(why, "no stored take has that name or number; 'walkon takes' lists them");
    } else if (search.named_count > 1) {
        text_printf(why, "several worlds have a take of that name; give its number, or --world");
    }
    return why->count == 0;
}

static bool write_from_file(const Original *original, TakePart part, Output *output, Text *why)
{
    Extract extract = {part, json_incref(original->hidden), original->chunks};
    Text text = {0};
    bool is_sound = true;
    while (is_sound && !output->has_failed && !extract_is_hungry(&extract)) {
        is_sound = extract_step(&extract, &text, why);
        output_write(output, &text);
    }
    ARRAY_FREE(&text);
    extract_free(&extract);
    return is_sound;
}

static bool write_from_store(const Original *original, TakePart part, Output *output, Text *why)
{
    TakeStream stream = {original->database, .take = original->take, .part = part};
    Text text = {0};
    bool is_sound = take_stream_open(&stream, why);
    while (is_sound && !output->has_failed && !stream.has_ended) {
        is_sound = take_stream_read(&stream, &text, why);
        output_write(output, &text);
    }
    ARRAY_FREE(&text);
    take_stream_free(&stream);
    return is_sound;
}

static bool write_parts(const Invocation *invocation, const Original *original, Text *why)
{
    const char *taken[1 + PART_COUNT] = {original->database ? database_path(original->database)
                                                            : invocation->operands.items[0]};
    bool is_written = true;
    for (TakePart part = PART_FILE; is_written && part < PART_COUNT; part++) {
        const char *path = cli_flag(invocation, part_flags[part]);
        Output output;
        is_written = output_open(&output, path, taken, COUNT_OF(taken));
        if (is_written && path) {
            is_written = original->database ? write_from_store(original, part, &output, why)
                                            : write_from_file(original, part, &output, why);
        }
        is_written = output_close(&output) && is_written;
        taken[1 + part] = path;
    }
    return is_written;
}

// NULL if the flags fit each other.
static const char *find_misuse(const Invocation *invocation, bool is_stored)
{
    uint32_t wanted_count = 0;
    uint32_t standard_count = 0;
    for (TakePart part = PART_FILE; part < PART_COUNT; part++) {
        wanted_count += cli_flag(invocation, part_flags[part]) != NULL;
        standard_count += cli_is_standard_stream(cli_flag(invocation, part_flags[part]));
    }
    if (wanted_count == 0) {
        return "export needs --tracks, --trace or --take";
    }
    if (!is_stored && cli_flag(invocation, "--take")) {
        return "--take is for a stored take; add --world or --data";
    }
    return standard_count > 1 ? "only one part can go to standard output" : NULL;
}

static ExitCode export(const Invocation *invocation)
{
    bool is_stored = cli_flag(invocation, "--world") || cli_flag(invocation, "--data");
    const char *misuse = find_misuse(invocation, is_stored);
    if (misuse) {
        return cli_misuse(&cli_export, "%s", misuse);
    }
    const char *name = invocation->operands.items[0];
    Original original = {.database = is_stored ? input_open_database(invocation) : NULL};
    Text why = {0};
    bool is_open = is_stored ? original.database && find_stored(invocation, &original, &why)
                             : open_file(name, &original, &why);
    bool is_done = is_open && write_parts(invocation, &original, &why);
    if (why.count > 0) {
        cli_complain("cannot export %s: %s", name, why.items);
    }
    if (original.file.size > 0) {
        munmap((void *)original.file.start, original.file.size);
    }
    json_decref(original.hidden);
    database_close(original.database);
    ARRAY_FREE(&why);
    return is_done ? EXIT_RAN : EXIT_BAD_INPUT;
}

const Subcommand cli_export = {
    .name = "export",
    .operands = "TAKE",
    .summary = "Write a take's tracks and trace, or a stored take's file",
    .details = "TAKE is a file. With --world or --data it is the name or number of a stored take,\n"
               "and that works while the daemon runs. As a FILE, - is standard output.\n",
    .fewest_operands = 1,
    .most_operands = 1,
    .flags =
        {
            {"--tracks", "FILE",
             "Write every actor's place at every tick, as CSV. Hidden\nactors are left out."},
            {"--trace", "FILE", "Write what happens, as JSON Lines."},
            {"--take", "FILE", "Write the take itself, with its comments."},
            {"--world", "NAME", "Look among the stored takes of this world."},
            INPUT_DATA_FLAG,
        },
    .run = export,
};
