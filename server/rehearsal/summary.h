// A closed review, as JSON and in words.
#pragma once

#include "format/report/writer.h"
#include "rehearsal/review.h"

// Adds its members to an open object.
void summary_write(Writer *out, const Review *review);
void summary_tell(Text *words, const Review *review);
