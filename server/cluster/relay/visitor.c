// Where a visitor's requests go.
#include "cluster/relay/visitor.h"

#include "base/memory.h"
#include "base/ticks.h"
#include "net/lobby/ops.h"
#include "net/stage/attendance.h"

enum {
    // For the lease of a world that was made, or whose daemon was started, a moment ago.
    PATIENCE_MS = 500,
    REJOIN_EVERY_MS = 500,
};

Visitor *visitor_create(House *house, Atlas *atlas)
{
    Visitor *visitor = MEMORY_NEW(Visitor, 1);
    caller_init(&visitor->caller, house);
    visitor->atlas = atlas;
    // Here the role only sets the limits of its socket. Daemons decide what it may do.
    visitor->caller.client.identity.grant.role = house->needs_tokens ? ROLE_NONE : ROLE_AUTHOR;
    return visitor;
}

static Leg open_leg(Visitor *visitor, Uplink *uplink)
{
    Leg leg = {uplink, uplink_add_guest(uplink, visitor)};
    Text letter = letter_begin(LETTER_ARRIVAL, leg.guest);
    letter_put_string(&letter, visitor->caller.client.identity.address);
    letter_put_string(&letter, text_string(&visitor->token));
    letter_put_string(&letter, text_string(&visitor->name));
    line_send(uplink->line, &letter);
    return leg;
}

void visitor_close_leg(Leg *leg)
{
    if (leg->uplink) {
        leg->uplink->guests.items[leg->guest] = NULL;
        Text letter = letter_begin(LETTER_LEAVING, leg->guest);
        line_send(leg->uplink->line, &letter);
    }
    *leg = (Leg){0};
}

void visitor_send(Visitor *visitor, Uplink *uplink, Call *call)
{
    bool is_for_home = !visitor->home.uplink || visitor->home.uplink == uplink;
    Leg *leg = is_for_home ? &visitor->home : &visitor->visit;
    if (!leg->uplink) {
        *leg = open_leg(visitor, uplink);
    }
    // The owner must know which frames are wanted before it takes a `step`.
    if (visitor->seat.mirror) {
        mirror_settle(visitor->seat.mirror);
    }
    Text letter = letter_begin(LETTER_REQUEST, leg->guest);
    letter_put_bytes(&letter, call->text.items, call->text.count);
    line_send(uplink->line, &letter);
    calls_push(&visitor->sent, call);
}

static void send_own(Visitor *visitor, Uplink *uplink, json_t *request)
{
    Writer text = {0};
    writer_json(&text, NULL, request);
    Call *call = call_create(&visitor->caller.client);
    call->text = text.text;
    call->is_relays_own = true;
    ops_read(call, call->text.items, call->text.count);
    call_begin(call);
    visitor_send(visitor, uplink, call);
}

// The owner makes the frames of the past, and so must know what the visitor watches by now.
static void send_own_watch(Visitor *visitor)
{
    json_t *request = json_pack("{s:s}", "op", "watch");
    seat_write_watch(&visitor->seat, &visitor->caller.client, request);
    visitor->seat.has_own_watch = false;
    send_own(visitor, visitor->home.uplink, request);
    json_decref(request);
}

// The world whose daemon must answer the call, if that need not be the one that it has joined.
static const char *world_named(const Atlas *atlas, const Call *call)
{
    if (!call->op->is_join && !call->op->needs_all_worlds) {
        return NULL;
    }
    // A new world goes where its original is. If its name is taken, that daemon will say so.
    const char *new_name = call->arguments.label;
    return new_name && atlas_is_taken(atlas, new_name) ? new_name : call->arguments.name;
}

static bool is_patient(Visitor *visitor)
{
    if (!visitor->patience_end_ns) {
        visitor->patience_end_ns = uv_hrtime() + PATIENCE_MS * NS_PER_MS;
    }
    return uv_hrtime() < visitor->patience_end_ns;
}

// NULL if the call has been refused, or must wait.
static Uplink *choose_daemon(Visitor *visitor, Call *call)
{
    const Atlas *atlas = visitor->atlas;
    const char *world = world_named(atlas, call);
    Uplink *any = visitor->home.uplink && !call->op->takes_token ? visitor->home.uplink
                                                                 : atlas_find_nth(atlas, 0);
    Uplink *uplink = world ? atlas_find_owner(atlas, world) : any;
    bool is_cut_off = visitor->is_lost && !world && !call->op->takes_token;
    if (!is_cut_off && (uplink || is_patient(visitor))) {
        return uplink;
    }
    if (!is_cut_off && any && world && !atlas_knows(atlas, world)) {
        return any; // to say that there is no such world, if the client may know
    }
    call_refuse(call, ERROR_UNAVAILABLE, "%s; try again in a moment",
                !bus_is_up(atlas->exchange->bus) ? "the relay cannot reach NATS"
                : is_cut_off || (world && atlas_knows(atlas, world))
                    ? "the world's daemon is out of reach"
                    : "the relay knows of no daemon");
    return NULL;
}

// Replies keep the order of requests, so whatever is not answered by the home goes alone. So does
// what may change the home.
static bool has_room_for(const Visitor *visitor, const Uplink *uplink, const Call *call)
{
    const Call *last = visitor->sent.first ? visitor->sent.last : NULL;
    if (!last) {
        return true;
    }
    return uplink && uplink == visitor->home.uplink && !visitor->visit.uplink &&
           !call->op->takes_token && !last->op->takes_token &&
           !caller_is_stranger(&visitor->caller) &&
           visitor->caller.client.pending_calls < LIMIT_PENDING_REQUESTS;
}

bool visitor_hand_on(Caller *caller)
{
    Visitor *visitor = (Visitor *)caller;
    Call *call = caller->waiting.first;
    bool is_local = call->is_refused || (call->op->run == attendance_watch &&
                                         seat_is_live(&visitor->seat, &caller->client));
    Uplink *uplink = is_local ? NULL : choose_daemon(visitor, call);
    if (!(uplink || is_local || call->is_refused) || !has_room_for(visitor, uplink, call)) {
        return false;
    }
    calls_pop(&caller->waiting);
    visitor->patience_end_ns = 0;
    visitor->asked_count = 1;
    if (uplink && call->op->is_slow && visitor->seat.has_own_watch) {
        send_own_watch(visitor);
    }
    call_begin(call);
    if (uplink) {
        visitor_send(visitor, uplink, call);
        return true;
    }
    if (!call->is_refused) {
        seat_watch(&visitor->seat, call);
        uv_async_send(caller->house->wake);
    }
    call_finish(call);
    return true;
}

static void try_to_rejoin(Visitor *visitor)
{
    const char *world = json_string_value(json_object_get(visitor->join, "world"));
    Uplink *uplink = atlas_find_owner(visitor->atlas, world);
    if (uplink && !visitor->sent.first && uv_hrtime() >= visitor->rejoin_ns) {
        visitor->rejoin_ns = uv_hrtime() + REJOIN_EVERY_MS * NS_PER_MS;
        send_own(visitor, uplink, visitor->join);
    }
}

void visitor_report_backlog(Visitor *visitor)
{
    Backlog backlog = outbox_backlog(&visitor->caller.client.outbox);
    visitor->has_reported_backlog = visitor->home.uplink && backlog.byte_count > 0;
    if (visitor->home.uplink) {
        Text letter = letter_begin(LETTER_BACKLOG, visitor->home.guest);
        letter_put(&letter, backlog.frame_count);
        letter_put(&letter, backlog.byte_count);
        line_send(visitor->home.uplink->line, &letter);
    }
}

const char *visitor_check_on(Caller *caller)
{
    Visitor *visitor = (Visitor *)caller;
    if (*visitor->expulsion) {
        return visitor->expulsion;
    }
    if (visitor->is_lost) {
        try_to_rejoin(visitor);
    }
    if (visitor->has_reported_backlog) {
        visitor_report_backlog(visitor);
    }
    return NULL;
}

void visitor_see_off(Caller *caller)
{
    Visitor *visitor = (Visitor *)caller;
    seat_leave(&visitor->seat, &caller->client);
    visitor_close_leg(&visitor->home);
    visitor_close_leg(&visitor->visit);
    calls_finish_all(&visitor->sent);
    ARRAY_FREE(&visitor->token);
    ARRAY_FREE(&visitor->name);
    json_decref(visitor->join);
    visitor->join = NULL;
    visitor->is_lost = false;
}
