#include "direct/mind/minds.h"

#include "base/memory.h"
#include "direct/mind/pursuits.h"
#include "direct/mind/thinking.h"

// The work of a tick. Those to whom something has happened have one such budget, after which they
// are rushed, and the turns have another. A small world gets round to everyone in every tick; in a
// large one, thinking costs less than walking does.
enum {
    LEAST_WORK_PER_TICK = 6000, // else a little for each owner
    OWNERS_PER_WORK = 2,
    // Reflexes have a round of their own, with this many budgets.
    WATCH_BUDGETS = 3,
};

static int64_t work_budget(const Minds *minds)
{
    return max_u32(LEAST_WORK_PER_TICK, minds->owners.count / OWNERS_PER_WORK);
}

static uint64_t *make_rule_set(Minds *minds)
{
    return ARENA_NEW(&minds->sieve.arena, uint64_t, minds->sieve.word_count);
}

static void sort_rules(Minds *minds)
{
    const Model *model = minds_scene(minds)->model;
    minds->unprompted = make_rule_set(minds);
    minds->looking = make_rule_set(minds);
    minds->urgent = make_rule_set(minds);
    minds->watchful = make_rule_set(minds);
    minds->detached = make_rule_set(minds);
    for (Level level = 0; level <= LEVEL_COUNT; level++) {
        minds->within_reach[level] = make_rule_set(minds);
    }
    for (RuleId id = 0; id < model->rule_count; id++) {
        const Rule *rule = &model->rules[id];
        bitset_put(minds->unprompted, id, !rule_needs_stimulus(rule));
        bitset_put(minds->urgent, id, rule_needs_stimulus(rule) || rule->level == LEVEL_REFLEX);
        bool is_watchful = rule->level == LEVEL_REFLEX && !rule_needs_stimulus(rule);
        bitset_put(minds->watchful, id, is_watchful);
        minds->has_watchful = minds->has_watchful || is_watchful;
        bitset_put(minds->detached, id, rule_is_detached(rule));
        minds->has_detached = minds->has_detached || rule_is_detached(rule);
        bitset_put(minds->looking, id, rule_looks_around(rule));
        for (Level level = 0; level <= LEVEL_COUNT; level++) {
            bitset_put(minds->within_reach[level], id,
                       rule->level >= level || !(rule->slots_taken & slot_bit(RULE_SELF)));
        }
    }
}

void minds_init(Minds *minds, Scheduler *scheduler, Ledger *ledger)
{
    const Scene *scene = scheduler->scene;
    const Model *model = scene->model;
    minds->scheduler = scheduler;
    minds->scratch = MEMORY_NEW(MindScratch, 1);
    sieve_init(&minds->sieve, scene, ledger);
    sort_rules(minds);
    for (ObjectId object = 0; model->rule_count && object < model_object_count(model); object++) {
        ARRAY_PUSH(&minds->minds, (Mind){.first_pursuit = NONE, .first_cooldown = NONE});
        ARRAY_PUSH(
            &minds->lucks,
            random_stream(scene->world.seed, model_object_name(model, object), "/mind").state);
        if (model->objects[object].has_rules) {
            ARRAY_PUSH(&minds->owners, object);
        }
    }
    LEDGER_ARRAY(ledger, &minds->minds);
    LEDGER_ARRAY(ledger, &minds->lucks);
    LEDGER_POOL(ledger, &minds->pursuits);
    LEDGER_POOL(ledger, &minds->cooldowns);
    LEDGER_ARRAY(ledger, &minds->due);
    LEDGER_VALUE(ledger, &minds->next_watcher);
    LEDGER_VALUE(ledger, &minds->next_owner);
    LEDGER_VALUE(ledger, &minds->round_tick);
    LEDGER_VALUE(ledger, &minds->round_ticks);
}

void minds_free(Minds *minds)
{
    ARRAY_FREE(&minds->scratch->stimuli);
    ARRAY_FREE(&minds->scratch->wishes);
    ARRAY_FREE(&minds->scratch->percepts);
    ARRAY_FREE(&minds->scratch->around);
    targets_free(&minds->scratch->targets);
    free(minds->scratch);
    ARRAY_FREE(&minds->owners);
    sieve_free(&minds->sieve);
}

static void think(Minds *minds, ObjectId owner, const Stimulus *stimuli, uint32_t stimulus_count)
{
    bool is_rushed = minds->scratch->work > work_budget(minds);
    thinking_weigh(minds, (Thought){owner, stimuli, stimulus_count, is_rushed});
}

static void make_due(Minds *minds, ObjectId object)
{
    Mind *mind = &minds->minds.items[object];
    if (!mind->is_due && minds_scene(minds)->model->objects[object].has_rules) {
        mind->is_due = true;
        ARRAY_PUSH(&minds->due, object);
    }
}

static void heed_stirs(Minds *minds)
{
    Scene *scene = minds_scene(minds);
    IdArray *around = &minds->scratch->around;
    around->count = 0;
    ARRAY_EACH (const Stir, stir, &scene->world.stirs) {
        SieveNews news = sieve_stir(&minds->sieve, *stir);
        // That an event has just taken someone is no reason for them to think again.
        if (stir->key != NONE || news.has_new_rule ||
            world_holder(&scene->world, stir->object) == NONE) {
            make_due(minds, stir->object);
        }
        if (news.is_alarming) {
            sight_list_around(scene, scene_position(scene, stir->object),
                              scene->model->longest_sight_m, around);
        }
        while (around->count) {
            make_due(minds, around->items[--around->count]);
        }
    }
    scene->world.stirs.count = 0;
}

void minds_perceive(Minds *minds)
{
    witness_look(minds->scheduler, &minds->scratch->stimuli);
}

static void answer_stimuli(Minds *minds)
{
    const Stimuli *stimuli = &minds->scratch->stimuli;
    for (uint32_t first = 0, end = 0; first < stimuli->count; first = end) {
        ObjectId witness = stimuli->items[first].witness;
        while (end < stimuli->count && stimuli->items[end].witness == witness) {
            end++;
        }
        think(minds, witness, &stimuli->items[first], end - first);
    }
}

static void answer_due(Minds *minds)
{
    ARRAY_EACH (const ObjectId, owner, &minds->due) {
        minds->minds.items[*owner].is_due = false;
        think(minds, *owner, NULL, 0);
    }
    minds->due.count = 0;
}

static void keep_watch(Minds *minds)
{
    minds->scratch->work = 0;
    int64_t most = WATCH_BUDGETS * work_budget(minds);
    for (uint32_t i = 0;
         minds->has_watchful && i < minds->owners.count && minds->scratch->work < most; i++) {
        ObjectId owner = minds->owners.items[minds->next_watcher];
        minds->next_watcher = (minds->next_watcher + 1) % minds->owners.count;
        if (thinking_has_reflex(minds, owner)) {
            thinking_weigh(minds, (Thought){owner, .is_rushed = true});
        }
    }
}

static void take_turns(Minds *minds)
{
    uint32_t now = minds_scene(minds)->world.tick;
    int64_t budget = work_budget(minds);
    minds->scratch->work = 0;
    for (uint32_t i = 0; i < minds->owners.count && minds->scratch->work < budget; i++) {
        think(minds, minds->owners.items[minds->next_owner], NULL, 0);
        minds->next_owner = (minds->next_owner + 1) % minds->owners.count;
        if (minds->next_owner == 0) {
            minds->round_ticks = now - minds->round_tick;
            minds->round_tick = now;
        }
    }
}

void minds_propose(Minds *minds)
{
    if (minds->minds.count == 0) {
        return;
    }
    minds->scratch->work = 0;
    heed_stirs(minds);
    sieve_begin_tick(&minds->sieve);
    targets_gather(&minds->scratch->targets, &minds->sieve);
    answer_stimuli(minds);
    answer_due(minds);
    keep_watch(minds);
    take_turns(minds);
    thinking_grant(minds);
}

void minds_hear(Minds *minds, const News *news)
{
    pursuit_hear(minds, news);
    if (news->kind != NEWS_STARTED) {
        make_due(minds, minds_pursuit(minds, news->origin.owner)->owner);
    }
}
