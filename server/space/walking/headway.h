// How a walk is going: whether the walker is held up, has arrived or should give up.
#pragma once

#include "space/walking/gait.h"

// Call each of these once a tick, after the walker has moved.
void headway_note(const Surroundings *around, const Walker *walker, const Intent *intent);
bool headway_has_arrived(const Surroundings *around, const Walker *walker);
bool headway_gives_up(const Surroundings *around, const Walker *walker);
