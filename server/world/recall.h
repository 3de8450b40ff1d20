// What objects remember of each other. Memory is sparse: a stranger costs nothing.
#pragma once

#include "base/chain.h"
#include "base/pool.h"
#include "model/model.h"

enum {
    LIMIT_ACQUAINTANCES = 32
};

typedef enum {
    IMPRESSION_DEED,    // the last time that they were seen in an event
    IMPRESSION_LASTING, // a change to the opinion of a trait
    IMPRESSION_PASSING, // one for each change that has yet to pass
} ImpressionKind;

STATE_BEGIN
typedef struct {
    uint32_t kind; // ImpressionKind
    uint32_t id;   // EventId or KeyId
    uint32_t tick; // of a deed; or the first at which a passing change is gone
    float amount;  // of a change
    ChainLink link;
} Impression;

typedef struct {
    ObjectId other;
    uint32_t tick; // when a deed of theirs was last perceived
    uint32_t is_principal;
    uint32_t first_impression;
    ChainLink link;
} Acquaintance;
STATE_END

typedef struct {
    POOL(Acquaintance) acquaintances;
    POOL(Impression) impressions;
    IdArray firsts; // by object, as far as anyone remembers anything
} Recall;

// `recall` starts zeroed.
void recall_init(Recall *recall, Ledger *ledger);

static inline uint32_t recall_first(const Recall *recall, ObjectId self)
{
    return self < recall->firsts.count ? recall->firsts.items[self] : NONE;
}

static inline bool impression_sways(const Impression *impression, uint32_t now)
{
    return impression->kind == IMPRESSION_LASTING ||
           (impression->kind == IMPRESSION_PASSING && now < impression->tick);
}

// These give NULL if there is none, and accept NONE and NULL. A pointer lasts until the next
// change.
const Acquaintance *recall_acquaintance(const Recall *recall, ObjectId self, ObjectId other);
const Impression *recall_impression(const Recall *recall, const Acquaintance *acquaintance,
                                    ImpressionKind kind, uint32_t id);
// What `self` adds to a trait of the other's.
double recall_change(const Recall *recall, const Acquaintance *acquaintance, KeyId key,
                     uint32_t now);

// Makes room for a newcomer by forgetting the weakest, then the oldest; principals go last.
Acquaintance *recall_meet(Recall *recall, ObjectId self, ObjectId other, uint32_t now);
void recall_forget(Recall *recall, ObjectId self, uint32_t acquaintance);
// It forgets everyone, and everyone forgets it.
void recall_erase(Recall *recall, ObjectId object);
// Notes that an acquaintance is still being perceived. Does nothing for a stranger.
void recall_keep_in_mind(Recall *recall, ObjectId self, ObjectId other, uint32_t now);
void recall_add_deed(Recall *recall, Acquaintance *acquaintance, EventId event);
// `lasts_ticks` is NONE for ever.
void recall_add_change(Recall *recall, Acquaintance *acquaintance, Modifier change,
                       uint32_t lasts_ticks);
