// The comments on stored takes, and their hidden actors. All of this belongs inside a transaction.
#pragma once

#include "store/takes.h"

typedef struct {
    int64_t id;
    uint32_t tick;
    const char *text;
    const char *author;
    int64_t time_ms;
} TakeComment;

// Returns its id.
int64_t take_notes_add_comment(Database *database, TakeId take, const TakeComment *comment);
// These are false if the take has no such comment. A tick of NONE or a text of NULL stays as it is,
// and so do the author and the time.
bool take_notes_change_comment(Database *database, TakeId take, const TakeComment *comment);
bool take_notes_delete_comment(Database *database, TakeId take, int64_t comment);
void take_notes_hide(Database *database, TakeId take, const char *actor, bool is_hidden);

// Each writes a list.
void take_notes_write_comments(Database *database, TakeId take, Writer *out, const char *key);
void take_notes_write_hidden(Database *database, TakeId take, Writer *out, const char *key);
