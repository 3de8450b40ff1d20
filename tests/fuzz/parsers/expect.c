#include "expect.h"

void expect_fail(const char *file, int line, const char *condition, const char *detail)
{
    (void)fprintf(stderr, "%s:%d: expected %s: %s\n", file, line, condition, detail);
    abort();
}

static void judge(const Faults *faults, bool is_refused, bool is_of_file)
{
    bool has_listed_error = false;
    Text line = {0};
    ARRAY_EACH (const Fault, fault, &faults->list) {
        line.count = 0;
        fault_describe(fault, &line);
        bool has_place = is_of_file ? fault->file && fault->line > 0 && fault->column > 0
                                    : fault->pointer != NULL;
        EXPECT(has_place && fault->message[0], line.items);
        EXPECT(!strchr(line.items, '\n'), line.items);
        has_listed_error |= fault->kind != FAULT_WARNING;
    }
    EXPECT(is_refused == has_listed_error, text_string(&line));
    ARRAY_FREE(&line);
}

void expect_faults(const Faults *faults, bool is_refused)
{
    judge(faults, is_refused, false);
}

void expect_file_faults(const Faults *faults, bool is_refused)
{
    judge(faults, is_refused, true);
}

void expect_json(const Text *text)
{
    json_t *json =
        json_loadb(text_string(text), text->count, JSON_DECODE_INT_AS_REAL | JSON_ALLOW_NUL, NULL);
    EXPECT(json, text_string(text));
    json_decref(json);
}
