// What libFuzzer gives a target: one or more parts, with a line of two dashes between them.
#pragma once

#include "base/text.h"

#include <jansson.h>

#define INPUT_DIVIDER "\n--\n"

// It fills an allocation of its own and has no terminator, so that ASan sees a read past its end.
typedef struct {
    char *bytes;
    size_t size;
} InputPart;

typedef ARRAY(InputPart) Input;

// Each target defines this. The input has at least one part.
void fuzz(const Input *input);

Input input_split(const uint8_t *data, size_t size);
// Past the last part, an empty one.
InputPart input_part(const Input *input, uint32_t index);
void input_free(Input *input);

// NULL unless it is a strict JSON list or object.
json_t *input_parse(InputPart part);
