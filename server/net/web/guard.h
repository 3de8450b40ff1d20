// Keeps other sites' pages from driving the daemon through the user's browser. Such a page has its
// own Origin; or, if it has pointed its own name at this machine, its own name in Host.
#pragma once

#include "base/ids.h"

// Whether it is a numeric loopback address, without brackets.
bool guard_is_loopback(const char *address);
// Whether it has the form `http://host[:port]` or `https://host[:port]`.
bool guard_is_origin(const char *text);

// NULL if the request may go on, else why not. An absent header is "". `trusted_origin` is where
// a proxy offers the daemon, or NULL.
const char *guard_check_host(const char *host, const char *trusted_origin);
const char *guard_check_origin(const char *host, const char *origin, const char *trusted_origin);
