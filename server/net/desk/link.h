// Keeps a world and its file in step: the file's changes merge into the world, and the world's are
// written back. A file that cannot be merged is never written over.
#pragma once

#include "net/desk/book.h"

// A file that is named on the command line.
typedef struct {
    const char *name;
    const char *path;      // absolute; NULL for what can be read only once, such as a pipe
    Manuscript manuscript; // none if it is not JSON
    LoadedWorld loaded;    // with no terrain if it has faults
} WorldFile;

typedef struct FileLink FileLink;

// The book's world has a link in the store. Nothing may be pending in it when the link is used.
// NULL, with the reason, if the store cannot be read.
FileLink *link_open(Book *book, const char *path, Text *why);
// Takes NULL too.
void link_close(FileLink *link);

// When link_sync should next be called.
uint64_t link_due_ns(const FileLink *link);
void link_sync(FileLink *link);
// Writes back what is still unwritten, however soon it is.
void link_flush(FileLink *link);
// The `file` push if it has changed, or else NULL.
Message *link_take_push(FileLink *link);

bool link_has_conflict(const FileLink *link, const char *pointer);
// Forgets it. False, with the reason, if that cannot be stored.
bool link_resolve(FileLink *link, const char *pointer, Text *why);
