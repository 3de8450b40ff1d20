// The whole simulation. Each goal is an event, so a tick runs the scheduler and the trees as well.
#include "contender.h"

#include "base/memory.h"
#include "base/ticks.h"
#include "format/world_file.h"
#include "sim/view.h"

typedef struct {
    Model *model;
    Terrain *terrain;
    Sim *sim;
    EventId go_to;
} Whole;

static Model *compile(const Scene *scene)
{
    Text text = {0};
    text_printf(
        &text,
        "{\"walkon\": 1, \"use\": \"standard\", \"ground\": {\"size\": [%f, %f]}, \"objects\": {",
        scene->ground.size.x, scene->ground.size.y);
    for (uint32_t i = 0; i < scene->count; i++) {
        text_printf(&text, "%s\"w%u\": {\"type\": \"actor\", \"at\": [%f, %f]}", i ? ", " : "", i,
                    scene->starts[i].x, scene->starts[i].y);
    }
    text_printf(&text, "}}");
    Faults faults = {0};
    Model *model = world_load("scene", text.items, text.count, &faults);
    faults_free(&faults);
    ARRAY_FREE(&text);
    return model;
}

static void *create(const Scene *scene)
{
    Whole *whole = MEMORY_NEW(Whole, 1);
    const char *why = NULL;
    whole->model = compile(scene);
    whole->terrain = terrain_build(&whole->model->ground, NULL, &why);
    whole->sim = sim_create(whole->model, whole->terrain, 1, false);
    whole->go_to = names_find(&whole->model->event_names, "GoTo");
    return whole;
}

static void destroy(void *crowd)
{
    Whole *whole = crowd;
    sim_free(whole->sim);
    terrain_free(whole->terrain);
    model_free(whole->model);
    free(whole);
}

static void send(void *crowd, uint32_t wanderer, Vec2 goal)
{
    const Whole *whole = crowd;
    Binding bindings[] = {
        {0, value_object(wanderer), .variable = NONE},
        {1, value_point(goal), .variable = NONE},
    };
    Command command = {
        .kind = COMMAND_EVENT,
        .order = {whole->go_to, bindings, COUNT_OF(bindings)},
        .level = LEVEL_COMMAND,
    };
    uint32_t ticket = NONE;
    Text why = {0};
    Verdict verdict = sim_command(whole->sim, &command, &ticket, &why);
    assert(verdict == VERDICT_ACCEPTED);
    ARRAY_FREE(&why);
}

static void step(void *crowd, float seconds)
{
    assert(seconds == TICK_SECONDS);
    sim_tick(((Whole *)crowd)->sim);
}

static Vec2 position(void *crowd, uint32_t wanderer)
{
    return view_actor(((Whole *)crowd)->sim, wanderer).position;
}

const Contender WHOLE_TICK = {"Walkon, whole tick", create, destroy, send, step, position};
