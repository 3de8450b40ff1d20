// The ops that act in a world: playing an arc, and all that a player does.
#pragma once

#include "net/stage/stage.h"

void commands_read_play_arc(Item *request, Arguments *arguments);

CallNeed commands_give(Stage *stage, Call *call);
