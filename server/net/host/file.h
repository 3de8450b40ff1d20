// Reading a file whole.
#pragma once

#include "base/text.h"

#include <stdio.h>

// These return 0, or an errno value; EFBIG for more than a document may hold. Pipes work too.
int file_read(const char *path, Text *content);
int file_read_stream(FILE *file, Text *content);
