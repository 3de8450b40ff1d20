#include "net/lobby/gate.h"

#include "net/client/op.h"
#include "net/host/log.h"

#include <stdio.h>

static bool end_reading(Gate *gate)
{
    Text why = {0};
    bool is_sound = database_end(gate->tokens, &why) == STORE_OK;
    if (!is_sound) {
        log_line("daemon", "cannot read the tokens: %s", text_string(&why));
    }
    ARRAY_FREE(&why);
    return is_sound;
}

Grant gate_grant(Gate *gate, const char *token)
{
    if (gate_is_open(gate)) {
        return (Grant){.role = ROLE_AUTHOR};
    }
    if (!token) {
        return (Grant){0};
    }
    database_begin(gate->tokens, DATABASE_READING);
    Grant grant = tokens_find(gate->tokens, token);
    end_reading(gate);
    return grant;
}

void gate_look_for_news(Gate *gate)
{
    if (gate_is_open(gate)) {
        return;
    }
    database_begin(gate->tokens, DATABASE_READING);
    int64_t revoked_count = tokens_revoked_count(gate->tokens);
    gate->has_news = end_reading(gate) && revoked_count != gate->revoked_count;
    if (gate->has_news) {
        gate->revoked_count = revoked_count;
    }
}

// A failure of the disk lets nobody new in, but throws nobody out.
bool gate_has_revoked(Gate *gate, const Grant *grant)
{
    if (grant->id == 0) {
        return false;
    }
    database_begin(gate->tokens, DATABASE_READING);
    bool is_gone = tokens_get(gate->tokens, grant->id).role == ROLE_NONE;
    return end_reading(gate) && is_gone;
}

static Identity identify(Gate *gate, const Call *call)
{
    Identity identity = call->client->identity;
    const Arguments *arguments = &call->arguments;
    if (arguments->token) {
        identity.grant = gate_grant(gate, arguments->token);
    } else if (gate_has_revoked(gate, &identity.grant)) {
        identity.grant = (Grant){0};
    }
    bool is_new = !*identity.name || identity.grant.id != call->client->identity.grant.id;
    if (arguments->own_name && *arguments->own_name) {
        text_copy_fitting(identity.name, sizeof identity.name, arguments->own_name);
    } else if (is_new && *identity.grant.name) {
        text_copy_fitting(identity.name, sizeof identity.name, identity.grant.name);
    } else if (is_new) {
        snprintf(identity.name, sizeof identity.name, "Guest %u", call->client->player);
    }
    return identity;
}

static const char *why_unknown(const Call *call)
{
    if (call->arguments.token) {
        return "that token is unknown, or has been revoked";
    }
    return call->client->identity.grant.id
               ? "this token has been revoked"
               : "this daemon needs a token: send it as the 'token' of a 'join'";
}

// A refusal takes the place of one for faults, since mending those would not help.
static void weigh(const Grant *grant, Call *call)
{
    const Op *op = call->op;
    assert(op->role != ROLE_NONE);
    const char *world = op->needs_all_worlds ? "" : op->is_join ? call->arguments.name : NULL;
    if (grant->role >= op->role && (!world || grant_covers(grant, world))) {
        return;
    }
    writer_free(&call->reply);
    if (grant->role == ROLE_NONE) {
        call_refuse(call, ERROR_UNAUTHORIZED, "%s", why_unknown(call));
    } else if (grant->role < op->role) {
        call_refuse(call, ERROR_FORBIDDEN, "'%s' needs the role %s, and this token is a %s's",
                    op->name, role_name(op->role), role_name(grant->role));
    } else {
        call_refuse(call, ERROR_FORBIDDEN, "this token is only for the world '%s'", grant->world);
    }
}

Identity gate_admit(Gate *gate, Call *call)
{
    Identity identity = identify(gate, call);
    // The faults of a join may have kept its token from being read.
    if (call->op && !(call->is_refused && call->op->takes_token)) {
        weigh(&identity.grant, call);
    }
    return identity;
}
