#include "plan/story/shortlist.h"

#include "plan/story/resemblance.h"

enum {
    // So few are all kept: the solver finds their likenesses for itself.
    FEW_CANDIDATES = 48,
    MOST_KINDS = 128, // the rest make one more, of unlike objects
    MOST_PARTNERS = 4,
};

typedef struct {
    Resemblance resemblance;
    uint32_t count; // of its members
    bool is_mixed;  // they differ in amounts or relations
    CastingScratch nearest;
} Kind;

typedef struct {
    Storyline *storyline;
    const Repertoire *repertoire;
    Looker looker;
    uint32_t width;
    Vec2 anchor;
    ARRAY(Kind) kinds;
    uint8_t *is_listed; // by object
    Shortlist shortlist;
} Drawer;

static void list(Drawer *drawer, ObjectId object)
{
    if (!drawer->is_listed[object]) {
        drawer->is_listed[object] = true;
        ARRAY_PUSH(&drawer->shortlist.objects, object);
    }
}

static void list_operand(Drawer *drawer, const Operand *operand)
{
    if (operand->kind == OPERAND_CONSTANT && operand->value.kind == VALUE_OBJECT) {
        list(drawer, operand->value.id);
    }
}

// Those whom an event names in its own text.
static void list_mentioned(Drawer *drawer, EventId event)
{
    const Model *model = drawer->storyline->scene->model;
    const Condition *pre = &model_event_tree(model, event)->pre;
    for (uint32_t i = 0; i < pre->clause_count; i++) {
        for (uint32_t k = 0; k < pre->clauses[i].literal_count; k++) {
            list_operand(drawer, &pre->clauses[i].literals[k].operands[0]);
            list_operand(drawer, &pre->clauses[i].literals[k].operands[1]);
        }
    }
    for (uint32_t i = 0; i < model->events[event].post_count; i++) {
        list_operand(drawer, &model->events[event].post[i].subject);
        list_operand(drawer, &model->events[event].post[i].other);
    }
}

static void list_picked(Drawer *drawer)
{
    ARRAY_EACH (const StoryStep, step, &drawer->storyline->steps) {
        for (uint32_t i = 0; step->is_firm && i < step->picks.count; i++) {
            list(drawer, step->picks.items[i].object);
        }
    }
}

static void list_principals(Drawer *drawer, const Supposition *start)
{
    const Storyline *storyline = drawer->storyline;
    ARRAY_EACH (const ObjectId, object, &storyline->named) {
        list(drawer, *object);
    }
    ARRAY_EACH (const Option, option, &drawer->repertoire->options) {
        list_mentioned(drawer, option->event);
    }
    ARRAY_EACH (const Supposed, change, &start->changes) {
        list(drawer, change->fact.subject);
    }
}

static Vec2 middle_of(const Scene *scene, const IdArray *objects)
{
    Vec2 sum = {0};
    ARRAY_EACH (const ObjectId, object, objects) {
        sum = vec2_add(sum, scene_position(scene, *object));
    }
    return vec2_scale(sum, 1.0f / (float)max_u32(objects->count, 1));
}

static Kind *kind_of(Drawer *drawer, Resemblance resemblance)
{
    ARRAY_EACH (Kind, kind, &drawer->kinds) {
        if (kind->resemblance.rough == resemblance.rough) {
            return kind;
        }
    }
    if (drawer->kinds.count <= MOST_KINDS) {
        ARRAY_PUSH(&drawer->kinds, (Kind){resemblance});
    }
    return &drawer->kinds.items[drawer->kinds.count - 1];
}

static int compare_candidates(const void *a, const void *b)
{
    const Candidate *left = a;
    const Candidate *right = b;
    if (left->score != right->score) {
        return left->score < right->score ? -1 : 1;
    }
    return array_compare_ids(&left->object, &right->object);
}

static Candidate weigh(const Drawer *drawer, ObjectId object)
{
    const Storyline *storyline = drawer->storyline;
    float distance_m = vec2_distance(drawer->anchor, scene_position(storyline->scene, object));
    return (Candidate){distance_m + storyline_reluctance(storyline, object, true), object};
}

// Returns how many there are.
static uint32_t sort_into_kinds(Drawer *drawer)
{
    const Scene *scene = drawer->storyline->scene;
    uint32_t count = 0;
    for (ObjectId object = 0; object < model_object_count(scene->model); object++) {
        if (drawer->is_listed[object] || !resemblance_is_candidate(&drawer->looker, object)) {
            continue;
        }
        Resemblance resemblance = resemblance_of(&drawer->looker, object);
        Kind *kind = kind_of(drawer, resemblance);
        kind->count++;
        kind->is_mixed |= resemblance.fine != kind->resemblance.fine;
        candidates_keep_best(&kind->nearest, weigh(drawer, object),
                             max_u32(drawer->width, FEW_CANDIDATES));
        count++;
    }
    return count;
}

static void list_kinds(Drawer *drawer, uint32_t width)
{
    ARRAY_EACH (const Kind, kind, &drawer->kinds) {
        uint32_t kept = min_u32(kind->count, width);
        for (uint32_t i = 0; i < kept; i++) {
            list(drawer, kind->nearest.items[i].object);
        }
        if (kept < kind->count) {
            drawer->shortlist.is_whole = false;
            drawer->shortlist.is_fair &= !kind->is_mixed && kept >= drawer->looker.most_roles;
        }
    }
}

// A relation is of no use without its other end.
static void list_partners(Drawer *drawer, ObjectId object)
{
    const Facts *facts = &drawer->storyline->scene->world.facts;
    const Tie *ties = facts->ties.all.items;
    const uint8_t *uses = drawer->repertoire->relations;
    const IdArray *listed = &drawer->shortlist.objects;
    uint32_t most = listed->count + MOST_PARTNERS * drawer->width;
    CHAIN_EACH (tie, facts->objects.items[object].first_outward, ties, outward) {
        if ((uses[ties[tie].fact.id] & USE_WANTED) && ties[tie].is_settled &&
            listed->count < most) {
            list(drawer, ties[tie].fact.other);
        }
    }
    CHAIN_EACH (tie, facts->objects.items[object].first_inward, ties, inward) {
        if ((uses[ties[tie].fact.id] & USE_WANTED) && ties[tie].is_settled &&
            listed->count < most) {
            list(drawer, ties[tie].fact.subject);
        }
    }
}

// Those who are in the plan already stay in front, so that a new plan is like the old.
static void sort_by_welcome(Drawer *drawer, uint32_t picked_count)
{
    IdArray *objects = &drawer->shortlist.objects;
    Candidate *candidates = ARENA_NEW(&drawer->storyline->arena, Candidate, objects->count);
    for (uint32_t i = 0; i < objects->count; i++) {
        candidates[i] = weigh(drawer, objects->items[i]);
    }
    qsort(candidates + picked_count, objects->count - picked_count, sizeof *candidates,
          compare_candidates);
    for (uint32_t i = 0; i < objects->count; i++) {
        objects->items[i] = candidates[i].object;
    }
}

Shortlist shortlist_draw(Storyline *storyline, const Repertoire *repertoire,
                         const Supposition *start, uint32_t width)
{
    const Scene *scene = storyline->scene;
    Drawer drawer = {storyline, repertoire, .width = width};
    drawer.shortlist = (Shortlist){.is_whole = true, .is_fair = true};
    drawer.is_listed = ARENA_NEW(&storyline->arena, uint8_t, model_object_count(scene->model));
    resemblance_begin(&drawer.looker, storyline, repertoire, start);

    list_picked(&drawer);
    uint32_t picked_count = drawer.shortlist.objects.count;
    list_principals(&drawer, start);
    drawer.anchor = middle_of(scene, &drawer.shortlist.objects);
    uint32_t candidate_count = sort_into_kinds(&drawer);
    list_kinds(&drawer, candidate_count <= FEW_CANDIDATES ? FEW_CANDIDATES : width);
    // Partners of partners too, as far as the width allows.
    uint32_t most_followed = drawer.shortlist.objects.count + MOST_PARTNERS * width;
    for (uint32_t i = 0; i < min_u32(drawer.shortlist.objects.count, most_followed); i++) {
        list_partners(&drawer, drawer.shortlist.objects.items[i]);
    }
    sort_by_welcome(&drawer, picked_count);

    storyline_count_pass(storyline);
    ARRAY_EACH (Kind, kind, &drawer.kinds) {
        ARRAY_FREE(&kind->nearest);
    }
    ARRAY_FREE(&drawer.kinds);
    resemblance_free(&drawer.looker);
    return drawer.shortlist;
}
