// The commands that a run was given, and when. Each is kept as the text of its request, so that it
// can be given again to an edited world too.
#pragma once

#include "base/text.h"

typedef struct {
    uint32_t tick; // after which it came
    uint32_t player;
    bool spares_others;
    const char *request;
    uint32_t renaming_count; // that the world had had by then
} Cue;

typedef struct {
    Cue cue; // without its request
    uint32_t request;
} JournalEntry;

// All zeroes is an empty one.
typedef struct {
    ARRAY(JournalEntry) entries; // by tick
    Text requests;
} Journal;

void journal_add(Journal *journal, Cue cue);
// Its request lasts until the journal changes.
Cue journal_cue(const Journal *journal, uint32_t index);
uint32_t journal_count_before(const Journal *journal, uint32_t tick);
// A copy of the cues from `first_tick` up to, but not including, `end_tick`.
Journal journal_between(const Journal *journal, uint32_t first_tick, uint32_t end_tick);
size_t journal_weigh(const Journal *journal);
void journal_free(Journal *journal);
