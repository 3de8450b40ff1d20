#include "store/takes.h"
#include "base/ticks.h"
#include "cli/input.h"

#include <inttypes.h>

#define BYTES_PER_MB 1e6

static void print_take(void *context, const StoredTake *take)
{
    const char *world = *(const char **)context;
    if (world && strcmp(world, take->world) != 0) {
        return;
    }
    Text line = {0};
    text_printf(&line, "%" PRId64 "\t", take->id);
    text_append_escaped(&line, take->world);
    text_printf(&line, "\t");
    text_append_escaped(&line, take->name);
    text_printf(&line, "\t%.2f s\t%.1f MB\t",
                ticks_to_seconds(take->ticks.last - take->ticks.first),
                (double)take->size / BYTES_PER_MB);
    text_append_escaped(&line, take->author);
    puts(line.items);
    ARRAY_FREE(&line);
}

static ExitCode list(const Invocation *invocation)
{
    Database *database = input_open_database(invocation);
    if (!database) {
        return EXIT_BAD_INPUT;
    }
    const char *world = cli_flag(invocation, "--world");
    Text why = {0};
    database_begin(database, DATABASE_READING);
    takes_visit(database, 0, print_take, (void *)&world);
    bool is_read = database_end(database, &why) == STORE_OK;
    if (!is_read) {
        cli_complain("%s", text_string(&why));
    }
    database_close(database);
    ARRAY_FREE(&why);
    return is_read ? EXIT_RAN : EXIT_BAD_INPUT;
}

const Subcommand cli_takes = {
    .name = "takes",
    .operands = "",
    .summary = "List the stored takes",
    .details = "Prints a line for each, newest first: its number, world, name, length, size and\n"
               "author, with tabs between them. It works while the daemon runs.\n",
    .flags = {{"--world", "NAME", "Only those of this world."}, INPUT_DATA_FLAG},
    .run = list,
};
