#include "direct/mind/cooldowns.h"

static Cooldown *find_cooldown(const Minds *minds, ObjectId object, RuleId rule)
{
    Cooldown *cooldowns = minds->cooldowns.all.items;
    CHAIN_EACH (id, minds->minds.items[object].first_cooldown, cooldowns, link) {
        if (cooldowns[id].rule == rule) {
            return &cooldowns[id];
        }
    }
    return NULL;
}

uint32_t cooldowns_until(const Minds *minds, ObjectId object, RuleId rule)
{
    const Cooldown *cooldown = find_cooldown(minds, object, rule);
    return cooldown && cooldown->until_tick > minds_scene(minds)->world.tick ? cooldown->until_tick
                                                                             : 0;
}

void cooldowns_set(Minds *minds, ObjectId object, RuleId rule, uint32_t until_tick)
{
    Cooldown *known = find_cooldown(minds, object, rule);
    if (known) {
        known->until_tick = until_tick;
        return;
    }
    uint32_t id = POOL_TAKE(&minds->cooldowns);
    Cooldown *cooldowns = minds->cooldowns.all.items;
    cooldowns[id] = (Cooldown){rule, until_tick};
    chain_append(&minds->minds.items[object].first_cooldown, CHAIN_LINKS(cooldowns, link), id);
}

void cooldowns_strike(Minds *minds, ObjectId object, uint64_t *rules)
{
    Cooldown *cooldowns = minds->cooldowns.all.items;
    uint32_t *first = &minds->minds.items[object].first_cooldown;
    for (uint32_t id = *first, next; id != NONE; id = next) {
        next = cooldowns[id].link.next;
        minds->scratch->work++;
        if (cooldowns[id].until_tick > minds_scene(minds)->world.tick) {
            bitset_put(rules, cooldowns[id].rule, false);
        } else {
            chain_remove(first, CHAIN_LINKS(cooldowns, link), id);
            POOL_GIVE_BACK(&minds->cooldowns, id);
        }
    }
}
