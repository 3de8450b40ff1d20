#include "direct/mind/minds.h"

#include "base/memory.h"
#include "direct/mind/course.h"
#include "direct/mind/pursuits.h"
#include "direct/mind/rests.h"

// The work of a tick. A small world gets round to everyone in every tick; in a large one, thinking
// costs less than walking does.
enum {
    LEAST_WORK_PER_TICK = 6000, // else a little for each owner
    OWNERS_PER_WORK = 2,
    // Those to whom something has happened may overdraw it this many times. After that they weigh
    // only what cannot wait for their turn.
    OVERDRAFT = 2,
    // The turns always get this part of it.
    LEAST_SHARE_OF_TURNS = 4,
    THINKING_WORK = 3,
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
    for (Level level = 0; level <= LEVEL_COUNT; level++) {
        minds->within_reach[level] = make_rule_set(minds);
    }
    for (RuleId id = 0; id < model->rule_count; id++) {
        const Rule *rule = &model->rules[id];
        rule_set_put(minds->unprompted, id, !rule_needs_stimulus(rule));
        rule_set_put(minds->urgent, id, rule_needs_stimulus(rule) || rule->level == LEVEL_REFLEX);
        rule_set_put(minds->looking, id, rule_looks_around(rule));
        for (Level level = 0; level <= LEVEL_COUNT; level++) {
            rule_set_put(minds->within_reach[level], id,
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
        ARRAY_PUSH(&minds->minds, (Mind){.first_pursuit = NONE, .first_rest = NONE});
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
    LEDGER_POOL(ledger, &minds->rests);
    LEDGER_ARRAY(ledger, &minds->due);
    LEDGER_VALUE(ledger, &minds->next_owner);
    LEDGER_VALUE(ledger, &minds->round_tick);
    LEDGER_VALUE(ledger, &minds->round_ticks);
}

void minds_free(Minds *minds)
{
    ARRAY_FREE(&minds->scratch->stimuli);
    ARRAY_FREE(&minds->scratch->percepts);
    ARRAY_FREE(&minds->scratch->around);
    landmarks_free(&minds->scratch->landmarks);
    free(minds->scratch);
    ARRAY_FREE(&minds->owners);
    sieve_free(&minds->sieve);
}

// What an owner's pursuits are up to.
typedef struct {
    PursuitId running; // or NONE
    PursuitId best;    // of those that run or could; or NONE
    Merit bar;         // of the best
    PursuitId weakest;
    uint32_t count; // of those that are not over
} Stock;

static Stock take_stock(Minds *minds, ObjectId owner)
{
    Stock stock = {NONE, NONE, .weakest = NONE};
    Merit least = {0};
    for (PursuitId id = minds->minds.items[owner].first_pursuit, next; id != NONE; id = next) {
        const Pursuit *pursuit = minds_pursuit(minds, id);
        next = pursuit->link.next;
        if (!pursuit_review(minds, id)) {
            continue;
        }
        stock.running = pursuit->run != NONE ? id : stock.running;
        if (pursuit->is_over) {
            continue;
        }
        Merit bar = musing_bar(minds, owner, pursuit->rule);
        if (stock.count++ == 0 || merit_exceeds(least, bar)) {
            stock.weakest = id;
            least = bar;
        }
        // Of equals, the later goes on: it is the one that interrupted.
        Course course = course_of_pursuit(minds, pursuit);
        bool is_at_work = pursuit->run != NONE && !pursuit_is_cleaning(pursuit);
        if ((stock.best == NONE || !merit_exceeds(stock.bar, bar)) &&
            (is_at_work || course_next_leaf(&course) != NONE)) {
            stock.best = id;
            stock.bar = bar;
        }
    }
    return stock;
}

static Choice look_for_better(Minds *minds, Musing *musing, const Stock *stock)
{
    ObjectId owner = musing->self;
    Level lowest = 0;
    while (lowest < LEVEL_COUNT && !minds_can_take(minds, lowest, owner)) {
        lowest++;
    }
    uint64_t rules[RULE_SET_WORDS];
    const uint64_t *own = sieve_as_self(&minds->sieve, owner);
    bool is_rushed = minds->scratch->work > OVERDRAFT * work_budget(minds);
    uint64_t any = 0;
    for (uint32_t i = 0; i < minds->sieve.word_count; i++) {
        rules[i] = own[i] & minds->sieve.in_season[i] & minds->within_reach[lowest][i] &
                   (musing->stimulus_count ? UINT64_MAX : minds->unprompted[i]) &
                   (is_rushed ? minds->urgent[i] : UINT64_MAX);
        any |= rules[i];
    }
    if (!any) {
        return (Choice){NONE};
    }
    rests_strike(minds, owner, rules);

    // An event that runs gives way only to a higher level; between events, to a stronger motive.
    Merit bar = stock->bar;
    bool is_under_way = stock->best != NONE && stock->best == stock->running;
    bar.motive = is_under_way ? INFINITY : bar.motive;
    musing->rules = rules;
    Choice choice = musing_choose(musing, stock->best == NONE ? NULL : &bar);
    musing->rules = NULL;
    return choice;
}

static Level level_of(const Minds *minds, PursuitId id)
{
    return id == NONE ? LEVEL_ROUTINE : minds_rule(minds, minds_pursuit(minds, id)->rule)->level;
}

// Cleanup comes first and is not cut short, except by a reflex.
static void act(Minds *minds, ObjectId owner, PursuitId running, PursuitId best)
{
    Level level = level_of(minds, best);
    bool is_reflex = level == LEVEL_REFLEX;
    if (running != NONE && (level <= level_of(minds, running) ||
                            (pursuit_is_cleaning(minds_pursuit(minds, running)) && !is_reflex))) {
        return;
    }
    MINDS_EACH_PURSUIT(id, minds, owner)
    {
        bool is_leaving = best != NONE && id != best;
        if (!(is_reflex && is_leaving) && pursuit_clean_up(minds, id, level, is_leaving)) {
            return;
        }
    }
    if (best != NONE) {
        pursuit_advance(minds, best);
    }
}

static void think(Minds *minds, ObjectId owner, const Stimulus *stimuli, uint32_t stimulus_count)
{
    const Scene *scene = minds_scene(minds);
    Mind *mind = &minds->minds.items[owner];
    if (mind->thought_tick == scene->world.tick || !scene->model->objects[owner].has_rules) {
        return;
    }
    mind->thought_tick = scene->world.tick;
    minds->scratch->work += THINKING_WORK + minds->sieve.word_count / 8;

    Stock stock = take_stock(minds, owner);
    Musing musing = {minds, owner, stimuli, stimulus_count};
    Choice choice =
        scene_has(scene, owner) ? look_for_better(minds, &musing, &stock) : (Choice){NONE};
    if (choice.rule != NONE) {
        if (stock.count == LIMIT_PURSUITS) {
            pursuit_give_up(minds, stock.weakest, "its owner has too many others in mind");
        }
        stock.best = pursuit_begin(minds, &musing, &choice);
    }
    bool is_running = stock.running != NONE && minds_pursuit(minds, stock.running)->run != NONE;
    act(minds, owner, is_running ? stock.running : NONE, stock.best);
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

// Those who are in the middle of something go first, so that they keep their partners.
static void answer_due(Minds *minds)
{
    for (int pass = 0; pass < 2; pass++) {
        ARRAY_EACH (const ObjectId, owner, &minds->due) {
            minds->minds.items[*owner].is_due = false;
            if (pass > 0 || minds->minds.items[*owner].first_pursuit != NONE) {
                think(minds, *owner, NULL, 0);
            }
        }
    }
    minds->due.count = 0;
}

static void take_turns(Minds *minds)
{
    uint32_t now = minds_scene(minds)->world.tick;
    int64_t budget = work_budget(minds);
    int64_t most_spent = budget - budget / LEAST_SHARE_OF_TURNS;
    minds->scratch->work = minds->scratch->work < most_spent ? minds->scratch->work : most_spent;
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
    landmarks_gather(&minds->scratch->landmarks, &minds->sieve);
    answer_stimuli(minds);
    answer_due(minds);
    take_turns(minds);
}

void minds_hear(Minds *minds, const News *news)
{
    pursuit_hear(minds, news);
    if (news->kind != NEWS_STARTED) {
        make_due(minds, minds_pursuit(minds, news->origin.owner)->owner);
    }
}
