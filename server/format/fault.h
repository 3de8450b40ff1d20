// What is wrong with a file or a request, and where.
#pragma once

#include "base/arena.h"
#include "base/text.h"

#include <stdio.h>

enum {
    // Beyond this, faults are only counted.
    LIMIT_FAULTS = 1000
};

typedef enum {
    FAULT_MALFORMED,
    FAULT_UNKNOWN_NAME, // well formed, but the world has nothing of that name
    FAULT_WARNING,      // does not stop the world from loading
} FaultKind;

typedef struct {
    FaultKind kind;
    const char *pointer; // RFC 6901; empty for the whole document, and NULL if that is not JSON
    const char *message;
    bool is_in_key;  // about the key of the member at `pointer`, not its value
    uint32_t offset; // of the byte inside the string at `pointer`, or NONE
    // Set by document_locate; until then NULL and 0. Both count from 1, columns in characters.
    const char *file;
    uint32_t line;
    uint32_t column;
} Fault;

// Owns its strings. All zeroes is an empty list.
typedef struct {
    ARRAY(Fault) list;
    uint32_t error_count; // all but warnings, whether listed or not
    uint32_t unlisted_count;
    Arena arena;
} Faults;

// Copies the fault and its strings.
void faults_push(Faults *faults, Fault fault);
// A fault about the value at `pointer`.
void faults_add(Faults *faults, FaultKind kind, const char *pointer, const char *format, ...)
    PRINTF_LIKE(4);
// Whether such a fault is listed for that place.
bool faults_mention(const Faults *faults, FaultKind kind, const char *pointer);
// Whether there are more errors than are listed, so that looking for others is of little use.
static inline bool faults_are_overflowing(const Faults *faults)
{
    return faults->error_count > LIMIT_FAULTS;
}
// Whether there are errors, and each of them is an unknown name.
bool faults_are_unknown_names(const Faults *faults);
// Appends `file:line:column: /json/pointer: message`, with control characters escaped.
void fault_describe(const Fault *fault, Text *text);
// Appends the first error, and how many more there are.
void faults_summarise(const Faults *faults, Text *message);
// One line for each.
void faults_print(const Faults *faults, FILE *stream);
void faults_free(Faults *faults);
