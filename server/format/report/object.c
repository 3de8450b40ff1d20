#include "format/report/fragments.h"

enum {
    SHARE_PLACES = 4
};

static void write_relation(Writer *out, const Model *model, const ObjectView *view,
                           RelationId relation, Arena *arena)
{
    ObjectId *others = ARENA_NEW(arena, ObjectId, view->link_count);
    uint32_t count = 0;
    for (uint32_t i = 0; i < view->link_count; i++) {
        if (view->links[i].relation == relation) {
            others[count++] = view->links[i].to;
        }
    }
    if (count > 0) {
        const char *name = names_get(&model->relation_names, relation);
        fragment_names(out, name, &model->object_names, others, count);
    }
}

static void write_event(Writer *out, const Model *model, const ObjectView *view)
{
    if (view->run_id == 0) {
        writer_raw(out, "event", NULL);
        return;
    }
    writer_begin_object(out, "event");
    writer_count(out, "id", view->run_id);
    writer_string(out, "event", names_get(&model->event_names, view->event));
    writer_string(out, "level", level_names[view->level]);
    writer_bool(out, "protected", view->is_protected);
    writer_bool(out, "cleaning_up", view->is_cleaning_up);
    fragment_cast(out, model, view->cast, view->cast_count);
    writer_optional(out, "arc", view->arc);
    writer_optional(out, "step", view->step);
    if (view->rule) {
        writer_string(out, fragment_rule_kind(view->rule), view->rule->roles.name);
    }
    writer_optional(out, "doing", view->doing);
    writer_end_object(out);
}

static void write_crowd(Writer *out, const Model *model, const ObjectView *view)
{
    writer_begin_object(out, "crowd");
    writer_count(out, "members", view->member_count);
    writer_string(out, "mix", view->mix);
    writer_begin_list(out, "activities");
    for (uint32_t i = 0; i < view->activity_count; i++) {
        const ActivityView *activity = &view->activities[i];
        writer_begin_object(out, NULL);
        writer_string(out, "category", names_get(&model->category_names, activity->category));
        writer_decimal(out, "wanted", activity->wanted, SHARE_PLACES);
        writer_count(out, "running", activity->running);
        writer_end_object(out);
    }
    writer_end_list(out);
    writer_end_object(out);
}

void report_object(Writer *out, const char *key, const Sim *sim, ObjectId object)
{
    const Model *model = sim_model(sim);
    Arena arena = {0};
    ObjectView view = view_object(sim, object, &arena);
    writer_begin_object(out, key);
    writer_string(out, "name", model_object_name(model, object));
    writer_string(out, "type", names_get(&model->type_names, model->objects[object].type));
    fragment_position(out, view.position);
    if (view.is_absent) {
        writer_bool(out, "absent", true);
    }
    if (view.is_walking) {
        fragment_point(out, "goal", view.goal);
    }
    writer_begin_object(out, "state");
    for (uint32_t i = 0; i < view.state_count; i++) {
        fragment_state(out, view.state[i].key, view.state[i].value, view.state[i].is_flag);
    }
    writer_end_object(out);
    writer_begin_object(out, "relations");
    for (RelationId relation = 0; relation < names_count(&model->relation_names); relation++) {
        write_relation(out, model, &view, relation, &arena);
    }
    writer_end_object(out);
    fragment_names(out, "crowds", &model->object_names, view.crowds, view.crowd_count);
    write_event(out, model, &view);
    if (model_is_crowd(model, object)) {
        write_crowd(out, model, &view);
    }
    writer_end_object(out);
    arena_free(&arena);
}
