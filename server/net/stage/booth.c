#include "net/stage/booth.h"

#include "base/memory.h"
#include "base/ticks.h"
#include "net/host/courtesy.h"

static Viewer *viewer_of(const Booth *booth)
{
    return &booth->audience.viewers.items[0];
}

static void travel(void *context)
{
    Booth *booth = context;
    Replay *replay = &booth->replay;
    courtesy_give_way();
    if (booth->is_jump) {
        replay_set_out(replay, booth->route, booth->route->last_tick);
        trace_clear(sim_trace(replay->sim));
    }
    while (sim_ticks(replay->sim) < booth->route->last_tick && !booth->ticker.is_closing) {
        replay_step(replay, booth->route);
        if (booth->is_jump) {
            trace_clear(sim_trace(replay->sim));
        }
    }
    booth->has_arrived = true;
    bell_ring(booth->bell);
}

Booth *booth_open(Client *client, Audience *live, Chapter *live_chapter, Bell bell)
{
    Booth *booth = MEMORY_NEW(Booth, 1);
    if (!ticker_open(&booth->ticker, travel, booth)) {
        free(booth);
        return NULL;
    }
    booth->bell = bell;
    booth->shown = chapter_hold(live_chapter);
    booth->playback =
        (Playback){.model = live_chapter->edition->loaded.model, .speed = 1, .is_paused = true};
    audience_init(&booth->audience, &booth->playback);

    // A relay brings its client up to date before it lets it go.
    const Viewer *viewer = audience_find(live, client);
    booth->lacks_scene = !client_is_guest(client) && !audience_has_scene(live, viewer);
    ARRAY_PUSH(&booth->audience.viewers,
               (Viewer){client, viewer->tracing, {viewer->feed.watch}, viewer->wants_scene});
    audience_send_away(live, client);
    return booth;
}

static bool has_scene_of(const Booth *booth, const Chapter *chapter)
{
    return !booth->lacks_scene && audience_has_scene(&booth->audience, viewer_of(booth)) &&
           (booth->shown == chapter || strcmp(booth->shown->scene, chapter->scene) == 0);
}

void booth_close(Booth *booth, Audience *live, const Playback *live_playback)
{
    ticker_close(&booth->ticker);
    const Viewer *viewer = viewer_of(booth);
    Watch watch = viewer->feed.watch;
    watch_move(&watch, booth->audience.frames.picture.cells, live->frames.picture.cells);
    const Chapter *present = playback_chapter(live_playback);
    audience_recall(live, live_playback, viewer->client, watch,
                    has_scene_of(booth, present) ? NULL : present->scene);

    audience_free(&booth->audience);
    replay_free(&booth->replay);
    branch_free(booth->route);
    chapter_release(booth->shown);
    free(booth);
}

bool booth_is_at(const Booth *booth, const Branch *branch, uint32_t tick)
{
    return booth->playback.sim && booth->shown == branch_chapter(branch, tick) &&
           moment_is_same(booth->playback.moment, (Moment){branch->epoch, tick});
}

static void set_out(Booth *booth, const Branch *branch, uint32_t first_tick, uint32_t last_tick,
                    bool is_jump)
{
    assert(!booth->playback.is_ticking);
    booth->route = branch_excerpt(branch, first_tick, last_tick);
    booth->is_jump = is_jump;
    booth->playback.is_ticking = true;
    booth->playback.has_played = branch_has_played(branch, last_tick);
    ticker_start(&booth->ticker);
}

void booth_jump(Booth *booth, const Branch *branch, uint32_t tick)
{
    set_out(booth, branch, tick, tick, true);
}

void booth_play(Booth *booth, bool is_playing, double speed)
{
    playback_pause(&booth->playback, !is_playing);
    playback_set_speed(&booth->playback, speed);
    booth->due_ns = uv_hrtime() + TICK_NS;
    booth->owed_ticks = 0;
}

Sim *booth_take_sim(Booth *booth)
{
    booth->replay.sim = NULL;
    return playback_sim(&booth->playback);
}

// Nothing that the client has been sent need hold any longer, the symbols included.
static void start_over(Booth *booth)
{
    Chapter *chapter = booth->replay.chapter;
    const char *scene = has_scene_of(booth, chapter) ? NULL : chapter->scene;
    booth->playback.version++;
    audience_remodel(&booth->audience, &booth->playback, scene);
    story_filter_free(&booth->audience.story);
    chapter_hold(chapter);
    chapter_release(booth->shown);
    booth->shown = chapter;
    booth->lacks_scene = false;
}

void booth_collect(Booth *booth)
{
    if (!atomic_exchange(&booth->has_arrived, false)) {
        return;
    }
    branch_free(booth->route);
    booth->route = NULL;
    playback_show(&booth->playback, &booth->replay);
    if (booth->is_jump || booth->shown != booth->replay.chapter) {
        start_over(booth);
    }
    frames_beat(&booth->audience.frames);
}

// Beyond real time, each frame is several ticks on.
static void play_on(Booth *booth, const Branch *branch)
{
    uint32_t tick = booth->playback.moment.tick;
    double speed = booth->playback.speed;
    if (!branch || tick >= branch->last_tick || tick + 1 < branch_first_tick(branch)) {
        playback_pause(&booth->playback, true);
        booth->audience.owes_news = true;
        return;
    }
    uint64_t period_ns = (uint64_t)(TICK_NS / fmin(speed, 1));
    uint64_t now_ns = uv_hrtime();
    booth->due_ns = (now_ns - booth->due_ns < period_ns ? booth->due_ns : now_ns) + period_ns;
    booth->owed_ticks += fmax(speed, 1);
    uint32_t tick_count = (uint32_t)booth->owed_ticks;
    booth->owed_ticks -= tick_count;
    set_out(booth, branch, tick + 1, min_u32(tick + tick_count, branch->last_tick), false);
}

void booth_give_out(Booth *booth, const Past *past, uint32_t viewer_count)
{
    Playback *playback = &booth->playback;
    if (playback->is_ticking) {
        return;
    }
    booth->audience.unseen_count = viewer_count - 1;
    audience_send_news(&booth->audience, playback);
    if (audience_take_picture(&booth->audience, playback, playback->is_paused)) {
        audience_send_frames(&booth->audience);
    }
    if (!playback->is_paused && uv_hrtime() >= booth->due_ns) {
        play_on(booth, past_find(past, playback->moment.epoch));
    }
}

uint64_t booth_alarm_ns(const Booth *booth)
{
    if (booth->playback.is_ticking) {
        return MAILBOX_NEVER;
    }
    if (!booth->playback.is_paused) {
        return booth->due_ns;
    }
    bool is_owing = booth->audience.owes_news || booth->audience.owes_frames;
    return is_owing ? uv_hrtime() + TICK_NS : MAILBOX_NEVER;
}
