#include "cluster/relay/relay.h"

#include "base/memory.h"
#include "cluster/relay/directory.h"
#include "cluster/relay/inquiries.h"
#include "cluster/relay/visitor.h"
#include "net/lobby/ops.h"
#include "net/web/site.h"

struct Relay {
    House house;
    Server *server;
    Exchange exchange;
    Directory *directory; // NULL unless it is on NATS
    uv_async_t has_tenancies;
    uv_timer_t redial;
    Atlas atlas;
    Inquiries inquiries;
};

static uint32_t find_mirror(const Uplink *uplink, uint64_t broadcast)
{
    for (uint32_t i = 0; i < uplink->mirrors.count; i++) {
        if (uplink->mirrors.items[i]->lookout.broadcast == broadcast) {
            return i;
        }
    }
    return NONE;
}

// NULL for one that has left, or for the relay itself.
static Visitor *find_guest(const Uplink *uplink, Unread *letter)
{
    uint64_t number = letter_get(letter);
    return number < uplink->guests.count ? uplink->guests.items[number] : NULL;
}

static bool is_in_use(const Uplink *uplink, const Mirror *mirror)
{
    ARRAY_EACH (Visitor *const, guest, &uplink->guests) {
        if (*guest && (*guest)->seat.promised_mirror == mirror) {
            return true;
        }
    }
    return audience_count(&mirror->audience) > 0;
}

static void read_of_world(Uplink *uplink, LetterKind kind, Unread *letter)
{
    uint64_t broadcast = letter_get(letter);
    if (kind == LETTER_LEGEND && find_mirror(uplink, broadcast) == NONE) {
        ARRAY_PUSH(&uplink->mirrors, mirror_create(uplink->line, broadcast));
    }
    uint32_t index = find_mirror(uplink, broadcast);
    if (!letter_check(letter, index != NONE)) {
        return;
    }
    Mirror *mirror = uplink->mirrors.items[index];
    if (kind == LETTER_SEAT) {
        Visitor *visitor = find_guest(uplink, letter);
        if (visitor) {
            visitor_read_seat(visitor, uplink, mirror, letter);
        }
    } else if (kind != LETTER_END) {
        mirror_read(mirror, kind, letter);
    } else if (letter_check(letter, !is_in_use(uplink, mirror))) {
        mirror_free(mirror);
        ARRAY_SWAP_REMOVE(&uplink->mirrors, index);
    }
}

static void read_of_guest(Uplink *uplink, LetterKind kind, Unread *letter)
{
    if (kind == LETTER_GONE) {
        uint32_t number = letter_get_below(letter, uplink->guests.count);
        ARRAY_PUSH(&uplink->spare_numbers, number);
        return;
    }
    Visitor *visitor = find_guest(uplink, letter);
    if (visitor && kind == LETTER_MESSAGE) {
        visitor_read_message(visitor, uplink, letter);
    } else if (visitor && letter_check(letter, kind == LETTER_EXPULSION)) {
        visitor_read_expulsion(visitor, uplink, letter);
    }
}

static void on_letter(void *context, Line *line, Unread *letter)
{
    Relay *relay = context;
    Uplink *uplink = line->user;
    LetterKind kind = letter_get_below(letter, LETTER_KIND_COUNT);
    if (!letter_check(letter, uplink)) {
        return;
    }
    if (kind == LETTER_WELCOME) {
        uplink_note_up(uplink);
    } else if (kind == LETTER_PAGE) {
        inquiries_read(&relay->inquiries, uplink, letter);
    } else if (kind >= LETTER_LEGEND) {
        read_of_world(uplink, kind, letter);
    } else {
        read_of_guest(uplink, kind, letter);
    }
    uv_async_send(relay->house.wake);
}

static void on_end(void *context, Line *line)
{
    Relay *relay = context;
    Uplink *uplink = line->user;
    if (!uplink) {
        line_free(line);
        return;
    }
    const char *why = bus_is_up(relay->exchange.bus) ? "the world's daemon is out of reach"
                                                     : "the relay cannot reach NATS";
    ARRAY_EACH (Visitor *, visitor, &uplink->guests) {
        if (*visitor) {
            visitor_cut_off(*visitor, uplink, why);
        }
    }
    ARRAY_EACH (Mirror *, mirror, &uplink->mirrors) {
        mirror_free(*mirror);
    }
    inquiries_cut_off(&relay->inquiries, uplink);
    if (uplink->is_up) {
        uv_async_send(relay->house.wake);
    }
    uplink_note_down(uplink);
}

static void on_postcard(void *context, Unread *postcard)
{
    const Relay *relay = context;
    Postmark mark = postcard_read_mark(postcard);
    ARRAY_EACH (Uplink *const, uplink, &relay->atlas.uplinks) {
        uint32_t index = find_mirror(*uplink, mark.broadcast);
        if (index != NONE && !postcard->is_spoilt) {
            lookout_take(&(*uplink)->mirrors.items[index]->lookout, mark, *postcard);
        }
    }
}

static void on_tenancies(uv_async_t *handle)
{
    Relay *relay = handle->data;
    Tenancies tenancies = directory_take_news(relay->directory);
    ARRAY_EACH (const Tenancy, tenancy, &tenancies) {
        atlas_note(&relay->atlas, tenancy, uv_now(handle->loop));
    }
    ARRAY_FREE(&tenancies);
}

static void on_redial(uv_timer_t *timer)
{
    Relay *relay = timer->data;
    atlas_call_round(&relay->atlas, uv_now(timer->loop));
}

static Caller *admit(House *house)
{
    return &visitor_create(house, &((Relay *)house)->atlas)->caller;
}

// They name no world, since a relay does not know which of them a token covers.
static Page metrics(const Relay *relay)
{
    double daemon_count = 0;
    double viewer_count = 0;
    double slow_count = 0;
    double cell_count = 0;
    ARRAY_EACH (Uplink *const, uplink, &relay->atlas.uplinks) {
        daemon_count += (*uplink)->is_up;
        ARRAY_EACH (Mirror *const, mirror, &(*uplink)->mirrors) {
            viewer_count += audience_count(&(*mirror)->audience);
            ARRAY_EACH (const Viewer, viewer, &(*mirror)->audience.viewers) {
                slow_count += viewer->feed.is_skipping;
            }
            cell_count += (*mirror)->lookout.watched_count;
        }
    }
    Page page = {HTTP_STATUS_OK, TYPE_METRICS};
    Text *out = &page.body;
    house_write_metrics(&relay->house, out);
    page_write_total(out, "nats_connected", "gauge", "Whether NATS can be reached.",
                     bus_is_up(relay->exchange.bus));
    page_write_total(out, "relay_daemons", "gauge", "Daemons that answer.", daemon_count);
    page_write_total(out, "relay_viewers", "gauge", "Clients that have joined.", viewer_count);
    page_write_total(out, "relay_slow_readers", "gauge", "Those of them that are skipping frames.",
                     slow_count);
    page_write_total(out, "relay_cells", "gauge", "Cells that are subscribed to.", cell_count);
    return page;
}

static Page find_page(House *house, const char *token, const char *path)
{
    Relay *relay = (Relay *)house;
    if (site_within_worlds(path)) {
        return inquiries_begin(&relay->inquiries, token, path);
    }
    return house->needs_tokens ? inquiries_guard(&relay->inquiries, token, metrics(relay))
                               : metrics(relay);
}

static void visit_mirrors(const Relay *relay, void (*visit)(Mirror *mirror))
{
    ARRAY_EACH (Uplink *const, uplink, &relay->atlas.uplinks) {
        ARRAY_EACH (Mirror *const, mirror, &(*uplink)->mirrors) {
            visit(*mirror);
        }
    }
}

static void tidy(House *house)
{
    visit_mirrors((Relay *)house, mirror_settle);
}

static void patrol(House *house)
{
    visit_mirrors((Relay *)house, mirror_catch_up);
    uv_async_send(house->wake);
}

static void leave_nats(House *house)
{
    Relay *relay = (Relay *)house;
    if (relay->directory) {
        directory_close(relay->directory);
        relay->directory = NULL;
        exchange_close(&relay->exchange);
        uv_close((uv_handle_t *)&relay->has_tenancies, NULL);
        uv_close((uv_handle_t *)&relay->redial, NULL);
    }
}

static const HouseRules rules = {
    .admit = admit,
    .read = ops_read,
    .hand_on = visitor_hand_on,
    .check_on = visitor_check_on,
    .see_off = visitor_see_off,
    .find_page = find_page,
    .tidy = tidy,
    .patrol = patrol,
    .close = leave_nats,
};

static bool join_nats(Relay *relay, const Dial *dial, Text *why)
{
    uv_loop_t *loop = relay->house.wake->loop;
    ExchangeListener listener = {on_letter, on_end, on_postcard, relay};
    if (!exchange_open(&relay->exchange, loop, dial, listener, why)) {
        return false;
    }
    relay->has_tenancies.data = relay->redial.data = relay;
    uv_async_init(loop, &relay->has_tenancies, on_tenancies);
    uv_timer_init(loop, &relay->redial);
    uv_timer_start(&relay->redial, on_redial, DIAL_AGAIN_MS, DIAL_AGAIN_MS);
    relay->directory = directory_open(dial, &relay->has_tenancies);
    on_tenancies(&relay->has_tenancies);
    // So that the first client finds the worlds that there are.
    uint64_t end_ms = uv_now(loop) + DIAL_PATIENCE_MS;
    while (relay->directory && atlas_is_calling(&relay->atlas) && uv_now(loop) < end_ms) {
        uv_run(loop, UV_RUN_ONCE);
    }
    return true;
}

Relay *relay_open(const ServerOptions *options, const Dial *dial, Text *why)
{
    Relay *relay = MEMORY_NEW(Relay, 1);
    relay->house = (House){&rules, .most_sockets = LIMIT_RELAY_SOCKETS};
    relay->atlas = (Atlas){&relay->exchange, options->needs_tokens};
    relay->inquiries = (Inquiries){&relay->atlas};
    relay->server = server_create(&relay->house, why);
    if (relay->server && join_nats(relay, dial, why) &&
        server_listen(relay->server, options, why)) {
        return relay;
    }
    relay_free(relay);
    return NULL;
}

Server *relay_server(const Relay *relay)
{
    return relay->server;
}

void relay_free(Relay *relay)
{
    server_free(relay->server);
    if (relay->exchange.bus) {
        exchange_free(&relay->exchange);
    }
    atlas_free(&relay->atlas);
    ARRAY_FREE(&relay->inquiries.open);
    free(relay);
}
