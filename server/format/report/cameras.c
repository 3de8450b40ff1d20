#include "format/report/fragments.h"

static void write_place(Writer *out, const char *key, const double place[3])
{
    writer_begin_list(out, key);
    for (int axis = 0; axis < 3; axis++) {
        writer_number(out, NULL, place[axis]);
    }
    writer_end_list(out);
}

static void write_framing(Writer *out, const char *key, const Framing *framing)
{
    writer_begin_object(out, key);
    write_place(out, "at", framing->at);
    write_place(out, "looks_at", framing->looks_at);
    writer_number(out, "lens", framing->lens_mm);
    writer_end_object(out);
}

static void write_camera(Writer *out, const Model *model, uint32_t id)
{
    const Camera *camera = &model->cameras[id];
    writer_begin_object(out, NULL);
    writer_string(out, "name", names_get(&model->camera_names, id));
    writer_string(out, "title", camera->title);
    writer_number(out, "sensor", camera->sensor_mm);
    writer_number(out, "aspect", camera->aspect);
    fragment_names(out, "follows", &model->object_names, camera->follows, camera->follow_count);
    writer_bool(out, "pans", camera->pans);
    write_framing(out, "from", &camera->from);
    if (camera->moves) {
        write_framing(out, "to", &camera->to);
    } else {
        writer_raw(out, "to", NULL);
    }
    writer_number(out, "over", camera->over_s);
    writer_end_object(out);
}

static void write_shot(Writer *out, const Model *model, const Shot *shot)
{
    writer_begin_object(out, NULL);
    writer_string(out, "name", shot->name);
    writer_string(out, "title", shot->title);
    writer_string(out, "camera", fragment_name(&model->camera_names, shot->camera));
    writer_string(out, "arc", fragment_name(&model->arc_names, shot->arc));
    writer_count_or_null(out, "beat", shot->beat);
    writer_string(out, "step",
                  shot->step == NONE ? NULL : model->arcs[shot->arc].steps[shot->step].name);
    writer_number(out, "time", shot->time_s);
    writer_end_object(out);
}

void fragment_cameras(Writer *out, const Model *model)
{
    writer_begin_list(out, "cameras");
    for (uint32_t id = 0; id < names_count(&model->camera_names); id++) {
        write_camera(out, model, id);
    }
    writer_end_list(out);
    writer_begin_list(out, "shots");
    for (uint32_t i = 0; i < model->shot_count; i++) {
        write_shot(out, model, &model->shots[i]);
    }
    writer_end_list(out);
}
