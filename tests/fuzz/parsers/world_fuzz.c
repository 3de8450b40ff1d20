// A world file.
#include "expect.h"
#include "input.h"
#include "trial.h"

#include "format/world_file.h"

void fuzz(const Input *input)
{
    InputPart file = input_part(input, 0);
    Faults faults = {0};
    Model *model = world_load("world.json", file.bytes, file.size, &faults);
    expect_file_faults(&faults, !model);
    if (model) {
        trial_model(model);
    }
    model_free(model);
    faults_free(&faults);
}
