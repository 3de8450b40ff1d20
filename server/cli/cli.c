#include "cli/cli.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

enum {
    HELP_COLUMN = 20
};

static void complain(const char *format, va_list arguments) __attribute__((format(printf, 1, 0)));

static void complain(const char *format, va_list arguments)
{
    fputs("walkon: ", stderr);
    vfprintf(stderr, format, arguments);
    fputs("\n", stderr);
}

void cli_complain(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    complain(format, arguments);
    va_end(arguments);
}

ExitCode cli_misuse(const Subcommand *subcommand, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    complain(format, arguments);
    va_end(arguments);
    fprintf(stderr, "For usage, try 'walkon %s%s--help'.\n", subcommand ? subcommand->name : "",
            subcommand ? " " : "");
    return EXIT_BAD_USAGE;
}

ExitCode cli_misuse_unknown(const Subcommand *subcommand, const char *what, const char *name,
                            const Hint *hint)
{
    Text advice = {0};
    hint_describe(hint, &advice);
    cli_misuse(subcommand, "unknown %s '%s'%s", what, name, text_string(&advice));
    ARRAY_FREE(&advice);
    return EXIT_BAD_USAGE;
}

// A line break in the help goes on in the same column.
static void print_flag(const Flag *flag)
{
    int width = printf("  %s %s", flag->name, flag->value ? flag->value : "");
    for (const char *line = flag->help; *line; width = 0) {
        size_t length = strcspn(line, "\n");
        printf("%*s%.*s\n", HELP_COLUMN - width, "", (int)length, line);
        line += length + (line[length] == '\n');
    }
}

void cli_print_help(const Subcommand *subcommand)
{
    printf("Usage: walkon %s%s%s%s\n\n%s.\n\n%s\nOptions:\n", subcommand->name,
           *subcommand->operands ? " " : "", subcommand->operands,
           subcommand->flags[0].name ? " [OPTIONS]" : "", subcommand->summary, subcommand->details);
    for (const Flag *flag = subcommand->flags; flag->name; flag++) {
        print_flag(flag);
    }
    print_flag(&(Flag){"-h, --help", NULL, "Show this help."});
}

static const Flag *find_flag(const Subcommand *subcommand, const char *name)
{
    for (const Flag *flag = subcommand->flags; flag->name; flag++) {
        if (strcmp(flag->name, name) == 0) {
            return flag;
        }
    }
    return NULL;
}

static ExitCode refuse_unknown_flag(const Subcommand *subcommand, const char *name)
{
    uint64_t work = 0;
    Hint hint = hint_start(name, &work);
    for (const Flag *flag = subcommand->flags; flag->name; flag++) {
        hint_offer(&hint, flag->name);
    }
    hint_offer(&hint, "--help");
    return cli_misuse_unknown(subcommand, "option", name, &hint);
}

// Reads `--flag`, `--flag=value` or `--flag value`, and leaves `at` on the last word used.
static ExitCode read_flag(Invocation *invocation, char ***at)
{
    const Subcommand *subcommand = invocation->subcommand;
    char *name = **at;
    char *value = strchr(name, '=');
    if (value) {
        *value++ = '\0';
    }
    const Flag *flag = find_flag(subcommand, name);
    if (!flag) {
        return refuse_unknown_flag(subcommand, name);
    }
    if (!flag->value && value) {
        return cli_misuse(subcommand, "%s takes no value", name);
    }
    const char *next = (*at)[1];
    if (flag->value && !value && next && strncmp(next, "--", 2) != 0) {
        value = *++*at;
    }
    if (flag->value && (!value || !*value)) {
        return cli_misuse(subcommand, "%s needs a value: %s %s", name, name, flag->value);
    }
    invocation->values[flag - subcommand->flags] = value ? value : "";
    return EXIT_RAN;
}

static ExitCode read_words(Invocation *invocation, char **words)
{
    const Subcommand *subcommand = invocation->subcommand;
    bool are_flags_over = false;
    for (char **at = words; *at; at++) {
        if (are_flags_over || (*at)[0] != '-' || cli_is_standard_stream(*at)) {
            ARRAY_PUSH(&invocation->operands, *at);
        } else if (strcmp(*at, "--") == 0) {
            are_flags_over = true;
        } else if (read_flag(invocation, &at) != EXIT_RAN) {
            return EXIT_BAD_USAGE;
        }
    }
    if (invocation->operands.count < subcommand->fewest_operands) {
        return cli_misuse(subcommand, "%s needs %s", subcommand->name, subcommand->operands);
    }
    if (invocation->operands.count > subcommand->most_operands) {
        return cli_misuse(subcommand, "%s takes only %s, but was also given '%s'", subcommand->name,
                          *subcommand->operands ? subcommand->operands : "options",
                          invocation->operands.items[subcommand->most_operands]);
    }
    return EXIT_RAN;
}

ExitCode cli_invoke(const Subcommand *subcommand, char **words)
{
    for (char **at = words; *at && strcmp(*at, "--") != 0; at++) {
        if (strcmp(*at, "--help") == 0 || strcmp(*at, "-h") == 0) {
            cli_print_help(subcommand);
            return EXIT_RAN;
        }
    }
    Invocation invocation = {subcommand};
    ExitCode code = read_words(&invocation, words);
    if (code == EXIT_RAN) {
        code = subcommand->run(&invocation);
    }
    ARRAY_FREE(&invocation.operands);
    return code;
}

const char *cli_flag(const Invocation *invocation, const char *name)
{
    const Flag *flag = find_flag(invocation->subcommand, name);
    assert(flag);
    return invocation->values[flag - invocation->subcommand->flags];
}

bool cli_is_standard_stream(const char *path)
{
    return path && strcmp(path, "-") == 0;
}

static bool read_number(const Invocation *invocation, const char *name, bool is_whole, double least,
                        double most, double *value)
{
    const char *text = cli_flag(invocation, name);
    if (!text) {
        return true;
    }
    char *end = NULL;
    double number = strtod(text, &end);
    if (*end || !(number >= least && number <= most) || (is_whole && number != floor(number))) {
        cli_misuse(invocation->subcommand, "%s needs a %snumber from %.16g to %.16g, not '%s'",
                   name, is_whole ? "whole " : "", least, most, text);
        return false;
    }
    *value = number;
    return true;
}

bool cli_number(const Invocation *invocation, const char *name, double least, double most,
                double *value)
{
    return read_number(invocation, name, false, least, most, value);
}

bool cli_whole(const Invocation *invocation, const char *name, double least, double most,
               double *value)
{
    return read_number(invocation, name, true, least, most, value);
}
