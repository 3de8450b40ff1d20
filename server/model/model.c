#include "model/model.h"

const char *const model_built_in_symbols[SYMBOL_BUILT_IN_COUNT] = {
    [SYMBOL_IDLE] = "idle",           [SYMBOL_WALK] = "walk",     [SYMBOL_RUN] = "run",
    [SYMBOL_BACK_AWAY] = "back_away", [SYMBOL_DANGLE] = "dangle", [SYMBOL_FRONT] = "front",
    [SYMBOL_BEHIND] = "behind",       [SYMBOL_LEFT] = "left",     [SYMBOL_RIGHT] = "right",
};

const char *const level_names[LEVEL_COUNT] = {
    [LEVEL_ROUTINE] = "routine", [LEVEL_INDIVIDUAL] = "individual", [LEVEL_CROWD] = "crowd",
    [LEVEL_SOCIAL] = "social",   [LEVEL_CHORUS] = "chorus",         [LEVEL_STORY] = "story",
    [LEVEL_COMMAND] = "command", [LEVEL_REFLEX] = "reflex",
};

const char *const gesture_names[GESTURE_COUNT + 1] = {
    [GESTURE_TOUCH] = "touch", [GESTURE_GRASP] = "grasp", [GESTURE_DROP] = "drop",
    [GESTURE_ADD] = "add",     [GESTURE_LINE] = "line",
};

void model_free(Model *model)
{
    if (!model) {
        return;
    }
    Names *tables[] = {
        &model->object_names,    &model->type_names,       &model->zone_names,
        &model->event_names,     &model->arc_names,        &model->key_names,
        &model->relation_names,  &model->affordance_names, &model->category_names,
        &model->symbols,         &model->motive_names,     &model->supply_names,
        &model->condition_names, &model->camera_names,
    };
    for (size_t i = 0; i < COUNT_OF(tables); i++) {
        names_free(tables[i]);
    }
    arena_free(&model->arena);
    free(model);
}

bool model_type_is(const Model *model, TypeId type, TypeId ancestor)
{
    const Type *known = &model->types[type];
    for (uint32_t i = 0; i < known->ancestor_count && known->ancestors[i] <= ancestor; i++) {
        if (known->ancestors[i] == ancestor) {
            return true;
        }
    }
    return false;
}

Spread model_start_of(const Model *model, ObjectId object, KeyId key)
{
    const Object *own = &model->objects[object];
    for (uint32_t i = 0; i < own->override_count; i++) {
        if (own->overrides[i].key == key) {
            return own->overrides[i].start;
        }
    }
    return model_field(model, object, key)->start;
}

int link_compare(const void *a, const void *b)
{
    const Link *left = a;
    const Link *right = b;
    int order = array_compare_ids(&left->relation, &right->relation);
    order = order ? order : array_compare_ids(&left->from, &right->from);
    return order ? order : array_compare_ids(&left->to, &right->to);
}
