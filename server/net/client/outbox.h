// What one client has yet to be sent. A world's thread fills it and the loop thread drains it.
// It never drops anything: whoever fills it looks at the backlog first.
#pragma once

#include "net/bus/line.h"
#include "net/client/message.h"

#include <uv.h>

typedef struct {
    uv_mutex_t lock;
    Messages queue;
    uint32_t head; // those before it have been taken
    uint32_t frame_count;
    size_t byte_count;
    // A guest's real outbox is at its relay. This one passes all on at once, in order with whatever
    // else the relay is told, and its backlog is what the relay last reported.
    Line *line;
    uint32_t guest;
} Outbox;

typedef struct {
    uint32_t frame_count;
    size_t byte_count;
} Backlog;

void outbox_init(Outbox *outbox);
void outbox_free(Outbox *outbox);

// The outbox becomes one more holder of the message.
void outbox_put(Outbox *outbox, Message *message);
// The outbox takes over the caller's hold.
void outbox_give(Outbox *outbox, Message *message);
// The oldest message, which the caller must release; or NULL.
Message *outbox_take(Outbox *outbox);

Backlog outbox_backlog(Outbox *outbox);
void outbox_report(Outbox *outbox, Backlog backlog);
bool outbox_is_full(Outbox *outbox);
