#include "cluster/owner/leases.h"

#include "base/memory.h"
#include "base/ticks.h"
#include "net/host/log.h"
#include "net/host/mailbox.h"

enum {
    RENEW_EVERY_MS = 2000,
    // Counted from before the request, by this machine's clock, so it ends before the server's
    // does.
    TRUSTED_MS = LEASE_MS - 2000,
    // After an outage every lease may be free. This is the head start of those who had them.
    DEFERENCE_MS = RENEW_EVERY_MS + 1000,
};

typedef struct {
    Tenancy tenancy;
    Title title;
    bool is_wanted;
    bool has_looked;
    bool has_held;
    bool has_yielded;
    uint64_t revision;       // of the lease, while it is this daemon's
    uint64_t rival_revision; // when it was last seen to be another's
} Claim;

typedef ARRAY(Claim) Claims;

struct Leases {
    const Dial *dial;
    Tenancy own;
    uv_async_t *has_news;
    uv_thread_t thread;

    Mailbox mailbox; // guards this group
    Text wanted;
    Claims report;
    bool is_closing;

    // The thread's own.
    LeaseBucket bucket;
    Claims claims; // the daemon's own is the first
    uint64_t deferring_until_ns;
    Text trouble;
};

static Claim *find_claim(const Claims *claims, const char *world)
{
    ARRAY_EACH (Claim, claim, claims) {
        if (strcmp(claim->tenancy.world, world) == 0) {
            return claim;
        }
    }
    return NULL;
}

static void note_wanted(Leases *leases)
{
    ARRAY_EACH (Claim, claim, &leases->claims) {
        claim->is_wanted = !*claim->tenancy.world;
    }
    const Text *pool = &leases->wanted;
    for (uint32_t at = 0; at < pool->count; at += (uint32_t)strlen(pool->items + at) + 1) {
        const char *world = pool->items + at;
        if (!find_claim(&leases->claims, world)) {
            Claim claim = {leases->own};
            text_copy_fitting(claim.tenancy.world, sizeof claim.tenancy.world, world);
            ARRAY_PUSH(&leases->claims, claim);
        }
        find_claim(&leases->claims, world)->is_wanted = true;
    }
}

// Compares and swaps: it fails with NATS_ERR unless the lease is at that revision, or with 0, free.
static natsStatus sign(Leases *leases, Claim *claim, const char *key, uint64_t revision)
{
    Text value = {0};
    tenancy_write_value(&claim->tenancy, &value);
    uint64_t start_ns = uv_hrtime();
    kvStore *store = leases->bucket.store;
    natsStatus status =
        revision ? kvStore_UpdateString(&claim->revision, store, key, value.items, revision)
                 : kvStore_CreateString(&claim->revision, store, key, value.items);
    ARRAY_FREE(&value);
    if (status != NATS_OK) {
        claim->revision = claim->title.held_until_ns = 0;
        return status;
    }
    if (claim->title.is_anothers) {
        log_line(claim->tenancy.world,
                 "the other daemon's lease has run out, so this one owns it now");
    }
    claim->title = (Title){.held_until_ns = start_ns + TRUSTED_MS * NS_PER_MS};
    claim->has_held = true;
    claim->rival_revision = 0;
    return NATS_OK;
}

static void note_rival(Claim *claim, const Tenancy *rival, uint64_t revision)
{
    if (!claim->title.is_anothers) {
        log_line(
            claim->tenancy.world,
            "a daemon on '%s' owns a world of this name, so this one is not served; rename it, "
            "or stop that daemon and start this one again",
            rival->host);
    }
    claim->title.is_anothers = true;
    claim->has_yielded = claim->rival_revision && claim->rival_revision != revision;
    claim->rival_revision = revision;
}

static bool must_defer(const Leases *leases, const Claim *claim)
{
    return *claim->tenancy.world && !claim->has_held && uv_hrtime() < leases->deferring_until_ns;
}

static natsStatus contend(Leases *leases, Claim *claim, const char *key)
{
    kvEntry *entry = NULL;
    natsStatus status = kvStore_Get(&entry, leases->bucket.store, key);
    if (status == NATS_NOT_FOUND) {
        claim->has_looked = true;
        return must_defer(leases, claim) ? NATS_OK : sign(leases, claim, key, 0);
    }
    if (status != NATS_OK) {
        return status;
    }
    Tenancy holder = tenancy_read(entry);
    uint64_t revision = kvEntry_Revision(entry);
    kvEntry_Destroy(entry);
    // This daemon has locked its data folder, so one that had it before is dead. Believing that
    // only once keeps two that look alike from robbing each other for ever.
    bool is_heir = holder.home == claim->tenancy.home && !claim->has_looked;
    claim->has_looked = true;
    if (is_heir || holder.daemon == claim->tenancy.daemon) {
        return sign(leases, claim, key, revision);
    }
    note_rival(claim, &holder, revision);
    return NATS_OK;
}

static natsStatus attend(Leases *leases, Claim *claim)
{
    Text key = {0};
    tenancy_write_key(&claim->tenancy, &key);
    natsStatus status =
        claim->revision ? sign(leases, claim, key.items, claim->revision) : NATS_ERR;
    if (!claim->is_wanted && status == NATS_OK) {
        // Having just renewed it, this daemon knows that it is not deleting another's.
        status = kvStore_Delete(leases->bucket.store, key.items);
    }
    // The second time is for having lost a race.
    for (int tries = 0; claim->is_wanted && status == NATS_ERR && tries < 2; tries++) {
        status = contend(leases, claim, key.items);
    }
    ARRAY_FREE(&key);
    return status == NATS_ERR && !claim->is_wanted ? NATS_OK : status;
}

static void go_round(Leases *leases)
{
    Text why = {0};
    LeaseBucket *bucket = &leases->bucket;
    bool is_well = bucket->store || bucket_open(bucket, leases->dial, &why);
    ARRAY_EACH (Claim, claim, &leases->claims) {
        natsStatus status = is_well && !claim->has_yielded ? attend(leases, claim) : NATS_OK;
        if (status != NATS_OK) {
            bucket_give_up(bucket, status, &why);
            is_well = false;
        }
    }
    if (!is_well) {
        leases->deferring_until_ns = uv_hrtime() + DEFERENCE_MS * NS_PER_MS;
    }
    if (is_well || why.count > 0) {
        dial_log_trouble(&leases->trouble, text_string(&why), "JetStream answers");
    }
    ARRAY_FREE(&why);

    mailbox_lock(&leases->mailbox);
    leases->report.count = 0;
    for (uint32_t i = leases->claims.count; i-- > 0;) {
        Claim *claim = &leases->claims.items[i];
        claim->title.is_settled = true;
        if (claim->is_wanted) {
            ARRAY_PUSH(&leases->report, *claim);
        } else {
            ARRAY_SWAP_REMOVE(&leases->claims, i);
        }
    }
    mailbox_unlock(&leases->mailbox);
}

static void let_go(Leases *leases)
{
    ARRAY_EACH (Claim, claim, &leases->claims) {
        claim->is_wanted = false;
    }
    if (leases->bucket.store) {
        go_round(leases);
    }
    bucket_close(&leases->bucket);
}

static void run(void *argument)
{
    Leases *leases = argument;
    while (true) {
        uint64_t pause_ms = leases->bucket.store ? RENEW_EVERY_MS : DIAL_AGAIN_MS;
        mailbox_wait(&leases->mailbox, uv_hrtime() + pause_ms * NS_PER_MS);
        bool is_closing = leases->is_closing;
        note_wanted(leases);
        mailbox_unlock(&leases->mailbox);
        if (is_closing) {
            break;
        }
        go_round(leases);
        uv_async_send(leases->has_news);
    }
    let_go(leases);
    nats_ReleaseThreadMemory();
}

Leases *leases_open(const Dial *dial, const Tenancy *own, Text worlds, uv_async_t *has_news)
{
    Leases *leases = MEMORY_NEW(Leases, 1);
    *leases = (Leases){dial, *own, has_news, .wanted = worlds};
    mailbox_init(&leases->mailbox);
    ARRAY_PUSH(&leases->claims, (Claim){*own});
    note_wanted(leases);
    go_round(leases);
    dial_start_thread(&leases->thread, run, leases);
    return leases;
}

void leases_close(Leases *leases)
{
    mailbox_raise(&leases->mailbox, &leases->is_closing);
    uv_thread_join(&leases->thread);
    mailbox_free(&leases->mailbox);
    ARRAY_FREE(&leases->wanted);
    ARRAY_FREE(&leases->report);
    ARRAY_FREE(&leases->claims);
    ARRAY_FREE(&leases->trouble);
    free(leases);
}

void leases_seek(Leases *leases, Text worlds)
{
    mailbox_lock(&leases->mailbox);
    ARRAY_FREE(&leases->wanted);
    leases->wanted = worlds;
    mailbox_send(&leases->mailbox);
}

Title leases_title(Leases *leases, const char *world)
{
    mailbox_lock(&leases->mailbox);
    const Claim *claim = find_claim(&leases->report, world);
    Title title = claim ? claim->title : (Title){0};
    mailbox_unlock(&leases->mailbox);
    return title;
}
