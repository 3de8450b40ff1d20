#include "cli/input.h"
#include "store/database.h"
#include "store/folder.h"

static bool copy(const char *from, const char *to, Text *why)
{
    if (!database_exists(from)) {
        text_printf(why, "%s holds no database; name the daemon's folder with --data", from);
        return false;
    }
    if (database_exists(to)) {
        text_printf(why, "%s holds a database already; name a new folder", to);
        return false;
    }
    Text made = {0};
    Database *database = folder_prepare(to, &made, why) ? database_open(from, why) : NULL;
    bool is_copied = database && database_copy(database, to, why);
    database_close(database);
    ARRAY_FREE(&made);
    return is_copied;
}

static ExitCode backup(const Invocation *invocation)
{
    Text folder = {0};
    Text why = {0};
    bool is_done = folder_prepare(cli_flag(invocation, "--data"), &folder, &why) &&
                   copy(folder.items, invocation->operands.items[0], &why);
    if (!is_done) {
        cli_complain("no backup was made: %s", text_string(&why));
    }
    ARRAY_FREE(&why);
    ARRAY_FREE(&folder);
    return is_done ? EXIT_RAN : EXIT_BAD_INPUT;
}

const Subcommand cli_backup = {
    .name = "backup",
    .operands = "FOLDER",
    .summary = "Copy the stored worlds, their history and the tokens",
    .details =
        "It works while the daemon runs. The copy is a data folder of its own: to go back to\n"
        "it, run 'walkon serve --data FOLDER'.\n",
    .fewest_operands = 1,
    .most_operands = 1,
    .flags = {INPUT_DATA_FLAG},
    .run = backup,
};
