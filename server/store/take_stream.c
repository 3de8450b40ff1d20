#include "store/take_stream.h"

#include "format/take/notes.h"
#include "store/take_notes.h"

#include <inttypes.h>

enum {
    READ_BYTES = 1 << 20
};

static void read_notes(TakeStream *stream, const StoredTake *take)
{
    Writer comments = {0};
    Writer hidden = {0};
    take_notes_write_comments(stream->database, take->id, &comments, NULL);
    take_notes_write_hidden(stream->database, take->id, &hidden, NULL);
    notes_write(&stream->notes, take->name, comments.text.items, hidden.text.items);
    stream->extract = (Extract){stream->part, json_loads(hidden.text.items, 0, NULL)};
    writer_free(&comments);
    writer_free(&hidden);
}

bool take_stream_open(TakeStream *stream, Text *why)
{
    database_begin(stream->database, DATABASE_READING);
    StoredTake take = takes_get(stream->database, stream->world, stream->take);
    if (take.id) {
        read_notes(stream, &take);
        text_printf(&stream->name, "%s", take.name ? take.name : "");
        stream->unread_size = take.size;
        stream->file_size = take.size + stream->notes.count;
    }
    if (database_end(stream->database, why) != STORE_OK) {
        return false;
    }
    stream->is_missing = !take.id;
    if (stream->is_missing) {
        text_printf(why, "there is no take %" PRId64 "; it may have been deleted", stream->take);
    }
    return !stream->is_missing;
}

static bool append_piece(TakeStream *stream, Text *out, Text *why)
{
    database_begin(stream->database, DATABASE_READING);
    Bytes piece = takes_get_piece(stream->database, stream->take, stream->piece_number++);
    bool is_there = piece.size > 0 && piece.size <= stream->unread_size;
    if (is_there) {
        text_append(out, (const char *)piece.start, piece.size);
        stream->unread_size -= piece.size;
    }
    if (database_end(stream->database, why) != STORE_OK) {
        return false;
    }
    if (!is_there) {
        text_printf(why, "the take has been deleted");
    }
    return is_there;
}

static bool read_file(TakeStream *stream, Text *out, Text *why)
{
    bool is_read = append_piece(stream, out, why);
    stream->has_ended = stream->unread_size == 0;
    if (stream->has_ended) {
        text_append(out, stream->notes.items, stream->notes.count);
    }
    return is_read;
}

static bool next_chunks(TakeStream *stream, Bytes *chunks, Text *why)
{
    bool is_first = stream->piece_number == 0;
    stream->piece.count = 0;
    bool is_read = append_piece(stream, &stream->piece, why);
    *chunks = bytes_of(&stream->piece);
    return is_read && (!is_first || chunk_read_prologue(chunks, why));
}

static bool read_extract(TakeStream *stream, Text *out, Text *why)
{
    Extract *extract = &stream->extract;
    bool is_sound = !extract_is_hungry(extract) || next_chunks(stream, &extract->input, why);
    // With everyone hidden, the end of a piece is all that bounds the work.
    for (uint32_t start = out->count;
         is_sound && !extract_is_hungry(extract) && out->count - start < READ_BYTES;) {
        is_sound = extract_step(extract, out, why);
    }
    stream->has_ended = extract_is_hungry(extract) && stream->unread_size == 0;
    return is_sound;
}

bool take_stream_read(TakeStream *stream, Text *out, Text *why)
{
    return stream->part == PART_FILE ? read_file(stream, out, why) : read_extract(stream, out, why);
}

bool take_stream_seek_actor(TakeStream *stream, const char *actor, TakeRoster *roster, Text *why)
{
    Bytes chunks = {0};
    bool is_sound = true;
    while (is_sound && names_find(&roster->actors, actor) == NONE &&
           chunks.size + stream->unread_size > 0) {
        Chunk chunk;
        is_sound = (chunks.size > 0 || next_chunks(stream, &chunks, why)) &&
                   chunk_read(&chunks, &chunk, why) &&
                   (chunk.kind != CHUNK_SCENE || roster_read_scene(roster, &chunk, why));
    }
    return is_sound;
}

void take_stream_free(TakeStream *stream)
{
    ARRAY_FREE(&stream->name);
    ARRAY_FREE(&stream->notes);
    ARRAY_FREE(&stream->piece);
    extract_free(&stream->extract);
}
