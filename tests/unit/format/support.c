#include "support.h"

#include "base/memory.h"
#include "format/edit/equality.h"

Text support_read(const char *path)
{
    Text text = {0};
    text_printf(&text, "%s/%s", SOURCE_ROOT, path);
    FILE *file = fopen(text_string(&text), "rb");
    cr_assert(file, "cannot open %s", path);
    text.count = 0;
    char block[BUFSIZ];
    for (size_t size; (size = fread(block, 1, sizeof block, file)) > 0;) {
        text_append(&text, block, size);
    }
    (void)fclose(file);
    return text;
}

static json_t *parse_strictly(const char *text)
{
    json_error_t error;
    json_t *json = json_loads(text, JSON_REJECT_DUPLICATES, &error);
    cr_assert(json, "line %d: %s", error.line, error.text);
    return json;
}

json_t *support_read_json(const char *path)
{
    Text text = support_read(path);
    json_t *json = parse_strictly(text_string(&text));
    ARRAY_FREE(&text);
    return json;
}

char *support_untick(const char *ticked)
{
    char *text = memory_strdup(ticked);
    for (char *at = text; (at = strchr(at, '`'));) {
        *at = '"';
    }
    return text;
}

json_t *support_parse(const char *ticked)
{
    char *text = support_untick(ticked);
    json_t *json = parse_strictly(text);
    free(text);
    return json;
}

void support_patch(json_t *json, json_t *patch)
{
    const char *key = NULL;
    json_t *value = NULL;
    json_object_foreach (patch, key, value) {
        json_t *old = json_object_get(json, key);
        if (json_is_null(value)) {
            json_object_del(json, key);
        } else if (json_is_object(value) && json_is_object(old)) {
            support_patch(old, json_incref(value));
        } else {
            json_object_set(json, key, value);
        }
    }
    json_decref(patch);
}

Outcome outcome_of_bytes(const char *bytes, size_t size)
{
    Outcome outcome = {0};
    outcome.model = world_load("w.json", bytes, size, &outcome.faults);
    ARRAY_EACH (const Fault, fault, &outcome.faults.list) {
        fault_describe(fault, &outcome.report);
        text_printf(&outcome.report, "\n");
    }
    return outcome;
}

static Outcome outcome_of_owned(char *text)
{
    Outcome outcome = outcome_of_bytes(text, strlen(text));
    free(text);
    return outcome;
}

Outcome outcome_of_json(const json_t *json)
{
    return outcome_of_owned(json_dumps(json, JSON_COMPACT));
}

Outcome outcome_of_text(const char *ticked)
{
    return outcome_of_owned(support_untick(ticked));
}

Outcome outcome_of_patch(json_t *patch)
{
    json_t *json = support_read_json(SAMPLER_PATH);
    support_patch(json, patch);
    Outcome outcome = outcome_of_json(json);
    json_decref(json);
    return outcome;
}

void outcome_expect_fault(const Outcome *outcome, const char *pointer, const char *words)
{
    const Fault *fault = outcome->faults.list.items;
    bool is_met = outcome->faults.list.count == 1 && strcmp(fault->pointer, pointer) == 0 &&
                  strstr(fault->message, words);
    cr_expect(is_met, "wanted \"%s\" at %s, but got:\n%.1000s", words, pointer,
              text_string(&outcome->report));
    cr_expect_eq(outcome->model == NULL,
                 strstr(text_string(&outcome->report), ": warning: ") == NULL, "%s", pointer);
}

void outcome_free(Outcome *outcome)
{
    model_free(outcome->model);
    faults_free(&outcome->faults);
    ARRAY_FREE(&outcome->report);
}

Model *outcome_model(Outcome outcome)
{
    Model *model = outcome.model;
    cr_assert_str_empty(text_string(&outcome.report));
    cr_assert(model);
    outcome.model = NULL;
    outcome_free(&outcome);
    return model;
}

Model *support_sampler(const char *ticked_patch)
{
    return outcome_model(outcome_of_patch(support_parse(ticked_patch)));
}

uint32_t support_find(const Names *names, const char *name)
{
    uint32_t number = names_find(names, name);
    cr_assert_neq(number, NONE, "there is no '%s'", name);
    return number;
}

void support_expect_text(Text text, const char *expected)
{
    cr_expect(strcmp(text_string(&text), expected) == 0, "\nwanted %s\n   got %s", expected,
              text_string(&text));
    ARRAY_FREE(&text);
}

void support_expect_json(json_t *json, json_t *expected)
{
    char *got = json_dumps(json, JSON_ENCODE_ANY);
    char *wanted = json_dumps(expected, JSON_ENCODE_ANY);
    cr_assert(equality_holds(json, expected), "%s\nis not\n%s", got, wanted);
    free(got);
    free(wanted);
}
