// Loads worlds for the compiler's tests. JSON in C strings is written with ` for ".
#pragma once

#include "format/world_file.h"

#include <criterion/criterion.h>

#define SAMPLER_PATH "tests/unit/format/sampler.json"
#define MARKET_PATH "server/worlds/market.json"

typedef struct {
    Model *model;
    Faults faults;
    Text report; // the faults, as `walkon check` prints them
} Outcome;

// The path is from the project's root.
Text support_read(const char *path);
json_t *support_read_json(const char *path);
// For the caller to free.
char *support_untick(const char *ticked);
json_t *support_parse(const char *ticked);
// The same values, whatever the order of keys and the spelling of numbers.
void support_expect_json(json_t *json, json_t *expected);
// RFC 7386: objects merge, and null removes. Takes over the patch.
void support_patch(json_t *json, json_t *patch);

Outcome outcome_of_bytes(const char *bytes, size_t size);
Outcome outcome_of_json(const json_t *json);
Outcome outcome_of_text(const char *ticked);
// The sampler, with a patch that this takes over.
Outcome outcome_of_patch(json_t *patch);
// There is just one fault, at this pointer and with these words in it.
void outcome_expect_fault(const Outcome *outcome, const char *pointer, const char *words);
void outcome_free(Outcome *outcome);
// Asserts that there is no fault, and keeps only the model.
Model *outcome_model(Outcome outcome);

Model *support_sampler(const char *ticked_patch);
// Asserts that the name is there.
uint32_t support_find(const Names *names, const char *name);
// Compares, then frees the text.
void support_expect_text(Text text, const char *expected);
