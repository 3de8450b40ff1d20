#include "net/lobby/sharing.h"

#include "format/json/field.h"
#include "net/client/op.h"
#include "net/lobby/errand.h"

#include <ctype.h>
#include <inttypes.h>

void sharing_read_sign_in(Item *request, Arguments *arguments)
{
    item_is_record(request, OP_FIELDS("op", "token", "name"));
    call_read_credentials(request, arguments);
}

void sharing_read_share(Item *request, Arguments *arguments)
{
    item_is_record(request, OP_FIELDS("op", "role", "world", "name"));
    arguments->role =
        ROLE_VIEWER + field_choice(item_need(request, "role", "\"viewer\""), "role", role_names, 0);
    arguments->name = field_name(item_get(request, "world"));
    arguments->label = field_name(item_get(request, "name"));
}

void sharing_read_revoke(Item *request, Arguments *arguments)
{
    item_is_record(request, OP_FIELDS("op", "token_id"));
    arguments->token_id =
        (int64_t)field_whole(item_need(request, "token_id", "3"), (Range){1, LIMIT_NUMBER}, 1);
}

void sharing_sign_in(Lobby *lobby, Call *call)
{
    (void)lobby;
    identity_write(&call->client->identity, call_accept(call));
    call_finish(call);
}

// Relative to the viewer's page. A browser sends the fragment to no server, and so to no log.
static void write_link(Writer *out, const char *world, const char *token)
{
    Text link = {0};
    text_printf(&link, "./%s", *world ? "?world=" : "");
    for (const unsigned char *at = (const unsigned char *)world; *at; at++) {
        text_printf(&link, isalnum(*at) || strchr("-._", *at) ? "%c" : "%%%02X", *at);
    }
    text_printf(&link, "#token=%s", token);
    writer_string(out, "link", link.items);
    ARRAY_FREE(&link);
}

static void make_token(Database *database, Call *call)
{
    const Identity *maker = &call->client->identity;
    const Arguments *arguments = &call->arguments;
    const char *world = arguments->name ? arguments->name : maker->grant.world;
    Grant grant = grant_make(arguments->role, world, arguments->label);
    grant.maker = maker->grant.id;
    char token[TOKEN_BYTES] = "";
    database_begin(database, DATABASE_WRITING);
    // A token that was made after its maker's was revoked would outlive it.
    bool is_revoked = tokens_get(database, grant.maker).role == ROLE_NONE;
    bool has_room = is_revoked || tokens_make(database, &grant, token);
    if (!call_commit(call, database)) {
        return;
    }
    if (is_revoked) {
        call_refuse(call, ERROR_UNAUTHORIZED, "this token has been revoked");
    } else if (!has_room) {
        call_refuse(call, ERROR_LIMIT, "there are %d tokens, which is the limit; revoke some",
                    LIMIT_TOKENS);
    } else {
        identity_log(maker, "made token %" PRId64 ": %s of %s", grant.id, role_name(grant.role),
                     *world ? world : "every world");
        Writer *reply = call_accept(call);
        grant_write(&grant, reply);
        writer_string(reply, "token", token);
        write_link(reply, world, token);
    }
}

void sharing_share(Lobby *lobby, Call *call)
{
    const Grant *own = &call->client->identity.grant;
    const char *world = call->arguments.name;
    if (own->id == 0) {
        call_refuse(call, ERROR_IMPOSSIBLE,
                    "this daemon lets everyone in as an author; start it with --auth, or with "
                    "--host for other machines");
    } else if (world && !grant_covers(own, world)) {
        call_refuse(call, ERROR_FORBIDDEN, "this token is only for the world '%s'", own->world);
    } else if (world && !lobby_find(lobby, world)) {
        call_refuse(call, ERROR_NOT_FOUND, "unknown world '%s'", world);
    } else {
        errand_start(lobby, call, make_token);
        return;
    }
    call_finish(call);
}

static void list_tokens(Database *database, Call *call)
{
    database_begin(database, DATABASE_READING);
    Grants grants = tokens_list(database);
    if (call_commit(call, database)) {
        Writer *reply = call_accept(call);
        writer_begin_list(reply, "tokens");
        ARRAY_EACH (const Grant, grant, &grants) {
            if (grant_covers(&call->client->identity.grant, grant->world)) {
                writer_begin_object(reply, NULL);
                grant_write(grant, reply);
                writer_end_object(reply);
            }
        }
        writer_end_list(reply);
    }
    ARRAY_FREE(&grants);
}

void sharing_list(Lobby *lobby, Call *call)
{
    errand_start(lobby, call, list_tokens);
}

static void revoke_token(Database *database, Call *call)
{
    const Identity *revoker = &call->client->identity;
    int64_t id = call->arguments.token_id;
    database_begin(database, DATABASE_WRITING);
    Grant grant = tokens_get(database, id);
    uint32_t count = grant_covers(&revoker->grant, grant.world) ? tokens_revoke(database, id) : 0;
    if (!call_commit(call, database)) {
        return;
    }
    if (count == 0) {
        call_refuse(call, ERROR_NOT_FOUND, "no token that 'tokens' lists has the id %" PRId64, id);
        return;
    }
    identity_log(revoker, "revoked token %" PRId64 ", and %u that came from it", id, count - 1);
    writer_count(call_accept(call), "revoked", count);
}

void sharing_revoke(Lobby *lobby, Call *call)
{
    errand_start(lobby, call, revoke_token);
}
