// The man page, made from the same tables as the help.
#pragma once

#include "cli/cli.h"

// Prints it as roff.
void manual_print(const Subcommand *const *subcommands, size_t count, const char *version);
