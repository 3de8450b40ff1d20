// The reference stays true to the compiler.
#include "support.h"

#define REFERENCE_PATH "docs/world-file.md"

Test(docs, each_verb_is_there_with_its_arguments)
{
    Text page = support_read(REFERENCE_PATH);
    for (Verb verb = 0; verb < VERB_COUNT; verb++) {
        cr_expect(strstr(page.items, verb_table[verb].usage), "%s", verb_table[verb].usage);
    }
    ARRAY_FREE(&page);
}
