#include "net/web/http.h"

#include "net/host/bounds.h"
#include "net/web/guard.h"

#include <inttypes.h>
#include <string.h>
#include <strings.h>

enum {
    HEADER_VALUE_BYTES = 300,
};

static const char *refusal_of_guard(const HttpSite *site, struct lws *connection)
{
    char host[HEADER_VALUE_BYTES] = "";
    char origin[HEADER_VALUE_BYTES] = "";
    if (lws_hdr_copy(connection, host, sizeof host, WSI_TOKEN_HOST) < 0 ||
        lws_hdr_copy(connection, origin, sizeof origin, WSI_TOKEN_ORIGIN) < 0) {
        return "the Host or Origin header is too long";
    }
    // A page that has pointed its own name at this machine still has no token.
    const char *refusal =
        site->house->needs_tokens ? NULL : guard_check_host(host, site->trusted_origin);
    return refusal ? refusal : guard_check_origin(host, origin, site->trusted_origin);
}

static const char *token_in(const char *authorization)
{
    static const char scheme[] = "Bearer ";
    if (strncasecmp(authorization, scheme, strlen(scheme)) != 0) {
        return NULL;
    }
    return authorization + strlen(scheme) + strspn(authorization + strlen(scheme), " ");
}

static const char *reason_phrase(unsigned status)
{
    switch (status) {
    case HTTP_STATUS_OK:
        return "OK";
    case HTTP_STATUS_UNAUTHORIZED:
        return "Unauthorized";
    case HTTP_STATUS_FORBIDDEN:
        return "Forbidden";
    case HTTP_STATUS_NOT_FOUND:
        return "Not Found";
    case HTTP_STATUS_METHOD_NOT_ALLOWED:
        return "Method Not Allowed";
    case HTTP_STATUS_INTERNAL_SERVER_ERROR:
        return "Internal Server Error";
    case HTTP_STATUS_SERVICE_UNAVAILABLE:
        return "Service Unavailable";
    default:
        return "Bad Request";
    }
}

// libwebsockets forgets the request's head before a delivery has begun.
static HttpResponse response_to(struct lws *connection)
{
    char version[sizeof "HTTP/1.1"] = "";
    lws_hdr_copy(connection, version, sizeof version, WSI_TOKEN_HTTP);
    return (HttpResponse){
        .wants_body = lws_hdr_total_length(connection, WSI_TOKEN_HEAD_URI) == 0,
        .knows_chunks = strcmp(version, "HTTP/1.0") != 0,
    };
}

// The head is written by hand because, before an upgrade, libwebsockets would answer as HTTP/1.0
// and browsers would not show why they were refused. Frees the page.
static void add_page(HttpResponse *response, Page *page)
{
    bool is_sized = page->coming_size != SIZE_UNKNOWN;
    response->has_head = true;
    response->is_chunked = !is_sized && response->knows_chunks;
    response->is_last |= page->status != HTTP_STATUS_OK || (!is_sized && !response->is_chunked);
    Text *out = &response->bytes;
    text_printf(out, "HTTP/1.1 %u %s\r\nContent-Type: %s\r\n", page->status,
                reason_phrase(page->status), page->content_type);
    if (is_sized) {
        text_printf(out, "Content-Length: %" PRIu64 "\r\n", page->body.count + page->coming_size);
    }
    text_printf(out,
                "Allow: GET, HEAD\r\nCache-Control: no-cache\r\nX-Content-Type-Options: nosniff\r\n"
                "X-Frame-Options: SAMEORIGIN\r\n%s%s%s%s\r\n",
                text_string(&page->headers),
                response->is_chunked ? "Transfer-Encoding: chunked\r\n" : "",
                page->status == HTTP_STATUS_UNAUTHORIZED ? "WWW-Authenticate: Bearer\r\n" : "",
                response->is_last ? "Connection: close\r\n" : "");
    if (response->wants_body) {
        text_append(out, text_string(&page->body), page->body.count);
    }
    page_free(page);
}

static void end_delivery(HttpResponse *response)
{
    delivery_release(response->delivery);
    response->delivery = NULL;
}

static bool add_helping(HttpResponse *response)
{
    if (response->delivery->is_broken) {
        return false;
    }
    bool is_last = response->delivery->is_last;
    Text helping = delivery_take(response->delivery);
    bool is_chunk = response->is_chunked && helping.count > 0;
    if (is_chunk) {
        text_printf(&response->bytes, "%x\r\n", helping.count);
    }
    text_append(&response->bytes, text_string(&helping), helping.count);
    text_printf(&response->bytes, "%s%s", is_chunk ? "\r\n" : "",
                is_last && response->is_chunked ? "0\r\n\r\n" : "");
    ARRAY_FREE(&helping);
    if (is_last) {
        end_delivery(response);
    }
    return true;
}

// Once all is sent, and the delivery is ready. False if it has broken off.
static bool refill(HttpResponse *response)
{
    response->bytes.count = response->sent_bytes = 0;
    if (response->has_head) {
        return add_helping(response);
    }
    Page *head = &response->delivery->head;
    add_page(response, head);
    if (head->status != HTTP_STATUS_OK || !response->wants_body) {
        end_delivery(response);
    }
    return true;
}

static bool write_chunk(struct lws *connection, HttpResponse *response)
{
    unsigned char room[LWS_PRE + HTTP_CHUNK_BYTES];
    uint32_t size = min_u32(response->bytes.count - response->sent_bytes, HTTP_CHUNK_BYTES);
    memcpy(room + LWS_PRE, response->bytes.items + response->sent_bytes, size);
    response->sent_bytes += size;
    return lws_write(connection, room + LWS_PRE, size, LWS_WRITE_HTTP) >= 0;
}

// Nothing more of the request need be read. libwebsockets flushes before it closes.
static int answer_and_hang_up(struct lws *connection, Page page)
{
    HttpResponse response = response_to(connection);
    response.is_last = true;
    add_page(&response, &page);
    while (write_chunk(connection, &response) && response.sent_bytes < response.bytes.count) {
    }
    http_response_free(&response);
    return -1;
}

static int refuse(struct lws *connection, unsigned status, const char *why)
{
    return answer_and_hang_up(connection, page_notice(status, why));
}

static Page find_page(const HttpSite *site, struct lws *connection)
{
    const char *refusal = refusal_of_guard(site, connection);
    if (refusal) {
        return page_notice(HTTP_STATUS_FORBIDDEN, refusal);
    }
    char *path = NULL;
    int path_length = 0;
    int method = lws_http_get_uri_and_method(connection, &path, &path_length);
    if (method != LWSHUMETH_GET && method != LWSHUMETH_HEAD) {
        return page_notice(HTTP_STATUS_METHOD_NOT_ALLOWED, "only GET and HEAD are allowed");
    }
    if (path[0] != '/') {
        return page_notice(HTTP_STATUS_BAD_REQUEST, "a path starts with a slash");
    }
    char authorization[HEADER_VALUE_BYTES] = "";
    lws_hdr_copy(connection, authorization, sizeof authorization, WSI_TOKEN_HTTP_AUTHORIZATION);
    Page page = site_page(site->house, site->web_root, token_in(authorization), path);
    site->house->refusal_count +=
        page.status == HTTP_STATUS_UNAUTHORIZED || page.status == HTTP_STATUS_FORBIDDEN;
    return page;
}

static void ask_to_write(void *connection)
{
    lws_callback_on_writable(connection);
}

int http_answer(const HttpSite *site, struct lws *connection, HttpResponse *response)
{
    Page page = find_page(site, connection);
    if (page.status != HTTP_STATUS_OK) {
        return answer_and_hang_up(connection, page);
    }
    http_response_free(response);
    *response = response_to(connection);
    response->delivery = page.delivery;
    if (page.delivery) {
        page.delivery->on_ready = ask_to_write;
        page.delivery->reader = connection;
    } else {
        add_page(response, &page);
        ask_to_write(connection);
    }
    return 0;
}

// False if the connection has failed, or the delivery has broken off.
static bool write_next(struct lws *connection, HttpResponse *response)
{
    if (response->sent_bytes == response->bytes.count && response->delivery && !refill(response)) {
        return false;
    }
    return response->sent_bytes == response->bytes.count || write_chunk(connection, response);
}

int http_write(struct lws *connection, HttpResponse *response)
{
    if (!response->has_head && !response->delivery) {
        return 0;
    }
    // It may take as long as it likes, while it moves.
    lws_set_timeout(connection, PENDING_TIMEOUT_HTTP_CONTENT, LIMIT_STALL_SECONDS);
    if (response->sent_bytes == response->bytes.count && response->delivery &&
        !response->delivery->is_ready) {
        return 0;
    }
    if (!write_next(connection, response)) {
        return -1;
    }
    // Once told to close, libwebsockets gives what it has kept back only 5 s.
    if (response->sent_bytes < response->bytes.count || response->delivery ||
        lws_partial_buffered(connection)) {
        lws_callback_on_writable(connection);
        return 0;
    }
    bool is_last = response->is_last;
    http_response_free(response);
    return is_last || lws_http_transaction_completed(connection) ? -1 : 0;
}

int http_confirm_upgrade(const HttpSite *site, struct lws *connection)
{
    // libwebsockets asks even about an upgrade that it has refused itself. By then it has freed the
    // request's head, and with it the name that it passes to the callback.
    char upgrade[sizeof "websocket" + 1];
    if (lws_hdr_copy(connection, upgrade, sizeof upgrade, WSI_TOKEN_UPGRADE) <= 0) {
        return -1;
    }
    // Some HTTP libraries offer to switch to HTTP/2 with every request.
    if (strcasecmp(upgrade, "websocket") != 0) {
        Page page = find_page(site, connection);
        if (!page.delivery) {
            return answer_and_hang_up(connection, page);
        }
        delivery_release(page.delivery);
        return refuse(connection, HTTP_STATUS_BAD_REQUEST,
                      "ask for this over HTTP/1.1, with no Upgrade header");
    }
    const char *refusal = refusal_of_guard(site, connection);
    if (refusal) {
        return refuse(connection, HTTP_STATUS_FORBIDDEN, refusal);
    }
    char path[sizeof "/ws"] = "";
    lws_hdr_copy_fragment(connection, path, sizeof path, WSI_TOKEN_GET_URI, 0);
    if (strcmp(path, "/ws") != 0) {
        return refuse(connection, HTTP_STATUS_NOT_FOUND, "the WebSocket is at /ws");
    }
    if (site->house->socket_count >= site->house->most_sockets ||
        site->house->stranger_count >= LIMIT_STRANGERS) {
        return refuse(connection, HTTP_STATUS_SERVICE_UNAVAILABLE, "too many clients; try later");
    }
    return 0;
}

void http_response_free(HttpResponse *response)
{
    ARRAY_FREE(&response->bytes);
    delivery_release(response->delivery);
    *response = (HttpResponse){0};
}
