// Prints results on stdout as a Markdown table.
#pragma once

#include "measure.h"

void table_print_header(void);
void table_print_row(const Result *result);
