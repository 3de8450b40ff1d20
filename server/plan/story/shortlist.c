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
    Candidates nearest;
} Kind;

typedef struct {
    Storyline *storyline;
    const Repertoire *repertoire;
    Classifier classifier;
    uint32_t width;
    Vec2 anchor;
    ARRAY(Kind) kinds;
    uint8_t *is_listed; // by object
    Shortlist shortlist;
} Selector;

static void list(Selector *selector, ObjectId object)
{
    if (!selector->is_listed[object]) {
        selector->is_listed[object] = true;
        ARRAY_PUSH(&selector->shortlist.objects, object);
    }
}

static void list_operand(Selector *selector, const Operand *operand)
{
    if (operand->kind == OPERAND_CONSTANT && operand->value.kind == VALUE_OBJECT) {
        list(selector, operand->value.id);
    }
}

// Those whom an event names in its own text.
static void list_mentioned(Selector *selector, EventId event)
{
    const Model *model = selector->storyline->scene->model;
    const Condition *pre = &model_event_tree(model, event)->pre;
    for (uint32_t i = 0; i < pre->clause_count; i++) {
        for (uint32_t k = 0; k < pre->clauses[i].literal_count; k++) {
            list_operand(selector, &pre->clauses[i].literals[k].operands[0]);
            list_operand(selector, &pre->clauses[i].literals[k].operands[1]);
        }
    }
    for (uint32_t i = 0; i < model->events[event].post_count; i++) {
        list_operand(selector, &model->events[event].post[i].subject);
        list_operand(selector, &model->events[event].post[i].other);
    }
}

static void list_picked(Selector *selector)
{
    ARRAY_EACH (const StoryStep, step, &selector->storyline->steps) {
        for (uint32_t i = 0; step->is_firm && i < step->picks.count; i++) {
            list(selector, step->picks.items[i].object);
        }
    }
}

static void list_principals(Selector *selector, const Supposition *start)
{
    const Storyline *storyline = selector->storyline;
    ARRAY_EACH (const ObjectId, object, &storyline->named) {
        list(selector, *object);
    }
    ARRAY_EACH (const Option, option, &selector->repertoire->options) {
        list_mentioned(selector, option->event);
    }
    ARRAY_EACH (const Supposed, change, &start->changes) {
        list(selector, change->fact.subject);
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

static Kind *kind_of(Selector *selector, Resemblance resemblance)
{
    ARRAY_EACH (Kind, kind, &selector->kinds) {
        if (kind->resemblance.rough == resemblance.rough) {
            return kind;
        }
    }
    if (selector->kinds.count <= MOST_KINDS) {
        ARRAY_PUSH(&selector->kinds, (Kind){resemblance});
    }
    return &selector->kinds.items[selector->kinds.count - 1];
}

static Candidate weigh(const Selector *selector, ObjectId object)
{
    const Storyline *storyline = selector->storyline;
    float distance_m = vec2_distance(selector->anchor, scene_position(storyline->scene, object));
    return (Candidate){distance_m + storyline_reluctance(storyline, object, true), object};
}

// Returns how many there are.
static uint32_t sort_into_kinds(Selector *selector)
{
    const Scene *scene = selector->storyline->scene;
    uint32_t count = 0;
    for (ObjectId object = 0; object < model_object_count(scene->model); object++) {
        if (selector->is_listed[object] ||
            !resemblance_is_candidate(&selector->classifier, object)) {
            continue;
        }
        Resemblance resemblance = resemblance_of(&selector->classifier, object);
        Kind *kind = kind_of(selector, resemblance);
        kind->count++;
        kind->is_mixed |= resemblance.fine != kind->resemblance.fine;
        candidates_keep_best(&kind->nearest, weigh(selector, object),
                             max_u32(selector->width, FEW_CANDIDATES));
        count++;
    }
    return count;
}

static void list_kinds(Selector *selector, uint32_t width)
{
    ARRAY_EACH (const Kind, kind, &selector->kinds) {
        uint32_t kept = min_u32(kind->count, width);
        for (uint32_t i = 0; i < kept; i++) {
            list(selector, kind->nearest.items[i].object);
        }
        if (kept < kind->count) {
            selector->shortlist.is_whole = false;
            selector->shortlist.is_fair &=
                !kind->is_mixed && kept >= selector->classifier.most_roles;
        }
    }
}

// A relation is of no use without its other end.
static void list_partners(Selector *selector, ObjectId object)
{
    const Facts *facts = &selector->storyline->scene->world.facts;
    const Tie *ties = facts->ties.all.items;
    const uint8_t *uses = selector->repertoire->relations;
    const IdArray *listed = &selector->shortlist.objects;
    uint32_t most = listed->count + MOST_PARTNERS * selector->width;
    CHAIN_EACH (tie, facts->objects.items[object].first_outward, ties, outward) {
        if ((uses[ties[tie].fact.id] & USE_WANTED) && ties[tie].is_settled &&
            listed->count < most) {
            list(selector, ties[tie].fact.other);
        }
    }
    CHAIN_EACH (tie, facts->objects.items[object].first_inward, ties, inward) {
        if ((uses[ties[tie].fact.id] & USE_WANTED) && ties[tie].is_settled &&
            listed->count < most) {
            list(selector, ties[tie].fact.subject);
        }
    }
}

// Those who are in the plan already stay in front, so that a new plan is like the old.
static void sort_by_welcome(Selector *selector, uint32_t picked_count)
{
    IdArray *objects = &selector->shortlist.objects;
    Candidate *candidates = ARENA_NEW(&selector->storyline->arena, Candidate, objects->count);
    for (uint32_t i = 0; i < objects->count; i++) {
        candidates[i] = weigh(selector, objects->items[i]);
    }
    qsort(candidates + picked_count, objects->count - picked_count, sizeof *candidates,
          candidate_compare);
    for (uint32_t i = 0; i < objects->count; i++) {
        objects->items[i] = candidates[i].object;
    }
}

Shortlist shortlist_draw(Storyline *storyline, const Repertoire *repertoire,
                         const Supposition *start, uint32_t width)
{
    const Scene *scene = storyline->scene;
    Selector selector = {storyline, repertoire, .width = width};
    selector.shortlist = (Shortlist){.is_whole = true, .is_fair = true};
    selector.is_listed = ARENA_NEW(&storyline->arena, uint8_t, model_object_count(scene->model));
    resemblance_begin(&selector.classifier, storyline, repertoire, start);

    list_picked(&selector);
    uint32_t picked_count = selector.shortlist.objects.count;
    list_principals(&selector, start);
    selector.anchor = middle_of(scene, &selector.shortlist.objects);
    uint32_t candidate_count = sort_into_kinds(&selector);
    list_kinds(&selector, candidate_count <= FEW_CANDIDATES ? FEW_CANDIDATES : width);
    // Partners of partners too, as far as the width allows.
    uint32_t most_followed = selector.shortlist.objects.count + MOST_PARTNERS * width;
    for (uint32_t i = 0; i < min_u32(selector.shortlist.objects.count, most_followed); i++) {
        list_partners(&selector, selector.shortlist.objects.items[i]);
    }
    sort_by_welcome(&selector, picked_count);

    storyline_count_pass(storyline);
    ARRAY_EACH (Kind, kind, &selector.kinds) {
        ARRAY_FREE(&kind->nearest);
    }
    ARRAY_FREE(&selector.kinds);
    resemblance_free(&selector.classifier);
    return selector.shortlist;
}
