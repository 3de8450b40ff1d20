// What a simulation is made of; for its own files.
#pragma once

#include "direct/arcs.h"
#include "direct/crowds.h"
#include "direct/players.h"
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
    Players players;
};

// Lets the directors hear all that the scheduler has to tell, and what follows from that.
void sim_spread_news(Sim *sim);
