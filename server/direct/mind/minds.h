// The director of reactions and episodes. Whoever owns rules weighs them whenever something has
// happened to them, and otherwise in turn, as often as a budget of work allows.
#pragma once

#include "direct/mind/targets.h"
#include "direct/mind/witness.h"

enum {
    // Episodes that one owner keeps a place in. Beyond this, the weakest is dropped.
    LIMIT_PURSUITS = 4
};

typedef uint32_t PursuitId;

typedef enum {
    MARK_NONE,
    MARK_BEGUN,
    MARK_DONE,
    MARK_FAILED,
} PassageMark;

STATE_BEGIN
// One instance of a rule, and its place in the tree.
typedef struct {
    RuleId rule; // NONE while the record is vacant
    ObjectId owner;
    ScopeId scope;
    ChainLink link;
    RunId run;          // or NONE
    uint32_t errand;    // of its last run; see errand_after
    uint32_t run_count; // that have not ended: one that was displaced may be cleaning up
    uint32_t entered;   // the innermost passage whose `after` is owed, or NONE
    uint32_t begun_tick;
    uint32_t deadline_tick;
    bool is_over;
    bool is_interrupted; // it must clean up and prepare again before it goes on
    bool is_just_prepared;
    bool has_started;
    uint8_t marks[LIMIT_PASSAGES]; // PassageMark
} Pursuit;

// An object does not start or join a rule before this tick, which is NONE while it takes part.
typedef struct {
    RuleId rule;
    uint32_t until_tick;
    ChainLink link;
} Cooldown;

typedef struct {
    PursuitId first_pursuit;
    uint32_t first_cooldown;
    uint32_t thought_tick;
    uint32_t is_due;
} Mind;
STATE_END

typedef struct {
    ObjectId owner;
    const Stimulus *stimuli;
    uint32_t stimulus_count;
    bool is_rushed; // it weighs only what cannot wait for its turn
} Thought;

// A rule that an owner would start, with its merit.
typedef struct {
    Thought thought;
    RuleId rule;
    Level level;
    uint32_t conditions;
    uint32_t luck;
} Wish;

typedef ARRAY(Wish) Wishes;

// Memory that deliberations share. It holds nothing between ticks.
typedef struct {
    Stimuli stimuli;
    Wishes wishes;
    TargetGrid targets;
    Percepts percepts;
    IdArray around;
    int64_t work; // in units of about one clause
} MindScratch;

typedef struct {
    Scheduler *scheduler;
    Sieve sieve;
    IdArray owners;
    // By the lowest level that can take the owner, or LEVEL_COUNT: the rules that could start.
    uint64_t *within_reach[LEVEL_COUNT + 1];
    uint64_t *unprompted; // the rules that need no stimulus
    uint64_t *looking;    // those of them that have an `other`
    uint64_t *urgent;     // reflexes, and the rules that need a stimulus
    uint64_t *watchful;   // the reflexes that need no stimulus
    bool has_watchful;
    uint64_t *detached;
    bool has_detached;
    MindScratch *scratch;

    ARRAY(Mind) minds; // by object
    ARRAY(uint64_t) lucks;
    POOL(Pursuit) pursuits;
    POOL(Cooldown) cooldowns;
    IdArray due;
    uint32_t next_watcher;
    uint32_t next_owner;
    uint32_t round_tick;  // when the turn last came round
    uint32_t round_ticks; // how long that took
} Minds;

// `minds` starts zeroed.
void minds_init(Minds *minds, Scheduler *scheduler, Ledger *ledger);
void minds_free(Minds *minds);
// Lets everyone perceive what has happened, before this tick changes it.
void minds_perceive(Minds *minds);
void minds_propose(Minds *minds);
void minds_hear(Minds *minds, const News *news);

// Whether an edit leaves a pursuit no place in its rule, or takes someone out of it.
bool minds_is_upset(const Minds *minds, const Mapping *mapping, PursuitId id);
// Call before an edit stops one of this director's runs.
void minds_expect_edit(Minds *minds, RunId run);
// For a pursuit with no run that cannot go on. Dispatches the next `after` that it owes, which
// must end before the next call; or forgets the pursuit, and returns NONE.
RunId minds_wind_up(Minds *minds, PursuitId id, const char *why);
// No pursuit is upset.
void minds_carry_over(Minds *next, Minds *old, const Mapping *mapping);

// An errand's number tells its phase, its passage, and itself from the last few.
static inline uint32_t errand_after(uint32_t last, uint32_t passage, Phase phase)
{
    uint32_t turn = (last / PHASE_COUNT / LIMIT_PASSAGES + 1) % UINT16_MAX;
    return (turn * LIMIT_PASSAGES + passage) * PHASE_COUNT + phase;
}

static inline Phase errand_phase(uint32_t errand)
{
    return errand % PHASE_COUNT;
}

static inline uint32_t errand_passage(uint32_t errand)
{
    return errand / PHASE_COUNT % LIMIT_PASSAGES;
}

static inline Scene *minds_scene(const Minds *minds)
{
    return minds->scheduler->scene;
}

static inline const Rule *minds_rule(const Minds *minds, RuleId rule)
{
    return &minds_scene(minds)->model->rules[rule];
}

static inline Pursuit *minds_pursuit(const Minds *minds, PursuitId id)
{
    return &minds->pursuits.all.items[id];
}

#define MINDS_EACH_PURSUIT(id, director, object)                                                   \
    CHAIN_EACH (id, (director)->minds.items[object].first_pursuit, (director)->pursuits.all.items, \
                link)

static inline Proposal minds_proposal(Level level)
{
    return (Proposal){{SOURCE_MIND}, rank_of(level, false), .zone = NONE};
}

static inline bool minds_can_take(const Minds *minds, Level level, ObjectId object)
{
    Proposal proposal = minds_proposal(level);
    return scheduler_can_take(minds->scheduler, &proposal, object);
}

// A number that follows from the seed, the object and two others. Weighing draws from no stream,
// so that it can be repeated for an explanation.
static inline Random minds_luck(const Minds *minds, ObjectId object, uint32_t a, uint32_t b)
{
    return (Random){random_mix(minds->lucks.items[object], (uint64_t)a << 32 | b)};
}
