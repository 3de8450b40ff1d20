// What a walker does when the ground has been edited.
#pragma once

#include "space/walking/walker.h"

// Whether the walker, or what is left of its route, is near the change.
bool new_ground_disturbs(const GroundChange *ground_change, const Walker *walker);
// Steps out of any obstacle, and sets out again for the same point. One who has no way there is
// reported as stuck by the next step.
void new_ground_recover(const Surroundings *around, const Walker *walker);
