#include "logic/shows.h"

const Dropped *shows_find_dropped(const Scene *scene, ObjectId owner, SymbolId prop)
{
    ARRAY_EACH (const Dropped, dropped, &scene->dropped) {
        if (dropped->owner == owner && dropped->prop == prop) {
            return dropped;
        }
    }
    return NULL;
}

static void update_dropped(Scene *scene, ObjectId owner, SymbolId prop, bool lies)
{
    const Dropped *dropped = shows_find_dropped(scene, owner, prop);
    if (lies && !dropped) {
        ARRAY_PUSH(&scene->dropped, (Dropped){owner, prop, scene_position(scene, owner)});
    } else if (!lies && dropped) {
        ARRAY_SWAP_REMOVE(&scene->dropped, dropped - scene->dropped.items);
    }
}

static void show_on_actor(Scene *scene, ObjectId actor, Shown shown)
{
    shown.carried = scene->shown.items[actor].carried;
    if (shown.carried != NONE) {
        shown.prop = scene->model->objects[shown.carried].prop;
    }
    Footing footing = scene_footing(scene, actor);
    shown.posture = footing == FOOTING_LIFTED ? SYMBOL_DANGLE : shown.posture;
    scene->shown.items[actor] = shown;
    // Someone who is given a posture in mid-stride finishes the walk first.
    Vec2 destination;
    if (!walkers_destination(scene->walkers, actor, &destination)) {
        walkers_fix(scene->walkers, actor, shown.posture != NONE || footing != FOOTING_GROUND);
    }
}

void shows_update(Scene *scene, ObjectId object)
{
    const Type *type = model_type_of(scene->model, object);
    Shown shown = {NONE, NONE, NONE};
    for (const Show *show = type->shows; show < type->shows + type->show_count; show++) {
        bool is_on = facts_get(&scene->world.facts, fact_of_key(object, show->key)) != 0;
        if (show->kind == SHOW_DROPS) {
            update_dropped(scene, object, show->symbol, is_on);
        } else if (is_on) {
            *(show->kind == SHOW_POSTURE ? &shown.posture : &shown.prop) = show->symbol;
        }
    }
    if (model_is_actor(scene->model, object)) {
        show_on_actor(scene, object, shown);
    } else if (!model_is_crowd(scene->model, object)) {
        scene->things_version += scene_thing(scene, object)->posture != shown.posture;
        scene_thing(scene, object)->posture = shown.posture;
    }
}

void shows_init(Scene *scene, Ledger *ledger)
{
    for (ObjectId actor = 0; actor < scene->model->actor_count; actor++) {
        ARRAY_PUSH(&scene->shown, (Shown){NONE, NONE, NONE});
    }
    for (ObjectId object = 0; object < model_object_count(scene->model); object++) {
        shows_update(scene, object);
    }
    LEDGER_ARRAY(ledger, &scene->shown);
    LEDGER_ARRAY(ledger, &scene->dropped);
}
