// What a take holds beside its frames and its trace, written only as it changes: the clock, added
// symbols, arcs, things and dropped props.
#pragma once

#include "format/report/writer.h"
#include "sim/sim.h"

// All zeroes has told nothing yet.
typedef struct {
    Writer lines; // JSON Lines, which the caller empties
    // What has been told.
    bool has_told;
    uint32_t added_symbol_count; // beyond the model's
    uint32_t arcs_version;
    uint32_t things_version;
    Writer props;
} TakeNews;

// Adds a line if anything has changed.
void news_add(TakeNews *news, const Sim *sim);
// The next line tells all, as it must after an edit.
void news_start_over(TakeNews *news);
void news_free(TakeNews *news);
