// What each HTTP path holds.
#pragma once

#include "net/lobby.h"

typedef struct {
    unsigned status;
    const char *content_type;
    Text body;
} Page;

// `path` is decoded, and starts with a slash. `web_root` is the folder of the web client.
Page site_page(const Lobby *lobby, const char *web_root, const char *path);
// One line of plain text.
Page site_notice(unsigned status, const char *text);
