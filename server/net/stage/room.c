#include "net/stage/room.h"

#include "base/memory.h"
#include "base/ticks.h"
#include "net/host/mailbox.h"
#include "net/host/ticker.h"
#include "net/stage/attendance.h"
#include "net/stage/booth.h"

enum {
    // After a hiccup the world hurries through this many ticks, and gives up the rest.
    MOST_CATCH_UP_TICKS = 10,
};

// What other threads have left for the room's own.
typedef struct {
    Calls calls;
    bool has_desk_news;
    bool has_tick_ended;
    bool has_bell_rung;
    bool is_closing;
} Inbox;

struct Room {
    uv_async_t *wake;
    uv_thread_t thread;
    Ticker ticker;

    // The loop thread's own.
    uint32_t session_count;
    Title title;

    Mailbox mailbox; // guards this group
    Inbox inbox;
    RoomMetrics shared_metrics;

    // The rest is the thread's own.
    Stage stage;
    bool is_called; // whether any call has come yet
    bool owes_presence;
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
    return (uint64_t)(TICK_NS / room->stage.playback.speed);
}

static uint64_t next_tick_ns(const Room *room)
{
    if (room->stage.steps.first) {
        return 0;
    }
    return stage_is_running(&room->stage) ? room->tick_due_ns + tick_period_ns(room)
                                          : MAILBOX_NEVER;
}

static uint64_t live_alarm_ns(const Room *room)
{
    const Stage *stage = &room->stage;
    if (stage->playback.is_ticking) {
        return MAILBOX_NEVER;
    }
    bool is_owing = stage->audience.owes_news || stage->audience.owes_frames ||
                    room->owes_presence || (stage->held.first && stage_is_open(stage));
    uint64_t retry_ns = is_owing ? uv_hrtime() + TICK_NS : MAILBOX_NEVER;
    return retry_ns < next_tick_ns(room) ? retry_ns : next_tick_ns(room);
}

static uint64_t alarm_ns(const Room *room)
{
    uint64_t soonest_ns = live_alarm_ns(room);
    ARRAY_EACH (Client *const, client, &room->stage.booths) {
        uint64_t own_ns = booth_alarm_ns((*client)->booth);
        soonest_ns = own_ns < soonest_ns ? own_ns : soonest_ns;
    }
    return soonest_ns;
}

static bool is_empty(const Inbox *inbox)
{
    return !inbox->calls.first && !inbox->has_desk_news && !inbox->has_tick_ended &&
           !inbox->has_bell_rung && !inbox->is_closing;
}

// Sleeps until there is something to do.
static Inbox wait_for_work(Room *room)
{
    mailbox_lock(&room->mailbox);
    room->shared_metrics = room->metrics;
    mailbox_unlock(&room->mailbox);
    mailbox_wait(&room->mailbox, alarm_ns(room));
    Inbox inbox = room->inbox;
    room->inbox = (Inbox){0};
    mailbox_unlock(&room->mailbox);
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
    bool is_on_time = now_ns - room->next_beat_ns < TICK_NS;
    room->next_beat_ns = (is_on_time ? room->next_beat_ns : now_ns) + TICK_NS;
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
    playback_begin_tick(&room->stage.playback);
    ticker_start(&room->ticker);
}

static void run_tick(void *context)
{
    Room *room = context;
    playback_run_tick(&room->stage.playback);
    mailbox_raise(&room->mailbox, &room->inbox.has_tick_ended);
}

static void on_desk_news(void *context)
{
    Room *room = context;
    mailbox_raise(&room->mailbox, &room->inbox.has_desk_news);
}

static void take_in(Room *room, Inbox *inbox)
{
    Stage *stage = &room->stage;
    bool was_running = stage_is_running(stage);
    double speed = stage->playback.speed;
    // Until its first call, a world has no simulation, and perhaps not even a model.
    if (inbox->calls.first && !room->is_called) {
        room->is_called = true;
        desk_await_handover(stage->desk, NULL, 0);
    }
    if (inbox->has_desk_news) {
        stage_take_news(stage);
        room->metrics.rev = (double)stage->audience.rev;
    }
    ARRAY_EACH (Client *, client, &stage->booths) {
        booth_collect((*client)->booth);
    }
    if (inbox->has_tick_ended) {
        room->metrics.tick_count++;
        room->metrics.tick_seconds += seconds_since(room->tick_start_ns);
        stage_end_tick(stage);
    } else if (!stage->playback.is_ticking) {
        // If a tick is soon to end, edits wait for that, so that it has just one frame.
        if (!stage_is_running(stage) || stage->playback.speed < 1) {
            stage_follow_edits(stage);
        }
        stage_perform_held(stage);
    } else if (inbox->has_bell_rung) {
        stage_perform_held(stage);
    }
    if (!stage->playback.is_ticking) {
        jobs_attend(&stage->jobs, stage);
    }
    for (Call *call = calls_pop(&inbox->calls); call; call = calls_pop(&inbox->calls)) {
        call->awaited_rev = stage->audience.rev;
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
    room->owes_presence = presence_send(&room->stage.presence);

    uint64_t start_ns = uv_hrtime();
    bool has_picture =
        !playback->is_ticking &&
        audience_take_picture(audience, playback, next_tick_ns(room) == MAILBOX_NEVER);
    start_tick_if_due(room);
    if (has_picture) {
        audience_send_frames(audience);
        room->metrics.frame_seconds += seconds_since(start_ns);
    }
    ARRAY_EACH (Client *, client, &room->stage.booths) {
        booth_give_out((*client)->booth, &room->stage.past, audience_count(audience));
    }
    room->metrics.viewer_count = audience_count(audience);
    room->metrics.fall_behind_count = (double)audience->frames.fall_behind_count;
}

// A relay keeps its mirror of the world until it hears that its last client has left.
static void see_off(Stage *stage, Calls *calls)
{
    for (Call *call = calls_pop(calls); call; call = calls_pop(calls)) {
        if (call->op->is_leave) {
            stage_perform(stage, call);
        } else {
            call_finish(call);
        }
    }
}

static void run(void *argument)
{
    Room *room = argument;
    Inbox inbox = wait_for_work(room);
    for (; !inbox.is_closing; inbox = wait_for_work(room)) {
        if (is_empty(&inbox) && !room->stage.playback.is_ticking &&
            next_tick_ns(room) <= uv_hrtime()) {
            start_tick_if_due(room);
            continue;
        }
        bool has_calls = inbox.calls.first || room->stage.held.first || inbox.has_desk_news;
        take_in(room, &inbox);
        if (has_calls) {
            uv_async_send(room->wake);
        }
        if (stage_is_open(&room->stage)) {
            give_out(room);
            uv_async_send(room->wake);
        }
    }
    ticker_close(&room->ticker);
    see_off(&room->stage, &inbox.calls);
    stage_free(&room->stage);
}

static void room_free(Room *room)
{
    desk_free(room->stage.desk);
    mailbox_free(&room->mailbox);
    free(room);
}

static void stop_thread(Room *room)
{
    mailbox_raise(&room->mailbox, &room->inbox.is_closing);
    uv_thread_join(&room->thread);
}

Room *room_open(Desk *desk, StageOptions options, uv_async_t *wake)
{
    Room *room = MEMORY_NEW(Room, 1);
    stage_init(&room->stage, desk, options, (Bell){&room->mailbox, &room->inbox.has_bell_rung});
    room->wake = wake;
    mailbox_init(&room->mailbox);
    mailbox_raise(&room->mailbox, &room->inbox.has_desk_news); // of its revision and its file
    if (!ticker_open(&room->ticker, run_tick, room)) {
        room_free(room);
        return NULL;
    }
    if (uv_thread_create(&room->thread, run, room) != 0) {
        ticker_close(&room->ticker);
    } else if (desk_start(desk, on_desk_news, room)) {
        return room;
    } else {
        stop_thread(room);
    }
    room_free(room);
    return NULL;
}

void room_close(Room *room)
{
    desk_stop(room->stage.desk);
    stop_thread(room);
    room_free(room);
}

void room_enter(Room *room)
{
    room->session_count++;
}

void room_leave(Room *room, Client *client)
{
    Call *leave = call_create(client);
    leave->op = &attendance_leave;
    room_post(room, leave);
    room->session_count--;
}

bool room_is_over(const Room *room)
{
    return room->session_count == 0 && desk_is_deleted(room->stage.desk);
}

void room_post(Room *room, Call *call)
{
    call_begin(call);
    if (call->op->write) {
        desk_post(room->stage.desk, call);
        return;
    }
    mailbox_lock(&room->mailbox);
    calls_push(&room->inbox.calls, call);
    mailbox_send(&room->mailbox);
}

Title *room_title(Room *room)
{
    return &room->title;
}

Desk *room_desk(const Room *room)
{
    return room->stage.desk;
}

RoomMetrics room_metrics(Room *room)
{
    mailbox_lock(&room->mailbox);
    RoomMetrics metrics = room->shared_metrics;
    mailbox_unlock(&room->mailbox);
    return metrics;
}
