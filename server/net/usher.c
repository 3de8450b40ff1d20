#include "net/usher.h"

#include "base/ticks.h"
#include "net/bounds.h"
#include "net/ops.h"

bool usher_has_stranger(const Usher *usher)
{
    return usher->client.identity.grant.role == ROLE_NONE;
}

static uint64_t cost_ns(const Call *call, uint64_t reading_ns)
{
    bool is_entry = call->op && call->op->takes_token;
    uint64_t least_ns =
        NS_PER_SECOND / (is_entry ? LIMIT_JOINS_PER_SECOND : LIMIT_REQUESTS_PER_SECOND);
    uint64_t share_ns = reading_ns * LIMIT_READING_SHARE_DIVISOR;
    return share_ns > least_ns ? share_ns : least_ns;
}

void usher_take(Usher *usher, Call *call, uint64_t reading_ns)
{
    allowance_charge(&usher->rate, uv_hrtime(), cost_ns(call, reading_ns));
    usher->lobby->request_count++;
    calls_push(&usher->waiting, call);
}

void usher_leave_room(Usher *usher)
{
    if (usher->room) {
        identity_log(&usher->client.identity, "left");
        room_leave(usher->room, &usher->client);
        usher->room = NULL;
    }
}

// The room that the call is for, if any. One that needs a room and has none is refused.
static Room *find_room(Usher *usher, const Grant *grant, Call *call)
{
    if (call->is_refused || call->op->attend) {
        return NULL;
    }
    if (call->op->is_join) {
        Room *room = lobby_find(usher->lobby, call->arguments.name);
        if (!room) {
            lobby_refuse_unknown(usher->lobby, grant, call);
        }
        return room;
    }
    if (!usher->room) {
        call_refuse(call, ERROR_NOT_JOINED, "'%s' needs a world: send a 'join' first",
                    call->op->name);
    }
    return usher->room;
}

static void take_identity(Usher *usher, const Identity *identity, const Call *call)
{
    usher->lobby->stranger_count -= usher_has_stranger(usher);
    usher->client.identity = *identity;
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
        usher->lobby->refusal_count++;
        if (!usher->has_been_refused) {
            identity_log(&usher->client.identity, "was refused '%s'", call->op->name);
        }
        usher->has_been_refused = true;
    }
    call_begin(call);
    call_finish(call);
}

// Replies keep the order of requests. So a call that will be answered elsewhere than the one before
// (here, by another room, or by a room's desk and not the room) waits for all that came before.
static bool hand_on_first(Usher *usher)
{
    Call *call = usher->waiting.first;
    Identity identity = gate_admit(&usher->lobby->gate, call);
    Room *room = find_room(usher, &identity.grant, call);
    bool starts_afresh = !call->is_refused && call->op->takes_token;
    if (starts_afresh) {
        usher_leave_room(usher);
    }
    bool is_for_desk = room && call->op->write;
    bool must_be_alone = !room || starts_afresh || is_for_desk != usher->is_at_desk;
    if (usher->client.pending_calls >= (must_be_alone ? 1 : LIMIT_PENDING_REQUESTS)) {
        return false;
    }
    calls_pop(&usher->waiting);
    usher->is_at_desk = is_for_desk;
    if (starts_afresh) {
        take_identity(usher, &identity, call);
    }
    usher->awaits_slow_op = !call->is_refused && (call->op->is_slow || call->op->attend);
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
        call->op->attend(usher->lobby, call);
    }
    return true;
}

// A slow op must be over before a join leaves the room, since leaving would cancel it.
static bool can_hand_on(Usher *usher)
{
    return usher->waiting.first && !outbox_is_full(&usher->client.outbox) &&
           !allowance_is_spent(usher->rate, uv_hrtime()) &&
           !(usher->awaits_slow_op && usher->client.pending_calls > 0);
}

bool usher_hand_on(Usher *usher)
{
    uint64_t desk_ns = atomic_exchange(&usher->client.unpaid_desk_ns, 0);
    if (desk_ns > 0) {
        allowance_charge(&usher->rate, uv_hrtime(), desk_ns * LIMIT_PLAY_SHARE_DIVISOR);
    }
    return can_hand_on(usher) && hand_on_first(usher);
}
