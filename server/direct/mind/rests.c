#include "direct/mind/rests.h"

static Rest *find_rest(const Minds *minds, ObjectId object, RuleId rule)
{
    Rest *rests = minds->rests.all.items;
    CHAIN_EACH (id, minds->minds.items[object].first_rest, rests, link) {
        if (rests[id].rule == rule) {
            return &rests[id];
        }
    }
    return NULL;
}

uint32_t rests_until(const Minds *minds, ObjectId object, RuleId rule)
{
    const Rest *rest = find_rest(minds, object, rule);
    return rest && rest->until_tick > minds_scene(minds)->world.tick ? rest->until_tick : 0;
}

void rests_set(Minds *minds, ObjectId object, RuleId rule, uint32_t until_tick)
{
    Rest *known = find_rest(minds, object, rule);
    if (known) {
        known->until_tick = until_tick;
        return;
    }
    uint32_t id = POOL_TAKE(&minds->rests);
    Rest *rests = minds->rests.all.items;
    rests[id] = (Rest){rule, until_tick};
    chain_append(&minds->minds.items[object].first_rest, CHAIN_LINKS(rests, link), id);
}

void rests_strike(Minds *minds, ObjectId object, uint64_t *rules)
{
    Rest *rests = minds->rests.all.items;
    uint32_t *first = &minds->minds.items[object].first_rest;
    for (uint32_t id = *first, next; id != NONE; id = next) {
        next = rests[id].link.next;
        minds->scratch->work++;
        if (rests[id].until_tick > minds_scene(minds)->world.tick) {
            rule_set_put(rules, rests[id].rule, false);
        } else {
            chain_remove(first, CHAIN_LINKS(rests, link), id);
            POOL_GIVE_BACK(&minds->rests, id);
        }
    }
}
