// The ops that look at a world's document and history, or put marks in them.
#pragma once

#include "net/desk/desk.h"

void consulting_document(Desk *desk, Call *call);
void consulting_download(Desk *desk, Call *call);
void consulting_uses(Desk *desk, Call *call);
void consulting_history(Desk *desk, Call *call);
void consulting_versions(Desk *desk, Call *call);
void consulting_save_version(Desk *desk, Call *call);
void consulting_delete_version(Desk *desk, Call *call);
void consulting_resolve(Desk *desk, Call *call);
