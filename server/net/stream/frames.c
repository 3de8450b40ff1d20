#include "net/stream/frames.h"

#include "base/memory.h"
#include "base/ticks.h"
#include "net/host/bounds.h"
#include "net/stream/pushes.h"

enum {
    DENSITY_EVERY_BEATS = TICKS_PER_SECOND / 2
};

void frames_init(Frames *frames, const Model *model)
{
    *frames = (Frames){0};
    picture_init(&frames->picture, model);
    frames->cell_texts = MEMORY_NEW(Writer, cells_count(frames->picture.cells));
    for (uint32_t rate = 0; rate < WATCH_RATE_COUNT; rate++) {
        frames->channels[rate].every_beats = TICKS_PER_SECOND / watch_rates_hz[rate];
    }
}

static void forget_encodings(Frames *frames)
{
    ARRAY_EACH (Bundle, bundle, &frames->bundles) {
        messages_release(&bundle->messages);
    }
    frames->bundles.count = 0;
    for (uint32_t cell = 0; cell < cells_count(frames->picture.cells); cell++) {
        writer_free(&frames->cell_texts[cell]);
    }
}

void frames_free(Frames *frames)
{
    forget_encodings(frames);
    ARRAY_FREE(&frames->bundles);
    free(frames->cell_texts);
    message_release(frames->density);
    for (uint32_t rate = 0; rate < WATCH_RATE_COUNT; rate++) {
        channel_free(&frames->channels[rate]);
    }
    picture_free(&frames->picture);
}

void frames_remodel(Frames *frames, const Model *model)
{
    Frames old = *frames;
    frames_init(frames, model);
    frames->fall_behind_count = old.fall_behind_count;
    frames->is_relayed = old.is_relayed;
    frames_free(&old);
}

void frames_beat(Frames *frames)
{
    frames->beat++;
}

void frames_cut(Frames *frames)
{
    frames->beat += TICKS_PER_SECOND;
}

uint32_t frames_common_beats(uint32_t a, uint32_t b)
{
    return b == 0 ? a : frames_common_beats(b, a % b);
}

// While the world moves, a new area comes with the next frame.
static bool has_news(const Feed *feed, Moment moment, bool is_at_rest)
{
    return feed->seen_number == 0 || !moment_is_same(feed->seen_moment, moment) ||
           (is_at_rest && !area_is_same(feed->seen_watch.area, feed->watch.area));
}

// Skipping until none is left, not just fewer, spares a slow client a string of keyframes.
static bool is_behind(const Feed *feed, Outbox *outbox)
{
    Backlog backlog = outbox_backlog(outbox);
    return backlog.frame_count >= (feed->is_skipping ? 1 : LIMIT_UNSENT_FRAMES) ||
           backlog.byte_count >= LIMIT_UNSENT_BYTES_FOR_FRAMES;
}

bool frames_offer(Frames *frames, Feed *feed, Outbox *outbox, Moment moment, bool is_at_rest)
{
    feed->is_due = false;
    if (feed->watch.stream == STREAM_NONE || !has_news(feed, moment, is_at_rest)) {
        feed->is_skipping = false;
        return false;
    }
    Channel *channel = &frames->channels[feed->watch.rate];
    channel_advance(channel, frames->beat, moment);
    if (!moment_is_same(channel->moment, moment)) {
        return false;
    }
    feed->is_due = !is_behind(feed, outbox);
    frames->fall_behind_count += !feed->is_due && !feed->is_skipping;
    feed->is_skipping = !feed->is_due;
    if (feed->is_due) {
        picture_watch(&frames->picture, feed->watch.area);
    }
    return feed->is_due;
}

void frames_begin_sending(Frames *frames)
{
    forget_encodings(frames);
}

static void send_symbols(const Picture *picture, Feed *feed, Outbox *outbox)
{
    if (feed->seen_moment.epoch != picture->moment.epoch) {
        feed->added_symbol_count = 0;
    }
    SymbolId first = names_count(&picture->model->symbols) + feed->added_symbol_count;
    if (first < picture->symbols.count) {
        outbox_give(outbox, pushes_symbols(picture, first));
        feed->added_symbol_count += picture->symbols.count - first;
    }
}

void frames_refresh_density(Frames *frames)
{
    const Picture *picture = &frames->picture;
    if (!frames->density || (frames->beat >= frames->next_density_beat &&
                             !moment_is_same(frames->density_moment, picture->moment))) {
        message_release(frames->density);
        frames->density = pushes_density(picture);
        frames->density_edition++;
        frames->next_density_beat = frames->beat + DENSITY_EVERY_BEATS;
        frames->density_moment = picture->moment;
    }
}

static void send_density(Frames *frames, Feed *feed, Outbox *outbox)
{
    if (!frames->is_relayed) {
        frames_refresh_density(frames);
    }
    if (feed->density_edition != frames->density_edition) {
        feed->density_edition = frames->density_edition;
        outbox_put(outbox, frames->density);
    }
}

// The cells of which the client can take a delta.
static Area known_area(const Frames *frames, const Feed *feed)
{
    bool has_frame_before = feed->watch.stream == STREAM_PACKED && feed->seen_number > 0 &&
                            feed->seen_watch.rate == feed->watch.rate &&
                            feed->seen_number + 1 == frames->channels[feed->watch.rate].number;
    return has_frame_before ? feed->seen_watch.area : (Area){0};
}

static const Messages *messages_for(Frames *frames, Watch watch, Area known)
{
    ARRAY_EACH (const Bundle, made, &frames->bundles) {
        if (made->watch.stream == watch.stream && made->watch.rate == watch.rate &&
            area_is_same(made->watch.area, watch.area) && area_is_same(made->known, known)) {
            return &made->messages;
        }
    }
    ARRAY_PUSH(&frames->bundles, (Bundle){watch, known});
    Messages *messages = &frames->bundles.items[frames->bundles.count - 1].messages;
    if (watch.stream == STREAM_PACKED) {
        channel_pack(&frames->channels[watch.rate], &frames->picture, watch.area, known, messages);
    } else {
        ARRAY_PUSH(messages, pushes_frame(&frames->picture, watch.area, frames->cell_texts));
    }
    return messages;
}

void frames_send(Frames *frames, Feed *feed, Outbox *outbox)
{
    if (feed->watch.stream == STREAM_PACKED) {
        send_symbols(&frames->picture, feed, outbox);
    }
    const Messages *messages = messages_for(frames, feed->watch, known_area(frames, feed));
    ARRAY_EACH (Message *const, message, messages) {
        outbox_put(outbox, *message);
    }
    if (!cells_is_all(frames->picture.cells, feed->watch.area)) {
        send_density(frames, feed, outbox);
    }
    feed->is_due = false;
    feed->seen_number = frames->channels[feed->watch.rate].number;
    feed->seen_watch = feed->watch;
    feed->seen_moment = frames->picture.moment;
}
