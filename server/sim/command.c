// What players and authors ask of a simulation, between its ticks.
#include "sim/parts.h"

static Verdict refuse_new_words(Text *why)
{
    text_printf(
        why,
        "requests have brought %d MiB of new lines of speech, which is the limit; reset the world",
        SYMBOLS_MOST_ADDED_BYTES >> 20);
    return VERDICT_LIMIT;
}

static Verdict play_arc(Sim *sim, const Arc *arc, Text *why)
{
    if (arcs_is_playing(&sim->arcs, arc->name)) {
        text_printf(why, "the arc '%s' is playing already", arc->name);
        return VERDICT_BUSY;
    }
    if (!arcs_have_room(&sim->arcs)) {
        text_printf(why, "%d arcs are playing, which is the limit", LIMIT_PLAYING_ARCS);
        return VERDICT_LIMIT;
    }
    size_t new_bytes = 0;
    for (uint32_t i = 0; i < arc->step_count; i++) {
        new_bytes += cast_new_text_bytes(&sim->scene, &arc->steps[i].order);
    }
    if (!symbols_have_room(&sim->scene.world.symbols, new_bytes)) {
        return refuse_new_words(why);
    }
    arcs_play(&sim->arcs, arc);
    return VERDICT_ACCEPTED;
}

static Verdict give_order(Sim *sim, const Command *command, uint32_t *ticket, Text *why)
{
    if (sim->players.open_count >= LIMIT_OPEN_COMMANDS) {
        text_printf(why, "%d commands are waiting or running, which is the limit",
                    LIMIT_OPEN_COMMANDS);
        return VERDICT_LIMIT;
    }
    if (!symbols_have_room(&sim->scene.world.symbols,
                           cast_new_text_bytes(&sim->scene, &command->order))) {
        return refuse_new_words(why);
    }
    if (!players_weigh(&sim->players, command->player, command->level, &command->order, why)) {
        return VERDICT_IMPOSSIBLE;
    }
    *ticket = players_command(&sim->players, command->player, command->level, &command->order);
    return VERDICT_ACCEPTED;
}

static Verdict stop(Sim *sim, const Command *command, Text *why)
{
    if (command->stop_arc && !arcs_is_playing(&sim->arcs, command->stop_arc)) {
        text_printf(why, "no arc called '%s' is playing", command->stop_arc);
        return VERDICT_NOT_PLAYING;
    }
    if (command->stop_object == NONE) {
        arcs_stop(&sim->arcs, command->stop_arc);
    }
    if (!command->stop_arc) {
        players_stop(&sim->players, command->stop_object);
    }
    return VERDICT_ACCEPTED;
}

Verdict sim_command(Sim *sim, const Command *command, uint32_t *ticket, Text *why)
{
    Verdict verdict = VERDICT_ACCEPTED;
    switch (command->kind) {
    case COMMAND_PLAY_ARC:
        verdict = play_arc(sim, command->arc, why);
        break;
    case COMMAND_EVENT:
        verdict = give_order(sim, command, ticket, why);
        break;
    case COMMAND_STOP:
        verdict = stop(sim, command, why);
        break;
    }
    sim_spread_news(sim);
    return verdict;
}
