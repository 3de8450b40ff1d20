#include "net/stage.h"

#include "format/question.h"
#include "format/request.h"
#include "net/bounds.h"
#include "net/ops.h"
#include "net/past/booth.h"
#include "net/past/travel.h"

#include <inttypes.h>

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
           (call->client->identity.grant.role < ROLE_AUTHOR && call->op != &ops_leave);
}

static CallNeed run_op(Stage *stage, Call *call)
{
    bool is_leave = call->op == &ops_leave;
    if (stage->is_deleted && !is_leave) {
        call_refuse(call, ERROR_NOT_FOUND, "the world has been deleted");
    } else if (stage->has_faults && !is_leave) {
        call_refuse(call, ERROR_IMPOSSIBLE, "the world has faults; the daemon's log lists them");
    } else if (!stage_is_open(stage)) {
        // Wants can only be for an earlier world of this name. Holding them would mark their
        // client, which all rooms share.
        bool is_futile = stage->has_faults || stage->is_deleted || call->op == &ops_want;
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

// Several may share a token, or a name. So edits are a connection's own, unless it has an `author`.
static void note_undo_owner(Client *client, const char *author)
{
    if (author) {
        snprintf(client->undo_owner, sizeof client->undo_owner, "%" PRId64 "/%s",
                 client->identity.grant.id, author);
    } else {
        snprintf(client->undo_owner, sizeof client->undo_owner, "%u@%" PRId64, client->player,
                 book_time_ms());
    }
}

CallNeed stage_join(Stage *stage, Call *call)
{
    const Playback *playback = &stage->playback;
    const Arguments *arguments = &call->arguments;
    Cells cells = stage->audience.frames.picture.cells;
    Watch watch = watch_default(arguments->stream, playback->model, cells);
    watch_change(&watch, &arguments->watch, cells);
    audience_add(&stage->audience, playback,
                 (Viewer){call->client, arguments->tracing, {watch}, arguments->wants_scene});
    note_undo_owner(call->client, arguments->author);

    Writer *reply = call_accept(call);
    writer_count(reply, "rev", stage->audience.rev);
    writer_count(reply, "protocol", PROTOCOL_VERSION);
    writer_count(reply, "player", call->client->player);
    identity_write(&call->client->identity, reply);
    watch_write(&watch, cells, reply);
    writer_number(reply, "cell_m", cells.side_m);
    if (client_is_guest(call->client)) {
        writer_bool(reply, "relayed", true); // the relay has the scene, and puts it in
    } else if (arguments->wants_scene) {
        writer_raw(reply, "scene", text_string(&stage->scene.text));
    }
    writer_begin_object(reply, "status");
    playback_write_status(playback, audience_count(&stage->audience), reply);
    writer_end_object(reply);
    writer_raw(reply, "arcs", text_string(&stage->audience.bulletins.arcs.text));
    return CALL_NEEDS_NOTHING;
}

CallNeed stage_leave(Stage *stage, Call *call)
{
    presence_remove(&stage->presence, call->client);
    jobs_forget_client(&stage->jobs, call->client);
    if (call->client->may_have_grips) {
        if (stage->playback.is_ticking) {
            return CALL_NEEDS_SIM;
        }
        playback_release(&stage->playback, call->client->player);
        call->client->may_have_grips = false;
    }
    travel_return(stage, call->client);
    audience_remove(&stage->audience, call->client);
    Calls kept = {0};
    for (Call *step = calls_pop(&stage->steps); step; step = calls_pop(&stage->steps)) {
        if (step->client == call->client) {
            call_finish(step);
        } else {
            calls_push(&kept, step);
        }
    }
    stage->steps = kept;
    return CALL_NEEDS_NOTHING;
}

CallNeed stage_watch(Stage *stage, Call *call)
{
    Booth *booth = call->client->booth;
    Audience *audience = booth ? &booth->audience : &stage->audience;
    Viewer *viewer = booth ? audience->viewers.items : audience_find(audience, call->client);
    Cells cells = audience->frames.picture.cells;
    watch_change(&viewer->feed.watch, &call->arguments.watch, cells);
    if (!booth) {
        audience_rewatch(audience, call->client, viewer->feed.watch);
    }
    watch_write(&viewer->feed.watch, cells, call_accept(call));
    return CALL_NEEDS_NOTHING;
}

CallNeed stage_take_wants(Stage *stage, Call *call)
{
    Reading letter = letter_reading(&call->text);
    broadcast_take_wants(&stage->audience.broadcast, call->client->outbox.line,
                         stage->audience.frames.picture.cells, &letter);
    return CALL_NEEDS_NOTHING;
}

static void reset(Stage *stage, uint64_t seed)
{
    audience_send_news(&stage->audience, &stage->playback);
    playback_reset(&stage->playback, seed);
    frames_cut(&stage->audience.frames);
}

static void accept_command(Stage *stage, Call *call, const Command *command, uint32_t ticket)
{
    Writer *reply = call_accept(call);
    writer_count(reply, "tick", stage->playback.moment.tick);
    if (command->kind == COMMAND_PLAY_ARC) {
        writer_string(reply, "arc", command->arc->name);
    } else if (command->kind == COMMAND_EVENT) {
        writer_count(reply, "ticket", ticket);
    } else if (command->kind == COMMAND_ADD || command->kind == COMMAND_SPAWN) {
        writer_string(reply, "object", model_object_name(stage->playback.model, ticket));
    } else if (command->kind == COMMAND_POSSESS || command->kind == COMMAND_GRASP) {
        call->client->may_have_grips = true;
    }
    if (command->kind != COMMAND_STOP && command->kind != COMMAND_RELEASE) {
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
    command->player = call->client->player;
    command->spares_others = call->client->identity.grant.role < ROLE_AUTHOR;
    uint32_t ticket = NONE;
    Text why = {0};
    char *request = json_dumps(call->body, JSON_COMPACT);
    Verdict verdict = playback_command(&stage->playback, command, request, &ticket, &why);
    free(request);
    if (verdict == VERDICT_ACCEPTED) {
        accept_command(stage, call, command, ticket);
    } else {
        call_refuse(call, error_of_verdict[verdict], "%s", text_string(&why));
    }
    ARRAY_FREE(&why);
}

// NULL if the client may give the command.
static const char *why_forbidden(const Model *model, const Client *client, const Command *command)
{
    if (client->identity.grant.role == ROLE_AUTHOR) {
        return NULL;
    }
    if (command->stop_arc) {
        return "only an author may stop an arc";
    }
    if (command->kind == COMMAND_REMOVE && !model->objects[command->object].is_in_palette) {
        return "only an author may remove an actor who is not of the palette";
    }
    return command->level == LEVEL_COMMAND ? NULL : "only an author may choose a command's level";
}

CallNeed stage_direct(Stage *stage, Call *call)
{
    Arena arena = {0};
    Faults faults = {0};
    Command command;
    CallNeed need = CALL_NEEDS_NOTHING;
    const Model *model = stage->playback.model;
    if (!request_compile(model, call->body, &arena, &command, &faults)) {
        call_refuse_uncompiled(call, &faults);
    } else if (why_forbidden(model, call->client, &command)) {
        call_refuse(call, ERROR_FORBIDDEN, "%s", why_forbidden(model, call->client, &command));
    } else if (stage->playback.is_ticking) {
        need = CALL_NEEDS_SIM;
    } else {
        give_command(stage, call, &command);
    }
    faults_free(&faults);
    arena_free(&arena);
    return need;
}

CallNeed stage_ask(Stage *stage, Call *call)
{
    const Playback *playback = stage_playback_of(stage, call->client);
    Faults faults = {0};
    Question question;
    CallNeed need = CALL_NEEDS_NOTHING;
    if (!question_compile(playback->model, call->body, &question, &faults)) {
        call_refuse_uncompiled(call, &faults);
    } else if (playback->is_ticking) {
        need = CALL_NEEDS_SIM;
    } else {
        Writer *reply = call_accept(call);
        writer_count(reply, "tick", playback->moment.tick);
        question_answer(&question, playback_sim(playback), reply);
    }
    faults_free(&faults);
    return need;
}

CallNeed stage_pause(Stage *stage, Call *call)
{
    playback_pause(&stage->playback, call->arguments.wants_pause);
    stage_accept_with_status(stage, &stage->playback, call);
    return CALL_NEEDS_NOTHING;
}

CallNeed stage_step(Stage *stage, Call *call)
{
    (void)call;
    if (stage->playback.is_ticking) {
        return CALL_NEEDS_SIM;
    }
    playback_pause(&stage->playback, true);
    return CALL_NEEDS_TICKS;
}

CallNeed stage_speed(Stage *stage, Call *call)
{
    playback_set_speed(&stage->playback, call->arguments.speed);
    stage_accept_with_status(stage, &stage->playback, call);
    return CALL_NEEDS_NOTHING;
}

CallNeed stage_reset(Stage *stage, Call *call)
{
    if (stage->playback.is_ticking) {
        return CALL_NEEDS_SIM;
    }
    reset(stage, call->arguments.has_seed ? call->arguments.seed : stage->playback.seed);
    stage_accept_with_status(stage, &stage->playback, call);
    return CALL_NEEDS_NOTHING;
}

CallNeed stage_status(Stage *stage, Call *call)
{
    const Playback *playback = stage_playback_of(stage, call->client);
    if (call->arguments.wants_hash && playback->is_ticking) {
        return CALL_NEEDS_SIM;
    }
    Writer *reply = stage_accept_with_status(stage, playback, call);
    if (call->arguments.wants_hash) {
        writer_hash(reply, "hash", sim_hash(playback_sim(playback)));
    }
    return CALL_NEEDS_NOTHING;
}

CallNeed stage_inspect(Stage *stage, Call *call)
{
    const Playback *playback = stage_playback_of(stage, call->client);
    const Names *names = &playback->model->object_names;
    ObjectId object = names_find(names, call->arguments.name);
    if (object == NONE) {
        call_refuse_unknown(call, "object", names);
    } else if (playback->is_ticking) {
        return CALL_NEEDS_SIM;
    } else {
        report_object(call_accept(call), "object", playback_sim(playback), object);
    }
    return CALL_NEEDS_NOTHING;
}

CallNeed stage_cancel(Stage *stage, Call *call)
{
    if (jobs_cancel(&stage->jobs, call->client, call->arguments.job)) {
        call_accept(call);
    } else {
        call_refuse(call, ERROR_NOT_FOUND, "this client has no job %u; it may have ended",
                    call->arguments.job);
    }
    return CALL_NEEDS_NOTHING;
}
