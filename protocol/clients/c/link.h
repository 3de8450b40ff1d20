// A WebSocket that comes back by itself. It has a thread of its own, since looking up a host
// blocks, and so that TLS and parsing cost the engine's thread nothing.
#pragma once

#include "endpoint.h"

#include <jansson.h>
#include <stddef.h>
#include <stdint.h>

typedef enum {
    NOTE_OPENED,
    NOTE_TEXT, // `json` is NULL if it is not JSON
    NOTE_BINARY,
    NOTE_CLOSED, // also after a try that failed; `bytes` says why
} NoteKind;

typedef struct Note {
    struct Note *next;
    NoteKind kind;
    uint32_t socket; // counts the tries, from 1
    json_t *json;
    size_t size;
    uint8_t bytes[];
} Note;

typedef struct Link Link;

// The endpoint must outlast it. NULL if the system is out of memory, descriptors or threads.
Link *link_open(const Endpoint *endpoint);
// It will connect no more. Unlike closing, this does not wait.
void link_stop(Link *link);
void link_close(Link *link);

// The next thing that has happened, or NULL if nothing does before that `uv_hrtime`.
Note *link_take(Link *link, uint64_t deadline_ns);
void link_free_note(Note *note);

// These two concern the socket of the last note taken, and do nothing if that has closed since.
void link_send(Link *link, const json_t *message);
// No more notes come from that socket.
void link_hang_up(Link *link);
// The socket has been of use, so the next loss starts the backoff afresh.
void link_settle(Link *link);
