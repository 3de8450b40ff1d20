#include "cluster/relay/lookout.h"

#include "base/memory.h"

static void stop_watching(Lookout *lookout, LookoutCell *cell)
{
    if (cell->subscription) {
        bus_unsubscribe(lookout->line->exchange->bus, cell->subscription);
        lookout->watched_count--;
        lookout->missing_count -= !cell->is_in_picture;
    }
    ARRAY_FREE(&cell->actors);
    *cell = (LookoutCell){0};
}

static void start_watching(Lookout *lookout, uint32_t cell)
{
    char subject[BUS_SUBJECT_BYTES];
    postcard_subject(lookout->broadcast, cell, subject);
    lookout->by_cell[cell].subscription = bus_subscribe(lookout->line->exchange->bus, subject);
    lookout->watched_count++;
    lookout->missing_count++;
}

void lookout_free(Lookout *lookout)
{
    for (uint32_t cell = 0; cell < cells_count(lookout->cells); cell++) {
        stop_watching(lookout, &lookout->by_cell[cell]);
    }
    free(lookout->by_cell);
}

void lookout_refit(Lookout *lookout, Cells cells)
{
    if (!cells_are_same(cells, lookout->cells)) {
        lookout_free(lookout);
        lookout->cells = cells;
        lookout->by_cell = MEMORY_NEW(LookoutCell, cells_count(cells));
        lookout->every_beats = 0;
    }
    for (uint32_t cell = 0; cell < cells_count(cells); cell++) {
        lookout->by_cell[cell].is_in_picture = false;
    }
    lookout->missing_count = lookout->watched_count;
}

void lookout_want(Lookout *lookout, const bool *is_watched, uint32_t every_beats)
{
    bool is_new = every_beats != lookout->every_beats || lookout->must_ask_again;
    lookout->must_ask_again = false;
    lookout->every_beats = every_beats;
    Text letter = {0};
    letter_put(&letter, LETTER_WANT);
    letter_put_string(&letter, lookout->world);
    letter_put(&letter, lookout->broadcast);
    letter_put(&letter, lookout->cells.columns);
    letter_put(&letter, lookout->cells.rows);
    letter_put(&letter, every_beats);
    for (uint32_t cell = 0; cell < cells_count(lookout->cells); cell++) {
        bool was_watched = lookout->by_cell[cell].subscription != 0;
        is_new |= is_watched[cell] != was_watched;
        if (is_watched[cell]) {
            letter_put(&letter, cell);
        }
        if (is_watched[cell] && !was_watched) {
            start_watching(lookout, cell);
        } else if (!is_watched[cell] && was_watched) {
            stop_watching(lookout, &lookout->by_cell[cell]);
        }
    }
    // It follows the subscriptions, so what it brings will find them.
    if (is_new) {
        line_send(lookout->line, &letter);
    }
    ARRAY_FREE(&letter);
}

void lookout_take(Lookout *lookout, Postmark mark, Unread piece)
{
    if (mark.cell >= cells_count(lookout->cells) || !lookout->by_cell[mark.cell].subscription) {
        return;
    }
    LookoutCell *cell = &lookout->by_cell[mark.cell];
    if (mark.piece == 0) {
        cell->serial = mark.serial;
        cell->piece_count = cell->actors.count = 0;
    }
    bool is_next = mark.serial == cell->serial && mark.piece == cell->piece_count;
    if (is_next) {
        text_append(&cell->actors, piece.at, piece.size);
        cell->piece_count++;
    }
    cell->is_whole = is_next && mark.is_last_piece;
}

bool lookout_paint(Lookout *lookout, uint64_t serial, Picture *picture)
{
    picture_blank(picture);
    bool is_sound = true;
    lookout->missing_count = lookout->watched_count;
    for (uint32_t number = 0; number < cells_count(lookout->cells); number++) {
        LookoutCell *cell = &lookout->by_cell[number];
        cell->is_in_picture = cell->is_whole && cell->serial == serial;
        if (cell->is_in_picture) {
            is_sound &= postcard_paste(picture, number, letter_unread(&cell->actors));
            lookout->missing_count--;
        }
    }
    return is_sound;
}

bool lookout_covers(const Lookout *lookout, Area area)
{
    for (uint32_t cell = cells_next(lookout->cells, area, 0);
         cell != NONE && lookout->missing_count > 0;
         cell = cells_next(lookout->cells, area, cell + 1)) {
        if (!lookout->by_cell[cell].is_in_picture) {
            return false;
        }
    }
    return true;
}
