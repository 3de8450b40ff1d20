#include "plan/story/seating.h"

#include "logic/evaluate.h"
#include "plan/story/fixes.h"

// A metre between the two counts for this many of walking, since each ends up beside their thing.
#define GAP_WEIGHT 4.0f

enum {
    MOST_SEATS = 32, // for each of the two
    MOST_TRIES = 32,
};

// Where an actor will be: an event that controls a fixed thing is taken to bring its actors there.
typedef struct {
    Vec2 point;
    ObjectId seat; // the planner's pick that puts them there, or NONE
    Vec2 from;
} Berth;

typedef struct {
    float cost;
    ObjectId seats[2];
} Pairing;

typedef ARRAY(Pairing) Pairings;

static void load_cast(const Storyline *storyline, const StoryStep *step, Cast *cast)
{
    story_step_cast(step, storyline->scene, NULL, cast);
    picks_put(&step->picks, cast);
}

static Berth find_berth(const Storyline *storyline, const StorySteps *steps, uint32_t before,
                        ObjectId actor)
{
    const Scene *scene = storyline->scene;
    Vec2 position = scene_position(scene, actor);
    Berth berth = {position, NONE, position};
    for (uint32_t place = 0; place < before; place++) {
        Cast cast;
        load_cast(storyline, &steps->items[place], &cast);
        ObjectId thing = NONE;
        bool has_actor = false;
        for (CastWalk walk = cast_walk_of(&cast, scene); cast_next_controlled(&walk);) {
            bool is_fixed = !model_is_actor(scene->model, walk.object) &&
                            !model_is_crowd(scene->model, walk.object) &&
                            !model_is_loose(scene->model, walk.object);
            thing = is_fixed ? walk.object : thing;
            has_actor |= walk.object == actor;
        }
        if (has_actor && thing != NONE) {
            berth = (Berth){
                scene_position(scene, thing),
                steps->items[place].is_planned && !steps->items[place].is_under_way ? thing : NONE,
                berth.point};
        }
    }
    return berth;
}

static Candidates list_seats(Storyline *storyline, Berth berth, Vec2 middle)
{
    const Scene *scene = storyline->scene;
    Candidates seats = {0};
    if (berth.seat == NONE) {
        ARRAY_PUSH(&seats, (Candidate){0, NONE});
        return seats;
    }
    TypeId type = scene->model->objects[berth.seat].type;
    storyline_count_pass(storyline);
    for (ObjectId thing = scene->model->actor_count; thing < scene->model->first_crowd; thing++) {
        if (scene->model->objects[thing].type == type) {
            Candidate seat = {vec2_distance(middle, scene_position(scene, thing)), thing};
            candidates_keep_best(&seats, seat, MOST_SEATS);
        }
    }
    return seats;
}

static Pairings list_pairings(Storyline *storyline, const Berth *berths, float reach_m)
{
    bool both_move = berths[0].seat != NONE && berths[1].seat != NONE;
    Vec2 middle = both_move ? vec2_scale(vec2_add(berths[0].from, berths[1].from), 0.5f)
                            : berths[berths[0].seat != NONE].point;
    Candidates firsts = list_seats(storyline, berths[0], middle);
    Candidates seconds = list_seats(storyline, berths[1], middle);
    Pairings pairings = {0};
    ARRAY_EACH (const Candidate, first, &firsts) {
        ARRAY_EACH (const Candidate, second, &seconds) {
            float gap_m = vec2_distance(
                first->object == NONE ? middle : scene_position(storyline->scene, first->object),
                second->object == NONE ? middle : scene_position(storyline->scene, second->object));
            if (gap_m <= reach_m && first->object != second->object) {
                ARRAY_PUSH(&pairings, (Pairing){first->score + second->score + GAP_WEIGHT * gap_m,
                                                {first->object, second->object}});
            }
        }
    }
    ARRAY_FREE(&firsts);
    ARRAY_FREE(&seconds);
    return pairings;
}

static bool try_pairing(Storyline *storyline, StorySteps *steps, const Berth *berths,
                        Pairing pairing)
{
    Picks from = {2, {{.object = berths[0].seat}, {.object = berths[1].seat}}};
    Picks to = {2, {{.object = pairing.seats[0]}, {.object = pairing.seats[1]}}};
    StorySteps changed = {0};
    story_steps_copy(&changed, steps);
    ARRAY_EACH (StoryStep, step, &changed) {
        picks_exchange(&step->picks, &from, &to);
    }
    return fixes_adopt(storyline, steps, &changed);
}

static void bring_together(Storyline *storyline, StorySteps *steps, const Berth *berths,
                           float reach_m)
{
    Pairings pairings = list_pairings(storyline, berths, reach_m);
    for (uint32_t tries = 0; tries < MOST_TRIES && pairings.count > 0; tries++) {
        uint32_t best = 0;
        for (uint32_t i = 1; i < pairings.count; i++) {
            best = pairings.items[i].cost < pairings.items[best].cost ? i : best;
        }
        if (try_pairing(storyline, steps, berths, pairings.items[best])) {
            break;
        }
        ARRAY_SWAP_REMOVE(&pairings, best);
    }
    ARRAY_FREE(&pairings);
}

static void arrange_for(Storyline *storyline, StorySteps *steps, uint32_t place,
                        const Literal *near)
{
    Cast cast;
    load_cast(storyline, &steps->items[place], &cast);
    Reading reading = cast_reading(&cast, storyline->scene);
    Berth berths[2];
    for (size_t i = 0; i < COUNT_OF(berths); i++) {
        ObjectId object = reading_object(&reading, &near->operands[i]);
        if (object == NONE) {
            return;
        }
        berths[i] = find_berth(storyline, steps, place, object);
    }
    if (berths[0].seat != berths[1].seat) {
        bring_together(storyline, steps, berths,
                       (float)reading_number(&reading, &near->operands[2], EVALUATE_NEAR_M));
    }
}

void seating_arrange(Storyline *storyline, StorySteps *steps)
{
    for (uint32_t place = 0; place < steps->count; place++) {
        const StoryStep *step = &steps->items[place];
        const Condition *pre = &model_event_tree(storyline->scene->model, step->order.event)->pre;
        for (uint32_t i = 0; i < pre->clause_count; i++) {
            const Literal *literal = pre->clauses[i].literals;
            if (literal->kind == ATOM_NEAR && !literal->negated) {
                arrange_for(storyline, steps, place, literal);
            }
        }
    }
}
