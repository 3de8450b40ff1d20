#include "net/web/listener.h"

#include <errno.h>
#include <netdb.h>
#include <unistd.h>
#include <uv.h>

static bool is_ipv6(const Listener *listener)
{
    return strchr(listener->address, ':') != NULL;
}

static bool is_wildcard(const Listener *listener)
{
    return strcmp(listener->address, is_ipv6(listener) ? "::" : "0.0.0.0") == 0;
}

bool listener_resolve(Listener *listener, const char *host, Text *why)
{
    // An IPv6 address may come in brackets, as in a URL.
    bool is_bracketed = host[0] == '[' && host[strlen(host) - 1] == ']';
    Text name = {0};
    text_append(&name, host + is_bracketed, strlen(host) - (is_bracketed ? 2 : 0));
    struct addrinfo *found = NULL;
    int error = getaddrinfo(text_string(&name), NULL, NULL, &found);
    ARRAY_FREE(&name);
    if (error) {
        text_printf(why, "%s", gai_strerror(error));
        return false;
    }
    // More clients can reach the IPv4 address of a name that has both kinds.
    const struct addrinfo *best = found;
    while (best->ai_family != AF_INET && best->ai_next) {
        best = best->ai_next;
    }
    uv_ip_name(best->ai_addr, listener->address, sizeof listener->address);
    freeaddrinfo(found);
    return true;
}

void listener_write_url(const Listener *listener, Text *url)
{
    const char *loopback = is_ipv6(listener) ? "::1" : "127.0.0.1";
    text_printf(url, is_ipv6(listener) ? "http%s://[%s]:%u" : "http%s://%s:%u",
                listener->certificate ? "s" : "",
                is_wildcard(listener) ? loopback : listener->address, listener->port);
}

void listener_configure(const Listener *listener, struct lws_context_creation_info *info)
{
    // With IPv6 on, an IPv4 address would mean every interface.
    info->options |= LWS_SERVER_OPTION_EXPLICIT_VHOSTS |
                     LWS_SERVER_OPTION_FAIL_UPON_UNABLE_TO_BIND |
                     (is_ipv6(listener) ? 0 : LWS_SERVER_OPTION_DISABLE_IPV6) |
                     (listener->certificate ? LWS_SERVER_OPTION_DO_SSL_GLOBAL_INIT : 0);
    info->iface = is_wildcard(listener) ? NULL : listener->address;
    info->port = listener->port;
    info->ssl_cert_filepath = listener->certificate;
    info->ssl_private_key_filepath = listener->key;
    info->alpn = "http/1.1"; // the heads of responses are written by hand
}

// libwebsockets keeps its reasons to itself, and takes an address that it cannot find for the
// wildcard. So the same thing is tried first.
static bool can_bind(const Listener *listener, Text *why)
{
    struct sockaddr_storage address = {0};
    if (is_ipv6(listener)) {
        uv_ip6_addr(listener->address, listener->port, (struct sockaddr_in6 *)&address);
    } else {
        uv_ip4_addr(listener->address, listener->port, (struct sockaddr_in *)&address);
    }
    int probe = socket(address.ss_family, SOCK_STREAM, 0);
    bool is_bound = probe >= 0 &&
                    setsockopt(probe, SOL_SOCKET, SO_REUSEADDR, &(int){1}, sizeof(int)) == 0 &&
                    bind(probe, (struct sockaddr *)&address, sizeof address) == 0;
    if (!is_bound) {
        text_printf(why, "cannot listen on %s port %u: %s; choose another %s", listener->address,
                    listener->port, strerror(errno),
                    errno == EADDRINUSE || errno == EACCES ? "port with --port"
                                                           : "address with --host");
    }
    if (probe >= 0) {
        close(probe);
    }
    return is_bound;
}

static bool can_read(const char *path, Text *why)
{
    bool is_readable = !path || access(path, R_OK) == 0;
    if (!is_readable) {
        text_printf(why, "cannot read %s: %s", path, strerror(errno));
    }
    return is_readable;
}

struct lws_vhost *listener_open(const Listener *listener, struct lws_context *context,
                                const struct lws_context_creation_info *info, Text *why)
{
    if (!can_read(listener->certificate, why) || !can_read(listener->key, why) ||
        !can_bind(listener, why)) {
        return NULL;
    }
    struct lws_vhost *vhost = lws_create_vhost(context, info);
    if (!vhost && listener->certificate) {
        text_printf(why,
                    "cannot use the certificate %s with the key %s: both must be PEM files "
                    "that belong together, and the key must have no passphrase",
                    listener->certificate, listener->key);
    } else if (!vhost) {
        text_printf(why, "cannot listen on %s port %u", listener->address, listener->port);
    }
    return vhost;
}
