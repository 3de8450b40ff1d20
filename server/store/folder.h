// The data folder, which holds the database and which one daemon at a time may serve from.
#pragma once

#include "base/text.h"

// Appends the path of the folder, and creates it, for its owner alone, if it is missing. `given`
// is the user's choice, or NULL for the XDG data folder. False, with the reason, if it cannot.
bool folder_prepare(const char *given, Text *path, Text *why);

// Keeps other daemons out until the descriptor that it returns is closed, or the process dies.
// -1, with the reason, if one is there already.
int folder_claim(const char *folder, Text *why);
