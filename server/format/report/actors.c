#include "format/report/parts.h"

static void write_symbol(Writer *out, const char *key, const Sim *sim, SymbolId symbol)
{
    if (symbol != NONE) {
        writer_string(out, key, view_symbol(sim, symbol));
    }
}

void report_actors(Writer *out, const char *key, const Sim *sim)
{
    const Model *model = sim_model(sim);
    writer_begin_list(out, key);
    for (ObjectId id = 0; id < model->actor_count; id++) {
        ActorView actor = view_actor(sim, id);
        writer_begin_object(out, NULL);
        writer_string(out, "name", model_object_name(model, id));
        parts_position(out, actor.position);
        writer_decimal(out, "heading", decimal_heading(actor.heading), DECIMAL_DEGREE_PLACES);
        write_symbol(out, "clip", sim, actor.clip);
        write_symbol(out, "posture", sim, actor.posture);
        write_symbol(out, "prop", sim, actor.prop);
        write_symbol(out, "speech", sim, actor.speech);
        writer_optional(out, "gaze", parts_name(&model->object_names, actor.gaze));
        writer_optional(out, "level", actor.level == NONE ? NULL : level_names[actor.level]);
        writer_end_object(out);
    }
    writer_end_list(out);
}

void report_dropped_props(Writer *out, const char *key, const Sim *sim)
{
    Arena arena = {0};
    uint32_t count = 0;
    const DroppedProp *props = view_dropped_props(sim, &arena, &count);
    writer_begin_list(out, key);
    for (uint32_t i = 0; i < count; i++) {
        writer_begin_object(out, NULL);
        write_symbol(out, "prop", sim, props[i].prop);
        writer_string(out, "owner", model_object_name(sim_model(sim), props[i].owner));
        parts_position(out, props[i].position);
        writer_end_object(out);
    }
    writer_end_list(out);
    arena_free(&arena);
}
