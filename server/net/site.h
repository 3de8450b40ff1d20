// What each HTTP path holds.
#pragma once

#include "net/lobby.h"

typedef struct {
    unsigned status;
    const char *content_type;
    Text body;
} Page;

// `path` is decoded, and starts with a slash. `web_root` is the folder of the web client.
// `grant` is what the request's token allows.
Page site_page(const Lobby *lobby, const Grant *grant, const char *web_root, const char *path);
// One line of plain text.
Page site_notice(unsigned status, const char *text);
