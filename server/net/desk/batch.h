// Edits that have come together share one build of the terrain, and one flush of the disk.
#pragma once

#include "net/desk/desk.h"

// Answers the first of the calls, or the first few, and returns those. Nothing is pending in the
// book before or after. `commit_ns` keeps how long the last commit took.
Calls batch_answer(Desk *desk, Calls *calls, uint64_t *commit_ns);
