// The end of a take, and the only part of it that ever changes: its name, its comments and its
// hidden actors.
#pragma once

#include "format/take/chunk.h"

#include <jansson.h>

// `name` may be NULL. The others are JSON lists.
void notes_write(Text *out, const char *name, const char *comments, const char *hidden);
// Goes through all the chunks of a take, and returns its list of hidden actors. NULL, with the
// reason, if it is cut off or damaged.
json_t *notes_find_hidden(Bytes chunks, Text *why);
