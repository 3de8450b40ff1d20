#include "plan_check.h"

#include "format/report/fragments.h"
#include "plan/story/forecast.h"
#include "plan/story/precedence.h"

enum {
    // Of a larger world, only the cast is described.
    MOST_DESCRIBED_OBJECTS = 1000
};

static void write_object(Writer *out, const Scene *scene, ObjectId object)
{
    const Model *model = scene->model;
    const Facts *facts = &scene->world.facts;
    const Type *type = model_type_of(model, object);
    writer_begin_object(out, model_object_name(model, object));
    writer_string(out, "type", names_get(&model->type_names, model->objects[object].type));
    writer_begin_object(out, "state");
    for (const Field *field = type->fields; field < type->fields + type->field_count; field++) {
        writer_number(out, names_get(&model->key_names, field->key),
                      facts_get_settled(facts, fact_of_key(object, field->key)));
    }
    writer_end_object(out);
    writer_begin_list(out, "ties");
    const Tie *ties = facts->ties.all.items;
    CHAIN_EACH (tie, facts->objects.items[object].first_outward, ties, outward) {
        if (ties[tie].is_settled) {
            writer_begin_list(out, NULL);
            writer_string(out, NULL, names_get(&model->relation_names, ties[tie].fact.id));
            writer_string(out, NULL, model_object_name(model, ties[tie].fact.other));
            writer_end_list(out);
        }
    }
    writer_end_list(out);
    writer_end_object(out);
}

static void write_step(Writer *out, Forecast *forecast, const StoryStep *step,
                       const uint64_t *before, IdArray *objects)
{
    Storyline *storyline = forecast->storyline;
    const Model *model = storyline->scene->model;
    uint32_t count = 0;
    const Part *parts = cast_parts(cast_walk(forecast->cast.tree, forecast_reading(forecast)),
                                   &storyline->arena, &count);
    for (uint32_t i = 0; i < count; i++) {
        ARRAY_PUSH(objects, parts[i].object);
    }
    writer_begin_object(out, step->name);
    writer_string(out, "event", names_get(&model->event_names, step->order.event));
    fragment_cast(out, model, parts, count);
    writer_bool(out, "isUnderWay", step->is_under_way);
    if (step->beat != NONE) {
        writer_count(out, "beat", step->beat);
    }
    writer_begin_list(out, "after");
    for (uint32_t i = 0; i < step->waits.count; i++) {
        writer_string(out, NULL, storyline->steps.items[step->waits.ids[i]].name);
    }
    for (uint32_t place = 0; place < storyline->steps.count; place++) {
        if (bitset_has(before, place)) {
            writer_string(out, NULL, storyline->steps.items[place].name);
        }
    }
    writer_end_list(out);
    writer_end_object(out);
}

void plan_check_send(FILE *validator, Storyline *storyline, const char *arc)
{
    Writer out = {0};
    IdArray objects = {0};
    writer_begin_object(&out, NULL);
    writer_string(&out, "arc", arc);
    writer_begin_object(&out, "steps");
    Forecast forecast;
    forecast_begin(&forecast, storyline);
    BitMatrix before = precedence_of(&storyline->steps, &storyline->arena);
    for (uint32_t place = 0; place < storyline->steps.count; place++) {
        StoryStep *step = &storyline->steps.items[place];
        forecast_try(&forecast, step, NONE);
        write_step(&out, &forecast, step, bit_matrix_row(before, place), &objects);
        forecast_pass(&forecast, step);
    }
    forecast_free(&forecast);
    writer_end_object(&out);

    uint32_t object_count = model_object_count(storyline->scene->model);
    for (ObjectId object = 0; object_count <= MOST_DESCRIBED_OBJECTS && object < object_count;
         object++) {
        ARRAY_PUSH(&objects, object);
    }
    writer_begin_object(&out, "objects");
    ARRAY_EACH (const ObjectId, object, &objects) {
        write_object(&out, storyline->scene, *object);
    }
    writer_end_object(&out);
    writer_end_object(&out);
    fprintf(validator, "%s\n", text_string(&out.text));
    writer_free(&out);
    ARRAY_FREE(&objects);
}
