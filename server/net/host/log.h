// The daemon's log on stderr: a line of time, who and what. Any thread may write one.
#pragma once

#include "base/ids.h"

// The line is cut to a bounded length, and its control characters are escaped. If whatever reads
// stderr has fallen behind, it is dropped rather than waited for.
void log_line(const char *who, const char *format, ...) PRINTF_LIKE(2);
