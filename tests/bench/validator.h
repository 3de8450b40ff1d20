// A script of this folder that checks the plans which it is sent, one a line.
#pragma once

#include <stdbool.h>
#include <stdio.h>

FILE *validator_open(const char *script, const char *argument);
// Waits for its verdict, which it prints. Returns whether every plan was valid.
bool validator_close(FILE *validator);
