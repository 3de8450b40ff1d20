#include "cluster/owner/owner.h"

#include "base/memory.h"
#include "cluster/owner/fetches.h"
#include "cluster/owner/leases.h"
#include "cluster/owner/party.h"
#include "net/host/file.h"
#include "net/host/log.h"

#include <inttypes.h>
#include <sys/stat.h>
#include <xxhash.h>

enum {
    PATROL_MS = 100
};

// A relay that has called.
typedef struct {
    Party party;
    Fetches fetches;
} Peer;

struct Owner {
    Lobby *lobby;
    // A relay that strangers can reach has its clients' tokens checked, whatever this daemon asks
    // of its own.
    Gate strict_gate;
    Gate open_gate;
    Exchange exchange;
    ARRAY(Peer *) peers;
    Leases *leases;
    uint32_t sought_count;
    uv_async_t has_titles;
    uv_check_t turn; // after each of the loop's
    uv_timer_t patrol;
};

static void greet(Owner *owner, Line *line, Unread *hello)
{
    bool needs_tokens = letter_get(hello) || owner->lobby->house.needs_tokens;
    Gate *gate = needs_tokens ? &owner->strict_gate : &owner->open_gate;
    Peer *peer = line->user = MEMORY_NEW(Peer, 1);
    party_init(&peer->party, owner->lobby, gate, line);
    peer->fetches = (Fetches){owner->lobby, gate, line};
    ARRAY_PUSH(&owner->peers, peer);
    Text welcome = letter_begin(LETTER_WELCOME, LINK_VERSION);
    line_send(line, &welcome);
    log_line("nats", "a relay has called%s", needs_tokens ? "; its clients need tokens" : "");
}

static void on_letter(void *context, Line *line, Unread *letter)
{
    Peer *peer = line->user;
    LetterKind kind = letter_get_below(letter, LETTER_KIND_COUNT);
    if (!letter_check(letter, (kind == LETTER_HELLO) == !peer)) {
        return;
    }
    if (!peer) {
        greet(context, line, letter);
    } else if (kind == LETTER_FETCH || kind == LETTER_MORE) {
        fetches_read(&peer->fetches, kind, letter);
    } else {
        party_read(&peer->party, kind, letter);
    }
}

static void on_end(void *context, Line *line)
{
    (void)context;
    Peer *peer = line->user;
    if (peer) {
        log_line("nats", "a relay has gone");
        fetches_drop_all(&peer->fetches);
        party_break_up(&peer->party);
    } else {
        line_free(line);
    }
}

static void peer_free(Peer *peer)
{
    party_free(&peer->party);
    line_free(peer->party.line);
    free(peer);
}

// A pool of their names.
static Text seek_worlds(Owner *owner)
{
    Text names = {0};
    owner->sought_count = owner->lobby->rooms.count;
    ARRAY_EACH (Room *, room, &owner->lobby->rooms) {
        room_title(*room)->is_sought = true;
        if (!desk_is_deleted(room_desk(*room))) {
            text_pool_add(&names, desk_name(room_desk(*room)));
        }
    }
    return names;
}

// New rooms go last.
static bool have_worlds_changed(Owner *owner)
{
    uint32_t count = owner->lobby->rooms.count;
    return count != owner->sought_count ||
           (count > 0 && !room_title(owner->lobby->rooms.items[count - 1])->is_sought);
}

static void on_titles(uv_async_t *handle)
{
    Owner *owner = handle->data;
    bool has_lost_one = false;
    ARRAY_EACH (Room *, room, &owner->lobby->rooms) {
        Title *title = room_title(*room);
        Title next = leases_title(owner->leases, desk_name(room_desk(*room)));
        if (next.is_settled) {
            has_lost_one |= title->is_settled && next.is_anothers && !title->is_anothers;
            next.is_sought = title->is_sought;
            *title = next;
        }
    }
    if (has_lost_one) {
        // Its guests must look for the new owner. That is too rare to spare the others for.
        exchange_hang_up_all(&owner->exchange);
    }
}

static void on_turn(uv_check_t *handle)
{
    Owner *owner = handle->data;
    if (owner->lobby->is_closed) {
        exchange_hang_up_all(&owner->exchange);
    } else if (have_worlds_changed(owner)) {
        leases_seek(owner->leases, seek_worlds(owner));
    }
    for (uint32_t i = owner->peers.count; i-- > 0;) {
        Peer *peer = owner->peers.items[i];
        party_nudge(&peer->party);
        if (party_is_over(&peer->party)) {
            peer_free(peer);
            ARRAY_SWAP_REMOVE(&owner->peers, i);
        }
    }
}

// It also turns the loop for guests who were too quick, and had to wait.
static void on_patrol(uv_timer_t *timer)
{
    Owner *owner = timer->data;
    if (owner->peers.count > 0) {
        gate_look_for_news(&owner->strict_gate);
    }
    ARRAY_EACH (Peer *, peer, &owner->peers) {
        party_check_tokens(&(*peer)->party);
    }
}

// Neither a copy of the folder nor the same path on another machine has the same `home`. A host's
// name would not do for that: clones share one, and a container gets a new one with each start.
static Tenancy own_tenancy(uint64_t address, const char *data_folder)
{
    Tenancy tenancy = {LINK_VERSION, address};
    uv_os_gethostname(tenancy.host, &(size_t){sizeof tenancy.host});
    struct stat folder = {0};
    stat(data_folder, &folder);
    Text place = {0};
    if (file_read("/proc/sys/kernel/random/boot_id", &place) != 0) {
        text_printf(&place, "%s", tenancy.host);
    }
    text_printf(&place, " %ju %ju", (uintmax_t)folder.st_dev, (uintmax_t)folder.st_ino);
    tenancy.home = XXH3_64bits(place.items, place.count);
    ARRAY_FREE(&place);
    return tenancy;
}

Owner *owner_open(Lobby *lobby, const Dial *dial, const char *data_folder, Text *why)
{
    Owner *owner = MEMORY_NEW(Owner, 1);
    *owner = (Owner){lobby, {database_open(data_folder, why)}};
    uv_loop_t *loop = lobby->house.wake->loop;
    ExchangeListener listener = {on_letter, on_end, NULL, owner};
    if (!owner->strict_gate.tokens || !exchange_open(&owner->exchange, loop, dial, listener, why)) {
        database_close(owner->strict_gate.tokens);
        free(owner);
        return NULL;
    }
    owner->has_titles.data = owner->turn.data = owner->patrol.data = owner;
    uv_async_init(loop, &owner->has_titles, on_titles);
    uv_check_init(loop, &owner->turn);
    uv_check_start(&owner->turn, on_turn);
    uv_timer_init(loop, &owner->patrol);
    uv_timer_start(&owner->patrol, on_patrol, PATROL_MS, PATROL_MS);
    Tenancy tenancy = own_tenancy(owner->exchange.address, data_folder);
    owner->leases = leases_open(dial, &tenancy, seek_worlds(owner), &owner->has_titles);
    on_titles(&owner->has_titles);
    return owner;
}

void owner_close(Owner *owner)
{
    if (owner) {
        leases_close(owner->leases);
        exchange_close(&owner->exchange);
        uv_close((uv_handle_t *)&owner->has_titles, NULL);
        uv_close((uv_handle_t *)&owner->turn, NULL);
        uv_close((uv_handle_t *)&owner->patrol, NULL);
    }
}

void owner_free(Owner *owner)
{
    if (!owner) {
        return;
    }
    ARRAY_EACH (Peer *, peer, &owner->peers) {
        peer_free(*peer);
    }
    ARRAY_FREE(&owner->peers);
    exchange_free(&owner->exchange);
    database_close(owner->strict_gate.tokens);
    free(owner);
}
