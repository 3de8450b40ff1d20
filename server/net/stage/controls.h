// The ops that control a world's time, and its jobs.
#pragma once

#include "net/stage/stage.h"

void controls_read_pause(Item *request, Arguments *arguments);
void controls_read_step(Item *request, Arguments *arguments);
void controls_read_speed(Item *request, Arguments *arguments);
void controls_read_reset(Item *request, Arguments *arguments);
void controls_read_cancel(Item *request, Arguments *arguments);

CallNeed controls_pause(Stage *stage, Call *call);
CallNeed controls_step(Stage *stage, Call *call);
CallNeed controls_speed(Stage *stage, Call *call);
CallNeed controls_reset(Stage *stage, Call *call);
CallNeed controls_cancel(Stage *stage, Call *call);
