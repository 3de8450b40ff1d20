#include "net/stage/rehearsing.h"

#include "base/memory.h"
#include "base/ticks.h"
#include "format/bounds.h"
#include "format/json/field.h"
#include "net/client/op.h"
#include "net/host/bounds.h"
#include "rehearsal/progress.h"
#include "rehearsal/rehearsal.h"
#include "rehearsal/summary.h"

typedef struct {
    Edition *edition;
    Rehearsal rehearsal;
} Rehearsing;

void rehearsing_read(Item *request, Arguments *arguments)
{
    item_is_record(request, OP_FIELDS("op", "arc", "seeds", "first_seed", "seconds"));
    arguments->name = field_name(item_need(request, "arc", "\"the name of an arc\""));
    arguments->count = field_whole(item_get(request, "seeds"), (Range){1, LIMIT_REHEARSED_SEEDS},
                                   REHEARSAL_USUAL_SEEDS);
    arguments->seed = field_whole(item_get(request, "first_seed"),
                                  (Range){0, LARGEST_WHOLE - LIMIT_REHEARSED_SEEDS}, 1);
    arguments->ticks = ticks_from_seconds(field_number(item_get(request, "seconds"),
                                                       (Range){1, PROGRESS_LONGEST_WAIT_SECONDS},
                                                       PROGRESS_LONGEST_WAIT_SECONDS));
}

static bool hear_progress(void *job, uint32_t played_count, uint32_t seed_count)
{
    return job_advance(job, played_count, seed_count);
}

static void work(Job *job, void *task)
{
    Rehearsal *rehearsal = &((Rehearsing *)task)->rehearsal;
    rehearsal->listener = hear_progress;
    rehearsal->context = job;
    Review review = rehearsal_run(rehearsal);
    summary_write(job_result(job), &review);
    review_free(&review);
}

static void free_task(void *task)
{
    edition_release(((Rehearsing *)task)->edition);
    free(task);
}

CallNeed rehearsing_start(Stage *stage, Call *call)
{
    const Arguments *arguments = &call->arguments;
    Edition *edition = stage->playback.edition;
    const Model *model = edition->loaded.model;
    uint32_t arc = names_find(&model->arc_names, arguments->name);
    if (arc == NONE) {
        call_refuse_unknown(call, "arc", &model->arc_names);
        return CALL_NEEDS_NOTHING;
    }
    Rehearsing *task = MEMORY_NEW(Rehearsing, 1);
    task->edition = edition_hold(edition);
    task->rehearsal = (Rehearsal){
        .model = model,
        .terrain = edition->loaded.terrain,
        .arc = &model->arcs[arc],
        .first_seed = arguments->seed,
        .seed_count = arguments->count,
        .most_ticks = arguments->ticks,
        .thread_count = uv_available_parallelism(),
    };
    jobs_start(&stage->jobs, call, (JobKind){work, .free_task = free_task}, task);
    return CALL_NEEDS_NOTHING;
}
