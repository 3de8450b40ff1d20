// One casting of one crowd; for the crowd director's own files.
#pragma once

#include "direct/crowd/crowds.h"

// Casts every free member that some wanted activity has a part for.
void allocation_cast(Crowds *crowds, ObjectId crowd);
