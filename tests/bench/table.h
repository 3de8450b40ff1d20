// Prints results on stdout as a Markdown table.
#pragma once

#include "base/ids.h"

// A heading is the titles of the columns with `|` between them. Its titles set the widths, so pad
// them with spaces as needed. The first column is aligned to the left and the rest to the right.
void table_begin(const char *heading);
// Once formatted, the row has `|` between its cells.
void table_row(const char *heading, const char *format, ...) PRINTF_LIKE(2);
