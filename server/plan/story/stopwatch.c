#include "plan/story/stopwatch.h"

#include <string.h>

#define ARRIVAL_M 0.5f
#define APPROACH_M 1.2f

enum {
    // Of one arc, since it is timed between two ticks. Further nodes take no time, and further
    // walks are straight.
    MOST_NODES = 50000,
    MOST_ROUTES = 200,
    MOST_CORNERS = 256,
    MOST_DEPTH = 4 * LIMIT_TREE_DEPTH,
};

// A node with the values that it reads.
typedef struct {
    Stopwatch *watch;
    const Node *node;
    Value *slots;
    const Value *members;
    uint32_t depth;
} Turn;

static Lap time_node(Turn turn);

static Reading reading_of(Turn turn)
{
    return (Reading){turn.watch->scene, turn.slots, turn.members};
}

static double number_of(Turn turn, uint32_t argument, double fallback)
{
    Reading reading = reading_of(turn);
    return fmax(reading_number(&reading, &turn.node->arguments[argument], fallback), 0);
}

static Lap time_child(Turn turn, uint32_t nth)
{
    turn.node = &turn.watch->scene->model->nodes[turn.node->children[nth]];
    return time_node(turn);
}

static Lap lap_then(Lap first, Lap second)
{
    Lap both = first.walk_m >= second.walk_m ? first : second;
    both.seconds = first.seconds + second.seconds;
    both.walk_m = first.walker == second.walker ? first.walk_m + second.walk_m : both.walk_m;
    return both;
}

static Lap lap_beside(Lap a, Lap b)
{
    return a.seconds >= b.seconds ? a : b;
}

static Whereabouts find(const Stopwatch *watch, ObjectId actor)
{
    for (uint32_t i = watch->moved.count; i-- > 0;) {
        if (watch->moved.items[i].actor == actor) {
            return watch->moved.items[i];
        }
    }
    return (Whereabouts){actor, scene_position(watch->scene, actor)};
}

// For walks that may or may not have been made.
static void doubt_moves_from(Stopwatch *watch, uint32_t first)
{
    for (uint32_t i = first; i < watch->moved.count; i++) {
        watch->moved.items[i].doubt_m = INFINITY;
    }
}

static float measure_way(Stopwatch *watch, Vec2 from, Vec2 to)
{
    if (watch->route_count++ >= MOST_ROUTES) {
        return vec2_distance(from, to);
    }
    Vec2 corners[MOST_CORNERS];
    uint32_t count = navigator_route(watch->scene->navigator, from, to, corners, MOST_CORNERS);
    float length_m = 0;
    for (uint32_t i = 0; i < count; i++) {
        length_m += vec2_distance(i ? corners[i - 1] : from, corners[i]);
    }
    return length_m;
}

static Whereabouts find_goal(Turn turn, ObjectId actor)
{
    const Scene *scene = turn.watch->scene;
    Reading reading = reading_of(turn);
    const Operand *operand = &turn.node->arguments[0];
    Place place;
    if (!reading_place(&reading, operand, &place)) {
        return (Whereabouts){actor, .doubt_m = INFINITY};
    }
    Whereabouts goal = {actor, place.point};
    if (reading_value(&reading, operand).kind == VALUE_ZONE) {
        Box bounds = scene->model->zones[reading_zone(&reading, operand)].polygon.bounds;
        goal.doubt_m = vec2_distance(bounds.low, bounds.high) / 2;
    } else if (place.object != NONE) {
        Whereabouts other = find(turn.watch, place.object);
        goal.point =
            vec2_add(other.point, vec2_sub(place.point, scene_position(scene, place.object)));
        goal.doubt_m = other.doubt_m + scene->model->objects[place.object].radius_m;
    }
    return goal;
}

// Its pace is its last argument, and any distance that it keeps is its second.
static Lap time_walk(Turn turn, ObjectId actor)
{
    const ArgumentKind *kinds = verb_table[turn.node->verb].arguments;
    bool keeps_distance = kinds[1] == ARGUMENT_DISTANCE;
    double pace = fmax(number_of(turn, keeps_distance ? 2 : 1, 1), verb_paces[0].factor);
    Whereabouts from = find(turn.watch, actor);
    Whereabouts to = find_goal(turn, actor);
    to.doubt_m += keeps_distance ? (float)number_of(turn, 1, APPROACH_M) : 0;
    ARRAY_PUSH(&turn.watch->moved, to);

    float spared_m = from.doubt_m + fmaxf(to.doubt_m, ARRIVAL_M);
    float walk_m = isinf(spared_m) ? 0 : measure_way(turn.watch, from.point, to.point) - spared_m;
    double speed_mps = scene_speed(turn.watch->scene, actor) * pace;
    return walk_m > 0 && speed_mps > 0 ? (Lap){walk_m / speed_mps, actor, walk_m} : (Lap){0};
}

static Lap time_verb(Turn turn)
{
    Verb verb = turn.node->verb;
    if (verb == VERB_WAIT || verb == VERB_PLAY || verb == VERB_SAY) {
        return (Lap){number_of(turn, verb == VERB_WAIT ? 0 : 1, 0)};
    }
    Reading reading = reading_of(turn);
    ObjectId actor = reading_object(&reading, &turn.node->subject);
    if (verb < VERB_GO_TO || !model_is_actor(turn.watch->scene->model, actor)) {
        return (Lap){0};
    }
    if (verb == VERB_GO_TO || verb == VERB_STAND_AT || verb == VERB_APPROACH ||
        verb == VERB_QUEUE) {
        return time_walk(turn, actor);
    }
    ARRAY_PUSH(&turn.watch->moved, (Whereabouts){actor, .doubt_m = INFINITY});
    return (Lap){0};
}

// An affordance or a subtree, whose first `given_count` slots are filled already.
static Lap time_tree(Turn turn, TreeId id, Value *slots, uint32_t given_count)
{
    const Model *model = turn.watch->scene->model;
    const Tree *tree = &model->trees[id];
    Reading reading = reading_of(turn);
    for (uint32_t slot = given_count; slot < tree->slot_count; slot++) {
        slots[slot] = tree->slots[slot].fallback;
        for (uint32_t i = 0; i < turn.node->named_count; i++) {
            if (turn.node->named[i].name == tree->slots[slot].symbol) {
                slots[slot] = reading_value(&reading, &turn.node->named[i].operand);
            }
        }
    }
    turn.node = &model->nodes[tree->root];
    turn.slots = slots;
    return time_node(turn);
}

static Lap time_call(Turn turn)
{
    Value slots[LIMIT_SLOTS] = {0};
    if (turn.node->kind == NODE_CALL) {
        return time_tree(turn, turn.node->target, slots, 0);
    }
    Reading reading = reading_of(turn);
    ObjectId owner = reading_object(&reading, &turn.node->arguments[0]);
    if (owner == NONE) {
        return (Lap){0};
    }
    TreeId tree = sparse_get(model_type_of(turn.watch->scene->model, owner)->tree_of_affordance,
                             turn.node->target);
    slots[SLOT_USER] = reading_value(&reading, &turn.node->subject);
    slots[SLOT_OWNER] = value_object(owner);
    return tree == NONE ? (Lap){0} : time_tree(turn, tree, slots, SLOT_OWNER + 1);
}

// Who of a crowd will take part is not known, so one pass with nobody stands for them.
static Lap time_each(Turn turn)
{
    const Each *each = &turn.node->each;
    Reading reading = reading_of(turn);
    const Value *many = reading_base(&reading, &turn.node->arguments[0]);
    if (many->kind != VALUE_GROUP || each->mode == EACH_NEAREST ||
        turn.node->condition.clause_count > 0) {
        turn.slots[each->slot] = (Value){0};
        return time_child(turn, 0);
    }
    Objects group = reading_objects(&reading, many);
    Lap lap = {0};
    for (uint32_t i = 0; i < group.count; i++) {
        turn.slots[each->slot] = group.items[i];
        lap = (each->mode == EACH_IN_TURN ? lap_then : lap_beside)(lap, time_child(turn, 0));
    }
    return lap;
}

static Lap time_all(Turn turn, Lap (*join)(Lap, Lap))
{
    Lap lap = {0};
    for (uint32_t i = 0; i < turn.node->child_count; i++) {
        lap = join(lap, time_child(turn, i));
    }
    return lap;
}

static Lap time_quickest(Turn turn)
{
    uint32_t first_move = turn.watch->moved.count;
    Lap quickest = {0};
    for (uint32_t i = 0; i < turn.node->child_count; i++) {
        Lap lap = time_child(turn, i);
        quickest = i == 0 || lap.seconds < quickest.seconds ? lap : quickest;
        doubt_moves_from(turn.watch, first_move);
    }
    return quickest;
}

static Lap time_cut_short(Turn turn)
{
    uint32_t first_move = turn.watch->moved.count;
    Lap lap = time_child(turn, 0);
    double most_s = turn.node->kind == NODE_WHILE ? 0 : number_of(turn, 0, 0);
    if (lap.seconds <= most_s) {
        return lap;
    }
    doubt_moves_from(turn.watch, first_move);
    return (Lap){most_s};
}

static Lap time_repeat(Turn turn)
{
    double count = number_of(turn, 0, INFINITY);
    Lap first = count >= 1 ? time_child(turn, 0) : (Lap){0};
    if (isinf(count) || count < 2) {
        return isinf(count) ? (Lap){INFINITY} : first;
    }
    // Each later round starts where the first has ended.
    Lap later = time_child(turn, 0);
    later.seconds *= count - 1;
    later.walk_m *= (float)(count - 1);
    return lap_then(first, later);
}

static Lap time_node(Turn turn)
{
    if (turn.watch->node_count++ >= MOST_NODES || turn.depth++ >= MOST_DEPTH) {
        return (Lap){0};
    }
    switch (turn.node->kind) {
    case NODE_PARALLEL:
        return time_all(turn, lap_beside);
    case NODE_SELECT:
    case NODE_PICK:
    case NODE_RACE:
    case NODE_IF:
        return time_quickest(turn);
    case NODE_REPEAT:
        return time_repeat(turn);
    case NODE_TIMEOUT:
    case NODE_FOR:
    case NODE_WHILE:
        return time_cut_short(turn);
    case NODE_EACH:
        return time_each(turn);
    case NODE_VERB:
        return time_verb(turn);
    case NODE_USE:
    case NODE_CALL:
        return time_call(turn);
    default:
        return time_all(turn, lap_then);
    }
}

Lap stopwatch_time(Stopwatch *watch, const Cast *cast)
{
    Value slots[LIMIT_SLOTS] = {0};
    memcpy(slots, cast->slots, cast->tree->slot_count * sizeof *slots);
    return time_node(
        (Turn){watch, &watch->scene->model->nodes[cast->tree->root], slots, cast->members});
}

void stopwatch_free(Stopwatch *watch)
{
    ARRAY_FREE(&watch->moved);
}
