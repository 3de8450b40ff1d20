#include "cli/input.h"
#include "store/folder.h"
#include "store/tokens.h"

#include <inttypes.h>
#include <stdio.h>
#include <time.h>

// Ends the transaction, and closes the database.
static bool finish(Database *database)
{
    Text why = {0};
    bool is_done = database_end(database, &why) == STORE_OK;
    if (!is_done) {
        cli_complain("nothing was changed: %s", text_string(&why));
    }
    ARRAY_FREE(&why);
    database_close(database);
    return is_done;
}

// NULL, with a message, if the database cannot be opened.
static Database *begin(const Invocation *invocation, DatabaseUse use)
{
    Text folder = {0};
    Text why = {0};
    Database *database = folder_prepare(cli_flag(invocation, "--data"), &folder, &why)
                             ? database_open(folder.items, &why)
                             : NULL;
    if (database) {
        database_begin(database, use);
    } else {
        cli_complain("%s", text_string(&why));
    }
    ARRAY_FREE(&why);
    ARRAY_FREE(&folder);
    return database;
}

static bool is_name(const char *text)
{
    return !text || (strlen(text) <= LIMIT_NAME_BYTES && input_is_utf8(text));
}

static ExitCode make(const Invocation *invocation)
{
    const char *role = cli_flag(invocation, "--role");
    const char *world = cli_flag(invocation, "--world");
    const char *name = cli_flag(invocation, "--name");
    if (role_find(role) == ROLE_NONE) {
        return cli_misuse(&cli_token, "--role is viewer, player or author, not '%s'", role);
    }
    if (!is_name(world) || !is_name(name)) {
        return cli_misuse(&cli_token, "--world and --name take up to %d bytes of UTF-8",
                          LIMIT_NAME_BYTES);
    }
    Database *database = begin(invocation, DATABASE_WRITING);
    if (!database) {
        return EXIT_BAD_INPUT;
    }
    Grant grant = grant_make(role_find(role), world, name);
    char token[TOKEN_BYTES];
    bool has_room = tokens_make(database, &grant, token);
    if (!finish(database)) {
        return EXIT_BAD_INPUT;
    }
    if (!has_room) {
        cli_complain("there are %d tokens, which is the limit; revoke some", LIMIT_TOKENS);
        return EXIT_BAD_INPUT;
    }
    puts(token);
    return EXIT_RAN;
}

static void print_grant(const Grant *grant)
{
    char day[sizeof "2026-01-01"] = "";
    struct tm parts;
    strftime(day, sizeof day, "%F", gmtime_r(&(time_t){grant->made_ms / 1000}, &parts));
    Text line = {0};
    text_printf(&line, "%-4" PRId64 " %s  %s of ", grant->id, day, role_name(grant->role));
    text_append_escaped(&line, *grant->world ? grant->world : "every world");
    if (grant->maker) {
        text_printf(&line, ", shared by %" PRId64, grant->maker);
    }
    if (*grant->name) {
        text_printf(&line, ": ");
        text_append_escaped(&line, grant->name);
    }
    puts(line.items);
    ARRAY_FREE(&line);
}

static ExitCode list(const Invocation *invocation)
{
    Database *database = begin(invocation, DATABASE_READING);
    if (!database) {
        return EXIT_BAD_INPUT;
    }
    Grants grants = tokens_list(database);
    bool is_read = finish(database);
    ARRAY_EACH (const Grant, grant, &grants) {
        print_grant(grant);
    }
    ARRAY_FREE(&grants);
    return is_read ? EXIT_RAN : EXIT_BAD_INPUT;
}

static ExitCode withdraw(const Invocation *invocation)
{
    const char *which = cli_flag(invocation, "--revoke");
    Database *database = begin(invocation, DATABASE_WRITING);
    if (!database) {
        return EXIT_BAD_INPUT;
    }
    char *end = NULL;
    int64_t id = strtoll(which, &end, 10);
    uint32_t count = tokens_revoke(database, *end ? tokens_find(database, which).id : id);
    if (!finish(database)) {
        return EXIT_BAD_INPUT;
    }
    if (count == 0) {
        cli_complain("there is no such token; --list shows their ids");
        return EXIT_BAD_INPUT;
    }
    printf("revoked %u token%s\n", count, count == 1 ? "" : "s");
    return EXIT_RAN;
}

static ExitCode token(const Invocation *invocation)
{
    bool makes = cli_flag(invocation, "--role") != NULL;
    bool lists = cli_flag(invocation, "--list") != NULL;
    bool revokes = cli_flag(invocation, "--revoke") != NULL;
    if (makes + lists + revokes != 1) {
        return cli_misuse(&cli_token, "token needs one of --role, --list and --revoke");
    }
    if (!makes && (cli_flag(invocation, "--world") || cli_flag(invocation, "--name"))) {
        return cli_misuse(&cli_token, "--world and --name go only with --role");
    }
    return makes ? make(invocation) : lists ? list(invocation) : withdraw(invocation);
}

const Subcommand cli_token = {
    .name = "token",
    .operands = "",
    .summary = "Make, list or revoke access tokens",
    .details = "A new token is printed once, and only its hash is kept. A daemon that is running\n"
               "on the same data folder takes up each change at once.\n",
    .flags =
        {
            {"--role", "R", "Make a token for a viewer, a player or an author."},
            {"--world", "NAME", "For just this world, instead of all."},
            {"--name", "NAME", "Whom or what it is for."},
            {"--list", NULL, "List the tokens, each with its id."},
            {"--revoke", "ID",
             "Revoke a token, by its id or by itself, and all that\nwere shared with it."},
            INPUT_DATA_FLAG,
        },
    .run = token,
};
