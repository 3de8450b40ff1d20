// A take, its tracks or its trace on the way to an HTTP client. Threads of libuv's pool read and
// convert it, never more than one helping ahead of the socket. All of this is for the loop thread.
#pragma once

#include "net/site.h"

#include <libwebsockets.h>

typedef struct Download Download;

// The connection is asked to write whenever a helping is ready. NULL if there are too many.
Download *download_start(Lobby *lobby, struct lws *connection, TakeOrder order);
// Takes NULL too.
void download_release(Download *download);

// The rest are only for one that is ready.
bool download_is_ready(const Download *download);
// The answer's head, for the caller to free; or why there is none.
Page download_page(const Download *download);
// Hands over the next helping, which may be empty. False if the rest cannot be had.
bool download_next(Download *download, Text *helping, bool *is_last);
