// Where a world is edited: a thread that validates edits, puts them on disk and keeps a linked file
// in step, so that none of that holds up the sockets or the ticks. Its room passes on its news.
#pragma once

#include "net/client/op.h"
#include "net/desk/handover.h"
#include "net/desk/link.h"

typedef void DeskBell(void *context);

// What has happened since the room last looked.
typedef struct {
    Messages edits; // pushes, to be sent before the replies
    uint64_t rev;   // of the world, with those
    Calls calls;    // that have their replies
    Message *file;  // a push, or NULL
    Message *takes; // likewise
    Handover *handover;
    bool has_faults; // so that no handover will come
    bool is_deleted;
} DeskNews;

// Reads a stored world. NULL, with the reason, if it cannot.
Desk *desk_create(Database *database, WorldId id, uint32_t thread_count, Text *why);
// Before the desk starts: merges what has happened to the file, and takes over what is loaded.
// False, with the reason, if it cannot.
bool desk_link(Desk *desk, WorldFile *file, Text *why);
// `ring` is called on the desk's thread when there is news. False if no thread can be started.
bool desk_start(Desk *desk, DeskBell *ring, void *context);
// Waits for the edit in hand, but not for a load. Calls that are left are finished without a reply.
void desk_stop(Desk *desk);
void desk_free(Desk *desk);

// Takes over a call that has begun.
void desk_post(Desk *desk, Call *call);
// Asks for one handover: at once for the first, and else when there is a newer revision. `spent` is
// the last one, or NULL, and `seed` that of the simulation.
void desk_await_handover(Desk *desk, Handover *spent, uint64_t seed);
DeskNews desk_take_news(Desk *desk);

// For any thread.
const char *desk_name(const Desk *desk);
WorldId desk_world(const Desk *desk);
Database *desk_database(const Desk *desk);
// Has everyone told of the world's takes.
void desk_note_takes(Desk *desk);
bool desk_is_deleted(const Desk *desk);
// The durable document and how it is laid out, for the caller to release.
json_t *desk_document(Desk *desk, Manuscript *manuscript);

// For ops, on the desk's thread. The link is NULL if there is none.
Book *desk_book(Desk *desk);
FileLink *desk_file_link(Desk *desk);
void desk_note_deleted(Desk *desk);
