#include "net/room.h"

#include "base/memory.h"
#include "base/ticks.h"
#include "net/stage.h"

#define NS_PER_SECOND 1e9
#define FRAME_NS ((uint64_t)TICK_MS * 1000000)
#define NEVER UINT64_MAX

enum {
    // After a hiccup the world hurries through this many ticks, and gives up the rest.
    MOST_CATCH_UP_TICKS = 10,
};

struct Room {
    HostedWorld *world;
    uv_async_t *wake;
    uv_thread_t thread;

    uv_mutex_t lock; // guards this group
    uv_cond_t has_news;
    Calls inbox;
    bool is_closing;
    RoomMetrics shared_metrics;

    // The rest is the thread's own.
    Stage stage;
    RoomMetrics metrics;
    // When the last tick was due, not when it ran, so that lateness never adds up.
    uint64_t tick_due_ns;
    uint64_t next_frame_ns;
    bool is_owing; // see audience_publish
};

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

// Sleeps until there is something to do. False when the room is closing.
static bool wait_for_work(Room *room, Calls *calls)
{
    uint64_t until_ns = next_tick_ns(room);
    if (until_ns == NEVER && room->is_owing) {
        until_ns = uv_hrtime() + FRAME_NS;
    }
    uv_mutex_lock(&room->lock);
    room->shared_metrics = room->metrics;
    uint64_t now_ns = uv_hrtime();
    for (; !room->inbox.first && !room->is_closing && now_ns < until_ns; now_ns = uv_hrtime()) {
        if (until_ns == NEVER) {
            uv_cond_wait(&room->has_news, &room->lock);
        } else {
            uv_cond_timedwait(&room->has_news, &room->lock, until_ns - now_ns);
        }
    }
    *calls = room->inbox;
    room->inbox = (Calls){0};
    bool is_open = !room->is_closing;
    uv_mutex_unlock(&room->lock);
    return is_open;
}

static void publish(Room *room, bool is_frame_due)
{
    Stage *stage = &room->stage;
    bool with_frame = is_frame_due || stage->owes_frame || next_tick_ns(room) == NEVER;
    room->is_owing = audience_publish(&stage->audience, &stage->playback, with_frame);
    stage->owes_frame = false;
    room->metrics.viewer_count = stage->audience.viewers.count;
    room->metrics.fall_behind_count = (double)stage->audience.fall_behind_count;
    uv_async_send(room->wake);
}

// Up to real time every tick gets a frame. Beyond it, frames keep to their own 20 Hz.
static bool claim_frame(Room *room, uint64_t now_ns)
{
    if (stage_is_running(&room->stage) && room->stage.playback.speed <= 1) {
        return true;
    }
    if (now_ns < room->next_frame_ns) {
        return false;
    }
    bool is_on_time = now_ns - room->next_frame_ns < FRAME_NS;
    room->next_frame_ns = (is_on_time ? room->next_frame_ns : now_ns) + FRAME_NS;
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

static void tick(Room *room, uint64_t now_ns)
{
    if (stage_is_running(&room->stage)) {
        keep_pace(room, now_ns);
    } else {
        room->tick_due_ns = now_ns;
    }
    sim_tick(room->stage.playback.sim);
    stage_count_step(&room->stage);
    publish(room, claim_frame(room, now_ns));
    room->metrics.tick_count++;
    room->metrics.tick_seconds += (double)(uv_hrtime() - now_ns) / NS_PER_SECOND;
}

static void perform_all(Room *room, Calls *calls)
{
    bool was_running = stage_is_running(&room->stage);
    double speed = room->stage.playback.speed;
    for (Call *call = calls_pop(calls); call; call = calls_pop(calls)) {
        stage_perform(&room->stage, call);
    }
    if (!was_running || speed != room->stage.playback.speed) {
        room->tick_due_ns = uv_hrtime();
    }
    publish(room, false);
}

static void run(void *argument)
{
    Room *room = argument;
    Calls calls = {0};
    while (wait_for_work(room, &calls)) {
        if (!room->stage.playback.sim && !playback_open(&room->stage.playback, room->world)) {
            abort();
        }
        if (calls.first || next_tick_ns(room) == NEVER) {
            perform_all(room, &calls);
        }
        uint64_t now_ns = uv_hrtime();
        if (now_ns >= next_tick_ns(room)) {
            tick(room, now_ns);
        }
    }
    calls_finish_all(&calls);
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
    room->world = world;
    room->wake = wake;
    uv_mutex_init(&room->lock);
    uv_cond_init(&room->has_news);
    if (uv_thread_create(&room->thread, run, room) != 0) {
        room_free(room);
        return NULL;
    }
    return room;
}

void room_close(Room *room)
{
    uv_mutex_lock(&room->lock);
    room->is_closing = true;
    uv_cond_signal(&room->has_news);
    uv_mutex_unlock(&room->lock);
    uv_thread_join(&room->thread);
    room_free(room);
}

void room_post(Room *room, Call *call)
{
    call_begin(call);
    uv_mutex_lock(&room->lock);
    calls_push(&room->inbox, call);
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
