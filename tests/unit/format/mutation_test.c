// However a world is mangled, it is either refused with a placed fault or compiles to a model whose
// every id is in range. Under the sanitizers, this also finds leaks and stray reads.
#include "describe.h"
#include "mangle.h"
#include "support.h"

enum {
    ROUNDS = 1500,
    MOST_CHANGES = 3,
};

// Returns whether it loaded.
static bool judge(Outcome outcome, uint64_t seed)
{
    bool has_loaded = outcome.model != NULL;
    bool is_sound = has_loaded == (outcome.faults.error_count == 0);
    ARRAY_EACH (const Fault, fault, &outcome.faults.list) {
        is_sound = is_sound && fault->file && fault->line > 0 && fault->column > 0;
    }
    if (!is_sound) {
        cr_assert_fail("seed %ju: %s", (uintmax_t)seed, text_string(&outcome.report));
    }
    if (has_loaded) {
        Text text = describe_model(outcome.model);
        ARRAY_FREE(&text);
    }
    outcome_free(&outcome);
    return has_loaded;
}

// An object that shares those sections with the world; for NULL, the world itself.
static json_t *select_sections(json_t *world, const char *const *sections)
{
    json_t *part = sections ? json_object() : json_incref(world);
    for (; sections && *sections; sections++) {
        json_object_set(part, *sections, json_object_get(world, *sections));
    }
    return part;
}

static void mangle_values(const json_t *original, const char *const *sections, uint32_t rounds)
{
    uint32_t loaded_count = 0;
    for (uint64_t seed = 0; seed < rounds; seed++) {
        Random random = random_stream(seed, "world", "mangle");
        json_t *world = json_deep_copy(original);
        json_t *part = select_sections(world, sections);
        for (uint32_t left = 1 + random_below(&random, MOST_CHANGES); left > 0; left--) {
            mangle(part, &random);
        }
        json_decref(part);
        loaded_count += judge(outcome_of_json(world), seed);
        json_decref(world);
    }
    cr_expect(loaded_count > 0 && loaded_count < rounds, "%u loaded", loaded_count);
}

Test(mutation, of_the_samplers_values)
{
    json_t *sampler = support_read_json(SAMPLER_PATH);
    mangle_values(sampler, NULL, ROUNDS);
    json_decref(sampler);
}

Test(mutation, of_the_samplers_minds)
{
    static const char *const sections[] = {"reactions", "episodes", "conditions", "feelings",
                                           "palette",   "cameras",  "shots",      NULL};
    json_t *sampler = support_read_json(SAMPLER_PATH);
    mangle_values(sampler, sections, ROUNDS);
    json_decref(sampler);
}

Test(mutation, of_a_world_that_replaces_all_of_the_library)
{
    json_t *world = support_read_json("server/worlds/standard.json");
    json_object_set_new(world, "use", json_string("standard"));
    mangle_values(world, NULL, ROUNDS / 5);
    json_decref(world);
}

Test(mutation, of_the_samplers_bytes)
{
    static const char troubles[] = "{}[]\",:\\/*'\n\r 0-.e\xff\xc3";
    Text file = support_read(SAMPLER_PATH);
    Arena arena = {0};
    uint32_t loaded_count = 0;
    for (uint64_t seed = 0; seed < ROUNDS; seed++) {
        Random random = random_stream(seed, "file", "mangle");
        char *bytes = arena_copy(&arena, file.items, file.count, 1);
        for (uint32_t left = 1 + random_below(&random, MOST_CHANGES); left > 0; left--) {
            uint32_t at = random_below(&random, file.count);
            bytes[at] = troubles[random_below(&random, sizeof troubles)];
        }
        uint32_t size = seed % 10 ? file.count : random_below(&random, file.count);
        loaded_count += judge(outcome_of_bytes(bytes, size), seed);
        arena_reset(&arena);
    }
    cr_expect(loaded_count > 0 && loaded_count < ROUNDS, "%u loaded", loaded_count);
    arena_free(&arena);
    ARRAY_FREE(&file);
}
