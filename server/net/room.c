#include "net/room.h"

#include "base/memory.h"
#include "base/ticks.h"
#include "net/loader.h"
#include "net/stage.h"
#include "net/ticker.h"

#define NS_PER_SECOND 1e9
#define FRAME_NS ((uint64_t)TICK_MS * 1000000)
#define NEVER UINT64_MAX

enum {
    // After a hiccup the world hurries through this many ticks, and gives up the rest.
    MOST_CATCH_UP_TICKS = 10,
};

// What other threads have left for the room's own.
typedef struct {
    Calls calls;
    bool has_load_ended;
    bool has_tick_ended;
    bool is_closing;
} Inbox;

struct Room {
    uv_async_t *wake;
    uv_thread_t thread;
    Ticker ticker;

    uv_mutex_t lock; // guards this group
    uv_cond_t has_news;
    Inbox inbox;
    RoomMetrics shared_metrics;

    // The rest is the thread's own.
    Stage stage;
    bool is_called; // whether any call has come yet
    Loader *loader; // NULL if none was needed
    RoomMetrics metrics;
    // When the last tick was due, not when it ran, so that lateness never adds up.
    uint64_t tick_due_ns;
    uint64_t tick_start_ns;
    uint64_t next_beat_ns;
};

static double seconds_since(uint64_t start_ns)
{
    return (double)(uv_hrtime() - start_ns) / NS_PER_SECOND;
}

static uint64_t tick_period_ns(const Room *room)
{
    return (uint64_t)(FRAME_NS / room->stage.playback.speed);
}

static uint64_t next_tick_ns(const Room *room)
{
    if (room->stage.steps.first) {
        return 0;
    }
    return stage_is_running(&room->stage) ? room->tick_due_ns + tick_period_ns(room) : NEVER;
}

static uint64_t alarm_ns(const Room *room)
{
    const Stage *stage = &room->stage;
    if (stage->playback.is_ticking) {
        return NEVER;
    }
    bool is_owing = stage->audience.owes_news || stage->audience.owes_frames ||
                    (stage->held.first && stage_is_open(stage));
    uint64_t retry_ns = is_owing ? uv_hrtime() + FRAME_NS : NEVER;
    return retry_ns < next_tick_ns(room) ? retry_ns : next_tick_ns(room);
}

static bool is_empty(const Inbox *inbox)
{
    return !inbox->calls.first && !inbox->has_load_ended && !inbox->has_tick_ended &&
           !inbox->is_closing;
}

// Sleeps until there is something to do.
static Inbox wait_for_work(Room *room)
{
    uint64_t until_ns = alarm_ns(room);
    uv_mutex_lock(&room->lock);
    room->shared_metrics = room->metrics;
    for (uint64_t now_ns = uv_hrtime(); is_empty(&room->inbox) && now_ns < until_ns;
         now_ns = uv_hrtime()) {
        if (until_ns == NEVER) {
            uv_cond_wait(&room->has_news, &room->lock);
        } else {
            uv_cond_timedwait(&room->has_news, &room->lock, until_ns - now_ns);
        }
    }
    Inbox inbox = room->inbox;
    room->inbox = (Inbox){0};
    uv_mutex_unlock(&room->lock);
    return inbox;
}

// Up to real time every tick is a beat. Beyond it, beats keep to their own 20 Hz.
static bool claim_beat(Room *room, uint64_t now_ns)
{
    if (stage_is_running(&room->stage) && room->stage.playback.speed <= 1) {
        return true;
    }
    if (now_ns < room->next_beat_ns) {
        return false;
    }
    bool is_on_time = now_ns - room->next_beat_ns < FRAME_NS;
    room->next_beat_ns = (is_on_time ? room->next_beat_ns : now_ns) + FRAME_NS;
    return true;
}

static void keep_pace(Room *room, uint64_t now_ns)
{
    uint64_t period_ns = tick_period_ns(room);
    uint64_t due_count = (now_ns - room->tick_due_ns) / period_ns;
    uint64_t late_count = due_count > MOST_CATCH_UP_TICKS ? due_count - MOST_CATCH_UP_TICKS : 0;
    room->tick_due_ns += (1 + late_count) * period_ns;
    room->metrics.late_count += (double)late_count;
}

static void start_tick_if_due(Room *room)
{
    uint64_t now_ns = uv_hrtime();
    if (room->stage.playback.is_ticking || now_ns < next_tick_ns(room)) {
        return;
    }
    if (stage_is_running(&room->stage)) {
        keep_pace(room, now_ns);
    }
    if (claim_beat(room, now_ns)) {
        frames_beat(&room->stage.audience.frames);
    }
    room->tick_start_ns = now_ns;
    ticker_start(&room->ticker, playback_begin_tick(&room->stage.playback));
}

static void raise_flag(Room *room, bool *flag_of_inbox)
{
    uv_mutex_lock(&room->lock);
    *flag_of_inbox = true;
    uv_cond_signal(&room->has_news);
    uv_mutex_unlock(&room->lock);
}

static void on_tick_done(void *context)
{
    Room *room = context;
    raise_flag(room, &room->inbox.has_tick_ended);
}

static void on_load_done(void *context)
{
    Room *room = context;
    raise_flag(room, &room->inbox.has_load_ended);
}

// Until its first call, a world has no simulation, and perhaps not even a model.
static void prepare_stage(Room *room, const Inbox *inbox)
{
    HostedWorld *world = room->stage.world;
    if (inbox->has_load_ended) {
        world->loaded = loader_take(room->loader);
        stage_open(&room->stage);
    }
    if (room->is_called) {
        return;
    }
    room->is_called = true;
    if (world->loaded.model) {
        stage_open(&room->stage);
    } else {
        room->loader = loader_start(world->name, world->document.text, world->thread_count,
                                    on_load_done, room);
    }
}

static void take_in(Room *room, Inbox *inbox)
{
    Stage *stage = &room->stage;
    bool was_running = stage_is_running(stage);
    double speed = stage->playback.speed;
    prepare_stage(room, inbox);
    if (inbox->has_tick_ended) {
        room->metrics.tick_count++;
        room->metrics.tick_seconds += seconds_since(room->tick_start_ns);
        stage_end_tick(stage);
    } else if (!stage->playback.is_ticking) {
        stage_perform_held(stage);
    }
    for (Call *call = calls_pop(&inbox->calls); call; call = calls_pop(&inbox->calls)) {
        stage_perform(stage, call);
    }
    if (!was_running || speed != stage->playback.speed) {
        room->tick_due_ns = uv_hrtime();
    }
}

// The next tick starts as soon as the picture is taken, and so runs beside its encoding.
static void give_out(Room *room)
{
    Audience *audience = &room->stage.audience;
    const Playback *playback = &room->stage.playback;
    audience_send_news(audience, playback);

    uint64_t start_ns = uv_hrtime();
    bool has_picture = !playback->is_ticking &&
                       audience_take_picture(audience, playback, next_tick_ns(room) == NEVER);
    start_tick_if_due(room);
    if (has_picture) {
        audience_send_frames(audience);
        room->metrics.frame_seconds += seconds_since(start_ns);
    }
    room->metrics.viewer_count = audience->viewers.count;
    room->metrics.fall_behind_count = (double)audience->frames.fall_behind_count;
}

static void run(void *argument)
{
    Room *room = argument;
    Inbox inbox = wait_for_work(room);
    for (; !inbox.is_closing; inbox = wait_for_work(room)) {
        if (is_empty(&inbox) && next_tick_ns(room) <= uv_hrtime()) {
            start_tick_if_due(room);
            continue;
        }
        bool has_calls = inbox.calls.first || room->stage.held.first;
        take_in(room, &inbox);
        if (has_calls) {
            uv_async_send(room->wake);
        }
        if (stage_is_open(&room->stage)) {
            give_out(room);
            uv_async_send(room->wake);
        }
    }
    loader_release(room->loader);
    ticker_close(&room->ticker);
    calls_finish_all(&inbox.calls);
    stage_free(&room->stage);
}

static void room_free(Room *room)
{
    uv_cond_destroy(&room->has_news);
    uv_mutex_destroy(&room->lock);
    free(room);
}

Room *room_open(HostedWorld *world, uv_async_t *wake)
{
    Room *room = MEMORY_NEW(Room, 1);
    room->stage.world = world;
    room->wake = wake;
    uv_mutex_init(&room->lock);
    uv_cond_init(&room->has_news);
    if (ticker_open(&room->ticker, on_tick_done, room)) {
        if (uv_thread_create(&room->thread, run, room) == 0) {
            return room;
        }
        ticker_close(&room->ticker);
    }
    room_free(room);
    return NULL;
}

void room_close(Room *room)
{
    raise_flag(room, &room->inbox.is_closing);
    uv_thread_join(&room->thread);
    room_free(room);
}

void room_post(Room *room, Call *call)
{
    call_begin(call);
    uv_mutex_lock(&room->lock);
    calls_push(&room->inbox.calls, call);
    uv_cond_signal(&room->has_news);
    uv_mutex_unlock(&room->lock);
}

RoomMetrics room_metrics(Room *room)
{
    uv_mutex_lock(&room->lock);
    RoomMetrics metrics = room->shared_metrics;
    uv_mutex_unlock(&room->lock);
    return metrics;
}
