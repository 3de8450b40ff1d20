// Reads a stored take, its tracks or its trace, a little at a time. None of this belongs inside a
// transaction.
#pragma once

#include "format/take/extract.h"
#include "store/takes.h"

// Set the first group, and zero the rest.
typedef struct {
    Database *database;
    WorldId world; // or 0 for any
    TakeId take;
    TakePart part;

    bool is_missing;
    bool has_ended;
    Text name;          // empty for a scratch take
    uint64_t file_size; // with its notes as they were at the opening
    Text notes;
    uint64_t unread_size;
    uint32_t piece_number;
    Text piece;
    Extract extract;
} TakeStream;

// False, with the reason, if the store fails or there is no such take.
bool take_stream_open(TakeStream *stream, Text *why);
// Appends up to a few megabytes, and maybe nothing. False, with the reason, if the take has been
// deleted meanwhile or is damaged.
bool take_stream_read(TakeStream *stream, Text *out, Text *why);
// Instead of reading: goes through the take's scenes until one has that actor, and leaves that one
// or the last in the roster.
bool take_stream_seek_actor(TakeStream *stream, const char *actor, TakeRoster *roster, Text *why);
void take_stream_free(TakeStream *stream);
