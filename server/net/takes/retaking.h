// The job that makes a take of a stretch of a world's past, by living through it again.
#pragma once

#include "net/stage/stage.h"

// Accepts or refuses the call.
void retaking_start(Stage *stage, Call *call);
