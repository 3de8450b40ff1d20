// The ops that change the present document, and the one that only asks whether they could.
#pragma once

#include "net/desk/desk.h"

void revising_edit(Desk *desk, Call *call);
void revising_rename(Desk *desk, Call *call);
void revising_check(Desk *desk, Call *call);
