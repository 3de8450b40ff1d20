#include "endpoint.h"

#include <libwebsockets.h>
#include <stdio.h>
#include <string.h>

// libwebsockets would make this itself, but with globals that two clients would free twice.
static const char *set_up_tls(Endpoint *endpoint, const char *ca_file)
{
    endpoint->tls = SSL_CTX_new(TLS_client_method());
    if (!endpoint->tls) {
        return "TLS could not be set up";
    }
    SSL_CTX_set_min_proto_version(endpoint->tls, TLS1_2_VERSION);
    if (!ca_file) {
        SSL_CTX_set_default_verify_paths(endpoint->tls);
    } else if (!SSL_CTX_load_verify_locations(endpoint->tls, ca_file, NULL)) {
        return "`ca_file` is not a readable file of PEM certificates";
    }
    return NULL;
}

// It may be that of the page, or that of the socket already.
static void set_path(Endpoint *endpoint, const char *given)
{
    char *path = endpoint->path;
    size_t length = (size_t)sprintf(path, "/%s", given);
    while (length > 0 && path[length - 1] == '/') {
        length--;
    }
    bool names_socket = length >= 3 && memcmp(path + length - 3, "/ws", 3) == 0;
    memcpy(path + length - (names_socket ? 3 : 0), "/ws", sizeof "/ws");
}

static bool is_loopback(const char *host)
{
    bool is_numeric = host[strspn(host, "0123456789.")] == '\0';
    return strcmp(host, "localhost") == 0 || strcmp(host, "::1") == 0 ||
           (is_numeric && strncmp(host, "127.", strlen("127.")) == 0);
}

const char *endpoint_init(Endpoint *endpoint, const char *address, const char *ca_file)
{
    *endpoint = (Endpoint){0};
    char parts[ENDPOINT_MOST_BYTES];
    if (snprintf(parts, sizeof parts, "%s", address ? address : "") >= ENDPOINT_MOST_BYTES) {
        return "the address is longer than 511 bytes";
    }
    parts[strcspn(parts, "?#")] = '\0';
    const char *scheme = "";
    const char *host = "";
    const char *path = "";
    bool is_uri = lws_parse_uri(parts, &scheme, &host, &endpoint->port, &path) == 0;
    bool is_secure = strcmp(scheme, "https") == 0 || strcmp(scheme, "wss") == 0;
    if (!is_uri || (!is_secure && strcmp(scheme, "http") != 0 && strcmp(scheme, "ws") != 0)) {
        return "the address must start with http://, https://, ws:// or wss://";
    }
    if (!*host || endpoint->port < 1 || endpoint->port > UINT16_MAX) {
        return "the address needs a host, and its port must be from 1 to 65535";
    }
    sprintf(endpoint->host, "%s", host);
    sprintf(endpoint->authority, strchr(host, ':') ? "[%s]:%d" : "%s:%d", host, endpoint->port);
    endpoint->is_loopback = is_loopback(host);
    set_path(endpoint, path);
    return is_secure ? set_up_tls(endpoint, ca_file) : NULL;
}

void endpoint_free(Endpoint *endpoint)
{
    SSL_CTX_free(endpoint->tls);
}
