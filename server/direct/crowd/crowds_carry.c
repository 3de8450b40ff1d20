// Carrying crowds over to an edited model. Activities are matched by category, and mixes by name.
#include "direct/crowd/crowds.h"

#include "model/likeness.h"

uint32_t crowds_map_activity(const Mapping *mapping, ObjectId crowd, uint32_t activity)
{
    if (mapping_loses(mapping, NAME_OBJECT, crowd)) {
        return NONE;
    }
    CategoryId category = mapping_id(
        mapping, NAME_CATEGORY, model_crowd(mapping->old, crowd)->activities[activity].category);
    const Crowd *next = model_crowd(mapping->next, mapping_object(mapping, crowd));
    for (uint32_t i = 0; i < next->activity_count; i++) {
        if (next->activities[i].category == category) {
            return i;
        }
    }
    return NONE;
}

// The mix of that name, or else the usual one.
static uint32_t find_mix(const Crowd *crowd, const char *name)
{
    uint32_t mix = 0;
    while (mix + 1 < crowd->mix_count && !likeness_of_texts(crowd->mixes[mix].name, name)) {
        mix++;
    }
    return mix;
}

static void carry_crowd(Crowds *next, const Crowds *old, const Mapping *mapping, ObjectId id)
{
    uint32_t now = next->scheduler->scene->world.tick;
    const Crowd *crowd = model_crowd(mapping->next, id);
    Coordinator *coordinator = crowds_coordinator(next, id);
    ObjectId origin = mapping->origins.items[id];
    if (origin == NONE) {
        coordinator->next_casting_tick += now - 1;
        coordinator->next_refresh_tick += now - 1;
        return;
    }
    const Coordinator *was = crowds_coordinator(old, origin);
    coordinator->mix = find_mix(crowd, model_crowd(mapping->old, origin)->mixes[was->mix].name);
    coordinator->next_casting_tick = min_u32(was->next_casting_tick, now + crowd->every_ticks);
    coordinator->next_refresh_tick = was->next_refresh_tick;
    Tallies tallies = crowds_tallies(old, origin);
    for (uint32_t i = 0; i < tallies.count; i++) {
        uint32_t activity = crowds_map_activity(mapping, origin, i);
        if (activity != NONE) {
            crowds_tallies(next, id).items[activity] = tallies.items[i];
        }
    }
}

static void map_recent(Recent *recent, const Mapping *mapping)
{
    for (int i = 0; i < CROWDS_RECENT_CATEGORIES; i++) {
        if (recent->ticks[i] != 0) {
            mapping_update(mapping, NAME_CATEGORY, &recent->categories[i]);
        }
    }
}

void crowds_carry_over(Crowds *next, Crowds *old, const Mapping *mapping)
{
    for (uint32_t i = 0; i < next->coordinators.count; i++) {
        carry_crowd(next, old, mapping, mapping->next->first_crowd + i);
    }
    MAPPING_MOVE_ROWS(mapping, &next->recent, &old->recent);
    for (uint32_t i = 0; !mapping->keeps_ids && i < next->recent.count; i++) {
        map_recent(&next->recent.items[i], mapping);
    }
    ARRAY_EACH (Run, run, &next->scheduler->runs.all) {
        Origin *origin = &run->proposal.origin;
        if (run->phase != RUN_VACANT && origin->source == SOURCE_CROWD) {
            origin->item = crowds_map_activity(mapping, origin->owner, origin->item);
            mapping_update(mapping, NAME_OBJECT, &origin->owner);
        }
    }
}
