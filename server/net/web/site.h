// What each HTTP path holds.
#pragma once

#include "net/web/house.h"

// `path` is decoded, and starts with a slash. `web_root` is the folder of the web client. `token`
// is the request's, or NULL.
Page site_page(House *house, const char *web_root, const char *token, const char *path);
// What follows `/worlds/`: nothing for the list of worlds. NULL for any other path.
const char *site_within_worlds(const char *path);
