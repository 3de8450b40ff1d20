#include "format/request.h"

#include "format/section/sections.h"

enum {
    LIMIT_HEARD_M = 200 // that a request asks for; a world may give its deeds more
};

static void read_play_arc(Compiler *compiler, Item *request, Command *command)
{
    const Model *model = compiler->model;
    item_is_record(request, OP_FIELDS("op", "arc", "name", "reset"));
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
    item_is_record(request, OP_FIELDS("op", "event", "cast", "with", "level"));
    command->order = order_read(compiler, request, NULL);
    command->level = field_level(item_get(request, "level"), LEVEL_COMMAND);
}

static void read_stop(Compiler *compiler, Item *request, Command *command)
{
    item_is_record(request, OP_FIELDS("op", "arc", "actor"));
    // An arc that came in a request has a name that the model does not know.
    const char *arc = field_name(item_get(request, "arc"));
    const Item *actor = item_get(request, "actor");
    command->stop_arc = arena_strdup_optional(compiler->arena, arc);
    command->object = compiler_look_up(compiler, actor, "object", &compiler->model->object_names);
    if (arc && actor->json) {
        ITEM_KEY_FAULT(actor, "'arc' and 'actor' do not go together; send one request for each");
    }
}

static ObjectId read_handled(Compiler *compiler, const Item *request)
{
    return compiler_look_up_body(compiler, item_need(request, "object", "\"its name\""));
}

static ObjectId read_actor(Compiler *compiler, const Item *request)
{
    return compiler_look_up_actor(compiler, item_need(request, "actor", "\"their name\""));
}

static void keep_point(Compiler *compiler, Vec2 point, Command *command)
{
    command->points = arena_copy(compiler->arena, &point, 1, sizeof point);
    command->point_count = 1;
}

static void read_point(Compiler *compiler, const Item *item, Command *command)
{
    Vec2 point;
    if (field_point(item, &point)) {
        keep_point(compiler, point, command);
    }
}

static void read_possess(Compiler *compiler, Item *request, Command *command)
{
    item_is_record(request, OP_FIELDS("op", "actor", "keep"));
    command->object = read_actor(compiler, request);
    command->keeps_others = field_flag(item_get(request, "keep"), false);
}

static void read_release(Compiler *compiler, Item *request, Command *command)
{
    item_is_record(request, OP_FIELDS("op", "actor"));
    command->object = compiler_look_up_actor(compiler, item_get(request, "actor"));
}

static void read_walk(Compiler *compiler, Item *request, Command *command)
{
    item_is_record(request, OP_FIELDS("op", "actor", "to", "heading", "pace"));
    command->object = read_actor(compiler, request);
    read_point(compiler, item_get(request, "to"), command);
    const Item *heading = item_get(request, "heading");
    if (heading->json && command->point_count) {
        ITEM_KEY_FAULT(heading, "'to' and 'heading' do not go together; give one");
    } else if (heading->json) {
        keep_point(compiler, vec2_from_heading((float)field_number(heading, HEADING_RANGE, 0)),
                   command);
        command->is_heading = true;
    }
    const char *paces[PACE_COUNT + 1] = {0};
    for (uint32_t i = 0; i < PACE_COUNT; i++) {
        paces[i] = verb_paces[i].name;
    }
    uint32_t pace = field_choice(item_get(request, "pace"), "pace", paces, NONE);
    command->pace = pace == NONE ? 1 : (float)verb_paces[pace].factor;
}

static void read_touch(Compiler *compiler, Item *request, Command *command)
{
    item_is_record(request, OP_FIELDS("op", "object"));
    command->object = read_handled(compiler, request);
}

static void read_carry(Compiler *compiler, Item *request, Command *command)
{
    item_is_record(request, OP_FIELDS("op", "object", "to"));
    command->object = read_handled(compiler, request);
    read_point(compiler, item_need(request, "to", "[10, 5]"), command);
}

static void read_drop(Compiler *compiler, Item *request, Command *command)
{
    item_is_record(request, OP_FIELDS("op", "object", "at"));
    command->object = read_handled(compiler, request);
    read_point(compiler, item_get(request, "at"), command);
}

static void read_add(Compiler *compiler, Item *request, Command *command)
{
    item_is_record(request, OP_FIELDS("op", "thing", "at"));
    command->supply =
        compiler_look_up(compiler, item_need(request, "thing", "\"its name in the palette\""),
                         "thing of the palette", &compiler->model->supply_names);
    read_point(compiler, item_need(request, "at", "[10, 5]"), command);
}

static void read_draw(Compiler *compiler, Item *request, Command *command)
{
    item_is_record(request, OP_FIELDS("op", "points"));
    const Item *item = item_need(request, "points", "[[2, 2], [8, 3]]");
    size_t count = json_array_size(item->json);
    if (count < 2 || count > LIMIT_LINE_POINTS) {
        if (item->json) {
            ITEM_FAULT(item, "a line is a list of 2 to %d points [x, y]", LIMIT_LINE_POINTS);
        }
        return;
    }
    Items elements = item_elements(item);
    Vec2 *points = ARENA_NEW(compiler->arena, Vec2, count);
    for (uint32_t i = 0; i < count; i++) {
        field_point(&elements.items[i], &points[i]);
    }
    command->points = points;
    command->point_count = (uint32_t)count;
}

static Vec2 read_facing(const Item *request)
{
    const Item *heading = item_get(request, "heading");
    return heading->json ? vec2_from_heading((float)field_number(heading, HEADING_RANGE, 0))
                         : (Vec2){0, 0};
}

static void read_drive(Compiler *compiler, Item *request, Command *command)
{
    item_is_record(request, OP_FIELDS("op", "actor", "at", "velocity", "heading", "clip"));
    command->object = read_actor(compiler, request);
    read_point(compiler, item_need(request, "at", "[10, 5]"), command);
    command->facing = read_facing(request);
    Vec2 velocity;
    if (field_pair(item_get(request, "velocity"), ANY_NUMBER, "a velocity: [x, y]", &velocity)) {
        command->velocity = arena_copy(compiler->arena, &velocity, 1, sizeof velocity);
    }
    const char *clip = field_name(item_get(request, "clip"));
    command->clip = arena_strdup_optional(compiler->arena, clip);
}

static void read_stimulus(Compiler *compiler, Item *request, Command *command)
{
    const Model *model = compiler->model;
    item_is_record(request, OP_FIELDS("op", "event", "by", "at", "target", "heard"));
    const Item *event = item_need(request, "event", "\"the name of a deed\"");
    command->deed = compiler_look_up(compiler, event, "event", &model->event_names);
    const Seen *seen = command->deed == NONE ? NULL : model->events[command->deed].seen;
    if (command->deed != NONE && !seen) {
        ITEM_FAULT(event, "nobody can witness this event; give it a \"seen\" block");
    }
    const Item *by = item_get(request, "by");
    command->object = compiler_look_up_body(compiler, by);
    command->target = compiler_look_up_body(compiler, item_get(request, "target"));
    read_point(compiler, by->json ? item_get(request, "at") : item_need(request, "at", "[10, 5]"),
               command);
    command->heard_m = (float)field_number(item_get(request, "heard"), (Range){0, LIMIT_HEARD_M},
                                           seen ? seen->heard_m : 0);
}

static void read_spawn(Compiler *compiler, Item *request, Command *command)
{
    const Model *model = compiler->model;
    item_is_record(request, OP_FIELDS("op", "from", "actor", "at", "heading"));
    const Item *actor = item_get(request, "actor");
    const Item *from = actor->json ? item_get(request, "from")
                                   : item_need(request, "from", "\"its name in the palette\"");
    command->object = compiler_look_up_actor(compiler, actor);
    command->supply =
        compiler_look_up(compiler, from, "actor of the palette", &model->supply_names);
    if (actor->json && from->json) {
        ITEM_KEY_FAULT(from, "'actor' and 'from' do not go together; give one");
    } else if (command->supply != NONE &&
               !model_is_actor(model, model->supplies[command->supply].first)) {
        ITEM_FAULT(from, "this is a thing; bring it in with 'add'");
    }
    read_point(compiler, item_need(request, "at", "[10, 5]"), command);
    command->facing = read_facing(request);
}

static void read_remove(Compiler *compiler, Item *request, Command *command)
{
    item_is_record(request, OP_FIELDS("op", "actor"));
    command->object = read_actor(compiler, request);
}

bool request_compile(const Model *model, json_t *request, Arena *arena, Command *command,
                     Faults *faults)
{
    static void (*const readers[])(Compiler *, Item *, Command *) = {
        [COMMAND_PLAY_ARC] = read_play_arc, [COMMAND_EVENT] = read_command,
        [COMMAND_STOP] = read_stop,         [COMMAND_POSSESS] = read_possess,
        [COMMAND_RELEASE] = read_release,   [COMMAND_WALK] = read_walk,
        [COMMAND_TOUCH] = read_touch,       [COMMAND_GRASP] = read_touch,
        [COMMAND_CARRY] = read_carry,       [COMMAND_DROP] = read_drop,
        [COMMAND_ADD] = read_add,           [COMMAND_DRAW] = read_draw,
        [COMMAND_DRIVE] = read_drive,       [COMMAND_STIMULUS] = read_stimulus,
        [COMMAND_SPAWN] = read_spawn,       [COMMAND_REMOVE] = read_remove,
    };
    uint32_t earlier_errors = faults->error_count;
    Compiler compiler = {model, .arena = arena};
    Source source = {faults, &compiler.scratch};
    Item *root = item_root(&source, request);
    if (!json_is_object(request)) {
        item_expected(root, "a request: {\"op\": ...}");
    }
    uint32_t kind = field_choice(item_need(root, "op", "\"command\""), "op",
                                 WORDS("play_arc", "command", "stop", "possess", "release", "walk",
                                       "touch", "grasp", "carry", "drop", "add", "draw", "drive",
                                       "stimulus", "spawn", "remove"),
                                 NONE);
    if (kind != NONE) {
        *command = (Command){kind, .level = LEVEL_COMMAND, .object = NONE};
        readers[kind](&compiler, root, command);
    }
    compiler_free(&compiler);
    return faults->error_count == earlier_errors;
}

const Arc *request_compile_arc(const Model *model, json_t *request, Arena *arena, Faults *faults)
{
    uint32_t earlier_errors = faults->error_count;
    Compiler compiler = {model, .arena = arena};
    Source source = {faults, &compiler.scratch};
    Command command = {0};
    read_play_arc(&compiler, item_root(&source, request), &command);
    compiler_free(&compiler);
    return faults->error_count == earlier_errors ? command.arc : NULL;
}
