#include "net/lobby/routes.h"

#include "net/lobby/download.h"
#include "net/web/site.h"

#include <libwebsockets.h>
#include <string.h>

static Page metrics(const Lobby *lobby, const Grant *grant)
{
    Page page = {HTTP_STATUS_OK, TYPE_METRICS};
    lobby_write_metrics(lobby, grant, &page.body);
    return page;
}

static Page world_list(const Lobby *lobby, const Grant *grant)
{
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
static Page take_page(Lobby *lobby, const Room *room, const char *rest)
{
    static const char folder[] = "/takes/";
    static const char *const endings[PART_COUNT] = {
        [PART_FILE] = "", [PART_TRACKS] = "/tracks.csv", [PART_TRACE] = "/trace.jsonl"};
    char *end = NULL;
    TakeId take =
        strncmp(rest, folder, strlen(folder)) == 0 ? strtoll(rest + strlen(folder), &end, 10) : 0;
    for (TakePart part = PART_FILE; take > 0 && part < PART_COUNT; part++) {
        if (strcmp(end, endings[part]) == 0) {
            return download_start(lobby, desk_world(room_desk(room)), take, part);
        }
    }
    return page_notice(HTTP_STATUS_NOT_FOUND,
                       "there is no such page; a world has takes/NUMBER, and under that "
                       "tracks.csv and trace.jsonl");
}

static Page world_page(Lobby *lobby, const Grant *grant, const char *path)
{
    Text name = {0};
    text_append(&name, path, strcspn(path, "/"));
    const char *rest = path + name.count;
    bool is_covered = grant_covers(grant, text_string(&name));
    const Room *room = lobby_find(lobby, text_string(&name));
    ARRAY_FREE(&name);
    if (!is_covered) {
        return page_notice(HTTP_STATUS_FORBIDDEN, "this token is for another world");
    }
    if (!room) {
        return page_notice(HTTP_STATUS_NOT_FOUND, "there is no such world; /worlds lists them");
    }
    return *rest ? take_page(lobby, room, rest) : world_file(room);
}

Page routes_follow(Lobby *lobby, Gate *gate, const char *token, const char *path)
{
    Grant grant = gate_grant(gate, token);
    if (grant.role == ROLE_NONE) {
        return page_notice(HTTP_STATUS_UNAUTHORIZED,
                           "this needs a valid token, in the header 'Authorization: Bearer TOKEN'");
    }
    const char *within = site_within_worlds(path);
    if (!within) {
        return metrics(lobby, &grant);
    }
    return *within ? world_page(lobby, &grant, within) : world_list(lobby, &grant);
}
