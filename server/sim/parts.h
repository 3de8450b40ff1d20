// What a simulation is made of; for its own files.
#pragma once

#include "direct/arcs.h"
#include "direct/crowds.h"
#include "direct/hands.h"
#include "direct/mind/minds.h"
#include "direct/players.h"
#include "direct/possession.h"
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
};

// Lets the directors hear all that the scheduler has to tell, and what follows from that.
void sim_spread_news(Sim *sim);
// Runs trees and spreads news until nothing more can happen in this tick.
void sim_run_trees(Sim *sim);
// The commands from COMMAND_POSSESS on.
Verdict sim_command_play(Sim *sim, const Command *command, uint32_t *ticket, Text *why);
