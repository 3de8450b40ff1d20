// The first half of a mapping: matching two models by name.
#pragma once

#include "model/mapping.h"

// Fills every table of ids but those of trees and nodes.
void renaming_match(Mapping *mapping, const Renaming *renamings, size_t count);
