#include "direct/mind/witness.h"

#include "logic/evaluate.h"
#include "logic/members.h"
#include "logic/sight.h"

// A gesture this near is noticed even from behind.
#define GESTURE_NOTICED_M 3.0f

enum {
    SCANS_PER_TICK = 16
};

typedef struct {
    Scene *scene;
    Stimuli *stimuli;
    IdArray around;
    IdArray witnesses; // new ones, of the deed at hand
    IdArray kept_witnesses;
    ARRAY(Modifier) changes; // of the deed at hand
} Lookout;

static bool can_perceive(const Scene *scene, ObjectId object)
{
    return model_is_actor(scene->model, object) || scene->model->objects[object].has_rules;
}

static bool perceives(const Scene *scene, ObjectId witness, Vec2 point, float heard_m)
{
    Eye eye = sight_eye(scene, witness);
    return vec2_distance(eye.position, point) <= heard_m || sight_reaches(scene, &eye, point);
}

// Where zones overlap, their factors multiply.
static Modifier weigh_in_context(const Model *model, Modifier change, Vec2 point)
{
    for (uint32_t i = 0; i < model->context_zone_count; i++) {
        const Zone *zone = &model->zones[model->context_zones[i]];
        for (uint32_t j = 0; j < zone->context.count; j++) {
            if (zone->context.items[j].key == change.key &&
                polygon_contains(&zone->polygon, point)) {
                change.amount =
                    clamp_float(change.amount * zone->context.items[j].amount, -1e9f, 1e9f);
            }
        }
    }
    return change;
}

static bool is_swayed(const Seen *seen, const Reading *cast, ObjectId witness)
{
    for (uint64_t left = seen->target_slots; left; left &= left - 1) {
        Reading role = *cast;
        role.slots += __builtin_ctzll(left);
        ObjectId named = role.slots->kind == VALUE_OBJECT ? role.slots->id : NONE;
        bool is_in_crowd = named != NONE && model_is_crowd(cast->scene->model, named) &&
                           array_has_id(members_of(cast->scene, named), witness);
        if (is_in_crowd || reading_has_object(&role, 1, witness)) {
            return true;
        }
    }
    return seen->scope == SEEN_GLOBAL;
}

static bool is_principal(const Scheduler *scheduler, ObjectId object)
{
    return scheduler->bookings.items[object].billings > 0 ||
           world_player(&scheduler->scene->world, object) != NONE ||
           (world_holder(&scheduler->scene->world, object) != NONE &&
            rank_level(scheduler->scene->world.holds.items[object].rank) == LEVEL_STORY);
}

// What a deed or an incident is to all who witness it.
typedef struct {
    uint64_t serial;
    EventId event;
    ObjectId doer; // or NONE
    Vec2 point;
    bool is_principal;
} Spectacle;

// Gathers who may perceive it, and what it does to their opinions.
static void prepare(Lookout *lookout, const Spectacle *spectacle, float heard_m)
{
    const Model *model = lookout->scene->model;
    Modifiers changes = model->events[spectacle->event].seen->changes;
    lookout->changes.count = 0;
    for (uint32_t i = 0; i < changes.count; i++) {
        ARRAY_PUSH(&lookout->changes, weigh_in_context(model, changes.items[i], spectacle->point));
    }
    lookout->around.count = 0;
    sight_list_around(lookout->scene, spectacle->point, fmaxf(heard_m, model->longest_sight_m),
                      &lookout->around);
}

static void impress(Lookout *lookout, const Spectacle *spectacle, ObjectId witness, bool is_swayed)
{
    World *world = &lookout->scene->world;
    if (spectacle->doer != NONE) {
        Acquaintance *known = recall_meet(&world->recall, witness, spectacle->doer, world->tick);
        known->is_principal |= spectacle->is_principal;
        recall_add_deed(&world->recall, known, spectacle->event);
        for (uint32_t i = 0; is_swayed && i < lookout->changes.count; i++) {
            recall_add_change(&world->recall, known, lookout->changes.items[i],
                              world->model->events[spectacle->event].seen->lasts_ticks);
        }
    }
    ARRAY_PUSH(lookout->stimuli,
               (Stimulus){witness, spectacle->doer, spectacle->event, NONE, spectacle->point});
    TraceRecord *record = world_trace(world, TRACE_WITNESS);
    if (record) {
        record->id = spectacle->serial;
        record->event = spectacle->event;
        record->object = witness;
        record->other = spectacle->doer;
    }
}

static IdArray witnesses_of(const Scene *scene, const Deed *deed)
{
    return (IdArray){deed->witness_count ? scene->witnesses.items + deed->first_witness : NULL,
                     deed->witness_count};
}

// Moves a deed's witnesses, with the new ones, to the end of the list that replaces the scene's.
static void keep_witnesses(Lookout *lookout, Deed *deed)
{
    IdArray earlier = witnesses_of(lookout->scene, deed);
    IdArray *kept = &lookout->kept_witnesses;
    deed->first_witness = kept->count;
    ARRAY_EACH (const ObjectId, witness, &earlier) {
        ARRAY_PUSH(kept, *witness);
    }
    ARRAY_EACH (const ObjectId, witness, &lookout->witnesses) {
        ARRAY_PUSH(kept, *witness);
    }
    deed->witness_count = kept->count - deed->first_witness;
    if (lookout->witnesses.count) {
        array_sort_ids(&(IdArray){kept->items + deed->first_witness, deed->witness_count});
    }
}

static void scan_deed(Lookout *lookout, const Scheduler *scheduler, const Deed *deed)
{
    Scene *scene = lookout->scene;
    Recall *recall = &scene->world.recall;
    const Seen *seen = scene->model->events[deed->event].seen;
    Reading cast = reading_of_scope(scene, deed->scope);
    ObjectId doer = cast.slots[seen->by].id;
    if (model_is_actor(scene->model, doer) && !scene_has(scene, doer)) {
        return;
    }
    Vec2 point = scene_position(scene, doer);
    Spectacle spectacle = {deed->serial, deed->event, doer, point, is_principal(scheduler, doer)};
    prepare(lookout, &spectacle, seen->heard_m);
    IdArray earlier = witnesses_of(scene, deed);
    ARRAY_EACH (const ObjectId, witness, &lookout->around) {
        if (*witness == doer || !can_perceive(scene, *witness)) {
            continue;
        }
        if (array_has_id(&earlier, *witness)) {
            if (vec2_distance(scene_position(scene, *witness), point) <= seen->heard_m) {
                recall_keep_in_mind(recall, *witness, doer, scene->world.tick);
            }
            continue;
        }
        if (!perceives(scene, *witness, point, seen->heard_m)) {
            continue;
        }
        ARRAY_PUSH(&lookout->witnesses, *witness);
        impress(lookout, &spectacle, *witness, is_swayed(seen, &cast, *witness));
    }
}

static void scan_incident(Lookout *lookout, const Scheduler *scheduler, const Incident *incident)
{
    Scene *scene = lookout->scene;
    // Whoever has been removed since is not to be remembered.
    ObjectId doer =
        incident->doer != NONE && scene_has(scene, incident->doer) ? incident->doer : NONE;
    TraceRecord *record = world_trace(&scene->world, TRACE_STIMULUS);
    if (record) {
        record->id = incident->serial;
        record->event = incident->event;
        record->object = doer;
        record->points = arena_copy(&scene->world.trace.arena, &incident->point, 1, sizeof(Vec2));
        record->point_count = 1;
    }
    Spectacle spectacle = {incident->serial, incident->event, doer, incident->point,
                           doer != NONE && is_principal(scheduler, doer)};
    prepare(lookout, &spectacle, incident->heard_m);
    SeenScope scope = scene->model->events[incident->event].seen->scope;
    ARRAY_EACH (const ObjectId, witness, &lookout->around) {
        if (*witness != doer && can_perceive(scene, *witness) &&
            perceives(scene, *witness, incident->point, incident->heard_m)) {
            impress(lookout, &spectacle, *witness,
                    scope == SEEN_GLOBAL ||
                        (scope == SEEN_TARGETED && *witness == incident->target));
        }
    }
}

static void scan_deeds(Lookout *lookout, const Scheduler *scheduler)
{
    Scene *scene = lookout->scene;
    uint32_t now = scene->world.tick;
    uint32_t period = min_u32(1 + scene->deeds.count / SCANS_PER_TICK, WITNESS_LONGEST_SCAN_TICKS);
    uint32_t kept = 0;
    ARRAY_EACH (Deed, deed, &scene->deeds) {
        const Run *run = scheduler_run(scheduler, deed->run);
        bool is_going = run->phase >= RUN_RUNNING && run->serial == deed->serial;
        lookout->witnesses.count = 0;
        Reading cast = reading_of_scope(scene, deed->scope);
        if (!evaluate_condition(&cast, &scene->model->events[deed->event].seen->showing)) {
            deed->scan_tick = 0;
        } else if (deed->scan_tick == 0 || (is_going && now >= deed->scan_tick + period)) {
            deed->scan_tick = now;
            scan_deed(lookout, scheduler, deed);
        }
        if (is_going) {
            keep_witnesses(lookout, deed);
            scene->deeds.items[kept++] = *deed;
        } else {
            scope_drop(&scene->world.scopes, deed->scope);
        }
    }
    scene->deeds.count = kept;
    ARRAY_FREE(&scene->witnesses);
    scene->witnesses = lookout->kept_witnesses;
}

static Vec2 nearest_on_line(const Vec2 *points, uint32_t count, Vec2 from)
{
    Vec2 nearest = points[0];
    for (uint32_t i = 1; i < count; i++) {
        Vec2 along = vec2_toward(points[i - 1], points[i], (Vec2){0});
        float along_m = clamp_float(vec2_dot(vec2_sub(from, points[i - 1]), along), 0,
                                    vec2_distance(points[i - 1], points[i]));
        Vec2 point = vec2_along(points[i - 1], along, along_m);
        nearest = vec2_distance(from, point) < vec2_distance(from, nearest) ? point : nearest;
    }
    return nearest;
}

static void scan_sign(Lookout *lookout, const Sign *sign)
{
    const Scene *scene = lookout->scene;
    const Vec2 *points = scene->sign_points.items + sign->first_point;
    Box bounds = ring_bounds((Ring){points, sign->point_count});
    float reach_m = vec2_distance(bounds.low, bounds.high) / 2 +
                    fmaxf(scene->model->longest_sight_m, GESTURE_NOTICED_M);
    lookout->around.count = 0;
    sight_list_around(scene, box_middle(bounds), reach_m, &lookout->around);
    if (sign->object != NONE) {
        ARRAY_PUSH(lookout->stimuli,
                   (Stimulus){sign->object, sign->object, NONE, sign->gesture, points[0]});
    }
    ARRAY_EACH (const ObjectId, witness, &lookout->around) {
        if (*witness == sign->object || !scene->model->objects[*witness].has_rules) {
            continue;
        }
        Vec2 point = nearest_on_line(points, sign->point_count, scene_position(scene, *witness));
        if (perceives(scene, *witness, point, GESTURE_NOTICED_M)) {
            ARRAY_PUSH(lookout->stimuli,
                       (Stimulus){*witness, sign->object, NONE, sign->gesture, point});
        }
    }
}

// The order is total, so that it does not depend on the C library's qsort.
static int compare_stimuli(const void *a, const void *b)
{
    const Stimulus *left = a;
    const Stimulus *right = b;
    double differences[] = {
        (double)left->witness - right->witness, (double)left->other - right->other,
        (double)left->event - right->event,     (double)left->gesture - right->gesture,
        left->point.x - right->point.x,         left->point.y - right->point.y,
    };
    size_t i = 0;
    while (i + 1 < COUNT_OF(differences) && differences[i] == 0) {
        i++;
    }
    return (differences[i] > 0) - (differences[i] < 0);
}

void witness_look(const Scheduler *scheduler, Stimuli *stimuli)
{
    Scene *scene = scheduler->scene;
    Lookout lookout = {scene, stimuli};
    stimuli->count = 0;
    scan_deeds(&lookout, scheduler);
    ARRAY_EACH (const Incident, incident, &scene->incidents) {
        scan_incident(&lookout, scheduler, incident);
    }
    ARRAY_EACH (const Sign, sign, &scene->signs) {
        scan_sign(&lookout, sign);
    }
    scene->signs.count = 0;
    scene->sign_points.count = 0;
    ARRAY_SORT(stimuli, compare_stimuli);
    ARRAY_FREE(&lookout.around);
    ARRAY_FREE(&lookout.changes);
    ARRAY_FREE(&lookout.witnesses);
}
