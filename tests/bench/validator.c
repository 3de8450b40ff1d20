#include "validator.h"

#include "base/text.h"

FILE *validator_open(const char *script, const char *argument)
{
    Text command = {0};
    text_printf(&command, "node '%s/%s' %s", BENCH_PATH, script, argument);
    // NOLINTNEXTLINE(cert-env33-c): the command is the benchmark's own
    FILE *validator = popen(text_string(&command), "w");
    ARRAY_FREE(&command);
    assert(validator);
    return validator;
}

bool validator_close(FILE *validator)
{
    fflush(stdout);
    return pclose(validator) == 0;
}
