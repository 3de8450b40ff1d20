#include "net/stream/pushes.h"

#include "base/memory.h"

#define SMALLEST_DENSITY_CELL_M 2.0f

enum {
    MOST_DENSITY_CELLS = 4096
};

static void begin_push(Writer *push, const char *kind, const Picture *picture)
{
    message_begin_push(push, kind);
    writer_count(push, "tick", picture->moment.tick);
    writer_count(push, "epoch", picture->moment.epoch);
}

static void write_actor(Writer *out, const Picture *picture, ObjectId actor)
{
    report_actor(out, picture->model, picture->symbols.items, actor, &picture->actors[actor]);
}

static void write_cell(Writer *out, const Picture *picture, uint32_t cell, Writer *kept)
{
    if (kept->text.count == 0) {
        ARRAY_EACH (const ObjectId, actor, &picture->members[cell]) {
            write_actor(kept, picture, *actor);
        }
    }
    if (kept->text.count > 0) {
        writer_raw(out, NULL, text_string(&kept->text));
    }
}

Message *pushes_frame(const Picture *picture, Area area, Writer *cell_texts)
{
    Writer push = {0};
    begin_push(&push, "frame", picture);
    writer_begin_list(&push, "actors");
    if (cells_is_all(picture->cells, area)) {
        // In order of id, so that a simple client can go by the index.
        for (ObjectId actor = 0; actor < picture->model->actor_count; actor++) {
            if (view_is_somewhere(picture->positions[actor])) {
                write_actor(&push, picture, actor);
            }
        }
    } else {
        for (uint32_t cell = cells_next(picture->cells, area, 0); cell != NONE;
             cell = cells_next(picture->cells, area, cell + 1)) {
            write_cell(&push, picture, cell, &cell_texts[cell]);
        }
    }
    writer_end_list(&push);
    Message *message = message_end_push(&push);
    message->ends_frame = true;
    return message;
}

Message *pushes_density(const Picture *picture)
{
    Cells cells =
        cells_over(picture->model->ground.size, SMALLEST_DENSITY_CELL_M, MOST_DENSITY_CELLS);
    uint32_t *counts = MEMORY_NEW(uint32_t, cells_count(cells));
    for (ObjectId actor = 0; actor < picture->model->actor_count; actor++) {
        counts[cells_at(cells, picture->positions[actor])] +=
            view_is_somewhere(picture->positions[actor]);
    }
    Writer push = {0};
    begin_push(&push, "density", picture);
    writer_number(&push, "cell_m", cells.side_m);
    writer_count(&push, "columns", cells.columns);
    writer_count(&push, "rows", cells.rows);
    writer_begin_list(&push, "counts");
    for (uint32_t cell = 0; cell < cells_count(cells); cell++) {
        writer_decimal(&push, NULL, counts[cell], 0);
    }
    writer_end_list(&push);
    free(counts);
    return message_end_push(&push);
}

Message *pushes_trace(uint32_t tick, Writer *records, uint64_t lost_count)
{
    Writer push = {0};
    message_begin_push(&push, "trace");
    writer_count(&push, "tick", tick);
    writer_begin_list(&push, "records");
    writer_raw(&push, NULL, text_string(&records->text));
    writer_end_list(&push);
    writer_free(records);
    if (lost_count > 0) {
        writer_count(&push, "lost", lost_count);
    }
    return message_end_push(&push);
}

Message *pushes_symbols(const Picture *picture, SymbolId first)
{
    Writer push = {0};
    message_begin_push(&push, "symbols");
    writer_count(&push, "first", first);
    writer_begin_list(&push, "symbols");
    for (SymbolId symbol = first; symbol < picture->symbols.count; symbol++) {
        writer_string(&push, NULL, picture->symbols.items[symbol]);
    }
    writer_end_list(&push);
    return message_end_push(&push);
}
