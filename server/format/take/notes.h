// The end of a take, and the only part of it that ever changes: its name, its comments and its
// hidden actors.
#pragma once

#include "format/take/chunk.h"

// `name` may be NULL. The others are JSON lists.
void notes_write(Text *out, const char *name, const char *comments, const char *hidden);
