// What a visitor makes of its daemons' answers, and of their silence.
#include "cluster/relay/visitor.h"

#include "net/lobby/ops.h"

static void keep(Text *kept, const char *string)
{
    kept->count = 0;
    text_printf(kept, "%s", string);
}

static void forget_world(Visitor *visitor)
{
    json_decref(visitor->join);
    visitor->join = NULL;
    visitor->is_lost = false;
}

static Writer begin_owner_push(const char *state)
{
    Writer push = {0};
    message_begin_push(&push, "owner");
    writer_string(&push, "state", state);
    return push;
}

// The owner leaves the scene out, or it would cross NATS once for each client.
static Message *with_scene(Message *reply, const char *scene)
{
    Writer whole = {.needs_comma = true};
    text_append(&whole.text, (const char *)message_payload(reply), reply->size - strlen("}"));
    writer_raw(&whole, "scene", scene);
    writer_end_object(&whole);
    return message_from_writer(&whole);
}

static void note_credentials(Visitor *visitor, const Call *call, json_t *reply)
{
    if (call->arguments.token) {
        keep(&visitor->token, call->arguments.token);
        keep(&visitor->name, "");
    }
    if (call->arguments.own_name) {
        keep(&visitor->name, call->arguments.own_name);
    }
    const char *role = "";
    json_unpack(reply, "{s:{s:s}}", "you", "role", &role);
    visitor->caller.client.identity.grant.role = role_find(role);
}

static void enter(Visitor *visitor, const Call *call, Message *message, json_t *reply)
{
    Client *client = &visitor->caller.client;
    if (visitor->visit.uplink) {
        visitor_close_leg(&visitor->home);
        visitor->home = visitor->visit;
        visitor->visit = (Leg){0};
    }
    note_credentials(visitor, call, reply);
    forget_world(visitor);
    uint64_t rev = (uint64_t)json_integer_value(json_object_get(reply, "rev"));
    seat_take(&visitor->seat, client, rev, call->is_relays_own);
    const Mirror *mirror = visitor->seat.mirror;
    visitor->join = mirror ? json_incref(call->body) : NULL;
    if (call->is_relays_own) {
        Writer push = begin_owner_push("back");
        writer_count(&push, "rev", rev);
        writer_json(&push, "player", json_object_get(reply, "player"));
        outbox_give(&client->outbox, message_end_push(&push));
    } else if (mirror && call->arguments.wants_scene) {
        outbox_give(&client->outbox, with_scene(message, mirror->scene));
    } else {
        outbox_put(&client->outbox, message);
    }
}

// A daemon that lacks the world cannot speak for the tokens of one that is away. Clients take its
// word as final, so it is not passed on.
static bool is_hearsay(const Visitor *visitor, const Call *call, const char *code)
{
    return strcmp(code, "unauthorized") == 0 && call->op->is_join && call->arguments.token &&
           !atlas_knows(visitor->atlas, call->arguments.name);
}

// False if the call has gone on to another daemon.
static bool take_refusal_of_entry(Visitor *visitor, Call *call, Message *message, json_t *reply)
{
    visitor_close_leg(&visitor->visit);
    // Each daemon has its own tokens.
    Uplink *next =
        call->op->is_join ? NULL : atlas_find_nth(visitor->atlas, visitor->asked_count++);
    if (next) {
        visitor_send(visitor, next, call);
        return false;
    }
    const char *code = "";
    json_unpack(reply, "{s:{s:s}}", "error", "code", &code);
    if (is_hearsay(visitor, call, code)) {
        call_refuse(call, ERROR_NOT_FOUND,
                    "no daemon that answers has that world, or knows that token");
    } else if (!call->is_relays_own) {
        outbox_put(&visitor->caller.client.outbox, message);
    } else if (strcmp(code, "unavailable") != 0) {
        snprintf(visitor->expulsion, sizeof visitor->expulsion, "cannot join the world again: %s",
                 code);
    }
    return true;
}

static void take_reply(Visitor *visitor, Message *message)
{
    Call *call = calls_pop(&visitor->sent);
    bool is_over = true;
    if (call->op->takes_token) {
        json_t *reply = json_loadb((const char *)message_payload(message), message->size, 0, NULL);
        if (json_is_true(json_object_get(reply, "ok"))) {
            enter(visitor, call, message, reply);
        } else {
            is_over = take_refusal_of_entry(visitor, call, message, reply);
        }
        json_decref(reply);
    } else {
        visitor_close_leg(&visitor->visit);
        if (!call->is_relays_own) {
            outbox_put(&visitor->caller.client.outbox, message);
        }
    }
    visitor->seat.promised_mirror = NULL;
    if (is_over) {
        call_finish(call);
    }
}

// The call that this daemon is to answer next, or NULL.
static const Call *find_due_call(const Visitor *visitor, const Uplink *from)
{
    const Uplink *asked = visitor->visit.uplink ? visitor->visit.uplink : visitor->home.uplink;
    return from == asked ? visitor->sent.first : NULL;
}

void visitor_read_message(Visitor *visitor, const Uplink *from, Unread *letter)
{
    Message *message = message_unpack(letter);
    Outbox *outbox = &visitor->caller.client.outbox;
    if (letter_check(letter, !message->is_reply || find_due_call(visitor, from))) {
        if (message->is_reply) {
            take_reply(visitor, message);
        } else {
            outbox_put(outbox, message);
        }
    }
    // So that the owner spares a slow client what it sends to that one alone.
    Backlog backlog = outbox_backlog(outbox);
    if (!visitor->has_reported_backlog && (backlog.frame_count >= LIMIT_UNSENT_FRAMES ||
                                           backlog.byte_count >= LIMIT_UNSENT_BYTES_FOR_FRAMES)) {
        visitor_report_backlog(visitor);
    }
    message_release(message);
}

void visitor_read_seat(Visitor *visitor, const Uplink *from, Mirror *mirror, Unread *letter)
{
    const Call *due = find_due_call(visitor, from);
    bool is_joining = due && due->op->is_join;
    if (seat_read(&visitor->seat, &visitor->caller.client, mirror, is_joining, letter) ==
        SEATING_LEFT) {
        forget_world(visitor);
    }
}

void visitor_read_expulsion(Visitor *visitor, const Uplink *from, Unread *letter)
{
    if (from == visitor->home.uplink) {
        text_copy_fitting(visitor->expulsion, sizeof visitor->expulsion, letter_get_string(letter));
    }
}

static void refuse_sent(Visitor *visitor, const char *why)
{
    for (Call *call = calls_pop(&visitor->sent); call; call = calls_pop(&visitor->sent)) {
        if (!call->is_relays_own) {
            call_refuse(call, ERROR_UNAVAILABLE, "%s; the request may or may not have been done",
                        why);
        }
        call_finish(call);
    }
    visitor->seat.promised_mirror = NULL;
}

void visitor_cut_off(Visitor *visitor, const Uplink *from, const char *why)
{
    Client *client = &visitor->caller.client;
    if (from == visitor->visit.uplink) {
        visitor_close_leg(&visitor->visit);
        refuse_sent(visitor, why);
        return;
    }
    if (visitor->seat.mirror) {
        seat_write_watch(&visitor->seat, client, visitor->join);
        seat_leave(&visitor->seat, client);
        visitor->is_lost = true;
        Writer push = begin_owner_push("lost");
        writer_string(&push, "why", why);
        outbox_give(&client->outbox, message_end_push(&push));
    }
    visitor_close_leg(&visitor->home);
    if (!visitor->visit.uplink) {
        refuse_sent(visitor, why);
    }
}
