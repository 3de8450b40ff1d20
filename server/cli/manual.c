#include "cli/manual.h"

#include <limits.h>
#include <stdio.h>

static const char opening[] =
    ".nh\n"
    ".ad l\n"
    ".SH NAME\n"
    "walkon \\- stage stories inside living crowds\n"
    ".SH SYNOPSIS\n"
    "\\fBwalkon\\fR \\fICOMMAND\\fR [\\fIARGUMENTS\\fR]\n"
    ".br\n"
    "\\fBwalkon\\fR [\\fICOMMAND\\fR] \\fB\\-\\-help\\fR\n"
    ".br\n"
    "\\fBwalkon \\-\\-version\\fR | \\fB\\-\\-man\\fR\n"
    ".SH DESCRIPTION\n"
    "Walkon stages stories inside living crowds, and streams them to browsers and game engines.\n"
    "To begin, run \\fBwalkon serve\\fR and open the address that it prints.\n"
    ".PP\n"
    "An option's value follows it as \\fB\\-\\-port 0\\fR or \\fB\\-\\-port=0\\fR.\n"
    "Results go to standard output, and faults to standard error.\n"
    ".SH COMMANDS\n";

static const char closing[] =
    ".SH EXIT STATUS\n" CLI_EXIT_CODES "\n"
    ".SH FILES\n"
    ".TP\n"
    ".I ~/.local/share/walkon\n"
    "Stored worlds, takes and tokens, unless \\fB\\-\\-data\\fR or \\fBXDG_DATA_HOME\\fR says\n"
    "otherwise.\n"
    ".TP\n"
    ".IR /etc/default/walkon \", \" /etc/default/walkon\\-relay\n"
    "The settings of the Debian package's services, \\fBwalkon\\fR and \\fBwalkon\\-relay\\fR.\n"
    ".TP\n"
    ".I /var/lib/walkon\n"
    "The service's data. To make a token for it:\n"
    ".EX\n"
    "sudo \\-u walkon walkon token \\-\\-data /var/lib/walkon \\-\\-role author\n"
    ".EE\n"
    ".SH SEE ALSO\n"
    "The manual, the protocol and the examples are in \\fIshare/doc/walkon\\fR, under the prefix\n"
    "where Walkon is installed. Start at \\fIREADME.md\\fR.\n";

// What roff would obey, or would set as something that cannot be pasted into a shell.
static const char *const escapes[UCHAR_MAX + 1] = {
    ['\\'] = "\\e",
    ['-'] = "\\-",
    ['\''] = "\\(aq",
    ['~'] = "\\(ti",
};

// A blank line starts a paragraph, and the help's other line breaks are left to roff.
static void print_text(const char *text)
{
    for (const char *at = text; *at; at++) {
        bool starts_line = at == text || at[-1] == '\n';
        const char *escape = escapes[(unsigned char)*at];
        if (starts_line && (*at == '\n' || *at == '.')) {
            fputs(*at == '.' ? "\\&." : ".PP\n", stdout);
        } else if (escape) {
            fputs(escape, stdout);
        } else {
            putchar(*at);
        }
    }
}

static void print_flag(const Flag *flag)
{
    fputs(".TP\n\\fB", stdout);
    print_text(flag->name);
    if (flag->value) {
        fputs(" \\fI", stdout);
        print_text(flag->value);
    }
    puts("\\fR");
    print_text(flag->help);
    putchar('\n');
}

static void print_subcommand(const Subcommand *subcommand)
{
    printf(".SS walkon %s ", subcommand->name);
    print_text(subcommand->operands);
    putchar('\n');
    print_text(subcommand->summary);
    puts(".\n.PP");
    print_text(subcommand->details);
    for (const Flag *flag = subcommand->flags; flag->name; flag++) {
        if (flag->help) {
            print_flag(flag);
        }
    }
}

void manual_print(const Subcommand *const *subcommands, size_t count, const char *version)
{
    printf(".TH WALKON 1 \"\" \"walkon %s\" \"User Commands\"\n%s", version, opening);
    for (size_t i = 0; i < count; i++) {
        print_subcommand(subcommands[i]);
    }
    fputs(closing, stdout);
}
