// A `plan` request in progress. It gets a slice between each two ticks, so the world never pauses.
#pragma once

typedef struct Planning Planning;

// Takes NULL too.
void planning_free(Planning *planning);
