// The files that a client has sent ahead of a request, in pieces, since one request holds too
// little for them.
#pragma once

#include "base/text.h"

typedef struct {
    char *name;
    Text text;
} Attachment;

// All zeroes is none.
typedef ARRAY(Attachment) Attachments;

// Starts the file afresh, unless `appends`. False if a limit has been passed; they are all gone
// then.
bool attachments_add(Attachments *files, const char *name, const char *text, bool appends);
// A browser tells no folders, so failing the whole path, a file's own name will do. NULL for none.
const Attachment *attachments_find(const Attachments *files, const char *path);
void attachments_clear(Attachments *files);
