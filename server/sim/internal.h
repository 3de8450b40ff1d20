// What a simulation is made of; for its own files.
#pragma once

#include "direct/arc/arcs.h"
#include "direct/crowd/crowds.h"
#include "direct/mind/minds.h"
#include "direct/player/hands.h"
#include "direct/player/players.h"
#include "direct/player/possession.h"
#include "direct/routine.h"
#include "sim/sim.h"

struct Sim {
    Ledger ledger;
    Scene scene;
    Runner runner;
    Scheduler scheduler;
    Routines routines;
    Crowds crowds;
    Arcs arcs;
    Minds minds;
    Players players;
    Possession possession;
    Hands hands;
    // The state knows a player by its place in this list, so that the hash does not depend on the
    // numbers that connections happen to have.
    IdArray player_numbers;
};

// Lets the directors hear all that the scheduler has to tell, and what follows from that.
void sim_spread_news(Sim *sim);
// Runs trees and spreads news until nothing more can happen in this tick.
void sim_run_trees(Sim *sim);
// Ends an episode or a reaction that has no run, with all the cleanup that it owes and no waits.
void sim_wind_up(Sim *sim, PursuitId id, const char *why);

// The commands from COMMAND_POSSESS on, and among them those from COMMAND_DRIVE on.
Verdict sim_command_play(Sim *sim, const Command *command, uint32_t *ticket, Text *why);
Verdict sim_command_engine(Sim *sim, const Command *command, uint32_t *ticket, Text *why);
// These give the reason in `why`, unless they accept.
Verdict sim_refuse(const Sim *sim, Verdict verdict, ObjectId object, const char *problem,
                   Text *why);
Verdict sim_refuse_spent(const Sim *sim, uint32_t supply, Text *why);
Verdict sim_check_present(const Sim *sim, ObjectId object, Text *why);
Verdict sim_check_possessed(const Sim *sim, const Command *command, Text *why);
// Neither another player nor a protected arc has the command's object.
Verdict sim_check_unclaimed(const Sim *sim, const Command *command, Text *why);
Verdict sim_check_new_text(const Sim *sim, size_t bytes, Text *why);

// The actor is absent, or for the second present. A facing of zero leaves it as it was.
void sim_spawn(Sim *sim, ObjectId actor, Vec2 point, Vec2 facing);
void sim_remove(Sim *sim, ObjectId actor);
