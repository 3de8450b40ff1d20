// Reading a file whole.
#pragma once

#include "base/text.h"

// Returns 0, or an errno value; EFBIG for more than a document may hold. Pipes work too.
int file_read(const char *path, Text *content);
