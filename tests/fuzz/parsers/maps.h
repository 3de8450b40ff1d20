// What the targets for maps share.
#pragma once

#include "format/map/map.h"
#include "input.h"

// The map is refused, or gives a world file that loads.
void maps_import(InputPart map, MapOptions options);
