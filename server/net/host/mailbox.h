// A lock over whatever other threads leave for one thread, which sleeps until they do.
#pragma once

#include <stdbool.h>
#include <uv.h>

#define MAILBOX_NEVER UINT64_MAX

typedef struct {
    uv_mutex_t lock;
    uv_cond_t has_news;
    bool has_mail;
} Mailbox;

void mailbox_init(Mailbox *mailbox);
void mailbox_free(Mailbox *mailbox);

void mailbox_lock(Mailbox *mailbox);
void mailbox_unlock(Mailbox *mailbox);
// Unlocks, and wakes the owner.
void mailbox_send(Mailbox *mailbox);
// Sets a flag that the lock guards, and wakes the owner.
void mailbox_raise(Mailbox *mailbox, bool *flag);
// Sleeps until something is sent or uv_hrtime reaches `until_ns`, and returns holding the lock.
void mailbox_wait(Mailbox *mailbox, uint64_t until_ns);
