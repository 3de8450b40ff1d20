#include "cli/manual.h"

#include <errno.h>
#include <signal.h>
#include <stdio.h>
#include <string.h>

static const Subcommand *const subcommands[] = {
    &cli_serve,  &cli_relay, &cli_check,  &cli_run,   &cli_plan,   &cli_rehearse,
    &cli_import, &cli_takes, &cli_export, &cli_token, &cli_backup,
};

static void print_overview(FILE *stream)
{
    fputs("Walkon stages stories inside living crowds, and streams them to browsers and game "
          "engines.\n\nUsage: walkon COMMAND [ARGUMENTS]\n\nCommands:\n",
          stream);
    for (size_t i = 0; i < COUNT_OF(subcommands); i++) {
        fprintf(stream, "  %-10s%s\n", subcommands[i]->name, subcommands[i]->summary);
    }
    fputs("\n'walkon COMMAND --help' tells more, and 'walkon --version' gives the version.\n"
          "Exit codes: " CLI_EXIT_CODES "\n",
          stream);
}

// NULL, with a message, if there is none of that name.
static const Subcommand *find_subcommand(const char *name)
{
    uint64_t work = 0;
    Hint hint = hint_start(name, &work);
    for (size_t i = 0; i < COUNT_OF(subcommands); i++) {
        if (strcmp(subcommands[i]->name, name) == 0) {
            return subcommands[i];
        }
        hint_offer(&hint, subcommands[i]->name);
    }
    cli_misuse_unknown(NULL, "command", name, &hint);
    return NULL;
}

static ExitCode dispatch(char **words)
{
    if (!words[0]) {
        print_overview(stderr);
        return EXIT_BAD_USAGE;
    }
    if (strcmp(words[0], "--version") == 0) {
        puts("walkon " WALKON_VERSION);
        return EXIT_RAN;
    }
    if (strcmp(words[0], "--man") == 0) {
        manual_print(subcommands, COUNT_OF(subcommands), WALKON_VERSION);
        return EXIT_RAN;
    }
    bool wants_help = strcmp(words[0], "--help") == 0 || strcmp(words[0], "-h") == 0 ||
                      strcmp(words[0], "help") == 0;
    if (wants_help && !words[1]) {
        print_overview(stdout);
        return EXIT_RAN;
    }
    const Subcommand *subcommand = find_subcommand(words[wants_help]);
    if (!subcommand) {
        return EXIT_BAD_USAGE;
    }
    if (wants_help) {
        cli_print_help(subcommand);
        return EXIT_RAN;
    }
    return cli_invoke(subcommand, words + 1);
}

int main(int count, char **words)
{
    // A closed socket or pipe, or a file at its size limit, is an error to report like any other.
    signal(SIGPIPE, SIG_IGN);
    signal(SIGXFSZ, SIG_IGN);
    ExitCode code = dispatch(words + (count > 0));
    // A long write that fails leaves nothing to flush.
    if (fflush(stdout) != 0 || ferror(stdout)) {
        cli_complain("cannot write to standard output: %s", strerror(errno));
        return EXIT_BAD_INPUT;
    }
    return code;
}
