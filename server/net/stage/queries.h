// The ops that ask about the world that a client sees, and change nothing.
#pragma once

#include "net/stage/stage.h"

void queries_read_status(Item *request, Arguments *arguments);
void queries_read_inspect(Item *request, Arguments *arguments);

CallNeed queries_status(Stage *stage, Call *call);
CallNeed queries_inspect(Stage *stage, Call *call);
CallNeed queries_ask(Stage *stage, Call *call);
