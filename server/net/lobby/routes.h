// The pages that a daemon makes from its worlds. Each needs a token, of any role.
#pragma once

#include "net/lobby/lobby.h"

// For /metrics, /worlds and what is under that. `token` may be NULL.
Page routes_follow(Lobby *lobby, Gate *gate, const char *token, const char *path);
