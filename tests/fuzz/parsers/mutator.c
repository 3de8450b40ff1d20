// Nearly any change to the bytes of JSON spoils its syntax, and gets no further than the parser. So
// a part that is JSON is mostly changed value by value.
#include "input.h"

#include "base/memory.h"
#include "format/report/writer.h"
#include "unit/format/mangle.h"

enum {
    MOST_GROWTH = 64, // of a string in one step, in bytes
};

size_t LLVMFuzzerMutate(uint8_t *data, size_t size, size_t most_size);
size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t most_size, unsigned seed);
size_t LLVMFuzzerCustomCrossOver(const uint8_t *data, size_t size, const uint8_t *other,
                                 size_t other_size, uint8_t *out, size_t most_size, unsigned seed);

// With libFuzzer's own changes, which use the dictionary. NULL if that is no longer UTF-8.
static json_t *vary_string(const char *string)
{
    size_t size = strlen(string);
    char *bytes = MEMORY_NEW(char, size + MOST_GROWTH + 1);
    memcpy(bytes, string, size + 1);
    bytes[LLVMFuzzerMutate((uint8_t *)bytes, size, size + MOST_GROWTH)] = '\0';
    json_t *varied = json_string(bytes);
    free(bytes);
    return varied;
}

static json_t *vary_number(double number, Random *random)
{
    const double choices[] = {
        number + 1, number - 1, number * 2, number / 2, -number, number * 1.00001,
        1e-30,      0.01,       64,         256,        4096,    1e5,
        1e9,        0x1p31,     0x1p32 - 1, 0x1p53,     1e39,    -1e300};
    return json_real(choices[random_below(random, COUNT_OF(choices))]);
}

// Adds a value beside the site, under `key` if that is in an object.
static void add_beside(Site site, const char *key, json_t *value)
{
    (void)(site.key ? json_object_set_new(site.parent, key, json_deep_copy(value))
                    : json_array_insert_new(site.parent, site.index, json_deep_copy(value)));
}

static void vary(json_t *json, Site site, Random *random)
{
    uint32_t way = random_below(random, 6);
    if (way < 3 && json_is_string(site.value)) {
        site_set(site, vary_string(json_string_value(site.value)));
    } else if (way < 3 && json_is_number(site.value)) {
        site_set(site, vary_number(json_number_value(site.value), random));
    } else if (way == 3) {
        json_t *key = site.key ? vary_string(site.key) : NULL;
        add_beside(site, json_string_value(key), site.value);
        json_decref(key);
    } else {
        mangle(json, random);
    }
}

// Prefers a place that has the same key, or else an object that has the same key as the donor's.
static void graft(const Sites *sites, Site donor, Random *random)
{
    const char *sibling = json_object_iter_key(json_object_iter(donor.parent));
    Sites kin = {0};
    ARRAY_EACH (const Site, site, sites) {
        if (site->key && donor.key &&
            (strcmp(site->key, donor.key) == 0 || strcmp(site->key, sibling) == 0)) {
            ARRAY_PUSH(&kin, *site);
        }
    }
    Site site = *sites_draw(kin.count > 0 ? &kin : sites, random);
    add_beside(site, donor.key ? donor.key : site.key, donor.value);
    ARRAY_FREE(&kin);
}

// One part of an input, which is being changed.
typedef struct {
    Input input;
    uint32_t index;
    json_t *json;
    Sites sites; // none unless it is JSON
} Draft;

static Draft draft_open(const uint8_t *data, size_t size, Random *random)
{
    Draft draft = {input_split(data, size)};
    draft.index = random_below(random, draft.input.count);
    draft.json = input_parse(draft.input.items[draft.index]);
    sites_list(draft.json, &draft.sites);
    return draft;
}

// Writes the input with other bytes for the part, and returns its size; or 0 if it does not fit.
static size_t draft_write(const Draft *draft, InputPart own, uint8_t *out, size_t most_size)
{
    Text text = {0};
    for (uint32_t i = 0; i < draft->input.count; i++) {
        InputPart part = i == draft->index ? own : draft->input.items[i];
        text_printf(&text, "%s", i > 0 ? INPUT_DIVIDER : "");
        text_append(&text, part.bytes, part.size);
    }
    size_t size = text.count <= most_size ? text.count : 0;
    memcpy(out, text_string(&text), size);
    ARRAY_FREE(&text);
    return size;
}

static size_t draft_write_json(const Draft *draft, uint8_t *out, size_t most_size)
{
    Writer writer = {0};
    writer_json(&writer, NULL, draft->json);
    size_t size =
        draft_write(draft, (InputPart){writer.text.items, writer.text.count}, out, most_size);
    writer_free(&writer);
    return size;
}

static void draft_close(Draft *draft)
{
    ARRAY_FREE(&draft->sites);
    json_decref(draft->json);
    input_free(&draft->input);
}

size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t most_size, unsigned seed)
{
    Random random = {seed};
    Draft draft = draft_open(data, size, &random);
    size_t new_size = 0;
    if (draft.sites.count > 0 && random_below(&random, 8) > 0) {
        vary(draft.json, *sites_draw(&draft.sites, &random), &random);
        new_size = draft_write_json(&draft, data, most_size);
    }
    draft_close(&draft);
    return new_size ? new_size : LLVMFuzzerMutate(data, size, most_size);
}

// Takes a value, or a whole part, from the other input.
size_t LLVMFuzzerCustomCrossOver(const uint8_t *data, size_t size, const uint8_t *other,
                                 size_t other_size, uint8_t *out, size_t most_size, unsigned seed)
{
    Random random = {seed};
    Draft draft = draft_open(data, size, &random);
    Draft donor = draft_open(other, other_size, &random);
    InputPart given = donor.input.items[donor.index];
    size_t new_size = 0;
    if (draft.sites.count > 0 && donor.sites.count > 0 && random_below(&random, 4) > 0) {
        graft(&draft.sites, *sites_draw(&donor.sites, &random), &random);
        new_size = draft_write_json(&draft, out, most_size);
    } else {
        // In place of the part, or after the last.
        if (random_below(&random, 2) == 0) {
            draft.index = draft.input.count;
            ARRAY_PUSH(&draft.input, (InputPart){0});
        }
        new_size = draft_write(&draft, given, out, most_size);
    }
    draft_close(&donor);
    draft_close(&draft);
    return new_size;
}
