// Saving a world by changing only what has changed in its author's own text, so that comments,
// layout and the spelling of numbers survive.
#pragma once

#include "base/text.h"

#include <jansson.h>

// `text` is in UTF-8 without a byte-order mark, and `old` is what document_read made of it. The
// result reads as `new`.
Text splice_text(const char *text, json_t *old, json_t *new);
