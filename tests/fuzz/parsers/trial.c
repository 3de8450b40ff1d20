#include "trial.h"

#include "expect.h"
#include "format/report/report.h"
#include "format/world_file.h"
#include "unit/format/describe.h"

// More than this would take the time of many other inputs.
enum {
    MOST_DESCRIBED_OBJECTS = 2000,
    MOST_PLAYED_OBJECTS = 100,
    MOST_PLAYED_M = 40,
    PLAYED_TICKS = 12,
};

const Sampler *trial_sampler(void)
{
    static Sampler sampler;
    if (!sampler.json) {
        Faults faults = {0};
        const char *why = NULL;
        sampler.json = json_load_file(SOURCE_ROOT "/tests/unit/format/sampler.json", 0, NULL);
        sampler.model = world_compile(sampler.json, NULL, &faults);
        EXPECT(sampler.model, "the sampler must compile");
        sampler.terrain = terrain_build(&sampler.model->ground, NULL, &why);
        faults_free(&faults);
    }
    return &sampler;
}

void trial_command(Sim *sim, const Command *command)
{
    Text why = {0};
    uint32_t ticket = 0;
    Verdict verdict = sim_command(sim, command, &ticket, &why);
    EXPECT(verdict == VERDICT_ACCEPTED || why.count > 0, "a refusal has no reason");
    ARRAY_FREE(&why);
}

void trial_ticks(Sim *sim, uint32_t count)
{
    for (uint32_t tick = 0; tick < count; tick++) {
        sim_tick(sim);
        const char *broken = sim_audit(sim);
        EXPECT(!broken, broken);
    }
    Writer out = {0};
    writer_begin_list(&out, NULL);
    ARRAY_EACH (const TraceRecord, record, &sim_trace(sim)->records) {
        report_record(&out, sim_model(sim), record);
    }
    report_arcs(&out, NULL, sim);
    writer_end_list(&out);
    expect_json(&out.text);
    writer_free(&out);
    trace_clear(sim_trace(sim));
}

static void play(const Model *model)
{
    const char *why = NULL;
    Terrain *terrain = terrain_rebuild(trial_sampler()->terrain, &model->ground, NULL, &why);
    EXPECT(terrain || why, "a ground is refused with no reason");
    if (!terrain) {
        return;
    }
    Sim *sim = sim_create(model, terrain, model->seed, true);
    for (uint32_t arc = 0; arc < names_count(&model->arc_names); arc++) {
        trial_command(sim, &(Command){COMMAND_PLAY_ARC, &model->arcs[arc], .object = NONE});
    }
    trial_ticks(sim, PLAYED_TICKS);
    sim_free(sim);
    terrain_free(terrain);
}

void trial_model(const Model *model)
{
    uint32_t count = names_count(&model->object_names);
    if (count <= MOST_DESCRIBED_OBJECTS) {
        Text description = describe_model(model);
        ARRAY_FREE(&description);
        Writer scene = {0};
        report_scene(&scene, NULL, "world", model);
        expect_json(&scene.text);
        writer_free(&scene);
    }
    Vec2 size = model->ground.size;
    if (count <= MOST_PLAYED_OBJECTS && size.x <= MOST_PLAYED_M && size.y <= MOST_PLAYED_M) {
        play(model);
    }
}
