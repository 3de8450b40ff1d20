#include "cli/input.h"
#include "store/folder.h"

static bool copy(Database *database, const char *to, Text *why)
{
    if (database_exists(to)) {
        text_printf(why, "%s holds a database already; name a new folder", to);
        return false;
    }
    Text made = {0};
    bool is_copied = folder_prepare(to, &made, why) && database_copy(database, to, why);
    ARRAY_FREE(&made);
    return is_copied;
}

static ExitCode backup(const Invocation *invocation)
{
    Database *database = input_open_database(invocation);
    if (!database) {
        return EXIT_BAD_INPUT;
    }
    Text why = {0};
    bool is_done = copy(database, invocation->operands.items[0], &why);
    if (!is_done) {
        cli_complain("no backup was made: %s", text_string(&why));
    }
    database_close(database);
    ARRAY_FREE(&why);
    return is_done ? EXIT_RAN : EXIT_BAD_INPUT;
}

const Subcommand cli_backup = {
    .name = "backup",
    .operands = "FOLDER",
    .summary = "Copy the stored worlds, their history and takes, and the tokens",
    .details =
        "It works while the daemon runs. The copy is a data folder of its own: to go back to\n"
        "it, run 'walkon serve --data FOLDER'.\n",
    .fewest_operands = 1,
    .most_operands = 1,
    .flags = {INPUT_DATA_FLAG},
    .run = backup,
};
