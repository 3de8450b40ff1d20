// One casting of one crowd; for the crowd director's own files.
#pragma once

#include "direct/crowds.h"

// Casts every free member that some wanted activity has a part for.
void roll_call(Crowds *crowds, ObjectId crowd);
