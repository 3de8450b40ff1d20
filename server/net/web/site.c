#include "net/web/site.h"

#include "net/host/file.h"

#include <libwebsockets.h>
#include <string.h>
#include <sys/stat.h>

#define TYPE_HTML "text/html; charset=utf-8"

static const struct {
    const char *extension;
    const char *type;
} content_types[] = {
    {".html", TYPE_HTML},
    {".js", "text/javascript; charset=utf-8"},
    {".mjs", "text/javascript; charset=utf-8"},
    {".css", "text/css; charset=utf-8"},
    {".json", TYPE_JSON},
    {".map", TYPE_JSON},
    {".txt", "text/plain; charset=utf-8"},
    {".svg", "image/svg+xml"},
    {".png", "image/png"},
    {".wasm", "application/wasm"},
};

static const char missing_client_page[] =
    "<!doctype html><meta charset=utf-8><title>Walkon</title>"
    "<h1>The web client is not built</h1>"
    "<p>The daemon is running, but there is no <code>web</code> folder beside its executable or "
    "installed with it. Run <code>./dev build</code> or <code>meson install</code> in the source "
    "tree, then start it again."
    "<p><a href=worlds>The list of worlds</a> and the WebSocket at <code>/ws</code> work without "
    "it.\n";

static Page fixed_page(unsigned status, const char *content_type, const char *body)
{
    Page page = {status, content_type};
    text_append(&page.body, body, strlen(body));
    return page;
}

static const char *content_type_of(const char *path)
{
    const char *extension = strrchr(path, '.');
    for (size_t i = 0; extension && i < COUNT_OF(content_types); i++) {
        if (strcmp(extension, content_types[i].extension) == 0) {
            return content_types[i].type;
        }
    }
    return "application/octet-stream";
}

static Page web_file(const char *web_root, const char *path)
{
    Page page = {HTTP_STATUS_OK, content_type_of(path)};
    Text file = {0};
    text_printf(&file, "%s%s", web_root, path);
    // No part of the path may start with a dot, which rules out `..` too.
    struct stat status;
    bool is_found = !strstr(path, "/.") && stat(file.items, &status) == 0 &&
                    S_ISREG(status.st_mode) && file_read(file.items, &page.body) == 0;
    ARRAY_FREE(&file);
    if (is_found) {
        return page;
    }
    ARRAY_FREE(&page.body);
    if (strcmp(path, "/index.html") == 0) {
        return fixed_page(HTTP_STATUS_SERVICE_UNAVAILABLE, TYPE_HTML, missing_client_page);
    }
    return page_notice(HTTP_STATUS_NOT_FOUND, "there is no such page");
}

const char *site_within_worlds(const char *path)
{
    static const char folder[] = "/worlds/";
    if (strcmp(path, "/worlds") == 0) {
        return "";
    }
    return strncmp(path, folder, strlen(folder)) == 0 ? path + strlen(folder) : NULL;
}

Page site_page(House *house, const char *web_root, const char *token, const char *path)
{
    if (strcmp(path, "/metrics") == 0 || site_within_worlds(path)) {
        return house->rules->find_page(house, token, path);
    }
    if (strcmp(path, "/healthz") == 0) {
        return page_notice(HTTP_STATUS_OK, "ok");
    }
    if (strcmp(path, "/ws") == 0) {
        return page_notice(HTTP_STATUS_BAD_REQUEST, "/ws is a WebSocket");
    }
    return web_file(web_root, strcmp(path, "/") == 0 ? "/index.html" : path);
}
