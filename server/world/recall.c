#include "world/recall.h"

#define LARGEST_CHANGE 1e9f

enum {
    MOST_PASSING = 16 // changes to one trait of one acquaintance
};

void recall_init(Recall *recall, Ledger *ledger)
{
    LEDGER_POOL(ledger, &recall->acquaintances);
    LEDGER_POOL(ledger, &recall->impressions);
    LEDGER_ARRAY(ledger, &recall->firsts);
}

static Acquaintance *find_acquaintance(const Recall *recall, ObjectId self, ObjectId other)
{
    Acquaintance *all = recall->acquaintances.all.items;
    CHAIN_EACH (id, recall_first(recall, self), all, link) {
        if (all[id].other == other) {
            return &all[id];
        }
    }
    return NULL;
}

static Impression *find_impression(const Recall *recall, const Acquaintance *acquaintance,
                                   ImpressionKind kind, uint32_t about)
{
    Impression *all = recall->impressions.all.items;
    CHAIN_EACH (id, acquaintance ? acquaintance->first_impression : NONE, all, link) {
        if (all[id].kind == kind && all[id].id == about) {
            return &all[id];
        }
    }
    return NULL;
}

const Acquaintance *recall_acquaintance(const Recall *recall, ObjectId self, ObjectId other)
{
    return find_acquaintance(recall, self, other);
}

const Impression *recall_impression(const Recall *recall, const Acquaintance *acquaintance,
                                    ImpressionKind kind, uint32_t id)
{
    return find_impression(recall, acquaintance, kind, id);
}

double recall_change(const Recall *recall, const Acquaintance *acquaintance, KeyId key,
                     uint32_t now)
{
    const Impression *all = recall->impressions.all.items;
    double change = 0;
    CHAIN_EACH (id, acquaintance ? acquaintance->first_impression : NONE, all, link) {
        change += all[id].id == key && impression_sways(&all[id], now) ? all[id].amount : 0;
    }
    return change;
}

static float strength_of(const Recall *recall, const Acquaintance *acquaintance)
{
    const Impression *all = recall->impressions.all.items;
    float strength = 0;
    CHAIN_EACH (id, acquaintance->first_impression, all, link) {
        strength += all[id].kind == IMPRESSION_LASTING ? fabsf(all[id].amount) : 0;
    }
    return strength;
}

static bool is_fainter(const Recall *recall, const Acquaintance *a, const Acquaintance *b)
{
    if (a->is_principal != b->is_principal) {
        return b->is_principal;
    }
    float difference = strength_of(recall, a) - strength_of(recall, b);
    return difference < 0 || (difference == 0 && a->tick < b->tick);
}

void recall_forget(Recall *recall, ObjectId self, uint32_t acquaintance)
{
    Acquaintance *all = recall->acquaintances.all.items;
    CHAIN_EACH (id, all[acquaintance].first_impression, recall->impressions.all.items, link) {
        POOL_GIVE_BACK(&recall->impressions, id);
    }
    chain_remove(&recall->firsts.items[self], CHAIN_LINKS(all, link), acquaintance);
    POOL_GIVE_BACK(&recall->acquaintances, acquaintance);
}

void recall_erase(Recall *recall, ObjectId object)
{
    const Acquaintance *all = recall->acquaintances.all.items;
    for (ObjectId self = 0; self < recall->firsts.count; self++) {
        for (uint32_t id = recall->firsts.items[self], next; id != NONE; id = next) {
            next = all[id].link.next;
            if (self == object || all[id].other == object) {
                recall_forget(recall, self, id);
            }
        }
    }
}

static void make_room(Recall *recall, ObjectId self)
{
    Acquaintance *all = recall->acquaintances.all.items;
    uint32_t first = recall->firsts.items[self];
    uint32_t count = 0;
    CHAIN_EACH (id, first, all, link) {
        count++;
    }
    if (count < LIMIT_ACQUAINTANCES) {
        return;
    }
    uint32_t faintest = first;
    CHAIN_EACH (id, first, all, link) {
        faintest = is_fainter(recall, &all[id], &all[faintest]) ? id : faintest;
    }
    recall_forget(recall, self, faintest);
}

Acquaintance *recall_meet(Recall *recall, ObjectId self, ObjectId other, uint32_t now)
{
    Acquaintance *known = find_acquaintance(recall, self, other);
    if (known) {
        known->tick = now;
        return known;
    }
    array_pad_ids(&recall->firsts, self + 1);
    make_room(recall, self);
    uint32_t id = POOL_TAKE(&recall->acquaintances);
    Acquaintance *all = recall->acquaintances.all.items;
    all[id] = (Acquaintance){other, now, .first_impression = NONE};
    chain_append(&recall->firsts.items[self], CHAIN_LINKS(all, link), id);
    return &all[id];
}

void recall_keep_in_mind(Recall *recall, ObjectId self, ObjectId other, uint32_t now)
{
    Acquaintance *known = find_acquaintance(recall, self, other);
    if (known) {
        known->tick = now;
    }
}

static Impression *add_impression(Recall *recall, Acquaintance *acquaintance, ImpressionKind kind,
                                  uint32_t about)
{
    uint32_t id = POOL_TAKE(&recall->impressions);
    Impression *all = recall->impressions.all.items;
    all[id] = (Impression){.kind = kind, .id = about};
    chain_append(&acquaintance->first_impression, CHAIN_LINKS(all, link), id);
    return &all[id];
}

static Impression *ensure_impression(Recall *recall, Acquaintance *acquaintance,
                                     ImpressionKind kind, uint32_t about)
{
    Impression *known = find_impression(recall, acquaintance, kind, about);
    return known ? known : add_impression(recall, acquaintance, kind, about);
}

void recall_add_deed(Recall *recall, Acquaintance *acquaintance, EventId event)
{
    ensure_impression(recall, acquaintance, IMPRESSION_DEED, event)->tick = acquaintance->tick;
}

// Takes the place of one that has passed; or if there are too many, of the next to pass.
static Impression *find_room_for_passing(Recall *recall, Acquaintance *acquaintance, KeyId key)
{
    Impression *all = recall->impressions.all.items;
    Impression *soonest = NULL;
    uint32_t count = 0;
    CHAIN_EACH (id, acquaintance->first_impression, all, link) {
        if (all[id].kind == IMPRESSION_PASSING && all[id].id == key) {
            soonest = !soonest || all[id].tick < soonest->tick ? &all[id] : soonest;
            count++;
        }
    }
    bool is_spare = soonest && (soonest->tick <= acquaintance->tick || count == MOST_PASSING);
    return is_spare ? soonest : add_impression(recall, acquaintance, IMPRESSION_PASSING, key);
}

void recall_add_change(Recall *recall, Acquaintance *acquaintance, Modifier change,
                       uint32_t lasts_ticks)
{
    Impression *impression = NULL;
    if (lasts_ticks == NONE) {
        impression = ensure_impression(recall, acquaintance, IMPRESSION_LASTING, change.key);
        change.amount += impression->amount;
    } else {
        impression = find_room_for_passing(recall, acquaintance, change.key);
        impression->tick = acquaintance->tick + lasts_ticks;
    }
    impression->amount = fmaxf(-LARGEST_CHANGE, fminf(change.amount, LARGEST_CHANGE));
}
