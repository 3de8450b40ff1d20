// net/audience/broadcast.c writes these letters, field for field.
#include "cluster/relay/mirror.h"

#include "base/memory.h"

Mirror *mirror_create(Line *line, uint64_t broadcast)
{
    Mirror *mirror = MEMORY_NEW(Mirror, 1);
    mirror->lookout = (Lookout){line, broadcast, mirror->world};
    mirror->audience.frames.is_relayed = true;
    return mirror;
}

static void forget_outline(Mirror *mirror)
{
    names_free(&mirror->outline.symbols);
    names_free(&mirror->outline.object_names);
    arena_free(&mirror->arena);
    mirror->outline = (Model){0};
}

void mirror_free(Mirror *mirror)
{
    lookout_free(&mirror->lookout);
    audience_free(&mirror->audience);
    forget_outline(mirror);
    free(mirror);
}

static void get_names(Unread *letter, Arena *arena, Names *names)
{
    for (uint32_t count = letter_get_count(letter); count > 0; count--) {
        names_add(names, arena_strdup(arena, letter_get_string(letter)));
    }
}

static void read_outline(Mirror *mirror, const char *scene, Unread *letter)
{
    forget_outline(mirror);
    Model *outline = &mirror->outline;
    mirror->scene = arena_strdup(&mirror->arena, scene);
    Vec2 *size = &outline->ground.size;
    size->x = letter_get_float(letter);
    size->y = letter_get_float(letter);
    letter_check(letter, size->x > 0 && size->x <= LIMIT_GROUND_M && size->y > 0 &&
                             size->y <= LIMIT_GROUND_M);
    get_names(letter, &mirror->arena, &outline->symbols);
    get_names(letter, &mirror->arena, &outline->object_names);
    outline->actor_count = letter_get_below(letter, names_count(&outline->object_names) + 1);
}

static void deliver_bulletins(Mirror *mirror)
{
    audience_deliver(&mirror->audience, &(TracePushes){mirror->tick});
}

static void read_legend(Mirror *mirror, Unread *letter)
{
    text_copy_fitting(mirror->world, sizeof mirror->world, letter_get_string(letter));
    Legend legend = {letter_get_below(letter, NONE)};
    legend.rev = letter_get(letter);
    const char *scene = letter_get_string(letter);
    if (*scene) {
        read_outline(mirror, scene, letter);
        legend.scene = scene;
    }
    if (!letter_check(letter, mirror->scene)) {
        return;
    }
    Audience *audience = &mirror->audience;
    audience_refit(audience, &mirror->outline);
    Cells cells = audience->frames.picture.cells;
    lookout_refit(&mirror->lookout, cells);
    legend.cell_m = cells.side_m;
    bulletins_remodel(&audience->bulletins, legend);
    deliver_bulletins(mirror);
    mirror->is_at_rest = false;
    mirror->is_unsettled = true;
}

static void read_edits(Mirror *mirror, Unread *letter)
{
    uint64_t rev = letter_get(letter);
    Messages edits = {0};
    while (letter->size > 0) {
        ARRAY_PUSH(&edits, message_unpack(letter));
    }
    if (!letter->is_spoilt) {
        audience_send_edits(&mirror->audience, &edits, rev);
    }
    messages_release(&edits);
}

static void read_news(Mirror *mirror, Unread *letter)
{
    TracePushes traces = {mirror->tick = letter_get_below(letter, NONE)};
    while (letter->size > 0) {
        uint32_t kind = letter_get_below(letter, BULLETIN_COUNT + TRACING_NONE);
        if (kind < BULLETIN_COUNT) {
            bulletins_post(&mirror->audience.bulletins, kind, message_unpack(letter));
        } else {
            TracePush *trace = &traces.by_tracing[kind - BULLETIN_COUNT];
            message_release(trace->message);
            trace->record_count = letter_get_below(letter, NONE);
            trace->message = message_unpack(letter);
        }
    }
    audience_deliver(&mirror->audience, &traces);
}

static void ask_for_wants(Mirror *mirror)
{
    Frames *frames = &mirror->audience.frames;
    picture_clear(&frames->picture);
    uint32_t every_beats = 0;
    ARRAY_EACH (const Viewer, viewer, &mirror->audience.viewers) {
        Watch watch = viewer->feed.watch;
        if (watch.stream != STREAM_NONE && !viewer->is_away) {
            picture_watch(&frames->picture, watch.area);
            every_beats =
                frames_common_beats(every_beats, frames->channels[watch.rate].every_beats);
        }
    }
    lookout_want(&mirror->lookout, frames->picture.is_watched, every_beats);
    mirror->is_at_rest &= every_beats > 0; // with no frames, it would not hear of a change
    mirror->is_unsettled = false;
}

// A camera that flies reaches cells a moment before their postcards do. Its frames go on meanwhile
// with those that it keeps in view, which spares it a keyframe.
static void offer(Mirror *mirror, Viewer *viewer)
{
    Feed *feed = &viewer->feed;
    Moment moment = mirror->audience.frames.picture.moment;
    if (!lookout_covers(&mirror->lookout, feed->watch.area)) {
        feed->watch.area = area_overlap(feed->watch.area, feed->seen_watch.area);
        if (mirror->is_at_rest || area_is_same(feed->watch.area, (Area){0}) ||
            !lookout_covers(&mirror->lookout, feed->watch.area)) {
            feed->seen_number = 0; // so that a keyframe follows the gap
            return;
        }
    }
    audience_offer(&mirror->audience, viewer, moment, mirror->is_at_rest);
}

static void send_frames(Mirror *mirror)
{
    Audience *audience = &mirror->audience;
    if (mirror->is_at_rest) {
        frames_cut(&audience->frames);
    }
    audience->owes_frames = false;
    frames_begin_sending(&audience->frames);
    ARRAY_EACH (Viewer, viewer, &audience->viewers) {
        Area asked = viewer->feed.watch.area;
        offer(mirror, viewer);
        if (viewer->feed.is_due) {
            frames_send(&audience->frames, &viewer->feed, &viewer->client->outbox);
        }
        viewer->feed.watch.area = asked;
    }
}

static void read_symbols(Picture *picture, Unread *letter)
{
    picture->symbols.count = letter_get_below(letter, picture->symbols.count + 1);
    if (picture->symbols.count == 0) {
        arena_reset(&picture->symbol_arena);
    }
    for (uint32_t count = letter_get_count(letter); count > 0; count--) {
        ARRAY_PUSH(&picture->symbols,
                   arena_strdup(&picture->symbol_arena, letter_get_string(letter)));
    }
}

static void read_frame(Mirror *mirror, Unread *letter)
{
    Frames *frames = &mirror->audience.frames;
    Picture *picture = &frames->picture;
    uint64_t serial = letter_get(letter);
    picture->moment.epoch = letter_get_below(letter, NONE);
    picture->moment.tick = letter_get_below(letter, NONE);
    frames->beat += letter_get(letter);
    mirror->is_at_rest = letter_get(letter);
    read_symbols(picture, letter);
    if (letter->size > 0) {
        message_release(frames->density);
        frames->density = message_unpack(letter);
        frames->density_edition++;
    }
    if (letter_check(letter, lookout_paint(&mirror->lookout, serial, picture))) {
        // No next frame will make up for a cell that is missing now.
        mirror->lookout.must_ask_again = mirror->is_at_rest && mirror->lookout.missing_count > 0;
        mirror->is_unsettled |= mirror->lookout.must_ask_again;
        mirror_settle(mirror);
        send_frames(mirror);
    }
}

void mirror_read(Mirror *mirror, LetterKind kind, Unread *letter)
{
    if (kind == LETTER_LEGEND) {
        read_legend(mirror, letter);
    } else if (kind == LETTER_EDITS) {
        read_edits(mirror, letter);
    } else if (kind == LETTER_NEWS) {
        read_news(mirror, letter);
    } else {
        read_frame(mirror, letter);
    }
}

static void give_what_is_there(Mirror *mirror)
{
    deliver_bulletins(mirror);
    if (mirror->is_at_rest) {
        send_frames(mirror);
    }
}

void mirror_settle(Mirror *mirror)
{
    if (mirror->is_unsettled) {
        ask_for_wants(mirror);
        give_what_is_there(mirror);
    }
}

void mirror_catch_up(Mirror *mirror)
{
    mirror_settle(mirror);
    if (mirror->audience.owes_news || mirror->audience.owes_frames) {
        give_what_is_there(mirror);
    }
}
