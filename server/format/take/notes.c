#include "format/take/notes.h"

#include "format/report/writer.h"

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
