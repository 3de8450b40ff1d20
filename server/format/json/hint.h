// Finds the known name that a misspelt one was meant to be.
#pragma once

#include "base/names.h"
#include "base/text.h"

enum {
    HINT_LETTERS = 64, // the rest of a longer name is not compared
    HINT_LISTED = 24,
};

typedef struct {
    uint32_t letters[HINT_LETTERS];
    uint32_t length;
    bool has_loose_accents;
    const char *nearest; // or NULL
    uint32_t distance;   // in edits; letter case counts for nothing
    const char *listed[HINT_LISTED];
    uint32_t offered_count;
    uint64_t *work;
} Hint;

// `work` adds up over the hints of one document. Once it is great, only the first few thousand
// names of a table are tried, so that many faults among many names are still reported quickly.
// With NULL for the work, it looks at nothing that it is offered.
Hint hint_start(const char *word, uint64_t *work);
void hint_offer(Hint *hint, const char *name);
void hint_offer_names(Hint *hint, const Names *names);
// `words` ends with NULL.
void hint_offer_words(Hint *hint, const char *const *words);
// Whether the nearest name is near enough to be a slip of the fingers.
bool hint_is_close(const Hint *hint);
// Appends "; did you mean ...?" or the like.
void hint_describe(const Hint *hint, Text *text);
