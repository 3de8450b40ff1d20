// The `plan` op. It gets a slice between each two ticks, so the world never pauses.
#pragma once

#include "net/stage/stage.h"

CallNeed planning_go_on(Stage *stage, Call *call);
