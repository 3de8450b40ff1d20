#include "net/stage.h"

#include "format/request.h"
#include "net/bounds.h"
#include "net/ops.h"

// Worlds cannot be edited, so each stays at the revision that it was loaded as.
enum {
    FIRST_REVISION = 0
};

void stage_free(Stage *stage)
{
    calls_finish_all(&stage->steps);
    audience_free(&stage->audience);
    playback_free(&stage->playback);
}

bool stage_is_running(const Stage *stage)
{
    return stage->audience.viewers.count > 0 && !stage->playback.is_paused && !stage->steps.first;
}

void stage_perform(Stage *stage, Call *call)
{
    call->op->run(stage, call);
    if (call->arguments.ticks > 0) {
        calls_push(&stage->steps, call);
    } else {
        call_finish(call);
    }
}

void stage_count_step(Stage *stage)
{
    Call *step = stage->steps.first;
    if (!step || --step->arguments.ticks > 0) {
        return;
    }
    // The reply promises that the trace of these ticks has been sent.
    audience_publish(&stage->audience, &stage->playback, false);
    writer_count(call_accept(step), "tick", sim_ticks(stage->playback.sim));
    call_finish(calls_pop(&stage->steps));
    stage->owes_frame = true;
}

static Writer *accept_with_status(Stage *stage, Call *call)
{
    Writer *reply = call_accept(call);
    playback_write_status(&stage->playback, stage->audience.viewers.count, reply);
    return reply;
}

void stage_join(Stage *stage, Call *call)
{
    const Playback *playback = &stage->playback;
    const Arguments *arguments = &call->arguments;
    audience_add(&stage->audience, playback,
                 (Viewer){call->outbox, arguments->stream, arguments->tracing});
    stage->owes_frame = true;

    Writer *reply = call_accept(call);
    writer_count(reply, "rev", FIRST_REVISION);
    writer_count(reply, "protocol", PROTOCOL_VERSION);
    if (arguments->wants_scene) {
        report_scene(reply, "scene", playback->world->name, playback->sim);
    }
    writer_begin_object(reply, "status");
    playback_write_status(playback, stage->audience.viewers.count, reply);
    writer_end_object(reply);
    report_arcs(reply, "arcs", playback->sim);
}

void stage_leave(Stage *stage, Call *call)
{
    audience_remove(&stage->audience, call->outbox);
    Calls kept = {0};
    for (Call *step = calls_pop(&stage->steps); step; step = calls_pop(&stage->steps)) {
        if (step->outbox == call->outbox) {
            call_finish(step);
        } else {
            calls_push(&kept, step);
        }
    }
    stage->steps = kept;
}

static void reset(Stage *stage, uint64_t seed)
{
    playback_reset(&stage->playback, seed);
    stage->owes_frame = true;
}

static void accept_command(Stage *stage, Call *call, const Command *command, uint32_t ticket)
{
    Writer *reply = call_accept(call);
    writer_count(reply, "tick", sim_ticks(stage->playback.sim));
    if (command->kind == COMMAND_PLAY_ARC) {
        writer_string(reply, "arc", command->arc->name);
    } else if (command->kind == COMMAND_EVENT) {
        writer_count(reply, "ticket", ticket);
    }
    if (command->kind != COMMAND_STOP) {
        playback_note_played(&stage->playback);
    }
}

static void give_command(Stage *stage, Call *call, Command *command)
{
    static const ErrorCode error_of_verdict[] = {
        [VERDICT_BUSY] = ERROR_BUSY,
        [VERDICT_NOT_PLAYING] = ERROR_NOT_PLAYING,
        [VERDICT_IMPOSSIBLE] = ERROR_IMPOSSIBLE,
        [VERDICT_LIMIT] = ERROR_LIMIT,
    };
    if (call->arguments.wants_reset) {
        reset(stage, stage->playback.seed);
    }
    command->player = call->player;
    uint32_t ticket = NONE;
    Text why = {0};
    Verdict verdict = sim_command(stage->playback.sim, command, &ticket, &why);
    if (verdict == VERDICT_ACCEPTED) {
        accept_command(stage, call, command, ticket);
    } else {
        call_refuse(call, error_of_verdict[verdict], "%s", text_string(&why));
    }
    ARRAY_FREE(&why);
}

void stage_direct(Stage *stage, Call *call)
{
    Arena arena = {0};
    Faults faults = {0};
    Command command;
    if (request_compile(stage->playback.model, call->body, &arena, &command, &faults)) {
        give_command(stage, call, &command);
    } else {
        ErrorCode code = faults_are_unknown_names(&faults) ? ERROR_NOT_FOUND : ERROR_BAD_REQUEST;
        call_refuse_for_faults(call, code, &faults);
    }
    faults_free(&faults);
    arena_free(&arena);
}

void stage_pause(Stage *stage, Call *call)
{
    playback_pause(&stage->playback, call->arguments.wants_pause);
    accept_with_status(stage, call);
}

void stage_step(Stage *stage, Call *call)
{
    (void)call;
    playback_pause(&stage->playback, true);
}

void stage_speed(Stage *stage, Call *call)
{
    playback_set_speed(&stage->playback, call->arguments.speed);
    accept_with_status(stage, call);
}

void stage_reset(Stage *stage, Call *call)
{
    reset(stage, call->arguments.has_seed ? call->arguments.seed : stage->playback.seed);
    accept_with_status(stage, call);
}

void stage_status(Stage *stage, Call *call)
{
    writer_hash(accept_with_status(stage, call), "hash", sim_hash(stage->playback.sim));
}

void stage_inspect(Stage *stage, Call *call)
{
    const Names *names = &stage->playback.model->object_names;
    ObjectId object = names_find(names, call->arguments.name);
    if (object == NONE) {
        call_refuse_unknown(call, "object", names);
        return;
    }
    report_object(call_accept(call), "object", stage->playback.sim, object);
}
