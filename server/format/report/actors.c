#include "format/report/fragments.h"

enum {
    SPEED_PLACES = 2,
    PHASE_PLACES = 2,
};

static void write_symbol(Writer *out, const char *key, const char *const *symbols, SymbolId symbol)
{
    if (symbol != NONE) {
        writer_string(out, key, symbols[symbol]);
    }
}

void report_actor(Writer *out, const Model *model, const char *const *symbols, ObjectId id,
                  const ActorView *actor)
{
    writer_begin_object(out, NULL);
    writer_string(out, "name", model_object_name(model, id));
    fragment_position(out, actor->position);
    writer_decimal(out, "heading", decimal_heading(actor->heading), DECIMAL_DEGREE_PLACES);
    writer_decimal(out, "vx", actor->velocity.x, SPEED_PLACES);
    writer_decimal(out, "vy", actor->velocity.y, SPEED_PLACES);
    write_symbol(out, "clip", symbols, actor->clip);
    writer_decimal(out, "phase", actor->phase, PHASE_PLACES);
    write_symbol(out, "posture", symbols, actor->posture);
    write_symbol(out, "prop", symbols, actor->prop);
    write_symbol(out, "speech", symbols, actor->speech);
    writer_optional(out, "gaze", fragment_name(&model->object_names, actor->gaze));
    writer_optional(out, "level", actor->level == NONE ? NULL : level_names[actor->level]);
    writer_end_object(out);
}

void report_dropped_props(Writer *out, const char *key, const Sim *sim)
{
    Arena arena = {0};
    uint32_t count = 0;
    const DroppedProp *props = view_dropped_props(sim, &arena, &count);
    writer_begin_list(out, key);
    for (uint32_t i = 0; i < count; i++) {
        writer_begin_object(out, NULL);
        writer_string(out, "prop", view_symbol(sim, props[i].prop));
        writer_string(out, "owner", model_object_name(sim_model(sim), props[i].owner));
        fragment_position(out, props[i].position);
        writer_end_object(out);
    }
    writer_end_list(out);
    arena_free(&arena);
}

_Static_assert(NONE == FRAME_NONE, "ids go into frames as they are");

FrameActor report_packed_actor(const ActorView *view, ObjectId id, uint32_t cell, float step_s)
{
    return (FrameActor){
        .id = id,
        .cell = (uint16_t)cell,
        .heading = frame_heading(view->heading),
        .x = frame_axis(view->position.x, view->velocity.x * step_s),
        .y = frame_axis(view->position.y, view->velocity.y * step_s),
        .labels =
            {
                [FRAME_CLIP] = view->clip,
                [FRAME_POSTURE] = view->posture,
                [FRAME_PROP] = view->prop,
                [FRAME_SPEECH] = view->speech,
                [FRAME_GAZE] = view->gaze,
                [FRAME_LEVEL] = view->level,
            },
    };
}
