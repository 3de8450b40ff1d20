// Possession and gestures: what may be done, and by whom.
#include "sim/internal.h"

enum {
    // Between two ticks, as in a paused world.
    LIMIT_WAITING_GESTURES = 1024
};

static void drop_in_place(Sim *sim, ObjectId object)
{
    hands_drop(&sim->hands, object, scene_position(&sim->scene, object));
}

static void let_go(Sim *sim, ObjectId actor)
{
    players_stop(&sim->players, actor);
    possession_let_go(&sim->possession, actor);
}

static void let_go_of_all_but(Sim *sim, uint32_t player, ObjectId kept)
{
    for (uint32_t i = sim->possession.puppets.count; i-- > 0;) {
        ObjectId actor = sim->possession.puppets.items[i].actor;
        if (actor != kept && world_player(&sim->scene.world, actor) == player) {
            let_go(sim, actor);
        }
    }
}

static Verdict possess(Sim *sim, const Command *command, Text *why)
{
    uint32_t player = world_player(&sim->scene.world, command->object);
    if (player != NONE && player != command->player) {
        return sim_refuse(sim, VERDICT_BUSY, command->object, "is possessed by another player",
                          why);
    }
    if (sim_check_present(sim, command->object, why) != VERDICT_ACCEPTED) {
        return VERDICT_IMPOSSIBLE;
    }
    if (!command->keeps_others) {
        let_go_of_all_but(sim, command->player, command->object);
    }
    if (player == NONE) {
        possession_take(&sim->possession, command->object, command->player);
    }
    return VERDICT_ACCEPTED;
}

static Verdict release(Sim *sim, const Command *command, Text *why)
{
    if (command->object != NONE) {
        Verdict verdict = sim_check_possessed(sim, command, why);
        if (verdict == VERDICT_ACCEPTED) {
            let_go(sim, command->object);
        }
        return verdict;
    }
    let_go_of_all_but(sim, command->player, NONE);
    for (uint32_t i = sim->hands.grips.count; i-- > 0;) {
        if (sim->hands.grips.items[i].player == command->player) {
            drop_in_place(sim, sim->hands.grips.items[i].object);
        }
    }
    return VERDICT_ACCEPTED;
}

static Verdict walk(Sim *sim, const Command *command, Text *why)
{
    Verdict verdict = sim_check_possessed(sim, command, why);
    if (verdict != VERDICT_ACCEPTED) {
        return verdict;
    }
    Steer steer = {STEER_STAND, .pace = command->pace};
    if (command->point_count) {
        steer.kind = command->is_heading ? STEER_ALONG : STEER_TO_POINT;
        steer.vector = command->points[0];
    }
    Vec2 end;
    if (steer.kind == STEER_TO_POINT &&
        !navigator_walk_end(sim->scene.navigator, scene_position(&sim->scene, command->object),
                            steer.vector, &end)) {
        return sim_refuse(sim, VERDICT_IMPOSSIBLE, command->object,
                          "has no way there: the goal is walled off", why);
    }
    if (steer.kind != STEER_STAND) {
        players_stop(&sim->players, command->object);
    }
    possession_end_drive(&sim->possession, command->object);
    possession_steer(&sim->possession, command->object, steer);
    return VERDICT_ACCEPTED;
}

static Verdict grasp(Sim *sim, const Command *command, Text *why)
{
    const Model *model = sim_model(sim);
    ObjectId object = command->object;
    if (!model_is_actor(model, object) && !model_is_loose(model, object)) {
        return sim_refuse(sim, VERDICT_IMPOSSIBLE, object, "is fixed to the ground", why);
    }
    if (sim_check_unclaimed(sim, command, why) != VERDICT_ACCEPTED) {
        return VERDICT_BUSY;
    }
    possession_end_drive(&sim->possession, object);
    hands_grasp(&sim->hands, command->player, object);
    return VERDICT_ACCEPTED;
}

static Verdict move_grasped(Sim *sim, const Command *command, Text *why)
{
    const Grip *grip = hands_grip_on(&sim->hands, command->object);
    if (!grip || grip->player != command->player) {
        return sim_refuse(sim, grip ? VERDICT_BUSY : VERDICT_IMPOSSIBLE, command->object,
                          "is not in this player's hand", why);
    }
    if (command->kind == COMMAND_CARRY) {
        hands_carry(&sim->hands, command->object, command->points[0]);
    } else if (command->point_count) {
        hands_drop(&sim->hands, command->object, command->points[0]);
    } else {
        drop_in_place(sim, command->object);
    }
    return VERDICT_ACCEPTED;
}

static Verdict add(Sim *sim, const Command *command, uint32_t *added, Text *why)
{
    const Supply *supply = &sim_model(sim)->supplies[command->supply];
    if (!model_is_actor(sim_model(sim), supply->first)) {
        *added = hands_add(&sim->hands, supply, command->points[0]);
        return *added == NONE ? sim_refuse_spent(sim, command->supply, why) : VERDICT_ACCEPTED;
    }
    Command spawn = *command;
    spawn.kind = COMMAND_SPAWN;
    Verdict verdict = sim_command_engine(sim, &spawn, added, why);
    if (verdict == VERDICT_ACCEPTED) {
        hands_show_added(&sim->hands, *added);
    }
    return verdict;
}

static Verdict gesture(Sim *sim, const Command *command, uint32_t *ticket, Text *why)
{
    if (sim->scene.signs.count >= LIMIT_WAITING_GESTURES) {
        text_printf(why, "%d gestures wait for the next tick, which is the limit",
                    LIMIT_WAITING_GESTURES);
        return VERDICT_LIMIT;
    }
    if (sim_check_present(sim, command->object, why) != VERDICT_ACCEPTED) {
        return VERDICT_IMPOSSIBLE;
    }
    switch (command->kind) {
    case COMMAND_GRASP:
        return grasp(sim, command, why);
    case COMMAND_ADD:
        return add(sim, command, ticket, why);
    case COMMAND_TOUCH:
        hands_touch(&sim->hands, command->object);
        return VERDICT_ACCEPTED;
    default:
        hands_draw(&sim->hands, command->points, command->point_count);
        return VERDICT_ACCEPTED;
    }
}

Verdict sim_command_play(Sim *sim, const Command *command, uint32_t *ticket, Text *why)
{
    switch (command->kind) {
    case COMMAND_POSSESS:
        return possess(sim, command, why);
    case COMMAND_RELEASE:
        return release(sim, command, why);
    case COMMAND_WALK:
        return walk(sim, command, why);
    case COMMAND_CARRY:
    case COMMAND_DROP:
        return move_grasped(sim, command, why);
    default:
        return gesture(sim, command, ticket, why);
    }
}
