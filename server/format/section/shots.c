// The shot list: which camera is cut to, and on what cue.
#include "format/section/sections.h"

#include <string.h>

enum {
    HINTED_STEPS = 200 // so that many faults in a long arc are still reported quickly
};

static uint32_t read_step(Compiler *compiler, const Item *item, const Arc *arc)
{
    const char *name = field_name(item);
    if (!name) {
        return NONE;
    }
    for (uint32_t step = 0; step < arc->step_count; step++) {
        if (strcmp(arc->steps[step].name, name) == 0) {
            const Item *entry = item_get(item_get(compiler->world, "arcs"), arc->name);
            item_refer(item, (Reference){item_kind_within(entry, "step"), name});
            return step;
        }
    }
    Hint hint = item_hint(item, name);
    for (uint32_t step = 0; step < min_u32(arc->step_count, HINTED_STEPS); step++) {
        hint_offer(&hint, arc->steps[step].name);
    }
    item_unknown(item, AT_VALUE, FAULT_UNKNOWN_NAME, "step", name, &hint);
    return NONE;
}

static uint32_t read_beat(const Item *item, const Arc *arc)
{
    uint32_t beat = (uint32_t)field_whole(item, (Range){0, LIMIT_NUMBER}, NONE);
    bool is_played = beat == NONE;
    for (uint32_t step = 0; step < arc->step_count && !is_played; step++) {
        is_played = arc->steps[step].beat == beat;
    }
    if (!is_played) {
        ITEM_WARN(item, "'%s' has no step in beat %u, so this shot is never shown", arc->name,
                  beat);
    }
    return beat;
}

static void read_cue(Compiler *compiler, const Item *item, Shot *shot)
{
    const Model *model = compiler->model;
    const Item *beat = item_get(item, "beat");
    const Item *step = item_get(item, "step");
    if (beat->json && step->json) {
        ITEM_KEY_FAULT(step, "a shot starts with a \"beat\" or with a \"step\"; leave one out");
    }
    const Item *arc = beat->json || step->json ? item_need(item, "arc", "the name of an arc")
                                               : item_get(item, "arc");
    shot->arc = compiler_look_up(compiler, arc, "arc", &model->arc_names);
    if (shot->arc != NONE) {
        shot->beat = read_beat(beat, &model->arcs[shot->arc]);
        shot->step = read_step(compiler, step, &model->arcs[shot->arc]);
    }
    shot->time_s = field_seconds(item_get(item, "time"), 0);
}

static Shot read_shot(Compiler *compiler, Item *item)
{
    Shot shot = {arena_strdup(compiler->arena, item->key), NULL, NONE, NONE, NONE, NONE};
    if (!item_is_record(item, WORDS("camera", "arc", "beat", "step", "time", "title"))) {
        return shot;
    }
    shot.title = field_text(item_get(item, "title"), compiler->arena);
    const Item *camera = item_get(item, "camera");
    shot.camera = compiler_look_up(compiler, camera, "camera", &compiler->model->camera_names);
    if (!camera->json) {
        ITEM_WARN(item, "this shot has no \"camera\" yet, so it is never shown");
    }
    read_cue(compiler, item, &shot);
    return shot;
}

void shots_read(Compiler *compiler)
{
    Items entries = compiler_entries(compiler, "shots");
    if (entries.count > LIMIT_SHOTS) {
        ITEM_KEY_FAULT(&entries.items[LIMIT_SHOTS],
                       "this takes the world over the limit of %d shots; use fewer", LIMIT_SHOTS);
        return;
    }
    Shot *shots = ARENA_NEW(compiler->arena, Shot, entries.count);
    for (uint32_t i = 0; i < entries.count; i++) {
        shots[i] = read_shot(compiler, &entries.items[i]);
    }
    compiler->draft->shots = shots;
    compiler->draft->shot_count = entries.count;
}
