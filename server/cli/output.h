// A file that a run writes. Every failure is told on stderr, once.
#pragma once

#include "base/text.h"

#include <stdio.h>

// All zeroes is an output that nobody asked for, which takes everything and keeps nothing.
typedef struct {
    const char *path;
    FILE *file;
    bool has_failed;
} Output;

// `taken` lists files that must not be overwritten; some may be NULL.
bool output_is_free(const char *path, const char *const *taken, size_t taken_count);
// `path` may be NULL.
bool output_open(Output *output, const char *path, const char *const *taken, size_t taken_count);
// Writes the text and empties it.
void output_write(Output *output, Text *text);
// Whether all of it reached the file.
bool output_close(Output *output);
