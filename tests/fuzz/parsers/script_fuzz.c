// A script for the sampler, with a line for each part.
#include "expect.h"
#include "input.h"
#include "trial.h"

#include "cli/script.h"

// The reader takes a path, and tells its faults on stderr. Returns whether the script is sound.
static bool load(Script *script, const Input *input, char **complaints)
{
    FILE *file = tmpfile();
    ARRAY_EACH (const InputPart, line, input) {
        (void)fwrite(line->bytes, 1, line->size, file);
        (void)fputs(line + 1 < input->items + input->count ? "\n" : "", file);
    }
    (void)fflush(file);
    char path[32];
    (void)snprintf(path, sizeof path, "/dev/fd/%d", fileno(file));
    FILE *real_stderr = stderr;
    size_t size = 0;
    stderr = open_memstream(complaints, &size);
    bool is_sound = script_load(script, path, trial_sampler()->model);
    (void)fclose(stderr);
    stderr = real_stderr;
    (void)fclose(file);
    return is_sound;
}

static void expect_in_order(const Cues *cues, uint32_t last_tick)
{
    uint32_t tick = 1;
    ARRAY_EACH (const ScriptCue, cue, cues) {
        EXPECT(cue->tick >= tick && cue->tick <= last_tick, "a cue is out of order");
        tick = cue->tick;
    }
}

void fuzz(const Input *input)
{
    Script script = {0};
    char *complaints = NULL;
    if (load(&script, input, &complaints)) {
        expect_in_order(&script.commands, script_last_tick(&script));
        expect_in_order(&script.questions, script_last_tick(&script));
    } else {
        // Only what is wrong with the whole file is told in a sentence, with no place.
        char next = 0;
        EXPECT(sscanf(complaints, "/dev/fd/%*d:%*[1-9]%*[0-9:]%c", &next) == 1 ||
                   strstr(complaints, "a script is JSON Lines"),
               complaints);
    }
    free(complaints);
    script_free(&script);
}
