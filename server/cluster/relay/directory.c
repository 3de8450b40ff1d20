#include "cluster/relay/directory.h"

#include "base/memory.h"
#include "net/host/mailbox.h"

#include <stdatomic.h>

enum {
    GLANCE_MS = 100, // between two looks at whether to stop
    // A watch can die without a word, and a live daemon renews sooner than this.
    MOST_SILENT_GLANCES = LEASE_MS / GLANCE_MS,
};

struct Directory {
    const Dial *dial;
    uv_async_t *has_news;
    uv_thread_t thread;
    atomic_bool is_closing;

    Mailbox mailbox; // guards the news
    Tenancies news;

    // The thread's own.
    LeaseBucket bucket;
    kvWatcher *watcher;
    uint32_t silent_count;
    Text trouble;
};

static void stop_watching(Directory *directory, natsStatus status)
{
    Text why = {0};
    if (status != NATS_OK) {
        bucket_give_up(&directory->bucket, status, &why);
    }
    // Only a closed connection is sure not to be handing the watcher a message.
    bucket_close(&directory->bucket);
    kvWatcher_Destroy(directory->watcher);
    directory->watcher = NULL;
    if (why.count > 0) {
        dial_log_trouble(&directory->trouble, why.items, "");
    }
    ARRAY_FREE(&why);
}

static bool start_watching(Directory *directory)
{
    Text why = {0};
    directory->silent_count = 0;
    if (bucket_open(&directory->bucket, directory->dial, &why)) {
        natsStatus status = kvStore_WatchAll(&directory->watcher, directory->bucket.store, NULL);
        if (status != NATS_OK) {
            bucket_give_up(&directory->bucket, status, &why);
        }
    }
    if (directory->watcher || why.count > 0) {
        dial_log_trouble(&directory->trouble, text_string(&why), "JetStream answers");
    }
    ARRAY_FREE(&why);
    return directory->watcher != NULL;
}

// False if there was nothing, as there is once after the leases that stood at the start.
static bool glance(Directory *directory, int64_t patience_ms)
{
    kvEntry *entry = NULL;
    natsStatus status = kvWatcher_Next(&entry, directory->watcher, patience_ms);
    if (!entry) {
        bool is_quiet = status == NATS_OK || status == NATS_TIMEOUT;
        if (!is_quiet || ++directory->silent_count > MOST_SILENT_GLANCES) {
            stop_watching(directory, is_quiet ? NATS_OK : status);
        }
        return false;
    }
    directory->silent_count = 0;
    mailbox_lock(&directory->mailbox);
    ARRAY_PUSH(&directory->news, tenancy_read(entry));
    mailbox_unlock(&directory->mailbox);
    uv_async_send(directory->has_news);
    kvEntry_Destroy(entry);
    return true;
}

static void run(void *argument)
{
    Directory *directory = argument;
    while (!directory->is_closing) {
        if (directory->watcher) {
            glance(directory, GLANCE_MS);
        } else if (!start_watching(directory)) {
            uv_sleep(DIAL_AGAIN_MS);
        }
    }
    stop_watching(directory, NATS_OK);
    nats_ReleaseThreadMemory();
}

Directory *directory_open(const Dial *dial, uv_async_t *has_news)
{
    Directory *directory = MEMORY_NEW(Directory, 1);
    *directory = (Directory){dial, has_news};
    mailbox_init(&directory->mailbox);
    if (start_watching(directory)) {
        while (glance(directory, DIAL_PATIENCE_MS)) {
        }
    }
    dial_start_thread(&directory->thread, run, directory);
    return directory;
}

void directory_close(Directory *directory)
{
    directory->is_closing = true;
    uv_thread_join(&directory->thread);
    mailbox_free(&directory->mailbox);
    ARRAY_FREE(&directory->news);
    ARRAY_FREE(&directory->trouble);
    free(directory);
}

Tenancies directory_take_news(Directory *directory)
{
    mailbox_lock(&directory->mailbox);
    Tenancies news = directory->news;
    directory->news = (Tenancies){0};
    mailbox_unlock(&directory->mailbox);
    return news;
}
