#include "sim/view.h"

#include "base/ticks.h"
#include "logic/members.h"
#include "sim/internal.h"

#define WALKING_MPS 0.2f

static SymbolId gait_of(Vec2 velocity, Vec2 facing)
{
    float speed_mps = vec2_length(velocity);
    if (speed_mps < WALKING_MPS) {
        return SYMBOL_IDLE;
    }
    if (vec2_dot(velocity, facing) < -speed_mps / 2) {
        return SYMBOL_BACK_AWAY;
    }
    return speed_mps < RUNNING_MPS ? SYMBOL_WALK : SYMBOL_RUN;
}

static SymbolId first_of(SymbolId preferred, SymbolId otherwise)
{
    return preferred != NONE ? preferred : otherwise;
}

// One that began between ticks has yet to play.
static float seconds_since(const Sim *sim, uint32_t tick)
{
    return (float)(max_u32(sim_ticks(sim), tick) - tick) * TICK_SECONDS;
}

static void view_clip(const Sim *sim, ObjectId actor, Vec2 facing, ActorView *view)
{
    const Pose *pose = &sim->runner.poses.items[actor];
    const Drive *drive = possession_find_drive(&sim->possession, actor);
    if (pose->clip != NONE) {
        view->clip = pose->clip;
        view->phase = seconds_since(sim, pose->clip_tick);
    } else if (drive && drive->clip != NONE) {
        view->clip = drive->clip;
        view->phase = seconds_since(sim, drive->clip_tick);
    } else {
        view->clip = first_of(view->posture, gait_of(view->velocity, facing));
    }
    if (view->clip == SYMBOL_WALK || view->clip == SYMBOL_RUN || view->clip == SYMBOL_BACK_AWAY) {
        view->phase = walkers_phase(sim->scene.walkers, actor);
    }
}

ActorView view_actor(const Sim *sim, ObjectId actor)
{
    const Pose *pose = &sim->runner.poses.items[actor];
    const Shown *shown = &sim->scene.shown.items[actor];
    const Hold *hold = &sim->scene.world.holds.items[actor];
    Vec2 facing = walkers_facing(sim->scene.walkers, actor);
    bool has_gaze = pose->gaze != NONE && scene_has(&sim->scene, pose->gaze);
    ActorView view = {
        .position = scene_has(&sim->scene, actor) ? walkers_position(sim->scene.walkers, actor)
                                                  : VIEW_NOWHERE,
        .velocity = walkers_velocity(sim->scene.walkers, actor),
        .heading = vec2_heading(facing),
        .posture = shown->posture,
        .prop = first_of(pose->prop, shown->prop),
        .speech = pose->speech,
        .gaze = has_gaze ? pose->gaze : NONE,
        .level = hold->run == NONE ? NONE : rank_level(hold->rank),
    };
    view_clip(sim, actor, facing, &view);
    return view;
}

void view_positions(const Sim *sim, ObjectId first, ObjectId end, Vec2 *positions)
{
    for (ObjectId actor = first; actor < end; actor++) {
        positions[actor] = scene_has(&sim->scene, actor)
                               ? walkers_position(sim->scene.walkers, actor)
                               : VIEW_NOWHERE;
    }
}

static void view_state(const Sim *sim, ObjectId object, Arena *arena, ObjectView *view)
{
    const Model *model = sim_model(sim);
    const Type *type = model_type_of(model, object);
    StateView *state = ARENA_NEW(arena, StateView, type->field_count);
    for (uint32_t i = 0; i < type->field_count; i++) {
        const Field *field = &type->fields[i];
        double value = facts_get(&sim->scene.world.facts, fact_of_key(object, field->key));
        state[i] = (StateView){names_get(&model->key_names, field->key), value, field->is_flag};
    }
    view->state = state;
    view->state_count = type->field_count;
}

static void view_links(const Sim *sim, ObjectId object, Arena *arena, ObjectView *view)
{
    const Facts *facts = &sim->scene.world.facts;
    const Tie *ties = facts->ties.all.items;
    ARRAY(Link) links = {0};
    CHAIN_EACH (tie, facts->objects.items[object].first_outward, ties, outward) {
        if (facts_get(facts, ties[tie].fact) != 0) {
            ARRAY_PUSH(&links, (Link){ties[tie].fact.id, object, ties[tie].fact.other});
        }
    }
    view->links = ARENA_COPY_ITEMS(arena, &links);
    view->link_count = links.count;
    ARRAY_FREE(&links);
}

static void view_memberships(const Sim *sim, ObjectId object, Arena *arena, ObjectView *view)
{
    const Model *model = sim_model(sim);
    ObjectId *crowds = ARENA_NEW(arena, ObjectId, model_crowd_count(model));
    for (ObjectId crowd = model->first_crowd; crowd < model_object_count(model); crowd++) {
        if (array_has_id(members_of(&sim->scene, crowd), object)) {
            crowds[view->crowd_count++] = crowd;
        }
    }
    view->crowds = crowds;
}

static void view_event(const Sim *sim, ObjectId object, Arena *arena, ObjectView *view)
{
    const Model *model = sim_model(sim);
    const Hold *hold = &sim->scene.world.holds.items[object];
    const Run *run = scheduler_run(&sim->scheduler, hold->run);
    view->run_id = run->serial;
    view->event = run->event;
    view->level = rank_level(hold->rank);
    view->is_protected = rank_is_protected(hold->rank);
    view->is_cleaning_up = hold->is_leaving || run->phase == RUN_ENDING;
    view->cast = cast_parts(scheduler_walk_cast(&sim->scheduler, run->event, run->scope), arena,
                            &view->cast_count);
    view->doing = model_is_actor(model, object) ? runner_doing(&sim->runner, object) : NULL;

    Origin origin = run->proposal.origin;
    if (origin.source == SOURCE_MIND) {
        view->rule = &model->rules[minds_pursuit(&sim->minds, origin.owner)->rule];
    } else if (origin.source == SOURCE_ARC) {
        const Telling *telling = &sim->arcs.tellings[origin.owner];
        view->arc = arena_strdup(arena, telling_name(telling));
        view->step =
            arena_strdup(arena, telling_word(telling, telling->steps.items[origin.item].name));
    }
}

static void view_mix(const Sim *sim, ObjectId id, Arena *arena, ObjectView *view)
{
    const Crowd *crowd = model_crowd(sim_model(sim), id);
    const Mix *mix = &crowd->mixes[crowds_coordinator(&sim->crowds, id)->mix];
    Tallies tallies = crowds_tallies(&sim->crowds, id);
    ActivityView *activities = ARENA_NEW(arena, ActivityView, tallies.count);
    for (uint32_t i = 0; i < tallies.count; i++) {
        activities[i] =
            (ActivityView){crowd->activities[i].category, mix->shares[i], tallies.items[i].running};
    }
    view->member_count = members_of(&sim->scene, id)->count;
    view->mix = mix->name;
    view->activities = activities;
    view->activity_count = tallies.count;
}

ObjectView view_object(const Sim *sim, ObjectId object, Arena *arena)
{
    ObjectView view = {.position = scene_position(&sim->scene, object),
                       .is_absent = !scene_has(&sim->scene, object),
                       .event = NONE};
    view.is_walking = model_is_actor(sim_model(sim), object) &&
                      walkers_destination(sim->scene.walkers, object, &view.goal);
    view_state(sim, object, arena, &view);
    view_links(sim, object, arena, &view);
    view_memberships(sim, object, arena, &view);
    if (world_holder(&sim->scene.world, object) != NONE) {
        view_event(sim, object, arena, &view);
    }
    if (model_is_crowd(sim_model(sim), object)) {
        view_mix(sim, object, arena, &view);
    }
    return view;
}

const DroppedProp *view_dropped_props(const Sim *sim, Arena *arena, uint32_t *count)
{
    *count = sim->scene.dropped.count;
    DroppedProp *props = ARENA_NEW(arena, DroppedProp, *count);
    for (uint32_t i = 0; i < *count; i++) {
        const Dropped *dropped = &sim->scene.dropped.items[i];
        props[i] = (DroppedProp){dropped->prop, dropped->owner, dropped->position};
    }
    return props;
}

double view_clock(const Sim *sim)
{
    return world_clock(&sim->scene.world);
}

uint32_t view_symbol_count(const Sim *sim)
{
    return symbols_count(&sim->scene.world.symbols);
}

const char *view_symbol(const Sim *sim, SymbolId symbol)
{
    return symbols_text(&sim->scene.world.symbols, symbol);
}
