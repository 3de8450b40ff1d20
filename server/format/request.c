#include "format/request.h"

#include "format/section/sections.h"

#include <string.h>

#define FIELDS(...) WORDS("op", "id", "t", __VA_ARGS__)

static void read_play_arc(Compiler *compiler, Item *request, Command *command)
{
    const Model *model = compiler->model;
    item_is_record(request, FIELDS("arc", "name", "reset"));
    Item *item = item_need(request, "arc", "\"the name of an arc\"");
    const char *name = field_name(item_get(request, "name"));
    if (json_is_object(item->json)) {
        Arc *arc = ARENA_NEW(compiler->arena, Arc, 1);
        *arc = arc_read(compiler, item, arena_strdup(compiler->arena, name ? name : "untitled"));
        command->arc = arc;
        return;
    }
    uint32_t stored = compiler_look_up(compiler, item, "arc", &model->arc_names);
    command->arc = stored == NONE ? NULL : &model->arcs[stored];
}

static void read_command(Compiler *compiler, Item *request, Command *command)
{
    item_is_record(request, FIELDS("event", "cast", "with", "level"));
    command->order = order_read(compiler, request, NULL);
    const char *levels[LEVEL_COUNT + 1] = {0};
    memcpy(levels, level_names, sizeof level_names);
    command->level = field_choice(item_get(request, "level"), "level", levels, LEVEL_COMMAND);
}

static void read_stop(Compiler *compiler, Item *request, Command *command)
{
    item_is_record(request, FIELDS("arc", "actor"));
    // An arc that came in a request has a name that the model does not know.
    const char *arc = field_name(item_get(request, "arc"));
    const Item *actor = item_get(request, "actor");
    command->stop_arc = arc ? arena_strdup(compiler->arena, arc) : NULL;
    command->stop_object =
        compiler_look_up(compiler, actor, "object", &compiler->model->object_names);
    if (arc && actor->json) {
        ITEM_KEY_FAULT(actor, "'arc' and 'actor' do not go together; send one request for each");
    }
}

bool request_compile(const Model *model, json_t *request, Arena *arena, Command *command,
                     Faults *faults)
{
    static void (*const readers[])(Compiler *, Item *, Command *) = {
        [COMMAND_PLAY_ARC] = read_play_arc,
        [COMMAND_EVENT] = read_command,
        [COMMAND_STOP] = read_stop,
    };
    uint32_t earlier_errors = faults->error_count;
    Compiler compiler = {model, .arena = arena};
    Source source = {faults, &compiler.scratch};
    Item *root = item_root(&source, request);
    if (!json_is_object(request)) {
        item_expected(root, "a request: {\"op\": ...}");
    }
    uint32_t kind = field_choice(item_need(root, "op", "\"command\""), "op",
                                 WORDS("play_arc", "command", "stop"), NONE);
    if (kind != NONE) {
        *command = (Command){kind, .level = LEVEL_COMMAND, .stop_object = NONE};
        readers[kind](&compiler, root, command);
    }
    compiler_free(&compiler);
    return faults->error_count == earlier_errors;
}
