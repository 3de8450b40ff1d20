// One WebSocket message, encoded once and shared by every client that is sent it.
#pragma once

#include "format/report/writer.h"
#include "net/bus/letter.h"

#include <stdatomic.h>

typedef struct {
    atomic_uint holders;
    bool is_binary;
    bool ends_frame;
    bool is_reply;
    size_t size;
    unsigned char room[]; // for libwebsockets' header, and then the payload
} Message;

typedef ARRAY(Message *) Messages;

// Each returns a message with one holder. The second empties and frees the writer.
Message *message_create(const void *payload, size_t size);
Message *message_from_writer(Writer *writer);
// Opens the object of a push; message_end_push closes it.
void message_begin_push(Writer *writer, const char *kind);
Message *message_end_push(Writer *writer);

// As a field of a letter.
void message_pack(Message *message, Text *letter);
Message *message_unpack(Unread *letter);

unsigned char *message_payload(Message *message);
Message *message_hold(Message *message);
// Takes NULL too.
void message_release(Message *message);
// Releases each, and empties the list.
void messages_release(Messages *messages);
