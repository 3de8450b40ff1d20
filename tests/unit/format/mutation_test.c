// However a world is mangled, it is either refused with a placed fault or compiles to a model whose
// every id is in range. Under the sanitizers, this also finds leaks and stray reads.
#include "describe.h"
#include "support.h"

enum {
    ROUNDS = 1500,
    MOST_CHANGES = 3,
};

// A value, and the list or object that holds it.
typedef struct {
    json_t *parent;
    const char *key; // NULL in a list
    size_t index;
    json_t *value;
} Site;

typedef ARRAY(Site) Sites;

static void list_sites(json_t *json, Sites *sites)
{
    const char *key = NULL;
    size_t index = 0;
    json_t *value = NULL;
    json_object_foreach (json, key, value) {
        ARRAY_PUSH(sites, (Site){json, key, 0, value});
        list_sites(value, sites);
    }
    json_array_foreach (json, index, value) {
        ARRAY_PUSH(sites, (Site){json, NULL, index, value});
        list_sites(value, sites);
    }
}

static const Site *draw_site(const Sites *sites, Random *random)
{
    return &sites->items[random_below(random, sites->count)];
}

// Where a word starts or ends.
static size_t draw_cut(const char *text, Random *random)
{
    size_t at = random_below(random, (uint32_t)strlen(text) + 1);
    return at + strcspn(text + at, " .:(,)");
}

static json_t *splice(const char *head, const Sites *sites, Random *random)
{
    const char *tail = NULL;
    while (!tail) {
        const Site *site = draw_site(sites, random);
        tail = json_is_string(site->value) ? json_string_value(site->value) : site->key;
    }
    int length = (int)draw_cut(head, random);
    return json_sprintf("%.*s%s", length, head, tail + (length ? draw_cut(tail, random) : 0));
}

static void mutate(json_t *world, const json_t *oddities, Random *random)
{
    Sites sites = {0};
    list_sites(world, &sites);
    Site site = *draw_site(&sites, random);
    const Site *other = draw_site(&sites, random);
    uint32_t way = random_below(random, 6);
    json_t *value = NULL;
    if (way < 2 && json_is_string(site.value)) {
        value = splice(json_string_value(site.value), &sites, random);
    } else if (way < 3) {
        uint32_t count = (uint32_t)json_array_size(oddities);
        value = json_deep_copy(json_array_get(oddities, random_below(random, count)));
    } else if (way < 5) {
        value = json_deep_copy(other->value);
    }
    if (!site.key) {
        (void)(value ? json_array_set_new(site.parent, site.index, value)
                     : json_array_remove(site.parent, site.index));
    } else if (value) {
        json_object_set_new(site.parent, way == 4 && other->key ? other->key : site.key, value);
    } else {
        json_object_del(site.parent, site.key);
    }
    ARRAY_FREE(&sites);
}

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
    json_t *oddities = support_parse("[null, true, 0, -1, 0.5, 1e300, ``, ` `, `'`, `?x`, `actor`,"
                                     "`crowd`, [], [null], [[]], {}, {``: {}}, {`do`: null}]");
    uint32_t loaded_count = 0;
    for (uint64_t seed = 0; seed < rounds; seed++) {
        Random random = random_stream(seed, "world", "mangle");
        json_t *world = json_deep_copy(original);
        json_t *part = select_sections(world, sections);
        for (uint32_t left = 1 + random_below(&random, MOST_CHANGES); left > 0; left--) {
            mutate(part, oddities, &random);
        }
        json_decref(part);
        loaded_count += judge(outcome_of_json(world), seed);
        json_decref(world);
    }
    cr_expect(loaded_count > 0 && loaded_count < rounds, "%u loaded", loaded_count);
    json_decref(oddities);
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
