#include "direct/mind/thinking.h"

#include "direct/mind/cooldowns.h"
#include "direct/mind/course.h"
#include "direct/mind/pursuits.h"

enum {
    THINKING_WORK = 3,
    WORDS_PER_WORK = 8,
};

typedef uint64_t RuleSet[RULE_SET_WORDS];

// What an owner's pursuits are up to.
typedef struct {
    PursuitId running; // or NONE
    PursuitId best;    // of those that run or could; or NONE
    Merit bar;         // of the best
    PursuitId weakest;
    uint32_t count; // of those that are not over
} Stock;

static bool can_go_on(Minds *minds, const Pursuit *pursuit)
{
    Course course = course_of_pursuit(minds, pursuit);
    bool is_at_work = pursuit->run != NONE && !pursuit_is_cleaning(pursuit);
    return is_at_work || course_next_leaf(&course) != NONE;
}

static Stock take_stock(Minds *minds, ObjectId owner)
{
    Stock stock = {NONE, NONE, .weakest = NONE};
    Merit least = {0};
    for (PursuitId id = minds->minds.items[owner].first_pursuit, next; id != NONE; id = next) {
        const Pursuit *pursuit = minds_pursuit(minds, id);
        next = pursuit->link.next;
        if (!pursuit_review(minds, id) || rule_is_detached(minds_rule(minds, pursuit->rule))) {
            continue;
        }
        stock.running = pursuit->run != NONE ? id : stock.running;
        if (pursuit->is_over) {
            continue;
        }
        Merit bar = deliberation_bar(minds, owner, pursuit->rule);
        if (stock.count++ == 0 || merit_exceeds(least, bar)) {
            stock.weakest = id;
            least = bar;
        }
        // Of equals, the later goes on: it is the one that interrupted.
        if ((stock.best == NONE || !merit_exceeds(stock.bar, bar)) && can_go_on(minds, pursuit)) {
            stock.best = id;
            stock.bar = bar;
        }
    }
    return stock;
}

// The rules that the sieve, the owner's event and its cooldowns leave. Returns false for none.
static bool list_rules(Minds *minds, const Thought *thought, RuleSet rules)
{
    Level lowest = 0;
    while (lowest < LEVEL_COUNT && !minds_can_take(minds, lowest, thought->owner)) {
        lowest++;
    }
    const uint64_t *own = sieve_as_self(&minds->sieve, thought->owner);
    uint64_t answers = thought->stimulus_count ? UINT64_MAX : 0;
    uint64_t any = 0;
    for (uint32_t i = 0; i < minds->sieve.word_count; i++) {
        rules[i] =
            own[i] & minds->sieve.in_season[i] & minds->within_reach[lowest][i] &
            (answers | minds->unprompted[i]) &
            (thought->is_rushed ? minds->urgent[i] | (answers & minds->looking[i]) : UINT64_MAX);
        any |= rules[i];
    }
    if (any) {
        cooldowns_strike(minds, thought->owner, rules);
    }
    return any && scene_has(minds_scene(minds), thought->owner);
}

static Deliberation deliberation_of(const Minds *minds, const Thought *thought)
{
    return (Deliberation){minds, thought->owner, thought->stimuli, thought->stimulus_count,
                          .is_rushed = thought->is_rushed};
}

// Among the detached rules, or else among the others, where it must beat the owner's pursuits.
static Choice choose(const Minds *minds, const Thought *thought, const Stock *stock,
                     const RuleSet rules, bool is_detached)
{
    RuleSet some;
    for (uint32_t i = 0; i < minds->sieve.word_count; i++) {
        some[i] = rules[i] & (is_detached ? minds->detached[i] : ~minds->detached[i]);
    }
    // An event that runs gives way only to a higher level; between events, to a stronger motive.
    Merit bar = stock->bar;
    bar.motive = stock->best == stock->running ? INFINITY : bar.motive;
    Deliberation deliberation = deliberation_of(minds, thought);
    deliberation.rules = some;
    return deliberation_choose(&deliberation, is_detached || stock->best == NONE ? NULL : &bar);
}

static Level level_of(const Minds *minds, PursuitId id)
{
    return id == NONE ? LEVEL_ROUTINE : minds_rule(minds, minds_pursuit(minds, id)->rule)->level;
}

// Cleanup comes first and is not cut short, except by a reflex.
static void act(Minds *minds, ObjectId owner, const Stock *stock)
{
    PursuitId best = stock->best;
    bool is_running = stock->running != NONE && minds_pursuit(minds, stock->running)->run != NONE;
    PursuitId running = is_running ? stock->running : NONE;
    Level level = level_of(minds, best);
    bool is_reflex = level == LEVEL_REFLEX;
    if (running != NONE && (level <= level_of(minds, running) ||
                            (pursuit_is_cleaning(minds_pursuit(minds, running)) && !is_reflex))) {
        return;
    }
    MINDS_EACH_PURSUIT (id, minds, owner) {
        bool is_leaving = best != NONE && id != best;
        bool is_detached = rule_is_detached(minds_rule(minds, minds_pursuit(minds, id)->rule));
        if (!is_detached && !(is_reflex && is_leaving) &&
            pursuit_clean_up(minds, id, level, is_leaving)) {
            return;
        }
    }
    if (best != NONE) {
        pursuit_advance(minds, best);
    }
}

void thinking_weigh(Minds *minds, Thought thought)
{
    const Scene *scene = minds_scene(minds);
    Mind *mind = &minds->minds.items[thought.owner];
    if (mind->thought_tick == scene->world.tick ||
        !scene->model->objects[thought.owner].has_rules) {
        return;
    }
    mind->thought_tick = scene->world.tick;
    minds->scratch->work += THINKING_WORK + minds->sieve.word_count / WORDS_PER_WORK;

    Stock stock = take_stock(minds, thought.owner);
    RuleSet rules;
    bool has_rules = list_rules(minds, &thought, rules);
    bool would_change = false;
    for (int is_detached = 0; has_rules && is_detached <= minds->has_detached; is_detached++) {
        Choice choice = choose(minds, &thought, &stock, rules, is_detached);
        if (choice.rule != NONE) {
            ARRAY_PUSH(&minds->scratch->wishes, (Wish){thought, choice.rule, choice.merit.level,
                                                       choice.merit.conditions, choice.merit.luck});
            would_change = would_change || !is_detached;
        }
    }
    if (!would_change) {
        act(minds, thought.owner, &stock);
    }
}

bool thinking_has_reflex(Minds *minds, ObjectId owner)
{
    minds->scratch->work++;
    if (minds->minds.items[owner].thought_tick == minds_scene(minds)->world.tick) {
        return false;
    }
    RuleSet rules;
    const uint64_t *own = sieve_as_self(&minds->sieve, owner);
    uint64_t any = 0;
    for (uint32_t i = 0; i < minds->sieve.word_count; i++) {
        // One that looks around is idle while nobody anywhere could be its `other`.
        uint64_t is_live = ~minds->looking[i] | minds->scratch->targets.salience;
        uint64_t watchful = minds->watchful[i] & is_live;
        rules[i] = watchful ? watchful & own[i] & minds->sieve.in_season[i] : 0;
        any |= rules[i];
    }
    if (!any) {
        return false;
    }
    cooldowns_strike(minds, owner, rules);
    Deliberation deliberation = {minds, owner, .rules = rules};
    return deliberation_choose(&deliberation, NULL).rule != NONE;
}

// The rule that it wished for, unless those before it have spoilt that; then the next best.
static Choice choose_again(Minds *minds, const Wish *wish, const Stock *stock)
{
    RuleSet rules;
    if (!list_rules(minds, &wish->thought, rules)) {
        return (Choice){NONE};
    }
    bool is_detached = rule_is_detached(minds_rule(minds, wish->rule));
    RuleSet one;
    memset(one, 0, minds->sieve.word_count * sizeof *one);
    bitset_put(one, wish->rule, bitset_has(rules, wish->rule));
    Choice choice = choose(minds, &wish->thought, stock, one, is_detached);
    return choice.rule != NONE ? choice : choose(minds, &wish->thought, stock, rules, is_detached);
}

static void grant(Minds *minds, const Wish *wish)
{
    Stock stock = take_stock(minds, wish->thought.owner);
    Choice choice = choose_again(minds, wish, &stock);
    Deliberation deliberation = deliberation_of(minds, &wish->thought);
    if (rule_is_detached(minds_rule(minds, wish->rule))) {
        if (choice.rule != NONE) {
            pursuit_advance(minds, pursuit_begin(minds, &deliberation, &choice));
        }
        return;
    }
    if (choice.rule != NONE) {
        if (stock.count == LIMIT_PURSUITS) {
            pursuit_give_up(minds, stock.weakest, "its owner has too many others in mind");
        }
        stock.best = pursuit_begin(minds, &deliberation, &choice);
    }
    act(minds, wish->thought.owner, &stock);
}

// One owner's motives say nothing of another's, so they do not count here.
static int compare_wishes(const void *a, const void *b)
{
    const Wish *left = a;
    const Wish *right = b;
    int64_t leads[] = {
        (int64_t)left->level - right->level, (int64_t)left->conditions - right->conditions,
        (int64_t)left->luck - right->luck,   (int64_t)right->thought.owner - left->thought.owner,
        (int64_t)right->rule - left->rule,
    };
    size_t i = 0;
    while (i + 1 < COUNT_OF(leads) && leads[i] == 0) {
        i++;
    }
    return (leads[i] < 0) - (leads[i] > 0);
}

void thinking_grant(Minds *minds)
{
    Wishes *wishes = &minds->scratch->wishes;
    ARRAY_SORT(wishes, compare_wishes);
    ARRAY_EACH (const Wish, wish, wishes) {
        grant(minds, wish);
    }
    wishes->count = 0;
}
