// cluster/relay/mirror.c reads these letters, field for field.
#include "net/audience/broadcast.h"

#include "base/ticks.h"
#include "net/stream/postcard.h"

static Gallery *find_gallery(const Broadcast *broadcast, const Line *line)
{
    ARRAY_EACH (Gallery, gallery, &broadcast->galleries) {
        if (gallery->line == line) {
            return gallery;
        }
    }
    return NULL;
}

void broadcast_free(Broadcast *broadcast)
{
    ARRAY_EACH (Gallery, gallery, &broadcast->galleries) {
        ARRAY_FREE(&gallery->cells);
    }
    ARRAY_FREE(&broadcast->galleries);
    ARRAY_FREE(&broadcast->cells);
    ARRAY_FREE(&broadcast->scratch);
}

static void gather_wants(Broadcast *broadcast)
{
    IdArray *cells = &broadcast->cells;
    cells->count = broadcast->every_beats = 0;
    ARRAY_EACH (const Gallery, gallery, &broadcast->galleries) {
        broadcast->every_beats = frames_common_beats(broadcast->every_beats, gallery->every_beats);
        ARRAY_EACH (const uint32_t, cell, &gallery->cells) {
            ARRAY_PUSH(cells, *cell);
        }
    }
    array_sort_ids(cells);
    uint32_t kept_count = 0;
    for (uint32_t i = 0; i < cells->count; i++) {
        if (kept_count == 0 || cells->items[kept_count - 1] != cells->items[i]) {
            cells->items[kept_count++] = cells->items[i];
        }
    }
    cells->count = kept_count;
    broadcast->has_new_wants = true;
}

static void put_names(Text *letter, const Names *names)
{
    letter_put(letter, names_count(names));
    for (uint32_t i = 0; i < names_count(names); i++) {
        letter_put_string(letter, names_get(names, i));
    }
}

static void send_legend(const Broadcast *broadcast, Gallery *gallery, const Playback *playback,
                        const char *scene)
{
    Text letter = letter_begin(LETTER_LEGEND, broadcast->number);
    letter_put_string(&letter, playback->name);
    letter_put(&letter, playback->moment.tick);
    letter_put(&letter, playback->rev);
    letter_put_string(&letter, scene);
    if (scene) {
        const Model *model = playback->model;
        letter_put_float(&letter, model->ground.size.x);
        letter_put_float(&letter, model->ground.size.y);
        put_names(&letter, &model->symbols);
        put_names(&letter, &model->object_names);
        letter_put(&letter, model->actor_count);
    }
    line_send(gallery->line, &letter);
    gallery->symbol_count = 0;
    gallery->density_edition = 0;
}

void broadcast_admit(Broadcast *broadcast, const Playback *playback, const Viewer *guest)
{
    Line *line = guest->client->outbox.line;
    if (!find_gallery(broadcast, line)) {
        broadcast->number = broadcast->number ? broadcast->number : dial_random_id();
        ARRAY_PUSH(&broadcast->galleries, (Gallery){line});
        send_legend(broadcast, find_gallery(broadcast, line), playback,
                    playback_chapter(playback)->scene);
    }
    Gallery *gallery = find_gallery(broadcast, line);
    gallery->guest_count++;
    gallery->tracing_counts[guest->tracing]++;
}

void broadcast_remodel(Broadcast *broadcast, const Playback *playback, const char *scene,
                       bool has_other_cells)
{
    ARRAY_EACH (Gallery, gallery, &broadcast->galleries) {
        send_legend(broadcast, gallery, playback, scene);
        if (has_other_cells) {
            gallery->cells.count = gallery->every_beats = 0;
        }
    }
    gather_wants(broadcast);
    broadcast->is_shown = false;
    broadcast->beat = 0;
}

static void count_out(Broadcast *broadcast, Gallery *gallery, Tracing tracing)
{
    gallery->tracing_counts[tracing]--;
    if (--gallery->guest_count == 0) {
        Text letter = letter_begin(LETTER_END, broadcast->number);
        line_send(gallery->line, &letter);
        ARRAY_FREE(&gallery->cells);
        ARRAY_SWAP_REMOVE(&broadcast->galleries, gallery - broadcast->galleries.items);
        gather_wants(broadcast);
    }
}

void broadcast_send_seat(Broadcast *broadcast, const Viewer *guest, Seating seating)
{
    const Outbox *outbox = &guest->client->outbox;
    Watch watch = guest->feed.watch;
    Text letter = letter_begin(LETTER_SEAT, broadcast->number);
    const uint32_t fields[] = {
        outbox->guest, seating,         guest->tracing,   guest->wants_scene, watch.stream,
        watch.rate,    watch.area.west, watch.area.south, watch.area.east,    watch.area.north,
    };
    for (size_t i = 0; i < COUNT_OF(fields); i++) {
        letter_put(&letter, fields[i]);
    }
    line_send(outbox->line, &letter);
    if (seating == SEATING_LEFT) {
        count_out(broadcast, find_gallery(broadcast, outbox->line), guest->tracing);
    }
}

bool broadcast_wants_trace(const Broadcast *broadcast, Tracing tracing)
{
    ARRAY_EACH (const Gallery, gallery, &broadcast->galleries) {
        if (gallery->tracing_counts[tracing] > 0) {
            return true;
        }
    }
    return false;
}

// Each item is a kind of bulletin and its message; or BULLETIN_COUNT plus a tracing, the count of
// its records and its message. A relay makes the pushes of the scene from the legend.
static void put_news(Text *items, Gallery *gallery, const Bulletins *bulletins,
                     const TracePushes *traces)
{
    for (int kind = BULLETIN_SCENE_NOTICE + 1; kind < BULLETIN_COUNT; kind++) {
        if (gallery->editions[kind] != bulletins->latest[kind].edition) {
            gallery->editions[kind] = bulletins->latest[kind].edition;
            letter_put(items, (uint64_t)kind);
            message_pack(bulletins->latest[kind].message, items);
        }
    }
    for (Tracing tracing = 0; tracing < TRACING_NONE; tracing++) {
        const TracePush *trace = &traces->by_tracing[tracing];
        if (trace->message && gallery->tracing_counts[tracing] > 0) {
            letter_put(items, BULLETIN_COUNT + tracing);
            letter_put(items, trace->record_count);
            message_pack(trace->message, items);
        }
    }
}

void broadcast_send_news(Broadcast *broadcast, const Bulletins *bulletins,
                         const TracePushes *traces)
{
    ARRAY_EACH (Gallery, gallery, &broadcast->galleries) {
        Text letter = letter_begin(LETTER_NEWS, broadcast->number);
        letter_put(&letter, traces->tick);
        uint32_t empty_size = letter.count;
        put_news(&letter, gallery, bulletins, traces);
        if (letter.count > empty_size) {
            line_send(gallery->line, &letter);
        }
        ARRAY_FREE(&letter);
    }
}

void broadcast_send_edits(Broadcast *broadcast, const Messages *edits, uint64_t rev)
{
    for (uint32_t i = 0; edits->count > 0 && i < broadcast->galleries.count; i++) {
        Text letter = letter_begin(LETTER_EDITS, broadcast->number);
        letter_put(&letter, rev);
        ARRAY_EACH (Message *const, edit, edits) {
            message_pack(*edit, &letter);
        }
        line_send(broadcast->galleries.items[i].line, &letter);
    }
}

void broadcast_take_wants(Broadcast *broadcast, const Line *line, Cells cells, Unread *letter)
{
    Gallery *gallery = find_gallery(broadcast, line);
    // After an edit that has changed the cells, the relay will ask again.
    if (!gallery || letter_get(letter) != broadcast->number ||
        letter_get(letter) != cells.columns || letter_get(letter) != cells.rows) {
        return;
    }
    gallery->every_beats = letter_get_below(letter, TICKS_PER_SECOND + 1);
    gallery->cells.count = 0;
    while (letter->size > 0) {
        uint32_t cell = letter_get_below(letter, cells_count(cells));
        ARRAY_PUSH(&gallery->cells, cell);
    }
    gather_wants(broadcast);
}

// A relay can serve newcomers to a world at rest by itself, from its last picture.
static bool is_due(const Broadcast *broadcast, uint64_t beat, Moment moment, bool is_at_rest)
{
    if (!broadcast->is_shown) {
        return true;
    }
    if (!moment_is_same(moment, broadcast->moment)) {
        return beat >= broadcast->beat + broadcast->every_beats;
    }
    return is_at_rest && (broadcast->has_new_wants || !broadcast->is_at_rest);
}

bool broadcast_offer(Broadcast *broadcast, Frames *frames, Moment moment, bool is_at_rest)
{
    broadcast->is_due =
        broadcast->every_beats > 0 && is_due(broadcast, frames->beat, moment, is_at_rest);
    if (broadcast->is_due) {
        broadcast->is_at_rest = is_at_rest;
        ARRAY_EACH (const uint32_t, cell, &broadcast->cells) {
            frames->picture.is_watched[*cell] = true;
        }
    }
    return broadcast->is_due;
}

static void put_symbols(Text *letter, Gallery *gallery, const Picture *picture)
{
    SymbolId first = gallery->symbol_epoch == picture->moment.epoch ? gallery->symbol_count : 0;
    letter_put(letter, first);
    letter_put(letter, picture->symbols.count - first);
    for (SymbolId symbol = first; symbol < picture->symbols.count; symbol++) {
        letter_put_string(letter, picture->symbols.items[symbol]);
    }
    gallery->symbol_epoch = picture->moment.epoch;
    gallery->symbol_count = picture->symbols.count;
}

// It follows the cells, and so tells the relay that it has all that will come.
static void send_frame_letter(const Broadcast *broadcast, Gallery *gallery, const Frames *frames)
{
    Text letter = letter_begin(LETTER_FRAME, broadcast->number);
    letter_put(&letter, broadcast->serial);
    letter_put(&letter, broadcast->moment.epoch);
    letter_put(&letter, broadcast->moment.tick);
    letter_put(&letter, frames->beat - broadcast->beat);
    letter_put(&letter, broadcast->is_at_rest);
    put_symbols(&letter, gallery, &frames->picture);
    if (gallery->density_edition != frames->density_edition) {
        gallery->density_edition = frames->density_edition;
        message_pack(frames->density, &letter);
    }
    line_send(gallery->line, &letter);
}

void broadcast_send_frame(Broadcast *broadcast, Frames *frames)
{
    broadcast->serial++;
    broadcast->moment = frames->picture.moment;
    Bus *bus = broadcast->galleries.items[0].line->exchange->bus;
    ARRAY_EACH (const uint32_t, cell, &broadcast->cells) {
        Postmark mark = {broadcast->number, broadcast->serial, broadcast->moment, *cell};
        postcard_send(bus, &frames->picture, mark, &broadcast->scratch);
    }
    frames_refresh_density(frames);
    ARRAY_EACH (Gallery, gallery, &broadcast->galleries) {
        if (gallery->every_beats > 0) {
            send_frame_letter(broadcast, gallery, frames);
        }
    }
    broadcast->beat = frames->beat;
    broadcast->is_shown = true;
    broadcast->is_due = broadcast->has_new_wants = false;
}
