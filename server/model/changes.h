// The second half of a mapping: what has changed in that which has kept its name.
#pragma once

#include "model/mapping.h"

void changes_find(Mapping *mapping);
// Its part about objects, their start values and their links.
void changes_find_in_objects(Mapping *mapping);
