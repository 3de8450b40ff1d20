// The `rehearse` op: a job that plays an arc on many seeds, apart from the running world.
#pragma once

#include "format/json/item.h"
#include "net/stage/stage.h"

void rehearsing_read(Item *request, Arguments *arguments);
CallNeed rehearsing_start(Stage *stage, Call *call);
