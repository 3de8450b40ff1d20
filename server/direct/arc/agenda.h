// The steps of a telling that are in play, kept up as others succeed, so that a tick costs no more
// in a long arc than in a short one.
#pragma once

#include "direct/arc/telling.h"

void agenda_enter(Agenda *agenda, Ledger *ledger);
// Call when steps have been added, removed or ordered anew, or have had a status out of their turn.
void agenda_forget(Agenda *agenda);

// Ascending, the numbers of the steps whose turn has ever come, but for those that have succeeded
// and cleaned up. It holds until the next call.
const IdArray *agenda_update(Telling *telling);
// These two go by the last update.
bool agenda_is_finished(const Telling *telling);
bool agenda_has_turn(const Telling *telling, const ToldStep *step);
