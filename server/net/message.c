#include "net/message.h"

#include "base/memory.h"

#include <libwebsockets.h>
#include <string.h>

Message *message_create(const void *payload, size_t size)
{
    Message *message = memory_alloc(1, sizeof *message + LWS_PRE + size);
    atomic_init(&message->holders, 1);
    message->size = size;
    memcpy(message_payload(message), payload, size);
    return message;
}

Message *message_from_writer(Writer *writer)
{
    Message *message = message_create(text_string(&writer->text), writer->text.count);
    writer_free(writer);
    return message;
}

void message_begin_push(Writer *writer, const char *kind)
{
    writer_begin_object(writer, NULL);
    writer_string(writer, "push", kind);
}

Message *message_end_push(Writer *writer)
{
    writer_end_object(writer);
    return message_from_writer(writer);
}

unsigned char *message_payload(Message *message)
{
    return message->room + LWS_PRE;
}

Message *message_hold(Message *message)
{
    atomic_fetch_add(&message->holders, 1);
    return message;
}

void message_release(Message *message)
{
    if (message && atomic_fetch_sub(&message->holders, 1) == 1) {
        free(message);
    }
}

void messages_release(Messages *messages)
{
    ARRAY_EACH (Message *, message, messages) {
        message_release(*message);
    }
    ARRAY_FREE(messages);
}
