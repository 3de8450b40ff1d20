#include "net/stage/stage.h"

#include "net/stage/booth.h"
#include "net/stage/travel.h"

void stage_perform_held(Stage *stage)
{
    Calls held = stage->held;
    stage->held = (Calls){0};
    for (Call *call = held.first; call; call = call->next) {
        call->client->has_held_call = false;
    }
    for (Call *call = calls_pop(&held); call; call = calls_pop(&held)) {
        stage_perform(stage, call);
    }
}

void stage_init(Stage *stage, Desk *desk, StageOptions options, Bell bell)
{
    *stage = (Stage){desk, bell, .past = {options.history_bytes}, .jobs = {bell}};
    stage->playback = (Playback){desk_name(desk), options.thread_count, &stage->past};
}

void stage_free(Stage *stage)
{
    while (stage->booths.count > 0) {
        travel_return(stage, stage->booths.items[0]);
    }
    ARRAY_FREE(&stage->booths);
    jobs_free(&stage->jobs);
    calls_finish_all(&stage->held);
    calls_finish_all(&stage->steps);
    writer_free(&stage->scene);
    handover_free(stage->handover);
    presence_free(&stage->presence);
    audience_free(&stage->audience);
    playback_free(&stage->playback);
    past_free(&stage->past);
}

bool stage_is_open(const Stage *stage)
{
    return stage->playback.edition != NULL;
}

bool stage_is_running(const Stage *stage)
{
    return audience_count(&stage->audience) > 0 && !stage->playback.is_paused &&
           !stage->steps.first && !stage->is_deleted;
}

static CallNeed run_rationed(Stage *stage, Call *call)
{
    Allowance *allowance = &call->client->allowance;
    uint64_t start_ns = uv_hrtime();
    if (allowance_is_spent(*allowance, start_ns)) {
        return CALL_NEEDS_SIM;
    }
    CallNeed need = call->op->run(stage, call);
    allowance_spend(allowance, start_ns, uv_hrtime());
    return need;
}

// An author can stop the world anyway.
static bool is_rationed(const Call *call)
{
    return call->op->is_rationed ||
           (call->client->identity.grant.role < ROLE_AUTHOR && !call->op->is_leave);
}

static CallNeed run_op(Stage *stage, Call *call)
{
    bool is_leave = call->op->is_leave;
    if (stage->is_deleted && !is_leave) {
        call_refuse(call, ERROR_NOT_FOUND, "the world has been deleted");
    } else if (stage->has_faults && !is_leave) {
        call_refuse(call, ERROR_IMPOSSIBLE, "the world has faults; the daemon's log lists them");
    } else if (!stage_is_open(stage)) {
        bool is_futile = stage->has_faults || stage->is_deleted || call->op->is_droppable;
        return is_futile ? CALL_NEEDS_NOTHING : CALL_NEEDS_SIM;
    } else if (!call->op->is_prompt && call->awaited_rev > stage->playback.rev) {
        return CALL_NEEDS_SIM;
    } else {
        return is_rationed(call) ? run_rationed(stage, call) : call->op->run(stage, call);
    }
    return CALL_NEEDS_NOTHING;
}

void stage_perform(Stage *stage, Call *call)
{
    // No call overtakes one of the same client.
    switch (call->client->has_held_call ? CALL_NEEDS_SIM : run_op(stage, call)) {
    case CALL_NEEDS_NOTHING:
        call_finish(call);
        break;
    case CALL_NEEDS_SIM:
        call->client->has_held_call = true;
        calls_push(&stage->held, call);
        break;
    case CALL_NEEDS_TICKS:
        calls_push(&stage->steps, call);
        break;
    }
}

static void count_step(Stage *stage)
{
    Call *step = stage->steps.first;
    if (!step || --step->arguments.ticks > 0) {
        return;
    }
    // The reply promises that the trace of these ticks, and the frame of the last, have been sent.
    audience_send_news(&stage->audience, &stage->playback);
    if (audience_take_picture(&stage->audience, &stage->playback, true)) {
        audience_send_frames(&stage->audience);
    }
    writer_count(call_accept(step), "tick", stage->playback.moment.tick);
    call_finish(calls_pop(&stage->steps));
}

void stage_end_tick(Stage *stage)
{
    playback_end_tick(&stage->playback);
    count_step(stage);
    stage_follow_edits(stage);
    stage_perform_held(stage);
}

Playback *stage_playback_of(Stage *stage, const Client *client)
{
    return client->booth ? &client->booth->playback : &stage->playback;
}

Writer *stage_accept_with_status(const Stage *stage, const Playback *playback, Call *call)
{
    Writer *reply = call_accept(call);
    playback_write_status(playback, audience_count(&stage->audience), reply);
    return reply;
}

void stage_start_over(Stage *stage, uint64_t seed)
{
    audience_send_news(&stage->audience, &stage->playback);
    playback_reset(&stage->playback, seed);
    frames_cut(&stage->audience.frames);
}
