#include "net/audience.h"

#include "net/bounds.h"
#include "net/log.h"

// Telling everyone of every arrival would cost the square of their number.
#define HEAD_COUNT_EVERY_NS 200000000U

typedef struct {
    uint32_t most_records;
    uint32_t record_count;
    Writer push;
    Message *message;
} TracePush;

static uint32_t head_count(const Audience *audience)
{
    return audience->viewers.count + audience->unseen_count;
}

static void refresh_bulletins(Audience *audience, const Playback *playback)
{
    uint64_t now_ns = uv_hrtime();
    uint32_t viewer_count = audience->bulletins.viewer_count;
    if (audience->bulletins.playback_version != playback->version ||
        now_ns - audience->counted_at_ns >= HEAD_COUNT_EVERY_NS) {
        viewer_count = head_count(audience);
        audience->counted_at_ns = now_ns;
    }
    bulletins_refresh(&audience->bulletins, playback, viewer_count);
}

void audience_init(Audience *audience, const Playback *playback)
{
    frames_init(&audience->frames, playback->model);
}

void audience_add(Audience *audience, const Playback *playback, Viewer viewer)
{
    viewer.client->seat = audience->viewers.count;
    ARRAY_PUSH(&audience->viewers, viewer);
    refresh_bulletins(audience, playback);
    uint64_t *editions = audience->viewers.items[viewer.client->seat].editions;
    static const BulletinKind known[] = {BULLETIN_SCENE, BULLETIN_SCENE_NOTICE, BULLETIN_STATUS,
                                         BULLETIN_ARCS};
    for (size_t i = 0; i < COUNT_OF(known); i++) {
        editions[known[i]] = audience->bulletins.latest[known[i]].edition;
    }
}

void audience_remove(Audience *audience, const Client *client)
{
    uint32_t seat = client->seat;
    if (seat >= audience->viewers.count || audience->viewers.items[seat].client != client) {
        return; // the world was deleted before it could join
    }
    audience->viewers.items[audience->viewers.count - 1].client->seat = seat;
    ARRAY_SWAP_REMOVE(&audience->viewers, seat);
}

static void begin_trace_push(Writer *push, const Playback *playback)
{
    message_begin_push(push, "trace");
    writer_count(push, "tick", playback->moment.tick);
    writer_begin_list(push, "records");
}

static Message *end_trace_push(Writer *push, uint64_t lost_count)
{
    writer_end_list(push);
    if (lost_count > 0) {
        writer_count(push, "lost", lost_count);
    }
    return message_end_push(push);
}

static void add_record(TracePush *trace, const Playback *playback, const TraceRecord *record)
{
    if (trace->record_count++ == 0) {
        begin_trace_push(&trace->push, playback);
    }
    if (trace->record_count <= trace->most_records) {
        report_record(&trace->push, playback->model, record);
    }
}

static void drain_trace(Audience *audience, const Playback *playback, TracePush *traces)
{
    if (audience->story_epoch != playback->moment.epoch) {
        audience->story_epoch = playback->moment.epoch;
        story_filter_free(&audience->story);
    }
    bool is_wanted[TRACING_NONE + 1] = {false};
    ARRAY_EACH (const Viewer, viewer, &audience->viewers) {
        is_wanted[viewer->tracing] |= !viewer->is_away;
    }
    Trace *trace = sim_trace(playback_sim(playback));
    ARRAY_EACH (const TraceRecord, record, &trace->records) {
        if (story_filter_passes(&audience->story, record) && is_wanted[TRACING_STORY]) {
            add_record(&traces[TRACING_STORY], playback, record);
        }
        if (is_wanted[TRACING_ALL]) {
            add_record(&traces[TRACING_ALL], playback, record);
        }
        Text trouble = {0};
        if (record->kind == TRACE_WARNING && playback->past &&
            report_trouble(&trouble, playback->model, record)) {
            log_line(playback->name, "%s", trouble.items);
        }
        ARRAY_FREE(&trouble);
    }
    playback_clear_trace(playback);
    for (TracePush *each = traces; each < traces + TRACING_NONE; each++) {
        if (each->record_count > 0) {
            uint32_t kept_count = min_u32(each->record_count, each->most_records);
            each->message = end_trace_push(&each->push, each->record_count - kept_count);
        }
    }
}

static void send_trace(Viewer *viewer, const Playback *playback, const TracePush *trace)
{
    Outbox *outbox = &viewer->client->outbox;
    if (viewer->lost_record_count > 0) {
        Writer push = {0};
        begin_trace_push(&push, playback);
        outbox_give(outbox, end_trace_push(&push, viewer->lost_record_count));
        viewer->lost_record_count = 0;
    }
    if (trace->message) {
        outbox_put(outbox, trace->message);
    }
}

static BulletinKind scene_kind(const Viewer *viewer)
{
    return viewer->wants_scene ? BULLETIN_SCENE : BULLETIN_SCENE_NOTICE;
}

static bool lacks(const Viewer *viewer, const Bulletins *bulletins, BulletinKind kind)
{
    bool is_for_it = kind > BULLETIN_SCENE_NOTICE || kind == scene_kind(viewer);
    bool is_timeless = kind == BULLETIN_FILE || kind == BULLETIN_TAKES;
    return is_for_it && (!viewer->is_away || is_timeless) &&
           viewer->editions[kind] != bulletins->latest[kind].edition;
}

bool audience_has_scene(const Audience *audience, const Viewer *viewer)
{
    return !lacks(viewer, &audience->bulletins, scene_kind(viewer));
}

void audience_recall(Audience *audience, const Playback *playback, const Client *client,
                     Watch watch, const char *scene)
{
    Viewer *viewer = &audience->viewers.items[client->seat];
    viewer->is_away = false;
    viewer->feed = (Feed){watch};
    if (scene) {
        outbox_give(&viewer->client->outbox,
                    bulletins_scene_push(playback, viewer->wants_scene ? scene : NULL,
                                         audience->frames.picture.cells.side_m));
    }
    viewer->editions[scene_kind(viewer)] = audience->bulletins.latest[scene_kind(viewer)].edition;
    for (int kind = BULLETIN_STATUS; kind < BULLETIN_COUNT; kind++) {
        viewer->editions[kind] = 0;
    }
}

static void send_bulletins(Viewer *viewer, const Audience *audience)
{
    if (viewer->has_missed_edits) {
        Writer push = {0};
        message_begin_push(&push, "behind");
        writer_count(&push, "rev", audience->rev);
        outbox_give(&viewer->client->outbox, message_end_push(&push));
        viewer->has_missed_edits = false;
    }
    const Bulletins *bulletins = &audience->bulletins;
    for (int kind = 0; kind < BULLETIN_COUNT; kind++) {
        if (lacks(viewer, bulletins, kind)) {
            viewer->editions[kind] = bulletins->latest[kind].edition;
            outbox_put(&viewer->client->outbox, bulletins->latest[kind].message);
        }
    }
}

void audience_send_trace(Audience *audience, const Playback *playback)
{
    TracePush traces[TRACING_NONE + 1] = {
        [TRACING_STORY].most_records = LIMIT_STORY_RECORDS,
        [TRACING_ALL].most_records = NONE,
    };
    if (!playback->is_ticking) {
        drain_trace(audience, playback, traces);
    }
    audience->owes_news =
        audience->bulletins.is_behind || audience->bulletins.viewer_count != head_count(audience);
    ARRAY_EACH (Viewer, viewer, &audience->viewers) {
        const TracePush *trace = &traces[viewer->is_away ? TRACING_NONE : viewer->tracing];
        if (outbox_is_full(&viewer->client->outbox)) {
            viewer->lost_record_count += trace->record_count;
            audience->owes_news = true;
        } else {
            send_bulletins(viewer, audience);
            send_trace(viewer, playback, trace);
        }
    }
    message_release(traces[TRACING_STORY].message);
    message_release(traces[TRACING_ALL].message);
}

void audience_send_news(Audience *audience, const Playback *playback)
{
    refresh_bulletins(audience, playback);
    audience_send_trace(audience, playback);
}

void audience_send_edits(Audience *audience, const Messages *edits, uint64_t rev)
{
    audience->rev = rev;
    ARRAY_EACH (Viewer, viewer, &audience->viewers) {
        viewer->has_missed_edits |= edits->count > 0 && outbox_is_full(&viewer->client->outbox);
        for (uint32_t i = 0; !viewer->has_missed_edits && i < edits->count; i++) {
            outbox_put(&viewer->client->outbox, edits->items[i]);
        }
    }
}

void audience_remodel(Audience *audience, const Playback *playback, const char *scene)
{
    Frames *frames = &audience->frames;
    Cells old_cells = frames->picture.cells;
    frames_remodel(frames, playback->model);
    ARRAY_EACH (Viewer, viewer, &audience->viewers) {
        viewer->feed = (Feed){viewer->feed.watch, .is_skipping = viewer->feed.is_skipping};
        watch_move(&viewer->feed.watch, old_cells, frames->picture.cells);
    }
    bulletins_remodel(&audience->bulletins, playback, scene, frames->picture.cells.side_m);
}

bool audience_take_picture(Audience *audience, const Playback *playback, bool is_at_rest)
{
    Frames *frames = &audience->frames;
    if (is_at_rest) {
        frames_cut(frames);
    }
    picture_clear(&frames->picture);
    bool is_wanted = false;
    audience->owes_frames = false;
    ARRAY_EACH (Viewer, viewer, &audience->viewers) {
        // A frame's ids are those of the scene.
        if (viewer->is_away || !audience_has_scene(audience, viewer)) {
            continue;
        }
        is_wanted |= frames_offer(frames, &viewer->feed, &viewer->client->outbox, playback->moment,
                                  is_at_rest);
        audience->owes_frames |= viewer->feed.is_skipping;
    }
    if (is_wanted) {
        picture_take(&frames->picture, playback);
    }
    return is_wanted;
}

void audience_send_frames(Audience *audience)
{
    frames_begin_sending(&audience->frames);
    ARRAY_EACH (Viewer, viewer, &audience->viewers) {
        if (viewer->feed.is_due) {
            frames_send(&audience->frames, &viewer->feed, &viewer->client->outbox);
        }
    }
}

void audience_free(Audience *audience)
{
    ARRAY_FREE(&audience->viewers);
    bulletins_free(&audience->bulletins);
    frames_free(&audience->frames);
    story_filter_free(&audience->story);
}
