// What players have, and what they could do.
#include "logic/sight.h"
#include "sim/internal.h"
#include "sim/view_mind.h"

#define AT_HAND_M 3.0f

enum {
    MOST_AT_HAND = 4
};

typedef struct {
    const Sim *sim;
    ObjectId actor;
    Arena *arena;
    ARRAY(OfferView) offers;
} Menu;

static const char *weigh_command(const Sim *sim, ObjectId object, Cast *cast, Arena *arena)
{
    const Scheduler *scheduler = &sim->scheduler;
    Proposal proposal = {{SOURCE_PLAYER, world_player(&sim->scene.world, object), NONE},
                         rank_of(LEVEL_COMMAND, false),
                         .zone = NONE};
    Text why = {0};
    if (scheduler_weigh(scheduler, &proposal, cast, &why) == PROSPECT_BUSY) {
        for (CastWalk walk = cast_walk_of(cast, &sim->scene);
             why.count == 0 && cast_next_controlled(&walk);) {
            if (!scheduler_can_take(scheduler, &proposal, walk.object)) {
                scheduler_explain_busy(scheduler, walk.object, &why);
            }
        }
    }
    const char *cause = why.count ? arena_strdup(arena, why.items) : NULL;
    ARRAY_FREE(&why);
    return cause;
}

// The first open role for one that fits. The doer of a deed comes before the rest.
static uint32_t find_role(const Model *model, const Cast *cast, ObjectId object, bool is_lead)
{
    const Seen *seen = model->events[cast->event].seen;
    for (uint32_t i = 0; i <= cast->tree->slot_count; i++) {
        uint32_t slot = i > 0 ? i - 1 : seen && is_lead ? seen->by : 0;
        const Slot *role = &cast->tree->slots[slot];
        if (slot < cast->tree->slot_count && role->kind == SLOT_OBJECT && !role->is_group &&
            !(is_lead && (role->is_passive || role->is_implicit)) &&
            cast->slots[slot].kind == VALUE_NONE && model_object_is(model, object, role->type)) {
            return slot;
        }
    }
    return NONE;
}

const char *view_obstacle(const Sim *sim, ObjectId object, EventId event, Arena *arena)
{
    const Model *model = sim_model(sim);
    const char *why = "no role of it fits";
    Cast cast;
    cast_open(&cast, model, event);
    for (uint32_t slot = cast.tree->slot_count; why && slot-- > 0;) {
        const Slot *role = &cast.tree->slots[slot];
        if (slot_is_controlled(role) && model_object_is(model, object, role->type)) {
            cast_open(&cast, model, event);
            cast_put(&cast, slot, value_object(object));
            why = weigh_command(sim, object, &cast, arena);
        }
    }
    return why;
}

static void add_offer(Menu *menu, Cast *cast, ObjectId object, AffordanceId affordance)
{
    OfferView offer = {cast->event, object, affordance};
    offer.cast = cast_parts(cast_walk_of(cast, &menu->sim->scene), menu->arena, &offer.cast_count);
    offer.why = weigh_command(menu->sim, menu->actor, cast, menu->arena);
    ARRAY_PUSH(&menu->offers, offer);
}

static bool needs_more_roles(const Cast *cast)
{
    for (uint32_t slot = 0; slot < cast->tree->slot_count; slot++) {
        const Slot *role = &cast->tree->slots[slot];
        if (role->kind == SLOT_OBJECT && cast->slots[slot].kind == VALUE_NONE &&
            !role->is_implicit && role->fewest > 0) {
            return true;
        }
    }
    return false;
}

// An event is on offer if the actor and the object fill all that cannot follow from them.
static void offer_events(Menu *menu, ObjectId object)
{
    const Model *model = sim_model(menu->sim);
    for (EventId event = 0; event < model->authored_event_count; event++) {
        Cast cast;
        cast_open(&cast, model, event);
        uint32_t slot = find_role(model, &cast, menu->actor, true);
        if (slot != NONE) {
            cast_put(&cast, slot, value_object(menu->actor));
        }
        if (slot != NONE && object != NONE) {
            slot = find_role(model, &cast, object, false);
        }
        if (slot != NONE && object != NONE) {
            cast_put(&cast, slot, value_object(object));
        }
        if (slot != NONE && !needs_more_roles(&cast)) {
            add_offer(menu, &cast, object, NONE);
        }
    }
}

static void offer_affordances(Menu *menu, ObjectId object)
{
    const Model *model = sim_model(menu->sim);
    ObjectId owner = object == NONE ? menu->actor : object;
    for (AffordanceId id = 0; id < names_count(&model->affordance_names); id++) {
        TreeId tree = sparse_get(model_type_of(model, owner)->tree_of_affordance, id);
        if (tree != NONE && model->uses[tree].event != NONE &&
            model->uses[tree].is_reflexive == (object == NONE)) {
            Cast cast;
            cast_open(&cast, model, model->uses[tree].event);
            cast_put(&cast, SLOT_USER, value_object(menu->actor));
            cast_put(&cast, SLOT_OWNER, value_object(owner));
            add_offer(menu, &cast, object, id);
        }
    }
}

static void offer_all(Menu *menu, ObjectId object)
{
    offer_events(menu, object);
    offer_affordances(menu, object);
}

// Takes the nearest out of a list; NONE if it is not at hand.
static ObjectId take_nearest(const Scene *scene, ObjectId actor, IdArray *objects)
{
    uint32_t nearest = NONE;
    float least_m = AT_HAND_M;
    for (uint32_t i = 0; i < objects->count; i++) {
        float away_m =
            vec2_distance(scene_position(scene, actor), scene_position(scene, objects->items[i]));
        if (objects->items[i] != actor && away_m < least_m) {
            nearest = i;
            least_m = away_m;
        }
    }
    if (nearest == NONE) {
        return NONE;
    }
    ObjectId object = objects->items[nearest];
    ARRAY_SWAP_REMOVE(objects, nearest);
    return object;
}

const OfferView *view_offers(const Sim *sim, ObjectId actor, ObjectId object, Arena *arena,
                             uint32_t *count)
{
    Menu menu = {sim, actor, arena};
    offer_all(&menu, object == actor ? NONE : object);
    IdArray around = {0};
    if (object == NONE) {
        sight_list_around(&sim->scene, scene_position(&sim->scene, actor), AT_HAND_M, &around);
    }
    for (int i = 0;
         i < MOST_AT_HAND && (object = take_nearest(&sim->scene, actor, &around)) != NONE; i++) {
        offer_all(&menu, object);
    }
    *count = menu.offers.count;
    const OfferView *offers = ARENA_COPY_ITEMS(arena, &menu.offers);
    ARRAY_FREE(&menu.offers);
    ARRAY_FREE(&around);
    return offers;
}

const ThingView *view_things(const Sim *sim, Arena *arena, uint32_t *count)
{
    static const char *const footing_names[] = {"ground", "stranded", "lifted", "carried"};
    const Scene *scene = &sim->scene;
    ThingView *views = ARENA_NEW(arena, ThingView, scene->things.count);
    *count = 0;
    for (ObjectId id = scene->model->actor_count; id < scene->model->first_crowd; id++) {
        const Thing *thing = scene_thing(scene, id);
        if (scene_has(scene, id) && (model_is_loose(scene->model, id) || thing->posture != NONE)) {
            views[(*count)++] =
                (ThingView){id, scene_position(scene, id), footing_names[scene_footing(scene, id)],
                            thing->carrier, thing->posture};
        }
    }
    return views;
}

uint32_t view_things_version(const Sim *sim)
{
    return sim->scene.things_version;
}

const GripView *view_grips(const Sim *sim, Arena *arena, uint32_t *count)
{
    GripView *views =
        ARENA_NEW(arena, GripView, sim->possession.puppets.count + sim->hands.grips.count);
    const uint32_t *numbers = sim->player_numbers.items;
    *count = 0;
    ARRAY_EACH (const Puppet, puppet, &sim->possession.puppets) {
        views[(*count)++] = (GripView){
            puppet->actor, numbers[world_player(&sim->scene.world, puppet->actor)], true};
    }
    ARRAY_EACH (const Grip, grip, &sim->hands.grips) {
        views[(*count)++] = (GripView){grip->object, numbers[grip->player], false};
    }
    return views;
}

uint32_t view_grips_version(const Sim *sim)
{
    return sim->possession.version + sim->hands.version;
}
