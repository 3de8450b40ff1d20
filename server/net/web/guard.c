#include "net/web/guard.h"

#include <arpa/inet.h>
#include <stdio.h>
#include <string.h>
#include <strings.h>

enum {
    NAME_BYTES = 256,
    LOOPBACK_NETWORK = 127,
};

typedef struct {
    char name[NAME_BYTES]; // without the brackets of an IPv6 address
    bool has_port;
} Authority;

bool guard_is_loopback(const char *address)
{
    unsigned char v4[sizeof(struct in_addr)];
    struct in6_addr v6;
    return (inet_pton(AF_INET, address, v4) == 1 && v4[0] == LOOPBACK_NETWORK) ||
           (inet_pton(AF_INET6, address, &v6) == 1 && IN6_IS_ADDR_LOOPBACK(&v6));
}

// What follows the scheme; "" for an origin that is not a web site's, such as `null`.
static const char *after_scheme(const char *origin)
{
    static const char *const schemes[] = {"http://", "https://"};
    for (size_t i = 0; i < COUNT_OF(schemes); i++) {
        if (strncasecmp(origin, schemes[i], strlen(schemes[i])) == 0) {
            return origin + strlen(schemes[i]);
        }
    }
    return "";
}

bool guard_is_origin(const char *text)
{
    const char *authority = after_scheme(text);
    return *authority && !strpbrk(authority, "/?# ");
}

static Authority split(const char *text)
{
    bool is_bracketed = text[0] == '[';
    const char *name = text + is_bracketed;
    size_t length = strcspn(name, is_bracketed ? "]" : ":");
    Authority authority = {.has_port = strchr(name + length, ':') != NULL};
    snprintf(authority.name, sizeof authority.name, "%.*s", (int)length, name);
    return authority;
}

static bool has_name_of(const char *origin, const Authority *host)
{
    return strcasecmp(split(after_scheme(origin)).name, host->name) == 0;
}

const char *guard_check_host(const char *host, const char *trusted_origin)
{
    Authority asked = split(host);
    bool is_local = strcasecmp(asked.name, "localhost") == 0 || guard_is_loopback(asked.name);
    if (*host && !is_local && !(trusted_origin && has_name_of(trusted_origin, &asked))) {
        return "this daemon does not answer to that Host; behind a proxy, start it with --origin";
    }
    return NULL;
}

const char *guard_check_origin(const char *host, const char *origin, const char *trusted_origin)
{
    Authority asked = split(host);
    if (!*origin || (trusted_origin && strcasecmp(origin, trusted_origin) == 0)) {
        return NULL;
    }
    // Proxies are often set to pass on the name without the port.
    bool is_same_site =
        asked.has_port ? strcasecmp(after_scheme(origin), host) == 0 : has_name_of(origin, &asked);
    return *host && is_same_site
               ? NULL
               : "pages from that Origin may not use this daemon; to allow one, start it with "
                 "--origin";
}
