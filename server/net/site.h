// What each HTTP path holds.
#pragma once

#include "format/take/extract.h"
#include "net/lobby.h"
#include "store/takes.h"

#define SIZE_UNKNOWN UINT64_MAX

typedef struct {
    WorldId world;
    TakeId take;
    TakePart part;
} TakeOrder;

typedef struct {
    unsigned status;
    const char *content_type;
    Text body;
    Text headers;         // any beyond the usual, each with its line's end
    uint64_t coming_size; // of a body that comes later, or 0
    TakeOrder order;      // if it names a take, the page is that download's to give
} Page;

// `path` is decoded, and starts with a slash. `web_root` is the folder of the web client.
// `grant` is what the request's token allows.
Page site_page(const Lobby *lobby, const Grant *grant, const char *web_root, const char *path);
// One line of plain text.
Page site_notice(unsigned status, const char *text);
