#include "cluster/relay/atlas.h"

#include "base/memory.h"
#include "net/host/log.h"

void atlas_free(Atlas *atlas)
{
    ARRAY_EACH (Uplink *, uplink, &atlas->uplinks) {
        free(*uplink);
    }
    ARRAY_FREE(&atlas->uplinks);
    names_free(&atlas->worlds);
    ARRAY_FREE(&atlas->holders);
    arena_free(&atlas->arena);
}

static void call(Atlas *atlas, Uplink *uplink)
{
    if (!uplink->line && uplink->tenancy.version == LINK_VERSION &&
        bus_is_up(atlas->exchange->bus)) {
        uplink->line = exchange_call(atlas->exchange, uplink->tenancy.daemon, uplink);
        Text hello = letter_begin(LETTER_HELLO, atlas->needs_tokens);
        line_send(uplink->line, &hello);
    }
}

static Uplink *find_or_add(Atlas *atlas, const Tenancy *tenancy)
{
    ARRAY_EACH (Uplink *, known, &atlas->uplinks) {
        if ((*known)->tenancy.daemon == tenancy->daemon) {
            return *known;
        }
    }
    if (tenancy->version != LINK_VERSION) {
        log_line("nats",
                 "the daemon on '%s' speaks link version %u, and this relay %d; update the %s",
                 tenancy->host, tenancy->version, LINK_VERSION,
                 tenancy->version > LINK_VERSION ? "relay" : "daemon");
    }
    Uplink *uplink = MEMORY_NEW(Uplink, 1);
    uplink->tenancy = *tenancy;
    ARRAY_PUSH(&atlas->uplinks, uplink);
    return uplink;
}

void atlas_note(Atlas *atlas, const Tenancy *tenancy, uint64_t now_ms)
{
    if (!tenancy->daemon) {
        uint32_t number = names_find(&atlas->worlds, tenancy->world);
        if (number != NONE) {
            atlas->holders.items[number].has_let_go = true;
        }
        return;
    }
    Uplink *uplink = find_or_add(atlas, tenancy);
    uplink->signed_ms = now_ms;
    call(atlas, uplink);
    if (!*tenancy->world) {
        return;
    }
    if (!atlas_knows(atlas, tenancy->world)) {
        names_add(&atlas->worlds, arena_strdup(&atlas->arena, tenancy->world));
        ARRAY_RESIZE(&atlas->holders, names_count(&atlas->worlds));
    }
    atlas->holders.items[names_find(&atlas->worlds, tenancy->world)] =
        (Tenant){tenancy->daemon, tenancy->home};
}

void atlas_call_round(Atlas *atlas, uint64_t now_ms)
{
    for (uint32_t i = atlas->uplinks.count; i-- > 0;) {
        Uplink *uplink = atlas->uplinks.items[i];
        if (!uplink->line && now_ms - uplink->signed_ms > LEASE_MS) {
            free(uplink);
            ARRAY_REMOVE(&atlas->uplinks, i);
        } else {
            call(atlas, uplink);
        }
    }
}

bool atlas_knows(const Atlas *atlas, const char *world)
{
    return names_find(&atlas->worlds, world) != NONE;
}

bool atlas_is_taken(const Atlas *atlas, const char *world)
{
    uint32_t number = names_find(&atlas->worlds, world);
    return number != NONE &&
           !(atlas->holders.items[number].has_let_go && atlas_find_owner(atlas, world));
}

Uplink *atlas_find_owner(const Atlas *atlas, const char *world)
{
    uint32_t number = names_find(&atlas->worlds, world);
    Uplink *heir = NULL;
    for (uint32_t i = 0; number != NONE && i < atlas->uplinks.count; i++) {
        Uplink *uplink = atlas->uplinks.items[i];
        if (uplink->is_up && uplink->tenancy.daemon == atlas->holders.items[number].daemon) {
            return uplink;
        }
        // It will take the lease in a moment, or else say that it has no such world any more.
        if (uplink->is_up && uplink->tenancy.home == atlas->holders.items[number].home) {
            heir = uplink;
        }
    }
    return heir;
}

Uplink *atlas_find_nth(const Atlas *atlas, uint32_t rank)
{
    ARRAY_EACH (Uplink *const, uplink, &atlas->uplinks) {
        if ((*uplink)->is_up && rank-- == 0) {
            return *uplink;
        }
    }
    return NULL;
}

bool atlas_is_calling(const Atlas *atlas)
{
    ARRAY_EACH (Uplink *const, uplink, &atlas->uplinks) {
        if ((*uplink)->line && !(*uplink)->is_up) {
            return true;
        }
    }
    return false;
}

void uplink_note_up(Uplink *uplink)
{
    uplink->is_up = true;
    log_line("nats", "the daemon on '%s' answers", uplink->tenancy.host);
}

void uplink_note_down(Uplink *uplink)
{
    if (uplink->is_up) {
        log_line("nats", "the daemon on '%s' is out of reach", uplink->tenancy.host);
    }
    line_free(uplink->line);
    uplink->line = NULL;
    uplink->is_up = false;
    ARRAY_FREE(&uplink->guests);
    ARRAY_FREE(&uplink->spare_numbers);
    ARRAY_FREE(&uplink->mirrors);
}

uint32_t uplink_add_guest(Uplink *uplink, Visitor *visitor)
{
    IdArray *spare = &uplink->spare_numbers;
    while (spare->count > 0) {
        uint32_t number = spare->items[--spare->count];
        // It has only the daemon's word that the number is free.
        if (!uplink->guests.items[number]) {
            uplink->guests.items[number] = visitor;
            return number;
        }
    }
    ARRAY_PUSH(&uplink->guests, visitor);
    return uplink->guests.count - 1;
}
