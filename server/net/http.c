#include "net/http.h"

#include "net/guard.h"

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
        gate_is_open(&site->lobby->gate) ? guard_check_host(host, site->trusted_origin) : NULL;
    return refusal ? refusal : guard_check_origin(host, origin, site->trusted_origin);
}

static Grant grant_of(const HttpSite *site, struct lws *connection)
{
    static const char scheme[] = "Bearer ";
    char value[HEADER_VALUE_BYTES] = "";
    lws_hdr_copy(connection, value, sizeof value, WSI_TOKEN_HTTP_AUTHORIZATION);
    const char *token = value + strlen(scheme);
    bool has_token = strncasecmp(value, scheme, strlen(scheme)) == 0;
    return gate_grant(&site->lobby->gate, has_token ? token + strspn(token, " ") : NULL);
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
    case HTTP_STATUS_SERVICE_UNAVAILABLE:
        return "Service Unavailable";
    default:
        return "Bad Request";
    }
}

// The head is written by hand because, before an upgrade, libwebsockets would answer as HTTP/1.0
// and browsers would not show why they were refused. Frees the page.
static HttpResponse make_response(struct lws *connection, Page *page, bool is_last)
{
    Text response = {0};
    text_printf(&response,
                "HTTP/1.1 %u %s\r\nContent-Type: %s\r\nContent-Length: %u\r\nAllow: GET, HEAD\r\n"
                "Cache-Control: no-cache\r\nX-Content-Type-Options: nosniff\r\n"
                "X-Frame-Options: SAMEORIGIN\r\n%s%s\r\n",
                page->status, reason_phrase(page->status), page->content_type, page->body.count,
                page->status == HTTP_STATUS_UNAUTHORIZED ? "WWW-Authenticate: Bearer\r\n" : "",
                is_last ? "Connection: close\r\n" : "");
    if (lws_hdr_total_length(connection, WSI_TOKEN_HEAD_URI) == 0) {
        text_append(&response, text_string(&page->body), page->body.count);
    }
    ARRAY_FREE(&page->body);
    return (HttpResponse){response};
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
    HttpResponse response = make_response(connection, &page, true);
    while (write_chunk(connection, &response) && response.sent_bytes < response.bytes.count) {
    }
    http_response_free(&response);
    return -1;
}

static Page find_page(const HttpSite *site, struct lws *connection)
{
    const char *refusal = refusal_of_guard(site, connection);
    if (refusal) {
        return site_notice(HTTP_STATUS_FORBIDDEN, refusal);
    }
    char *path = NULL;
    int path_length = 0;
    int method = lws_http_get_uri_and_method(connection, &path, &path_length);
    if (method != LWSHUMETH_GET && method != LWSHUMETH_HEAD) {
        return site_notice(HTTP_STATUS_METHOD_NOT_ALLOWED, "only GET and HEAD are allowed");
    }
    if (path[0] != '/') {
        return site_notice(HTTP_STATUS_BAD_REQUEST, "a path starts with a slash");
    }
    Grant grant = grant_of(site, connection);
    Page page = site_page(site->lobby, &grant, site->web_root, path);
    site->lobby->refusal_count +=
        page.status == HTTP_STATUS_UNAUTHORIZED || page.status == HTTP_STATUS_FORBIDDEN;
    return page;
}

int http_answer(const HttpSite *site, struct lws *connection, HttpResponse *response)
{
    Page page = find_page(site, connection);
    if (page.status != HTTP_STATUS_OK) {
        return answer_and_hang_up(connection, page);
    }
    http_response_free(response);
    *response = make_response(connection, &page, false);
    lws_callback_on_writable(connection);
    return 0;
}

int http_write(struct lws *connection, HttpResponse *response)
{
    if (response->bytes.count == 0) {
        return 0;
    }
    if (!write_chunk(connection, response)) {
        return -1;
    }
    if (response->sent_bytes < response->bytes.count) {
        lws_callback_on_writable(connection);
        return 0;
    }
    http_response_free(response);
    return lws_http_transaction_completed(connection) ? -1 : 0;
}

static int refuse(struct lws *connection, unsigned status, const char *why)
{
    return answer_and_hang_up(connection, site_notice(status, why));
}

int http_confirm_upgrade(const HttpSite *site, struct lws *connection, const char *upgrade)
{
    // Some HTTP libraries offer to switch to HTTP/2 with every request.
    if (strcasecmp(upgrade, "websocket") != 0) {
        return answer_and_hang_up(connection, find_page(site, connection));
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
    if (site->lobby->socket_count >= site->most_sockets ||
        site->lobby->stranger_count >= LIMIT_STRANGERS) {
        return refuse(connection, HTTP_STATUS_SERVICE_UNAVAILABLE, "too many clients; try later");
    }
    return 0;
}

void http_response_free(HttpResponse *response)
{
    ARRAY_FREE(&response->bytes);
    response->sent_bytes = 0;
}
