// How an audience follows a playback.
#include "net/audience/audience.h"

#include "net/host/bounds.h"
#include "net/host/log.h"
#include "net/stream/pushes.h"

// Telling everyone of every arrival would cost the square of their number.
#define HEAD_COUNT_EVERY_NS 200000000U

static const uint32_t most_records[TRACING_NONE] = {
    [TRACING_STORY] = LIMIT_STORY_RECORDS,
    [TRACING_ALL] = NONE,
};

static uint32_t head_count(const Audience *audience)
{
    return audience_count(audience) + audience->unseen_count;
}

static void refresh_bulletins(Audience *audience, const Playback *playback, uint32_t true_count)
{
    uint64_t now_ns = uv_hrtime();
    uint32_t viewer_count = audience->bulletins.viewer_count;
    if (audience->bulletins.playback_version != playback->version ||
        now_ns - audience->counted_at_ns >= HEAD_COUNT_EVERY_NS) {
        viewer_count = true_count;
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
    refresh_bulletins(audience, playback, head_count(audience) + 1);
    if (client_is_guest(viewer.client)) {
        broadcast_admit(&audience->broadcast, playback, &viewer);
        broadcast_send_news(&audience->broadcast, &audience->bulletins,
                            &(TracePushes){playback->moment.tick});
    }
    audience_seat(audience, viewer);
}

void audience_recall(Audience *audience, const Playback *playback, Client *client, Watch watch,
                     const char *scene)
{
    if (scene) {
        Legend legend = {playback->moment.tick, playback->rev,
                         audience->frames.picture.cells.side_m,
                         audience_find(audience, client)->wants_scene ? scene : NULL};
        outbox_give(&client->outbox, bulletins_scene_push(legend));
    }
    audience_take_back(audience, client, watch);
}

static bool is_wanted(const Audience *audience, Tracing tracing)
{
    ARRAY_EACH (const Viewer, viewer, &audience->viewers) {
        if (viewer->tracing == tracing && !viewer->is_away) {
            return true;
        }
    }
    return broadcast_wants_trace(&audience->broadcast, tracing);
}

static void log_trouble(const Playback *playback, const TraceRecord *record)
{
    Text trouble = {0};
    if (record->kind == TRACE_WARNING && playback->past &&
        report_trouble(&trouble, playback->model, record)) {
        log_line(playback->name, "%s", trouble.items);
    }
    ARRAY_FREE(&trouble);
}

static void drain_trace(Audience *audience, const Playback *playback, TracePush *pushes)
{
    if (audience->story_epoch != playback->moment.epoch) {
        audience->story_epoch = playback->moment.epoch;
        story_filter_free(&audience->story);
    }
    bool wants_story = is_wanted(audience, TRACING_STORY);
    bool wants_all = is_wanted(audience, TRACING_ALL);
    Writer records[TRACING_NONE] = {0};
    ARRAY_EACH (const TraceRecord, record, &sim_trace(playback_sim(playback))->records) {
        bool passes[TRACING_NONE] = {
            [TRACING_STORY] = story_filter_passes(&audience->story, record) && wants_story,
            [TRACING_ALL] = wants_all,
        };
        for (Tracing tracing = 0; tracing < TRACING_NONE; tracing++) {
            if (passes[tracing] && pushes[tracing].record_count++ < most_records[tracing]) {
                report_record(&records[tracing], playback->model, record);
            }
        }
        log_trouble(playback, record);
    }
    playback_clear_trace(playback);
    for (Tracing tracing = 0; tracing < TRACING_NONE; tracing++) {
        uint32_t count = pushes[tracing].record_count;
        if (count > 0) {
            pushes[tracing].message = pushes_trace(playback->moment.tick, &records[tracing],
                                                   count - min_u32(count, most_records[tracing]));
        }
    }
}

void audience_send_trace(Audience *audience, const Playback *playback)
{
    TracePushes traces = {playback->moment.tick};
    if (!playback->is_ticking) {
        drain_trace(audience, playback, traces.by_tracing);
    }
    audience_deliver(audience, &traces);
    audience->owes_news |=
        audience->bulletins.is_behind || audience->bulletins.viewer_count != head_count(audience);
}

void audience_send_news(Audience *audience, const Playback *playback)
{
    refresh_bulletins(audience, playback, head_count(audience));
    audience_send_trace(audience, playback);
}

void audience_remodel(Audience *audience, const Playback *playback, const char *scene)
{
    Cells old_cells = audience->frames.picture.cells;
    audience_refit(audience, playback->model);
    Cells cells = audience->frames.picture.cells;
    bulletins_remodel(&audience->bulletins,
                      (Legend){playback->moment.tick, playback->rev, cells.side_m, scene});
    broadcast_remodel(&audience->broadcast, playback, scene, !cells_are_same(old_cells, cells));
}

bool audience_take_picture(Audience *audience, const Playback *playback, bool is_at_rest)
{
    Frames *frames = &audience->frames;
    if (is_at_rest) {
        frames_cut(frames);
    }
    picture_clear(&frames->picture);
    audience->owes_frames = false;
    bool is_due = broadcast_offer(&audience->broadcast, frames, playback->moment, is_at_rest);
    ARRAY_EACH (Viewer, viewer, &audience->viewers) {
        is_due |= audience_offer(audience, viewer, playback->moment, is_at_rest);
    }
    if (is_due) {
        picture_take(&frames->picture, playback);
    }
    return is_due;
}

void audience_send_frames(Audience *audience)
{
    picture_sort(&audience->frames.picture);
    if (audience->broadcast.is_due) {
        broadcast_send_frame(&audience->broadcast, &audience->frames);
    }
    audience_send_due(audience);
}
