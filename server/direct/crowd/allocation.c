#include "direct/crowd/allocation.h"

#include "base/ticks.h"
#include "logic/members.h"

// An actor who was just cast in a category seems this much further away for it, and half as much
// after this time: so the least used go first, unless they are far off.
#define SAMENESS_M 6.0f
#define SAMENESS_TICKS (60.0f * TICKS_PER_SECOND)
// Settles ties, so that no member always has first pick.
#define WHIM_M 0.05f

#define PATCH_M 2.0f

enum {
    // Free actors are cast in batches of neighbours, so that the cost is linear in their number.
    // Any event for up to six actors can take all of a batch.
    BATCH_ACTORS = 60,
    PATCH_BITS = 11,
};

_Static_assert((1 << PATCH_BITS) * (int)PATCH_M >= LIMIT_GROUND_M, "patches cover any ground");

typedef struct {
    Crowds *crowds;
    ObjectId id;
    const Crowd *crowd;
    Random *random;
    Proposal proposal;
    uint64_t whim;
    IdArray at_hand; // the free actors of one batch, then the free things; ascending
} Allocation;

// The place that has the category, or else the oldest.
static int find_recent(const Recent *recent, CategoryId category)
{
    int oldest = 0;
    for (int i = 0; i < CROWDS_RECENT_CATEGORIES; i++) {
        if (recent->categories[i] == category) {
            return i;
        }
        oldest = recent->ticks[i] < recent->ticks[oldest] ? i : oldest;
    }
    return oldest;
}

static float sameness_m(const Crowds *crowds, ObjectId actor, CategoryId category)
{
    const Recent *recent = &crowds->recent.items[actor];
    int at = find_recent(recent, category);
    if (recent->categories[at] != category || recent->ticks[at] == 0) {
        return 0;
    }
    uint32_t age_ticks = crowds->scheduler->scene->world.tick - recent->ticks[at];
    return SAMENESS_M * SAMENESS_TICKS / (SAMENESS_TICKS + (float)age_ticks);
}

static float reluctance(const void *context, ObjectId object, bool is_controlled)
{
    const Allocation *allocation = context;
    const Crowds *crowds = allocation->crowds;
    if (is_controlled && !scheduler_can_take(crowds->scheduler, &allocation->proposal, object)) {
        return INFINITY;
    }
    Random whim = {allocation->whim + crowds->scheduler->scene->world.births.items[object]};
    float metres = (float)random_between(&whim, 0, WHIM_M);
    CategoryId category = allocation->crowd->activities[allocation->proposal.origin.item].category;
    return metres + (object < crowds->recent.count ? sameness_m(crowds, object, category) : 0);
}

// Returns how many objects the cast takes.
static uint32_t strike_off(Allocation *allocation, const Cast *cast, CategoryId category)
{
    Crowds *crowds = allocation->crowds;
    uint32_t count = 0;
    for (CastWalk walk = cast_walk_of(cast, crowds->scheduler->scene); cast_next_controlled(&walk);
         count++) {
        array_remove_id(&allocation->at_hand, walk.object);
        if (walk.object < crowds->recent.count) {
            Recent *recent = &crowds->recent.items[walk.object];
            int at = find_recent(recent, category);
            recent->categories[at] = category;
            recent->ticks[at] = crowds->scheduler->scene->world.tick;
        }
    }
    return count;
}

static bool start_activity(Allocation *allocation, uint32_t number)
{
    Scheduler *scheduler = allocation->crowds->scheduler;
    const Activity *activity = &allocation->crowd->activities[number];
    allocation->proposal.origin.item = number;
    Casting casting = {
        .scene = scheduler->scene,
        .scratch = scheduler->scratch,
        .reluctance = reluctance,
        .context = allocation,
        .members = members_of(scheduler->scene, allocation->id),
        .free_members = &allocation->at_hand,
        .random = allocation->random,
        .is_hasty = true,
    };
    uint32_t first = random_below(allocation->random, activity->event_count);
    for (uint32_t i = 0; i < activity->event_count; i++) {
        Cast cast;
        cast_open(&cast, scheduler->scene->model,
                  activity->events[(first + i) % activity->event_count]);
        // An event that takes nobody could be started without end.
        if (casting_fill(&casting, &cast) &&
            strike_off(allocation, &cast, activity->category) > 0) {
            scheduler_dispatch(scheduler, &allocation->proposal, &cast);
            return true;
        }
    }
    return false;
}

static void cast_those_at_hand(Allocation *allocation)
{
    Tallies tallies = crowds_tallies(allocation->crowds, allocation->id);
    for (uint32_t i = 0; i < tallies.count; i++) {
        tallies.items[i].is_spent = false;
    }
    while (allocation->at_hand.count > 0) {
        uint32_t activity = mix_choose(tallies, allocation->crowd->threshold, allocation->random);
        if (activity == NONE) {
            break;
        }
        if (start_activity(allocation, activity)) {
            tallies.items[activity].running++;
        } else {
            tallies.items[activity].is_spent = true;
        }
    }
}

// Appends those of a stretch of ids who are free.
static void list_free(const Allocation *allocation, const ObjectId *objects, uint32_t count,
                      IdArray *found)
{
    for (uint32_t i = 0; i < count; i++) {
        if (scheduler_can_take(allocation->crowds->scheduler, &allocation->proposal, objects[i])) {
            ARRAY_PUSH(found, objects[i]);
        }
    }
}

// The place of a point's patch along a Z-shaped curve, on which near places are mostly near.
static uint32_t curve_order(Vec2 point)
{
    uint32_t x = (uint32_t)(fmaxf(point.x, 0) / PATCH_M);
    uint32_t y = (uint32_t)(fmaxf(point.y, 0) / PATCH_M);
    uint32_t order = 0;
    for (int bit = PATCH_BITS; bit-- > 0;) {
        order = order << 2 | (y >> bit & 1) << 1 | (x >> bit & 1);
    }
    return order;
}

static void sort_by_place(const Scene *scene, IdArray *actors)
{
    ARRAY(uint64_t) keys = {0};
    ARRAY_RESIZE(&keys, actors->count);
    for (uint32_t i = 0; i < keys.count; i++) {
        ObjectId actor = actors->items[i];
        keys.items[i] = (uint64_t)curve_order(scene_position(scene, actor)) << 32 | actor;
    }
    ARRAY_SORT(&keys, array_compare_u64);
    for (uint32_t i = 0; i < keys.count; i++) {
        actors->items[i] = (ObjectId)keys.items[i];
    }
    ARRAY_FREE(&keys);
}

void allocation_cast(Crowds *crowds, ObjectId crowd)
{
    Scene *scene = crowds->scheduler->scene;
    const IdArray *members = members_of(scene, crowd);
    if (members->count == 0) {
        return;
    }
    Allocation allocation = {crowds, crowd, model_crowd(scene->model, crowd),
                             world_random(&scene->world, crowd)};
    allocation.proposal =
        (Proposal){{SOURCE_CROWD, crowd}, rank_of(LEVEL_CROWD, false), allocation.crowd->zone};
    allocation.whim = random_next(allocation.random);

    uint32_t actor_count = array_count_below(members, scene->model->actor_count);
    IdArray actors = {0};
    ARRAY_RESERVE(&actors, 1);
    list_free(&allocation, members->items, actor_count, &actors);
    uint32_t batch_count = max_u32(actors.count / BATCH_ACTORS, 1);
    if (batch_count > 1) {
        sort_by_place(scene, &actors);
    }
    for (uint32_t batch = 0; batch < batch_count; batch++) {
        uint32_t first = batch * BATCH_ACTORS;
        uint32_t count = batch + 1 < batch_count ? BATCH_ACTORS : actors.count - first;
        allocation.at_hand.count = 0;
        list_free(&allocation, actors.items + first, count, &allocation.at_hand);
        array_sort_ids(&allocation.at_hand);
        list_free(&allocation, members->items + actor_count, members->count - actor_count,
                  &allocation.at_hand);
        cast_those_at_hand(&allocation);
    }
    ARRAY_FREE(&actors);
    ARRAY_FREE(&allocation.at_hand);
}
