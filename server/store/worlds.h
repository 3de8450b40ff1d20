// The stored worlds, and their links to files. All of this belongs inside a transaction.
#pragma once

#include "store/database.h"

// A world's number in the store. 0 is none.
typedef int64_t WorldId;
typedef ARRAY(WorldId) WorldIds;

typedef enum {
    ORIGIN_EXAMPLE,
    ORIGIN_FILE,
    ORIGIN_AUTHOR,
} WorldOrigin;

// The strings of these two last as a row's do. If there is no such record, they are NULL.
typedef struct {
    const char *name;
    const char *text;
    uint64_t text_rev;
} StoredWorld;

typedef struct {
    const char *path;
    const char *text;
    const char *conflicts; // a JSON list
    const char *lineage;   // JSON, or empty
    int64_t modified_ns;   // of the file that had the text
} StoredLink;

// 0 if a world that is not a file's has that name, and this is not a file's either.
WorldId worlds_add(Database *database, const char *name, WorldOrigin origin, const char *text);
// Adds an example unless some world has its name. A copy that was never edited gets this text.
void worlds_stock_example(Database *database, const char *name, const char *text);
WorldId worlds_find_linked(Database *database, const char *name, const char *path);
// Those of that name whose file had the link's text and time, wherever it was. Newest first.
WorldIds worlds_find_alike(Database *database, const char *name, StoredLink link);
// Oldest first, and one for each name: that of a file only if there is no other.
WorldIds worlds_list(Database *database, bool only_authors);
StoredWorld worlds_get(Database *database, WorldId world);
void worlds_put_text(Database *database, WorldId world, const char *text, uint64_t rev);
// Keeps the stored text for the revisions before `until_rev`, ahead of its replacement.
void worlds_keep_text(Database *database, WorldId world, uint64_t until_rev);
// The text that was kept for that revision, or NULL.
const char *worlds_get_old_text(Database *database, WorldId world, uint64_t rev);
// With all of its history.
void worlds_delete(Database *database, WorldId world);

StoredLink worlds_get_link(Database *database, WorldId world);
void worlds_put_link(Database *database, WorldId world, StoredLink link);
void worlds_move_link(Database *database, WorldId world, const char *path);
