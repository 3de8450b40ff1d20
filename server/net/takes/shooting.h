// The job that makes a take of a stored arc, in a run of its own from the world's start.
#pragma once

#include "net/stage/stage.h"

// Accepts or refuses the call.
void shooting_start(Stage *stage, Call *call);
