// What must hold for any input. A failure ends the process, and libFuzzer keeps the input.
#pragma once

#include "format/fault.h"

#include <jansson.h>

#define EXPECT(condition, detail) \
    ((condition) ? (void)0 : expect_fail(__FILE__, __LINE__, #condition, (detail)))

_Noreturn void expect_fail(const char *file, int line, const char *condition, const char *detail);

// There are errors if and only if the input was refused. Each fault has words, and a pointer.
void expect_faults(const Faults *faults, bool is_refused);
// The same for a file, whose faults have a line and a column instead.
void expect_file_faults(const Faults *faults, bool is_refused);
void expect_json(const Text *text);
