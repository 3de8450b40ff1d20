#include "net/client/message.h"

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

void message_pack(Message *message, Text *letter)
{
    letter_put(letter, message->is_binary);
    letter_put(letter, message->ends_frame);
    letter_put(letter, message->is_reply);
    letter_put_bytes(letter, message_payload(message), message->size);
}

Message *message_unpack(Unread *letter)
{
    bool is_binary = letter_get(letter);
    bool ends_frame = letter_get(letter);
    bool is_reply = letter_get(letter);
    Unread payload = letter_get_bytes(letter);
    Message *message = message_create(payload.at, payload.size);
    message->is_binary = is_binary;
    message->ends_frame = ends_frame;
    message->is_reply = is_reply;
    return message;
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
