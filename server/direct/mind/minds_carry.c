// Ending the pursuits that an edit upsets, and carrying minds over to the edited model.
#include "direct/mind/pursuits.h"

#include "base/memory.h"

bool minds_is_upset(const Minds *minds, const Mapping *mapping, PursuitId id)
{
    const Pursuit *pursuit = minds_pursuit(minds, id);
    if (pursuit->rule == NONE) {
        return false;
    }
    const Scopes *scopes = &minds_scene(minds)->world.scopes;
    bool is_upset = !mapping->keeps_course.items[pursuit->rule];
    for (uint32_t i = 0; i < scope_size(scopes, pursuit->scope); i++) {
        is_upset = is_upset || mapping_loses_value(mapping, scope_slots(scopes, pursuit->scope)[i]);
    }
    return is_upset || !model_has_rule(mapping->next, mapping_object(mapping, pursuit->owner),
                                       mapping_id(mapping, NAME_RULE, pursuit->rule));
}

void minds_expect_edit(Minds *minds, RunId run)
{
    // One that has yet to start is not interrupted, so it takes up the same leaf again.
    Pursuit *pursuit =
        minds_pursuit(minds, scheduler_run(minds->scheduler, run)->proposal.origin.owner);
    if (pursuit->run == run && errand_phase(pursuit->errand) == PHASE_EVENT) {
        pursuit->has_started = false;
    }
}

RunId minds_wind_up(Minds *minds, PursuitId id, const char *why)
{
    Pursuit *pursuit = minds_pursuit(minds, id);
    const Rule *rule = minds_rule(minds, pursuit->rule);
    if (!pursuit->is_over) {
        pursuit_give_up(minds, id, why);
    }
    if (pursuit_clean_up(minds, id, rule->level, true) && pursuit->run != NONE) {
        // It has this one chance.
        pursuit->entered = rule->passages[pursuit->entered].parent;
        return pursuit->run;
    }
    // With no cooldown, so that the edited rule can begin at once.
    pursuit->has_started = false;
    pursuit->entered = NONE;
    pursuit_review(minds, id);
    return NONE;
}

static void map_cooldowns(Minds *minds, const Mapping *mapping, ObjectId object)
{
    Cooldown *cooldowns = minds->cooldowns.all.items;
    uint32_t *first = &minds->minds.items[object].first_cooldown;
    for (uint32_t id = *first, next; id != NONE; id = next) {
        next = cooldowns[id].link.next;
        mapping_update(mapping, NAME_RULE, &cooldowns[id].rule);
        if (cooldowns[id].rule == NONE || mapping_loses(mapping, NAME_OBJECT, object)) {
            chain_remove(first, CHAIN_LINKS(cooldowns, link), id);
            POOL_GIVE_BACK(&minds->cooldowns, id);
        }
    }
}

static void map_ids(Minds *minds, const Mapping *mapping)
{
    for (ObjectId object = 0; object < minds->minds.count; object++) {
        map_cooldowns(minds, mapping, object);
    }
    ARRAY_EACH (Pursuit, pursuit, &minds->pursuits.all) {
        mapping_update(mapping, NAME_RULE, &pursuit->rule);
        mapping_update(mapping, NAME_OBJECT, &pursuit->owner);
    }
}

// Whose turn it is, as a place in the list of owners.
static uint32_t map_turn(const Minds *next, const Minds *old, const Mapping *mapping, uint32_t turn)
{
    if (turn == 0 || next->owners.count == 0) {
        return 0;
    }
    return array_count_below(&next->owners, mapping_object(mapping, old->owners.items[turn])) %
           next->owners.count;
}

void minds_carry_over(Minds *next, Minds *old, const Mapping *mapping)
{
    sieve_carry_over(&next->sieve, &old->sieve, mapping);
    if (next->minds.count == 0) {
        return;
    }
    if (!mapping->keeps_ids) {
        map_ids(old, mapping);
    }
    MAPPING_MOVE_ROWS(mapping, &next->minds, &old->minds);
    if (minds_scene(next)->world.seed == minds_scene(old)->world.seed) {
        MAPPING_MOVE_ROWS(mapping, &next->lucks, &old->lucks);
    }
    MEMORY_SWAP(&next->pursuits, &old->pursuits);
    MEMORY_SWAP(&next->cooldowns, &old->cooldowns);
    mapping_copy_list(mapping, &next->due, &old->due);
    next->next_watcher = map_turn(next, old, mapping, old->next_watcher);
    next->next_owner = map_turn(next, old, mapping, old->next_owner);
    next->round_tick = old->round_tick;
    next->round_ticks = old->round_ticks;
}
