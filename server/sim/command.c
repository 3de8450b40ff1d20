// What players and authors ask of a simulation, between its ticks.
#include "sim/internal.h"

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
    if (sim_check_new_text(sim, new_bytes, why) != VERDICT_ACCEPTED) {
        return VERDICT_LIMIT;
    }
    arcs_play(&sim->arcs, arc);
    return VERDICT_ACCEPTED;
}

static bool is_others_puppet(const Sim *sim, const Command *command, ObjectId object)
{
    uint32_t player = world_player(&sim->scene.world, object);
    return player != NONE && player != command->player;
}

static ObjectId controlled_by(const Sim *sim, const Order *order, uint32_t nth)
{
    const Binding *binding = &order->bindings[nth];
    const Slot *slot = &model_event_tree(sim_model(sim), order->event)->slots[binding->slot];
    bool is_controlled = slot_is_controlled(slot) && binding->value.kind == VALUE_OBJECT;
    return is_controlled ? binding->value.id : NONE;
}

static ObjectId find_others_puppet(const Sim *sim, const Command *command)
{
    for (uint32_t i = 0; i < command->order.binding_count; i++) {
        ObjectId object = controlled_by(sim, &command->order, i);
        if (is_others_puppet(sim, command, object)) {
            return object;
        }
    }
    return NONE;
}

// Or the actor would walk on to the old point when the event is over.
static void forget_walks(Sim *sim, const Order *order)
{
    for (uint32_t i = 0; i < order->binding_count; i++) {
        ObjectId object = controlled_by(sim, order, i);
        if (world_player(&sim->scene.world, object) != NONE) {
            possession_steer(&sim->possession, object, (Steer){STEER_STAND});
        }
    }
}

static Verdict give_order(Sim *sim, const Command *command, uint32_t *ticket, Text *why)
{
    if (sim->players.open_count >= LIMIT_OPEN_COMMANDS) {
        text_printf(why, "%d commands are waiting or running, which is the limit",
                    LIMIT_OPEN_COMMANDS);
        return VERDICT_LIMIT;
    }
    if (sim_check_new_text(sim, cast_new_text_bytes(&sim->scene, &command->order), why) !=
        VERDICT_ACCEPTED) {
        return VERDICT_LIMIT;
    }
    ObjectId taken = find_others_puppet(sim, command);
    if (taken != NONE) {
        return sim_refuse(sim, VERDICT_BUSY, taken, "is possessed by another player", why);
    }
    if (!players_weigh(&sim->players, command->player, command->level, &command->order, why)) {
        return VERDICT_IMPOSSIBLE;
    }
    forget_walks(sim, &command->order);
    *ticket = players_command(&sim->players, command->player, command->level, &command->order);
    return VERDICT_ACCEPTED;
}

static Verdict stop(Sim *sim, const Command *command, Text *why)
{
    if (command->stop_arc && !arcs_is_playing(&sim->arcs, command->stop_arc)) {
        text_printf(why, "no arc called '%s' is playing", command->stop_arc);
        return VERDICT_NOT_PLAYING;
    }
    if (is_others_puppet(sim, command, command->object)) {
        scheduler_explain_busy(&sim->scheduler, command->object, why);
        return VERDICT_BUSY;
    }
    if (command->object == NONE && !command->spares_others) {
        arcs_stop(&sim->arcs, command->stop_arc);
    }
    if (!command->stop_arc) {
        players_stop_own(&sim->players, command->spares_others ? command->player : NONE,
                         command->object);
    }
    return VERDICT_ACCEPTED;
}

static Verdict obey(Sim *sim, const Command *command, uint32_t *ticket, Text *why)
{
    switch (command->kind) {
    case COMMAND_PLAY_ARC:
        return play_arc(sim, command->arc, why);
    case COMMAND_EVENT:
        return give_order(sim, command, ticket, why);
    case COMMAND_STOP:
        return stop(sim, command, why);
    default:
        return command->kind < COMMAND_DRIVE ? sim_command_play(sim, command, ticket, why)
                                             : sim_command_engine(sim, command, ticket, why);
    }
}

Verdict sim_command(Sim *sim, const Command *command, uint32_t *ticket, Text *why)
{
    IdArray *numbers = &sim->player_numbers;
    Command own = *command;
    own.player = 0;
    while (own.player < numbers->count && numbers->items[own.player] != command->player) {
        own.player++;
    }
    Verdict verdict = obey(sim, &own, ticket, why);
    // Only these leave a player's mark on the state.
    bool is_personal =
        own.kind == COMMAND_EVENT || own.kind == COMMAND_POSSESS || own.kind == COMMAND_GRASP;
    if (verdict == VERDICT_ACCEPTED && is_personal && own.player == numbers->count) {
        ARRAY_PUSH(numbers, command->player);
    }
    sim_spread_news(sim);
    return verdict;
}
