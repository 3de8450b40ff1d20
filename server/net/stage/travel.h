// The ops that look into a world's past, or go on from there.
#pragma once

#include "format/json/item.h"
#include "net/stage/stage.h"

void travel_read_timeline(Item *request, Arguments *arguments);
void travel_read_seek(Item *request, Arguments *arguments);
void travel_read_branch(Item *request, Arguments *arguments);
void travel_read_replay(Item *request, Arguments *arguments);
// For a field that may be left out, which gives NONE.
uint32_t travel_read_count(const Item *item);

CallNeed travel_timeline(Stage *stage, Call *call);
CallNeed travel_seek(Stage *stage, Call *call);
CallNeed travel_branch(Stage *stage, Call *call);
CallNeed travel_replay(Stage *stage, Call *call);

// That of the call's `epoch`, or the live one for NONE. Else NULL, and the call is refused.
const Branch *travel_find_epoch(Stage *stage, Call *call);
// The same, if it has moments that can be reached.
const Branch *travel_find_branch(Stage *stage, Call *call);
// Brings the client back to the live world, if it is elsewhere.
void travel_return(Stage *stage, Client *client);
// Between ticks. Takes over the branch and the simulation at its end, as the live ones.
void travel_go_on(Stage *stage, Branch *branch, Sim *sim);
