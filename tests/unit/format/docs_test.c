// The reference stays true to the compiler.
#include "support.h"

#define REFERENCE_PATH "docs/world-file.md"

static void load_examples(const char *path, const char *a_section)
{
    static const char fence[] = "```json\n";
    Text printer = support_read(path);
    json_t *world = json_object();
    for (const char *at = printer.items; (at = strstr(at, fence));) {
        at += strlen(fence);
        json_t *example = json_loads(at, JSON_DISABLE_EOF_CHECK, NULL);
        cr_assert(example, "not JSON: %.80s", at);
        support_patch(world, example);
        model_free(outcome_model(outcome_of_json(world)));
    }
    cr_expect(json_object_get(world, a_section));
    json_decref(world);
    ARRAY_FREE(&printer);
}

Test(docs, each_example_loads_on_top_of_those_before_it)
{
    load_examples(REFERENCE_PATH, "arcs");
    load_examples("docs/minds.md", "episodes");
}

Test(docs, each_verb_is_there_with_its_arguments)
{
    Text printer = support_read(REFERENCE_PATH);
    for (Verb verb = 0; verb < VERB_COUNT; verb++) {
        cr_expect(strstr(printer.items, verb_table[verb].usage), "%s", verb_table[verb].usage);
    }
    ARRAY_FREE(&printer);
}
