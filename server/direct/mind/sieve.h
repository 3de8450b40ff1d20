// Rules out most rules before any is weighed.
//
// Most clauses of a rule read the state of one object, which seldom changes. So each object keeps
// one bit for each rule that it could own now, and one for each in which it could be the `other`
// of a stranger. A set bit promises nothing; a clear one is final.
#pragma once

#include "base/bitset.h"
#include "logic/scene.h"

enum {
    RULE_SET_BITS = 64,
    RULE_SET_WORDS = LIMIT_RULES / RULE_SET_BITS,
};

// What is known of a rule before the world runs.
typedef struct {
    Condition of_world; // reads no slot
    Condition of_self;
    Condition of_stranger;
    float reach_m; // beyond which no `other` will do
} RuleFilter;

typedef struct {
    const Scene *scene;
    Arena arena;
    uint32_t word_count;       // of a set of rules
    const RuleFilter *filters; // by rule
    IdArray *readers;          // by key, and last for status: the rules whose bits depend on it
    IdArray world_readers;
    uint64_t *in_season; // the rules whose clauses about the world hold in this tick

    ARRAY(uint64_t) as_self; // a set for each object
    ARRAY(uint64_t) as_other;
    ARRAY(uint64_t) salience; // by object: the words of `as_other`, folded into one
} Sieve;

typedef struct {
    bool has_new_rule;
    bool is_alarming; // it may now set off a reflex in others
} SieveNews;

// `sieve` starts zeroed.
void sieve_init(Sieve *sieve, const Scene *scene, Ledger *ledger);
void sieve_free(Sieve *sieve);
// Call when the scene has been carried over.
void sieve_carry_over(Sieve *next, const Sieve *old, const Mapping *mapping);

void sieve_begin_tick(Sieve *sieve);
// Brings an object's bits up to date.
SieveNews sieve_stir(Sieve *sieve, Stir stir);
// For the audit: whether no bit is out of date, but for those of the stirs that wait.
bool sieve_is_sound(const Sieve *sieve, ObjectId object);

static inline const uint64_t *sieve_as_self(const Sieve *sieve, ObjectId object)
{
    return sieve->as_self.items + (size_t)object * sieve->word_count;
}

static inline const uint64_t *sieve_as_other(const Sieve *sieve, ObjectId object)
{
    return sieve->as_other.items + (size_t)object * sieve->word_count;
}
