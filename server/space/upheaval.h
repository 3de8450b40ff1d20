// What a walker does when the ground has been edited.
#pragma once

#include "space/walker.h"

// Whether the walker, or what is left of its route, is near the change.
bool upheaval_disturbs(const Upheaval *upheaval, const Walker *walker);
// Steps out of any obstacle, and sets out again for the same point. One who has no way there is
// reported as stuck by the next step.
void upheaval_recover(const Surroundings *around, const Walker *walker);
