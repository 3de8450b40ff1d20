#include "table.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

enum {
    LONGEST_ROW = 256
};

// Returns the width of the first cell, and moves on to the next, or to NULL.
static int take_cell(const char **cells)
{
    size_t width = strcspn(*cells, "|");
    *cells = (*cells)[width] ? *cells + width + 1 : NULL;
    return (int)width;
}

void table_begin(const char *heading)
{
    table_row(heading, "%s", heading);
    for (const char *titles = heading; titles;) {
        char end = titles == heading ? '-' : ':';
        putchar('|');
        for (int dashes = take_cell(&titles) + 1; dashes > 0; dashes--) {
            putchar('-');
        }
        putchar(end);
    }
    puts("|");
}

void table_row(const char *heading, const char *format, ...)
{
    char row[LONGEST_ROW];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(row, sizeof row, format, arguments);
    va_end(arguments);
    for (const char *titles = heading, *cells = row; titles && cells;) {
        const char *cell = cells;
        int width = take_cell(&titles);
        int length = take_cell(&cells);
        printf("| %*.*s ", cell == row ? -width : width, length, cell);
    }
    puts("|");
    fflush(stdout);
}
