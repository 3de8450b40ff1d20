// HTTP requests and WebSocket upgrades, as libwebsockets presents them. Each function returns the
// answer for its callback.
#pragma once

#include "net/web/site.h"

#include <libwebsockets.h>

enum {
    HTTP_CHUNK_BYTES = 65536,
};

typedef struct {
    House *house;
    const char *web_root;
    const char *trusted_origin; // or NULL
} HttpSite;

// All zeroes is no response.
typedef struct {
    Text bytes; // head and body, or the next of them
    uint32_t sent_bytes;
    bool wants_body;
    bool knows_chunks;  // as HTTP/1.0 does not
    Delivery *delivery; // that has more to come, or NULL
    bool has_head;
    bool is_chunked;
    bool is_last; // so that the connection ends with it
} HttpResponse;

int http_answer(const HttpSite *site, struct lws *connection, HttpResponse *response);
int http_write(struct lws *connection, HttpResponse *response);
int http_confirm_upgrade(const HttpSite *site, struct lws *connection);
void http_response_free(HttpResponse *response);
