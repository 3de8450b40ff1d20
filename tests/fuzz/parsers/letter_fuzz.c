// What comes over NATS to a relay that has two clients and two daemons, and to a daemon that has no
// worlds. Each part is a step, which its first byte chooses: see take_step.
#include "expect.h"
#include "input.h"
#include "stand_ins.h"

#include "cluster/owner/fetches.h"
#include "cluster/owner/party.h"
#include "cluster/relay/relay.h"
#include "net/audience/broadcast.h"
#include "net/lobby/ops.h"

#define CALLED "walkon.line.1.1"
#define CALLING "walkon.line.2.1"

typedef struct {
    Relay *relay;
    House *house;
    Exchange *exchange;
    Caller *callers[2]; // the first is the one who speaks
    Delivery *download;
} RelayEnd;

typedef struct {
    Lobby lobby;
    Exchange exchange;
    Party party; // it has a line while a relay is there
    Fetches fetches;
} OwnerEnd;

static void send_letter(const Exchange *exchange, uint32_t index, Unread letter, bool is_last_piece)
{
    const Line *line = index < exchange->lines.count ? exchange->lines.items[index] : NULL;
    Text head = {0};
    letter_put(&head, line ? line->received_count : 0);
    letter_put(&head, is_last_piece);
    stand_in_deliver(exchange, line ? line->near : CALLED, CALLING, &head, letter);
    ARRAY_FREE(&head);
}

// What a request does to a world is for the other fuzzers.
static bool turn_down(Caller *caller)
{
    Call *call = calls_pop(&caller->waiting);
    if (!call->is_refused) {
        call_refuse(call, ERROR_NOT_FOUND, "there is no world");
    }
    call_begin(call);
    call_finish(call);
    return true;
}

// As the thread of a world would, had it that name.
static void take_wants(const Line *line, Unread letter)
{
    static const Cells cells = {16, 2, 2};
    Broadcast broadcast = {1};
    ARRAY_PUSH(&broadcast.galleries, (Gallery){(Line *)line});
    letter_get_string(&letter);
    broadcast_take_wants(&broadcast, line, cells, &letter);
    ARRAY_EACH (const uint32_t, cell, &broadcast.cells) {
        EXPECT(*cell < cells_count(cells), "a cell is off the ground");
    }
    broadcast_free(&broadcast);
}

static void on_owners_letter(void *context, Line *line, Unread *letter)
{
    OwnerEnd *end = context;
    if (!end->party.line) {
        party_init(&end->party, &end->lobby, &end->lobby.gate, line);
        end->fetches = (Fetches){&end->lobby, &end->lobby.gate, line};
    }
    LetterKind kind = letter_get_below(letter, LETTER_KIND_COUNT);
    if (kind == LETTER_WANT) {
        take_wants(line, *letter);
    }
    if (kind == LETTER_FETCH || kind == LETTER_MORE) {
        fetches_read(&end->fetches, kind, letter);
    } else {
        party_read(&end->party, kind, letter);
    }
    party_nudge(&end->party);
}

static void on_owners_end(void *context, Line *line)
{
    OwnerEnd *end = context;
    if (end->party.line) {
        fetches_drop_all(&end->fetches);
        party_break_up(&end->party);
        party_nudge(&end->party);
        EXPECT(party_is_over(&end->party), "a guest outlives its line");
        party_free(&end->party);
        end->party.line = NULL;
    }
    line_free(line);
}

static void see_off(Caller *caller)
{
    caller->house->rules->see_off(caller);
    EXPECT(caller->client.pending_calls == 0, "a call outlives its client");
    caller_free(caller);
}

static void ignore(void *reader)
{
    (void)reader;
}

static void start_download(RelayEnd *end, const char *path)
{
    delivery_release(end->download);
    Page page = end->house->rules->find_page(end->house, NULL, path);
    end->download = page.delivery;
    if (end->download) {
        end->download->on_ready = ignore;
    }
    page_free(&page);
}

static void go_on_downloading(RelayEnd *end)
{
    if (!end->download || !end->download->is_ready) {
        return;
    }
    bool is_over = end->download->is_last || end->download->is_broken;
    if (is_over) {
        delivery_release(end->download);
        end->download = NULL;
    } else {
        Text helping = delivery_take(end->download);
        ARRAY_FREE(&helping);
    }
}

// What the server does between one thing that comes and the next, for clients who keep up.
static void serve(RelayEnd *end)
{
    const HouseRules *rules = end->house->rules;
    rules->patrol(end->house);
    for (size_t i = 0; i < COUNT_OF(end->callers); i++) {
        if (rules->check_on(end->callers[i])) {
            see_off(end->callers[i]);
            end->callers[i] = rules->admit(end->house);
        }
        Caller *caller = end->callers[i];
        caller->rate = (Allowance){0};
        while (caller_hand_on(caller)) {
        }
        for (Message *message; (message = outbox_take(&caller->client.outbox));) {
            message_release(message);
        }
    }
    go_on_downloading(end);
}

static void take_step(RelayEnd *relay, OwnerEnd *owner, InputPart part)
{
    Unread rest = {part.bytes + 1, part.size - 1};
    Caller *speaker = relay->callers[0];
    Text request = {0};
    switch (part.bytes[0]) {
    case 'a': // a letter from either daemon
    case 'b':
        send_letter(relay->exchange, part.bytes[0] == 'b', rest, true);
        break;
    case 'h': // the start of one from the first
        send_letter(relay->exchange, 0, rest, false);
        break;
    case 'p': // a postcard
        stand_in_deliver(relay->exchange, "walkon.cell.1.0", "", &(Text){0}, rest);
        break;
    case 'o': // a letter to the owner
        send_letter(&owner->exchange, 0, rest, true);
        break;
    case 'm': // a piece for the owner, with a head of its own
        stand_in_deliver(&owner->exchange, CALLED, CALLING, &(Text){0}, rest);
        break;
    case 'n': // NATS is lost, and found
        stand_in_reconnect(relay->exchange);
        break;
    case '{': // a client's request
        text_append(&request, part.bytes, part.size);
        caller_read(speaker, request, false);
        break;
    case 'c': // the other client's turn
        relay->callers[0] = relay->callers[1];
        relay->callers[1] = speaker;
        break;
    case 'x': // a client goes, and another comes
        see_off(speaker);
        relay->callers[0] = relay->house->rules->admit(relay->house);
        break;
    case 'g': // a GET of the list of worlds, or of one
        start_download(relay, rest.size > 0 ? "/worlds/a" : "/worlds");
        break;
    default:
        break;
    }
}

static RelayEnd open_relay(void)
{
    RelayEnd end = {relay_open(&(ServerOptions){0}, NULL, NULL)};
    end.house = relay_server(end.relay)->house;
    end.exchange = stand_in_last_exchange();
    stand_in_reconnect(end.exchange);
    for (size_t i = 0; i < COUNT_OF(end.callers); i++) {
        end.callers[i] = end.house->rules->admit(end.house);
    }
    return end;
}

static void close_relay(RelayEnd *end)
{
    for (size_t i = 0; i < COUNT_OF(end->callers); i++) {
        see_off(end->callers[i]);
    }
    delivery_release(end->download);
    relay_free(end->relay);
}

void fuzz(const Input *input)
{
    static const HouseRules rules = {.read = ops_read, .hand_on = turn_down};
    RelayEnd relay = open_relay();
    OwnerEnd owner = {.lobby.house = {&rules, relay.house->wake}};
    exchange_open(&owner.exchange, relay.house->wake->loop, NULL,
                  (ExchangeListener){on_owners_letter, on_owners_end, NULL, &owner}, NULL);
    ARRAY_EACH (const InputPart, part, input) {
        if (part->size > 0) {
            take_step(&relay, &owner, *part);
            serve(&relay);
        }
    }
    exchange_close(&owner.exchange);
    close_relay(&relay);
    exchange_free(&owner.exchange);
}
