// What an engine does to a world: driving, stimuli, spawning and removing.
#include "sim/internal.h"

#include <string.h>

enum {
    LIMIT_DRIVEN = 1024,
    // Between two ticks. Each may reach a large crowd.
    LIMIT_WAITING_STIMULI = 64,
};

static Verdict check_drivable(const Sim *sim, const Command *command, Text *why)
{
    Verdict verdict = sim_check_possessed(sim, command, why);
    if (verdict != VERDICT_ACCEPTED) {
        return verdict;
    }
    if (hands_grip_on(&sim->hands, command->object)) {
        return sim_refuse(sim, VERDICT_BUSY, command->object, "is in a player's hand", why);
    }
    if (sim->possession.driven_count == LIMIT_DRIVEN &&
        !possession_find_drive(&sim->possession, command->object)) {
        text_printf(why, "%d actors are driven, which is the limit", LIMIT_DRIVEN);
        return VERDICT_LIMIT;
    }
    bool has_new_clip =
        command->clip && symbols_find(&sim->scene.world.symbols, command->clip) == NONE;
    return sim_check_new_text(sim, has_new_clip ? strlen(command->clip) + 1 : 0, why);
}

static Verdict drive(Sim *sim, const Command *command, Text *why)
{
    Verdict verdict = check_drivable(sim, command, why);
    if (verdict != VERDICT_ACCEPTED) {
        return verdict;
    }
    Drive drive = {command->points[0], .facing = command->facing, .clip = NONE};
    if (command->velocity) {
        float speed_mps = max_float(vec2_length(*command->velocity), TOP_SPEED_MPS);
        drive.velocity = vec2_scale(*command->velocity, TOP_SPEED_MPS / speed_mps);
        drive.has_velocity = true;
    }
    if (command->clip) {
        drive.clip = symbols_add(&sim->scene.world.symbols, command->clip);
    }
    possession_drive(&sim->possession, command->object, drive);
    return VERDICT_ACCEPTED;
}

// A doer who has just been driven elsewhere does it there.
static Vec2 place_of_stimulus(const Sim *sim, const Command *command)
{
    if (command->point_count) {
        return command->points[0];
    }
    const Drive *drive = possession_find_drive(&sim->possession, command->object);
    bool is_pending = drive && drive->tick == sim->scene.world.tick;
    return is_pending ? drive->at : scene_position(&sim->scene, command->object);
}

static Verdict stimulate(Sim *sim, const Command *command, Text *why)
{
    if (sim_check_present(sim, command->object, why) != VERDICT_ACCEPTED ||
        sim_check_present(sim, command->target, why) != VERDICT_ACCEPTED) {
        return VERDICT_IMPOSSIBLE;
    }
    if (world_player(&sim->scene.world, command->object) != NONE &&
        sim_check_possessed(sim, command, why) != VERDICT_ACCEPTED) {
        return VERDICT_BUSY;
    }
    if (sim->scene.incidents.count == LIMIT_WAITING_STIMULI) {
        text_printf(why, "%d stimuli wait for the next tick, which is the limit",
                    LIMIT_WAITING_STIMULI);
        return VERDICT_LIMIT;
    }
    Vec2 point = scene_clamp(&sim->scene, place_of_stimulus(sim, command));
    ARRAY_PUSH(&sim->scene.incidents,
               (Incident){++sim->scheduler.start_count, command->deed, command->object,
                          command->target, command->heard_m, point});
    return VERDICT_ACCEPTED;
}

static ObjectId find_absent(const Sim *sim, const Supply *supply)
{
    for (ObjectId actor = supply->first; actor < supply->first + supply->count; actor++) {
        if (scene_lacks(&sim->scene, actor)) {
            return actor;
        }
    }
    return NONE;
}

static Verdict spawn(Sim *sim, const Command *command, uint32_t *spawned, Text *why)
{
    ObjectId actor = command->object != NONE
                         ? command->object
                         : find_absent(sim, &sim_model(sim)->supplies[command->supply]);
    if (actor == NONE) {
        return sim_refuse_spent(sim, command->supply, why);
    }
    if (!scene_lacks(&sim->scene, actor)) {
        return sim_refuse(sim, VERDICT_IMPOSSIBLE, actor, "is in the world already", why);
    }
    sim_spawn(sim, actor, command->points[0], command->facing);
    *spawned = actor;
    return VERDICT_ACCEPTED;
}

static Verdict remove_actor(Sim *sim, const Command *command, Text *why)
{
    if (scene_lacks(&sim->scene, command->object)) {
        return sim_check_present(sim, command->object, why);
    }
    if (sim_check_unclaimed(sim, command, why) != VERDICT_ACCEPTED) {
        return VERDICT_BUSY;
    }
    sim_remove(sim, command->object);
    return VERDICT_ACCEPTED;
}

Verdict sim_command_engine(Sim *sim, const Command *command, uint32_t *ticket, Text *why)
{
    switch (command->kind) {
    case COMMAND_DRIVE:
        return drive(sim, command, why);
    case COMMAND_STIMULUS:
        return stimulate(sim, command, why);
    case COMMAND_SPAWN:
        return spawn(sim, command, ticket, why);
    default:
        return remove_actor(sim, command, why);
    }
}
