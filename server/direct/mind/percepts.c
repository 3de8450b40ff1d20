// Whom an owner perceives, as candidates for `other`.
#include "direct/mind/deliberation.h"

enum {
    TARGETS_PER_WORK = 6,
};

static void add_known(const Deliberation *deliberation, ObjectId other, bool is_heard)
{
    const Scene *scene = minds_scene(deliberation->minds);
    MindScratch *scratch = deliberation->minds->scratch;
    scratch->work++;
    if (other == deliberation->self || !scene_has(scene, other) ||
        model_is_crowd(scene->model, other)) {
        return;
    }
    Vec2 point = scene_position(scene, other);
    if (is_heard || sight_covers(&deliberation->eye, point)) {
        float distance_m = vec2_distance(deliberation->eye.position, point);
        ARRAY_PUSH(&scratch->percepts, (Percept){other, distance_m, true, is_heard});
    }
}

static void add_acquaintances(const Deliberation *deliberation)
{
    const World *world = &minds_scene(deliberation->minds)->world;
    const Acquaintance *acquaintances = world->recall.acquaintances.all.items;
    CHAIN_EACH (id, recall_first(&world->recall, deliberation->self), acquaintances, link) {
        bool is_in_mind = world->tick - acquaintances[id].tick <= WITNESS_LONGEST_SCAN_TICKS;
        add_known(deliberation, acquaintances[id].other, is_in_mind);
    }
    const Tie *ties = world->facts.ties.all.items;
    const ObjectFacts *own = &world->facts.objects.items[deliberation->self];
    CHAIN_EACH (tie, own->first_outward, ties, outward) {
        add_known(deliberation, ties[tie].fact.other, false);
    }
    CHAIN_EACH (tie, own->first_inward, ties, inward) {
        add_known(deliberation, ties[tie].fact.subject, false);
    }
}

static void add_everyone(const Deliberation *deliberation)
{
    IdArray *around = &deliberation->minds->scratch->around;
    around->count = 0;
    sight_list_around(minds_scene(deliberation->minds), deliberation->eye.position,
                      deliberation->eye.sight.range_m, around);
    ARRAY_EACH (const ObjectId, other, around) {
        add_known(deliberation, *other, false);
    }
}

// Looks only as far, and only for such strangers, as the deliberation's rules could use.
static void add_targets(const Deliberation *deliberation)
{
    const Minds *minds = deliberation->minds;
    MindScratch *scratch = minds->scratch;
    uint64_t salience = 0;
    float reach_m = 0;
    for (uint32_t word = 0; word < minds->sieve.word_count; word++) {
        uint64_t wanted =
            deliberation->rules[word] & minds->looking[word] & scratch->targets.salience;
        wanted &= deliberation->is_rushed ? minds->urgent[word] : UINT64_MAX;
        salience |= wanted;
        for (; wanted; wanted &= wanted - 1) {
            RuleId rule = word * RULE_SET_BITS + (uint32_t)__builtin_ctzll(wanted);
            reach_m = max_float(reach_m, minds->sieve.filters[rule].reach_m);
        }
    }
    Eye eye = deliberation->eye;
    eye.sight.range_m = min_float(eye.sight.range_m, reach_m);
    scratch->work +=
        targets_find(&scratch->targets, &eye, salience, &scratch->percepts) / TARGETS_PER_WORK;
}

const Percepts *deliberation_perceive(Deliberation *deliberation)
{
    Percepts *percepts = &deliberation->minds->scratch->percepts;
    if (!deliberation->has_looked) {
        deliberation->has_looked = true;
        deliberation->eye = sight_eye(minds_scene(deliberation->minds), deliberation->self);
        percepts->count = 0;
        add_acquaintances(deliberation);
        if (deliberation->rules) {
            add_targets(deliberation);
        } else {
            add_everyone(deliberation);
        }
    }
    return percepts;
}
