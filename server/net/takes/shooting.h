// The job that makes a take of a stored arc, in a run of its own from the world's start.
#pragma once

#include "net/stage.h"

CallNeed shooting_start(Stage *stage, Call *call);
