// Subcommands and their flags, as tables that drive both parsing and help.
#pragma once

#include "base/array.h"
#include "format/json/hint.h"

typedef enum {
    EXIT_RAN = 0,
    EXIT_BAD_INPUT = 1,
    EXIT_BAD_USAGE = 2,
    EXIT_IMPOSSIBLE = 3,
    EXIT_OUT_OF_BUDGET = 4,
} ExitCode;

#define CLI_EXIT_CODES "0 ran, 1 bad input, 2 bad usage, 3 impossible, 4 out of budget."

enum {
    CLI_MOST_FLAGS = 20
};

typedef struct {
    const char *name;  // with its dashes
    const char *value; // what the help calls it; NULL for a switch
    const char *help;
} Flag;

typedef struct Invocation Invocation;

typedef struct {
    const char *name;
    const char *operands; // for the usage line
    const char *summary;
    const char *details;
    uint32_t fewest_operands;
    uint32_t most_operands;
    Flag flags[CLI_MOST_FLAGS]; // up to the first with no name
    ExitCode (*run)(const Invocation *invocation);
} Subcommand;

struct Invocation {
    const Subcommand *subcommand;
    ARRAY(const char *) operands;
    const char *values[CLI_MOST_FLAGS];
};

extern const Subcommand cli_serve;
extern const Subcommand cli_relay;
extern const Subcommand cli_check;
extern const Subcommand cli_run;
extern const Subcommand cli_rehearse;
extern const Subcommand cli_import;
extern const Subcommand cli_plan;
extern const Subcommand cli_takes;
extern const Subcommand cli_export;
extern const Subcommand cli_token;
extern const Subcommand cli_backup;

// Parses the words after the subcommand's name, and runs it or prints its help.
ExitCode cli_invoke(const Subcommand *subcommand, char **words);
void cli_print_help(const Subcommand *subcommand);

// The flag's value; "" for a switch that is on; NULL if it was not given.
const char *cli_flag(const Invocation *invocation, const char *name);
// Whether the path, which may be NULL, stands for standard input or output.
bool cli_is_standard_stream(const char *path);
// These leave `value` alone if the flag was not given. False, with a message, if it is unfit.
bool cli_number(const Invocation *invocation, const char *name, double least, double most,
                double *value);
bool cli_whole(const Invocation *invocation, const char *name, double least, double most,
               double *value);

// One line on stderr, after the program's name.
void cli_complain(const char *format, ...) PRINTF_LIKE(1);
// The same, and where to find help. `subcommand` may be NULL.
ExitCode cli_misuse(const Subcommand *subcommand, const char *format, ...) PRINTF_LIKE(2);
// The same, for a name that is none of those that the hint was offered.
ExitCode cli_misuse_unknown(const Subcommand *subcommand, const char *what, const char *name,
                            const Hint *hint);
