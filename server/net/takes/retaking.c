#include "net/takes/retaking.h"

#include "base/memory.h"
#include "net/past/replay.h"
#include "net/stage/travel.h"
#include "net/takes/saving.h"

typedef struct {
    Saving saving;
    Branch *excerpt;
    uint32_t start_tick; // of the work
    TickSpan ticks;      // of the take
    Marks marks;
    Replay replay;
} Retaking;

static bool advance(const Retaking *retaking, Job *job)
{
    return job_advance(job, sim_ticks(retaking->replay.sim) - retaking->start_tick,
                       retaking->ticks.last - retaking->start_tick);
}

static bool record_moment(Retaking *retaking, Job *job)
{
    return saving_add(&retaking->saving, job, retaking->replay.sim) && advance(retaking, job);
}

// Where keyframes have thinned out, this is much of the work.
static bool reach_first_moment(Retaking *retaking, Job *job)
{
    Replay *replay = &retaking->replay;
    replay_set_out(replay, retaking->excerpt, retaking->start_tick);
    retaking->start_tick = sim_ticks(replay->sim);
    while (sim_ticks(replay->sim) < retaking->ticks.first && advance(retaking, job)) {
        trace_clear(sim_trace(replay->sim));
        replay_step(replay, retaking->excerpt);
    }
    return sim_ticks(replay->sim) == retaking->ticks.first;
}

static void retake(Retaking *retaking, Job *job)
{
    Replay *replay = &retaking->replay;
    bool is_going = reach_first_moment(retaking, job) && record_moment(retaking, job);
    TakeFacts facts = {.seed = replay->chapter->seed, .marks = &retaking->marks};
    while (is_going && sim_ticks(replay->sim) < retaking->ticks.last) {
        replay_step(replay, retaking->excerpt);
        if (replay->seam) {
            recorder_note_edit(retaking->saving.recorder, replay->seam);
        }
        is_going = record_moment(retaking, job);
    }
    if (is_going) {
        saving_finish(&retaking->saving, job, &facts);
    }
}

static void work(Job *job, void *task)
{
    Retaking *retaking = task;
    if (saving_begin(&retaking->saving, job)) {
        retake(retaking, job);
    }
    saving_end(&retaking->saving);
}

static void free_task(void *task)
{
    Retaking *retaking = task;
    saving_free(&retaking->saving);
    replay_free(&retaking->replay);
    branch_free(retaking->excerpt);
    marks_free(&retaking->marks);
    free(retaking);
}

void retaking_start(Stage *stage, Call *call)
{
    const Branch *branch = travel_find_branch(stage, call);
    if (!branch) {
        return;
    }
    const TakeArguments *wanted = &call->arguments.takes;
    uint32_t first_tick = branch_first_tick(branch);
    TickSpan ticks = {max_u32(wanted->from_tick, first_tick),
                      min_u32(wanted->to_tick, branch->last_tick)};
    if (ticks.first > ticks.last) {
        call_refuse(call, ERROR_NOT_FOUND, "the past that is kept goes from tick %u to %u",
                    first_tick, branch->last_tick);
        return;
    }
    // From a tick earlier, so that the first moment has its trace too.
    uint32_t start_tick = ticks.first - (ticks.first > first_tick);
    Retaking *retaking = MEMORY_NEW(Retaking, 1);
    *retaking = (Retaking){
        .saving = saving_prepare(stage->desk, call),
        .excerpt = branch_excerpt(branch, start_tick, ticks.last),
        .start_tick = start_tick,
        .ticks = ticks,
        .marks = marks_between(&branch->marks, ticks.first, ticks.last),
    };
    JobKind kind = {work, .free_task = free_task, .outlives_client = wanted->name != NULL};
    jobs_start(&stage->jobs, call, kind, retaking);
}
