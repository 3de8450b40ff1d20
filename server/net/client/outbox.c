#include "net/client/outbox.h"

#include "net/host/bounds.h"

#include <string.h>

void outbox_init(Outbox *outbox)
{
    *outbox = (Outbox){0};
    uv_mutex_init(&outbox->lock);
}

void outbox_free(Outbox *outbox)
{
    for (uint32_t i = outbox->head; i < outbox->queue.count; i++) {
        message_release(outbox->queue.items[i]);
    }
    ARRAY_FREE(&outbox->queue);
    uv_mutex_destroy(&outbox->lock);
}

void outbox_put(Outbox *outbox, Message *message)
{
    outbox_give(outbox, message_hold(message));
}

void outbox_give(Outbox *outbox, Message *message)
{
    if (outbox->line) {
        Text letter = letter_begin(LETTER_MESSAGE, outbox->guest);
        message_pack(message, &letter);
        message_release(message);
        line_send(outbox->line, &letter);
        return;
    }
    uv_mutex_lock(&outbox->lock);
    ARRAY_PUSH(&outbox->queue, message);
    outbox->frame_count += message->ends_frame;
    outbox->byte_count += message->size;
    uv_mutex_unlock(&outbox->lock);
}

// Waiting until half has been taken keeps the cost of a take constant on average.
static void close_gap(Outbox *outbox)
{
    uint32_t left = outbox->queue.count - outbox->head;
    if (left <= outbox->head) {
        memmove(outbox->queue.items, outbox->queue.items + outbox->head, left * sizeof(Message *));
        outbox->queue.count = left;
        outbox->head = 0;
    }
}

Message *outbox_take(Outbox *outbox)
{
    Message *message = NULL;
    uv_mutex_lock(&outbox->lock);
    if (outbox->head < outbox->queue.count) {
        message = outbox->queue.items[outbox->head++];
        outbox->frame_count -= message->ends_frame;
        outbox->byte_count -= message->size;
        close_gap(outbox);
    }
    uv_mutex_unlock(&outbox->lock);
    return message;
}

Backlog outbox_backlog(Outbox *outbox)
{
    uv_mutex_lock(&outbox->lock);
    Backlog backlog = {outbox->frame_count, outbox->byte_count};
    uv_mutex_unlock(&outbox->lock);
    return backlog;
}

void outbox_report(Outbox *outbox, Backlog backlog)
{
    uv_mutex_lock(&outbox->lock);
    outbox->frame_count = backlog.frame_count;
    outbox->byte_count = backlog.byte_count;
    uv_mutex_unlock(&outbox->lock);
}

bool outbox_is_full(Outbox *outbox)
{
    return outbox_backlog(outbox).byte_count >= LIMIT_UNSENT_BYTES;
}
