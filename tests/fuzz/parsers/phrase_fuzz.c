// A condition, an effect or a leaf; and then the pointer of the line of the sampler that it
// replaces.
#include "expect.h"
#include "input.h"
#include "trial.h"

#include "format/edit/change.h"
#include "format/world_file.h"

// NULL unless the line is UTF-8 and the pointer leads to a string.
static json_t *put_in_sampler(const char *line, const char *pointer)
{
    json_t *sampler = trial_sampler()->json;
    Change change = {path_parse(pointer), .new = json_string(line)};
    change.old = change.path ? path_follow(sampler, change.path) : NULL;
    bool fits = change.new &&json_is_string(change.old);
    json_t *world = fits ? change_apply(json_incref(sampler), change) : NULL;
    json_decref(change.path);
    json_decref(change.new);
    return world;
}

void fuzz(const Input *input)
{
    char *line = strndup(input_part(input, 0).bytes, input_part(input, 0).size);
    char *pointer = strndup(input_part(input, 1).bytes, input_part(input, 1).size);
    json_t *world = put_in_sampler(line, pointer);
    if (world) {
        Faults faults = {0};
        Model *model = world_compile(world, NULL, &faults);
        expect_faults(&faults, !model);
        ARRAY_EACH (const Fault, fault, &faults.list) {
            bool is_in_line = strcmp(fault->pointer, pointer) == 0 && fault->offset != NONE;
            EXPECT(!is_in_line || fault->is_in_key || fault->offset <= strlen(line),
                   fault->message);
        }
        if (model) {
            trial_model(model);
        }
        model_free(model);
        faults_free(&faults);
    }
    json_decref(world);
    free(pointer);
    free(line);
}
