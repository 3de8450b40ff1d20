// The reasons for which several kinds of command are refused.
#include "sim/internal.h"

Verdict sim_refuse(const Sim *sim, Verdict verdict, ObjectId object, const char *problem, Text *why)
{
    text_printf(why, "%s %s", model_object_name(sim_model(sim), object), problem);
    return verdict;
}

Verdict sim_refuse_spent(const Sim *sim, uint32_t supply, Text *why)
{
    const Model *model = sim_model(sim);
    text_printf(why, "all %u of '%s' are in use; raise its \"count\" in the palette",
                model->supplies[supply].count, names_get(&model->supply_names, supply));
    return VERDICT_LIMIT;
}

Verdict sim_check_present(const Sim *sim, ObjectId object, Text *why)
{
    if (object == NONE || scene_has(&sim->scene, object)) {
        return VERDICT_ACCEPTED;
    }
    if (!scene_lacks(&sim->scene, object)) {
        return sim_refuse(sim, VERDICT_IMPOSSIBLE, object, "is off stage", why);
    }
    bool is_actor = model_is_actor(sim_model(sim), object);
    return sim_refuse(sim, VERDICT_IMPOSSIBLE, object,
                      is_actor ? "is absent" : "has not been added to the world", why);
}

Verdict sim_check_possessed(const Sim *sim, const Command *command, Text *why)
{
    uint32_t player = world_player(&sim->scene.world, command->object);
    if (player == command->player) {
        return VERDICT_ACCEPTED;
    }
    return player == NONE
               ? sim_refuse(sim, VERDICT_IMPOSSIBLE, command->object, "is not possessed", why)
               : sim_refuse(sim, VERDICT_BUSY, command->object, "is possessed by another player",
                            why);
}

Verdict sim_check_unclaimed(const Sim *sim, const Command *command, Text *why)
{
    const Hold *hold = &sim->scene.world.holds.items[command->object];
    uint32_t player = world_player(&sim->scene.world, command->object);
    if (hands_grip_on(&sim->hands, command->object) ||
        (player != NONE && player != command->player) ||
        (hold->run != NONE && rank_is_protected(hold->rank))) {
        scheduler_explain_busy(&sim->scheduler, command->object, why);
        return VERDICT_BUSY;
    }
    return VERDICT_ACCEPTED;
}

Verdict sim_check_new_text(const Sim *sim, size_t bytes, Text *why)
{
    if (symbols_have_room(&sim->scene.world.symbols, bytes)) {
        return VERDICT_ACCEPTED;
    }
    text_printf(why,
                "requests have brought %d MiB of new lines of speech and names of clips, which is "
                "the limit; reset the world",
                SYMBOLS_MOST_ADDED_BYTES >> 20);
    return VERDICT_LIMIT;
}
