#include "base/ticks.h"
#include "format/report/fragments.h"
#include "sim/view_mind.h"

enum {
    OPINION_PLACES = 4
};

static void write_acquaintance(Writer *out, const Model *model, const AcquaintanceView *view)
{
    writer_begin_object(out, NULL);
    writer_string(out, "name", model_object_name(model, view->other));
    fragment_seconds(out, "ago", view->age_ticks);
    writer_begin_object(out, "opinions");
    for (uint32_t i = 0; i < view->opinion_count; i++) {
        const OpinionView *opinion = &view->opinions[i];
        writer_begin_object(out, names_get(&model->key_names, opinion->key));
        writer_decimal(out, "trait", opinion->trait, OPINION_PLACES);
        writer_decimal(out, "change", opinion->change, OPINION_PLACES);
        writer_decimal(out, "opinion", opinion->opinion, OPINION_PLACES);
        writer_end_object(out);
    }
    writer_end_object(out);
    writer_begin_list(out, "deeds");
    for (uint32_t i = 0; i < view->deed_count; i++) {
        writer_begin_object(out, NULL);
        writer_string(out, "event", names_get(&model->event_names, view->deeds[i].event));
        fragment_seconds(out, "ago", view->deeds[i].age_ticks);
        writer_end_object(out);
    }
    writer_end_list(out);
    writer_end_object(out);
}

static void write_senses(Writer *out, const Model *model, ObjectId object, const MindView *view)
{
    Sight sight = model->objects[object].sight;
    float cosine = fmaxf(sight.half_angle_cosine, -1);
    writer_begin_object(out, "sight");
    writer_decimal(out, "range", sight.range_m, DECIMAL_METRE_PLACES);
    writer_decimal(out, "angle", 2 * vec2_heading((Vec2){cosine, sqrtf(1 - cosine * cosine)}), 1);
    writer_end_object(out);
    fragment_names(out, "sees", &model->object_names, view->perceived, view->perceived_count);
    writer_begin_list(out, "knows");
    for (uint32_t i = 0; i < view->acquaintance_count; i++) {
        write_acquaintance(out, model, &view->acquaintances[i]);
    }
    writer_end_list(out);
}

static void write_weighing(Writer *out, const Model *model, const MindView *view)
{
    writer_begin_list(out, "motives");
    for (uint32_t i = 0; i < view->motive_count; i++) {
        writer_begin_object(out, NULL);
        writer_string(out, "name", names_get(&model->motive_names, view->motives[i].motive));
        writer_decimal(out, "strength", view->motives[i].strength, OPINION_PLACES);
        writer_end_object(out);
    }
    writer_end_list(out);
    writer_begin_list(out, "weighed");
    for (const RuleView *weighed = view->rules; weighed < view->rules + view->rule_count;
         weighed++) {
        const Rule *rule = weighed->rule;
        writer_begin_object(out, NULL);
        writer_string(out, "name", rule->roles.name);
        writer_string(out, "kind", fragment_rule_kind(rule));
        writer_optional(out, "title", rule->title);
        writer_string(out, "level", level_names[rule->level]);
        writer_optional(out, "motive", fragment_name(&model->motive_names, rule->motive));
        writer_string(out, "status", weighed->status);
        writer_optional(out, "other", fragment_name(&model->object_names, weighed->other));
        writer_optional(out, "why", weighed->why);
        writer_end_object(out);
    }
    writer_end_list(out);
}

static void write_passage(Writer *out, const char *key, const Model *model, const PursuitView *view,
                          uint32_t id)
{
    static const char *const kinds[] = {
        [PASSAGE_LEAF] = "leaf", [PASSAGE_AND] = "and", [PASSAGE_OR] = "or"};
    static const char *const phases[] = {
        [PHASE_BEFORE] = "before", [PHASE_EVENT] = "event", [PHASE_AFTER] = "after"};
    const Passage *passages = view->rule->passages;
    writer_begin_object(out, key);
    writer_string(out, "kind", kinds[passages[id].kind]);
    writer_optional(out, "title", passages[id].title);
    for (Phase phase = 0; phase < PHASE_COUNT; phase++) {
        writer_optional(out, phases[phase],
                        fragment_name(&model->event_names, passages[id].errands[phase].event));
    }
    writer_string(out, "status", view->statuses[id]);
    writer_optional(out, "phase", view->passage == id ? phases[view->phase] : NULL);
    if (passages[id].kind != PASSAGE_LEAF) {
        writer_begin_list(out, "children");
        PASSAGE_EACH_CHILD (child, passages, id) {
            write_passage(out, NULL, model, view, child);
        }
        writer_end_list(out);
    }
    writer_end_object(out);
}

static void write_pursuits(Writer *out, const Model *model, const MindView *view)
{
    writer_begin_list(out, "episodes");
    for (uint32_t i = 0; i < view->pursuit_count; i++) {
        const PursuitView *pursuit = &view->pursuits[i];
        writer_begin_object(out, NULL);
        writer_string(out, "name", pursuit->rule->roles.name);
        writer_optional(out, "title", pursuit->rule->title);
        writer_string(out, "status", pursuit->status);
        write_passage(out, "tree", model, pursuit, 0);
        writer_end_object(out);
    }
    writer_end_list(out);
}

static void write_node(Writer *out, const char *key, const NodeView *node)
{
    if (!node) {
        writer_raw(out, key, NULL);
        return;
    }
    writer_begin_object(out, key);
    writer_string(out, "label", node->label);
    writer_bool(out, "active", node->is_active);
    if (node->child_count) {
        writer_begin_list(out, "children");
        for (uint32_t i = 0; i < node->child_count; i++) {
            write_node(out, NULL, &node->children[i]);
        }
        writer_end_list(out);
    }
    writer_end_object(out);
}

void report_mind(Writer *out, const char *key, const Sim *sim, ObjectId object, EventId event)
{
    const Model *model = sim_model(sim);
    Arena arena = {0};
    MindView view = view_mind(sim, object, &arena);
    writer_begin_object(out, key);
    writer_string(out, "name", model_object_name(model, object));
    write_senses(out, model, object, &view);
    write_weighing(out, model, &view);
    write_pursuits(out, model, &view);
    write_node(out, "tree", view_tree(sim, object, &arena));
    if (event != NONE) {
        const char *why = view_obstacle(sim, object, event, &arena);
        writer_begin_object(out, "event");
        writer_string(out, "event", names_get(&model->event_names, event));
        writer_bool(out, "can", !why);
        writer_optional(out, "why", why);
        writer_end_object(out);
    }
    writer_end_object(out);
    arena_free(&arena);
}
