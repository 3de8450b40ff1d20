#include "net/site.h"

#include "net/file.h"

#include <libwebsockets.h>
#include <string.h>
#include <sys/stat.h>

#define TYPE_HTML "text/html; charset=utf-8"
#define TYPE_JSON "application/json"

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
    {".svg", "image/svg+xml"},
    {".png", "image/png"},
    {".wasm", "application/wasm"},
};

static const char missing_client_page[] =
    "<!doctype html><meta charset=utf-8><title>Walkon</title>"
    "<h1>The web client is not built</h1>"
    "<p>The daemon is running, but there is no <code>web</code> folder beside its executable. "
    "Run <code>./dev build</code> in the source tree, then reload this page."
    "<p><a href=worlds>The list of worlds</a> and the WebSocket at <code>/ws</code> work without "
    "it.\n";

Page site_notice(unsigned status, const char *text)
{
    Page page = {status, "text/plain; charset=utf-8"};
    text_printf(&page.body, "%s\n", text);
    return page;
}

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
    return site_notice(HTTP_STATUS_NOT_FOUND, "there is no such page");
}

static Page metrics(const Lobby *lobby, const Grant *grant, const char *rest)
{
    (void)rest;
    Page page = {HTTP_STATUS_OK, "text/plain; version=0.0.4; charset=utf-8"};
    lobby_write_metrics(lobby, grant, &page.body);
    return page;
}

static Page world_list(const Lobby *lobby, const Grant *grant, const char *rest)
{
    (void)rest;
    Writer list = {0};
    lobby_write_worlds(lobby, grant, &list);
    return (Page){HTTP_STATUS_OK, TYPE_JSON, list.text};
}

static Page world_file(const Room *room)
{
    Manuscript manuscript;
    json_t *document = desk_document(room_desk(room), &manuscript);
    Page page = {HTTP_STATUS_OK, TYPE_JSON, manuscript_write_strict(manuscript, document)};
    manuscript_release(manuscript);
    json_decref(document);
    return page;
}

// `rest` is what follows the world's name.
static Page take_page(const Room *room, const char *rest)
{
    static const char folder[] = "/takes/";
    static const char *const endings[PART_COUNT] = {
        [PART_FILE] = "", [PART_TRACKS] = "/tracks.csv", [PART_TRACE] = "/trace.jsonl"};
    char *end = NULL;
    TakeId take =
        strncmp(rest, folder, strlen(folder)) == 0 ? strtoll(rest + strlen(folder), &end, 10) : 0;
    for (TakePart part = PART_FILE; take > 0 && part < PART_COUNT; part++) {
        if (strcmp(end, endings[part]) == 0) {
            return (Page){HTTP_STATUS_OK, .order = {desk_world(room_desk(room)), take, part}};
        }
    }
    return site_notice(HTTP_STATUS_NOT_FOUND,
                       "there is no such page; a world has takes/NUMBER, and under that "
                       "tracks.csv and trace.jsonl");
}

static Page world_page(const Lobby *lobby, const Grant *grant, const char *path)
{
    Text name = {0};
    text_append(&name, path, strcspn(path, "/"));
    const char *rest = path + name.count;
    bool is_covered = grant_covers(grant, text_string(&name));
    const Room *room = lobby_find(lobby, text_string(&name));
    ARRAY_FREE(&name);
    if (!is_covered) {
        return site_notice(HTTP_STATUS_FORBIDDEN, "this token is for another world");
    }
    if (!room) {
        return site_notice(HTTP_STATUS_NOT_FOUND, "there is no such world; /worlds lists them");
    }
    return *rest ? take_page(room, rest) : world_file(room);
}

// Each needs a token, of any role.
typedef struct {
    const char *path;
    Page (*make)(const Lobby *lobby, const Grant *grant, const char *rest);
    bool is_prefix;
} Route;

static const Route routes[] = {
    {"/metrics", metrics},
    {"/worlds", world_list},
    {"/worlds/", world_list},
    {"/worlds/", world_page, .is_prefix = true},
};

static Page follow(const Route *route, const Lobby *lobby, const Grant *grant, const char *rest)
{
    if (grant->role == ROLE_NONE) {
        return site_notice(HTTP_STATUS_UNAUTHORIZED,
                           "this needs a valid token, in the header 'Authorization: Bearer TOKEN'");
    }
    return route->make(lobby, grant, rest);
}

Page site_page(const Lobby *lobby, const Grant *grant, const char *web_root, const char *path)
{
    for (const Route *route = routes; route < routes + COUNT_OF(routes); route++) {
        size_t length = strlen(route->path);
        if (strncmp(path, route->path, length) == 0 && (route->is_prefix || !path[length])) {
            return follow(route, lobby, grant, path + length);
        }
    }
    if (strcmp(path, "/healthz") == 0) {
        return site_notice(HTTP_STATUS_OK, "ok");
    }
    if (strcmp(path, "/ws") == 0) {
        return site_notice(HTTP_STATUS_BAD_REQUEST, "/ws is a WebSocket");
    }
    return web_file(web_root, strcmp(path, "/") == 0 ? "/index.html" : path);
}
