// Whom an owner perceives, as candidates for `other`.
#include "direct/mind/musing.h"

enum {
    LANDMARKS_PER_WORK = 6,
};

static void add_known(const Musing *musing, ObjectId other, bool is_heard)
{
    const Scene *scene = minds_scene(musing->minds);
    MindScratch *scratch = musing->minds->scratch;
    scratch->work++;
    if (other == musing->self || !scene_has(scene, other) || model_is_crowd(scene->model, other)) {
        return;
    }
    Vec2 point = scene_position(scene, other);
    if (is_heard || sight_covers(&musing->eye, point)) {
        float distance_m = vec2_distance(musing->eye.position, point);
        ARRAY_PUSH(&scratch->percepts, (Percept){other, distance_m, true, is_heard});
    }
}

static void add_acquaintances(const Musing *musing)
{
    const World *world = &minds_scene(musing->minds)->world;
    const Acquaintance *acquaintances = world->recall.acquaintances.all.items;
    CHAIN_EACH (id, recall_first(&world->recall, musing->self), acquaintances, link) {
        bool is_in_mind = world->tick - acquaintances[id].tick <= WITNESS_LONGEST_SCAN_TICKS;
        add_known(musing, acquaintances[id].other, is_in_mind);
    }
    const Tie *ties = world->facts.ties.all.items;
    const ObjectFacts *own = &world->facts.objects.items[musing->self];
    CHAIN_EACH (tie, own->first_outward, ties, outward) {
        add_known(musing, ties[tie].fact.other, false);
    }
    CHAIN_EACH (tie, own->first_inward, ties, inward) {
        add_known(musing, ties[tie].fact.subject, false);
    }
}

static void add_everyone(const Musing *musing)
{
    IdArray *around = &musing->minds->scratch->around;
    around->count = 0;
    sight_list_around(minds_scene(musing->minds), musing->eye.position, musing->eye.sight.range_m,
                      around);
    ARRAY_EACH (const ObjectId, other, around) {
        add_known(musing, *other, false);
    }
}

// Looks only as far, and only for such strangers, as the musing's rules could use.
static void add_landmarks(const Musing *musing)
{
    const Minds *minds = musing->minds;
    MindScratch *scratch = minds->scratch;
    uint64_t salience = 0;
    float reach_m = 0;
    for (uint32_t word = 0; word < minds->sieve.word_count; word++) {
        uint64_t wanted = musing->rules[word] & minds->looking[word] & scratch->landmarks.salience;
        wanted &= musing->is_rushed ? minds->urgent[word] : UINT64_MAX;
        salience |= wanted;
        for (; wanted; wanted &= wanted - 1) {
            RuleId rule = word * RULE_SET_BITS + (uint32_t)__builtin_ctzll(wanted);
            reach_m = max_float(reach_m, minds->sieve.meshes[rule].reach_m);
        }
    }
    Eye eye = musing->eye;
    eye.sight.range_m = min_float(eye.sight.range_m, reach_m);
    scratch->work += landmarks_find(&scratch->landmarks, &eye, salience, &scratch->percepts) /
                     LANDMARKS_PER_WORK;
}

const Percepts *musing_perceive(Musing *musing)
{
    Percepts *percepts = &musing->minds->scratch->percepts;
    if (!musing->has_looked) {
        musing->has_looked = true;
        musing->eye = sight_eye(minds_scene(musing->minds), musing->self);
        percepts->count = 0;
        add_acquaintances(musing);
        if (musing->rules) {
            add_landmarks(musing);
        } else {
            add_everyone(musing);
        }
    }
    return percepts;
}
