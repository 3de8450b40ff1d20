#include "format/take/notes.h"

#include "format/report/writer.h"
#include "format/take/pieces.h"

void notes_write(Text *out, const char *name, const char *comments, const char *hidden)
{
    Writer notes = {0};
    writer_begin_object(&notes, NULL);
    writer_string(&notes, "name", name);
    writer_raw(&notes, "comments", comments);
    writer_raw(&notes, "hidden", hidden);
    writer_end_object(&notes);
    chunk_write(out, CHUNK_NOTES, (TickSpan){0}, &notes.text);
    writer_free(&notes);
}

json_t *notes_find_hidden(Bytes chunks, Text *why)
{
    Chunk chunk = {CHUNK_UNKNOWN};
    bool is_sound = true;
    while (is_sound && chunk.kind != CHUNK_NOTES) {
        is_sound = chunk_read(&chunks, &chunk, why);
    }
    Text content = {0};
    json_t *hidden = NULL;
    if (is_sound && chunk_unpack(&chunk, &content, why)) {
        hidden = pieces_are_whole(content.items) ? pieces_get(content.items, "hidden") : NULL;
        if (!hidden) {
            chunk_damaged(why, "its notes are unreadable");
        }
    }
    ARRAY_FREE(&content);
    return hidden;
}
