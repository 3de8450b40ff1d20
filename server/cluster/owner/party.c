#include "cluster/owner/party.h"

#include "base/memory.h"
#include "net/stage/attendance.h"

enum {
    // A relay's client is a guest twice at most, and numbers come free again a moment late.
    MOST_GUESTS = 16 * LIMIT_RELAY_SOCKETS
};

struct Guest {
    Usher usher;
    bool is_restless;
    bool is_leaving;
};

void party_init(Party *party, Lobby *lobby, Gate *gate, Line *line)
{
    *party = (Party){lobby, gate, line, .relay.identity.grant.role = ROLE_AUTHOR};
    outbox_init(&party->relay.outbox);
    party->relay.outbox.line = line;
    party->relay.outbox.guest = NONE;
}

void party_free(Party *party)
{
    ARRAY_EACH (Guest *, guest, &party->guests) {
        if (*guest) {
            caller_free(&(*guest)->usher.caller);
        }
    }
    ARRAY_FREE(&party->guests);
    ARRAY_FREE(&party->restless);
    outbox_free(&party->relay.outbox);
}

static void admit(Party *party, Unread *letter)
{
    uint32_t number = letter_get_below(letter, MOST_GUESTS);
    const char *address = letter_get_string(letter);
    const char *token = letter_get_string(letter);
    const char *name = letter_get_string(letter);
    ARRAY_RESIZE(&party->guests, max_u32(party->guests.count, number + 1));
    if (!letter_check(letter, !party->guests.items[number])) {
        return;
    }
    Guest *guest = party->guests.items[number] = MEMORY_NEW(Guest, 1);
    usher_init(&guest->usher, party->lobby, party->gate, *token ? token : NULL);
    Client *client = &guest->usher.caller.client;
    client->outbox.line = party->line;
    client->outbox.guest = number;
    text_copy_fitting(client->identity.address, sizeof client->identity.address, address);
    text_copy_fitting(client->identity.name, sizeof client->identity.name, name);
}

static void stir(Party *party, Guest *guest)
{
    if (!guest->is_restless) {
        guest->is_restless = true;
        ARRAY_PUSH(&party->restless, guest);
    }
}

static void see_off(Party *party, Guest *guest)
{
    guest->is_leaving = true;
    usher_leave_room(&guest->usher.caller);
    stir(party, guest);
}

static void pass_on_wants(Party *party, Unread *letter)
{
    Room *room = lobby_find(party->lobby, letter_get_string(letter));
    if (room) {
        Call *call = call_create(&party->relay);
        call->op = &attendance_want;
        text_append(&call->text, letter->at, letter->size);
        room_post(room, call);
    }
}

static void read_of_guest(Party *party, LetterKind kind, Unread *letter)
{
    uint32_t number = letter_get_below(letter, party->guests.count);
    Guest *guest = letter->is_spoilt ? NULL : party->guests.items[number];
    if (!guest || guest->is_leaving) {
        letter_check(letter, false);
    } else if (kind == LETTER_REQUEST) {
        caller_read(&guest->usher.caller, letter_get_text(letter), false);
        stir(party, guest);
    } else if (kind == LETTER_BACKLOG) {
        Backlog backlog = {letter_get_below(letter, NONE)};
        backlog.byte_count = letter_get(letter);
        outbox_report(&guest->usher.caller.client.outbox, backlog);
    } else if (letter_check(letter, kind == LETTER_LEAVING)) {
        see_off(party, guest);
    }
}

void party_read(Party *party, LetterKind kind, Unread *letter)
{
    if (kind == LETTER_ARRIVAL) {
        admit(party, letter);
    } else if (kind == LETTER_WANT) {
        pass_on_wants(party, letter);
    } else {
        read_of_guest(party, kind, letter);
    }
}

// False once the guest has nothing more to wait for.
static bool nudge(Party *party, Guest *guest)
{
    Caller *caller = &guest->usher.caller;
    if (!guest->is_leaving) {
        while (!bus_is_congested(party->line->exchange->bus) && caller_hand_on(caller)) {
        }
        guest->is_restless = caller->waiting.first != NULL;
        return guest->is_restless;
    }
    if (caller->client.pending_calls > 0) {
        return true;
    }
    Text letter = letter_begin(LETTER_GONE, caller->client.outbox.guest);
    line_send(party->line, &letter);
    party->guests.items[caller->client.outbox.guest] = NULL;
    caller_free(caller);
    return false;
}

void party_nudge(Party *party)
{
    // In the order of their requests, so that of two authors the first to ask is served first.
    uint32_t kept_count = 0;
    ARRAY_EACH (Guest *, guest, &party->restless) {
        if (nudge(party, *guest)) {
            party->restless.items[kept_count++] = *guest;
        }
    }
    party->restless.count = kept_count;
}

void party_check_tokens(Party *party)
{
    for (uint32_t number = 0; party->gate->has_news && number < party->guests.count; number++) {
        Caller *caller = (Caller *)party->guests.items[number];
        const char *why = caller ? usher_check_token(caller) : NULL;
        if (why) {
            usher_leave_room(caller);
            Text letter = letter_begin(LETTER_EXPULSION, number);
            letter_put_string(&letter, why);
            line_send(party->line, &letter);
        }
    }
}

void party_break_up(Party *party)
{
    ARRAY_EACH (Guest *, guest, &party->guests) {
        if (*guest) {
            see_off(party, *guest);
        }
    }
}

bool party_is_over(const Party *party)
{
    return party->line->has_ended && party->restless.count == 0 && party->relay.pending_calls == 0;
}
