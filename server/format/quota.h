// The limits on how many entries a world's sections have, checked in its text. The compiler checks
// them all in full; this only spares a large file from being parsed first.
#pragma once

#include "format/json/cursor.h"

// The cursor is new. If a section has too many: false, with the reason, and the cursor is at the
// first entry beyond the limit.
bool quota_check(JsonCursor *cursor, Text *why);
