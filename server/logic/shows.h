// What flags look like: postures, carried props and dropped ones. They follow the state, so
// whatever gives a flag back gives them back too.
#pragma once

#include "logic/scene.h"

void shows_init(Scene *scene, Ledger *ledger);
// Call when one of the object's keys has changed, or its walk has ended.
void shows_update(Scene *scene, ObjectId object);
// Returns NULL unless the owner's prop lies on the ground.
const Dropped *shows_find_dropped(const Scene *scene, ObjectId owner, SymbolId prop);
