#include "net/lobby/usher.h"

#include "net/client/op.h"

static Lobby *lobby_of(const Usher *usher)
{
    return (Lobby *)usher->caller.house;
}

void usher_init(Usher *usher, Lobby *lobby, Gate *gate, const char *token)
{
    caller_init(&usher->caller, &lobby->house);
    usher->gate = gate;
    usher->caller.client.player = ++lobby->player_count;
    usher->caller.client.identity.grant = gate_grant(gate, token);
}

void usher_leave_room(Caller *caller)
{
    Usher *usher = (Usher *)caller;
    if (usher->room && !lobby_of(usher)->is_closed) {
        identity_log(&caller->client.identity, "left");
        room_leave(usher->room, &caller->client);
    }
    usher->room = NULL;
}

const char *usher_check_token(Caller *caller)
{
    Gate *gate = ((Usher *)caller)->gate;
    return gate->has_news && gate_has_revoked(gate, &caller->client.identity.grant)
               ? "the token has been revoked"
               : NULL;
}

// The room that the call is for, if any. One that needs a room and has none is refused.
static Room *find_room(Usher *usher, const Grant *grant, Call *call)
{
    if (call->is_refused || call->op->attend) {
        return NULL;
    }
    if (call->op->is_join) {
        Room *room = lobby_find(lobby_of(usher), call->arguments.name);
        if (!room) {
            lobby_refuse_unknown(lobby_of(usher), grant, call);
        }
        return room;
    }
    if (!usher->room) {
        call_refuse(call, ERROR_NOT_JOINED, "'%s' needs a world: send a 'join' first",
                    call->op->name);
    }
    return usher->room;
}

// In a cluster, a relay's client needs the daemon to hold the world's lease. Its own clients need
// only that no other is known to, so that they can do without NATS.
static void check_title(const Title *title, Call *call)
{
    if (client_is_guest(call->client) && uv_hrtime() >= title->held_until_ns) {
        call_refuse(call, ERROR_UNAVAILABLE, "the world's daemon does not hold its lease just now");
    } else if (title->is_anothers) {
        call_refuse(call, ERROR_CONFLICT,
                    "another daemon of the cluster owns a world of this name; join it through a "
                    "relay, or see this daemon's log");
    }
}

static void take_identity(Usher *usher, const Identity *identity, const Call *call)
{
    usher->caller.client.identity = *identity;
    const char *role = role_name(identity->grant.role);
    if (call->op->is_join) {
        identity_log(identity, "joined %s as %s", call->arguments.name, role);
    } else {
        identity_log(identity, "signed in as %s", role);
    }
}

// The log gets one line for a client, however often it tries.
static void answer_refusal(Usher *usher, Call *call)
{
    if (call->error == ERROR_UNAUTHORIZED || call->error == ERROR_FORBIDDEN) {
        usher->caller.house->refusal_count++;
        if (!usher->has_been_refused) {
            identity_log(&usher->caller.client.identity, "was refused '%s'", call->op->name);
        }
        usher->has_been_refused = true;
    }
    call_begin(call);
    call_finish(call);
}

// Replies keep the order of requests. So a call that will be answered elsewhere than the one before
// (here, by another room, or by a room's desk and not the room) waits for all that came before.
bool usher_hand_on(Caller *caller)
{
    Usher *usher = (Usher *)caller;
    Call *call = caller->waiting.first;
    Identity identity = gate_admit(usher->gate, call);
    Room *room = find_room(usher, &identity.grant, call);
    if (room && client_is_guest(&caller->client) && !room_title(room)->is_settled) {
        return false;
    }
    if (room) {
        check_title(room_title(room), call);
        room = call->is_refused ? NULL : room;
    }
    bool starts_afresh = !call->is_refused && call->op->takes_token;
    if (starts_afresh) {
        usher_leave_room(caller);
    }
    bool is_for_desk = room && call->op->write;
    bool must_be_alone = !room || starts_afresh || is_for_desk != usher->is_at_desk;
    if (caller->client.pending_calls >= (must_be_alone ? 1 : LIMIT_PENDING_REQUESTS)) {
        return false;
    }
    calls_pop(&caller->waiting);
    usher->is_at_desk = is_for_desk;
    if (starts_afresh) {
        take_identity(usher, &identity, call);
    }
    if (call->is_refused) {
        answer_refusal(usher, call);
    } else if (room) {
        if (!usher->room) {
            room_enter(room);
        }
        usher->room = room;
        room_post(room, call);
    } else {
        call_begin(call);
        call->op->attend(lobby_of(usher), call);
    }
    return true;
}
