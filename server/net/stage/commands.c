#include "net/stage/commands.h"

#include "format/json/field.h"
#include "format/request.h"

// The other fields of a story's ops need the world, and are left to request_compile.
void commands_read_play_arc(Item *request, Arguments *arguments)
{
    arguments->wants_reset = field_flag(item_get(request, "reset"), false);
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
        stage_start_over(stage, stage->playback.seed);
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

CallNeed commands_give(Stage *stage, Call *call)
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
