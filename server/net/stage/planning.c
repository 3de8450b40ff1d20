#include "net/stage/planning.h"

#include "base/memory.h"
#include "format/report/completion.h"
#include "format/request.h"

enum {
    // With no tick to make way for.
    EFFORT_AT_REST = 5 * STORY_EFFORT_PER_TICK,
};

typedef struct {
    Edition *edition;
    uint32_t epoch;
    Sim *own_sim; // of the world at its start; or NULL, for the one that is running
    Arena arena;
    const Arc *arc;
    Completion *completion;
} Planning;

static void planning_free(void *progress)
{
    Planning *planning = progress;
    if (planning) {
        view_end_completion(planning->completion);
        sim_free(planning->own_sim);
        arena_free(&planning->arena);
        edition_release(planning->edition);
        free(planning);
    }
}

static Planning *begin(const Playback *playback, Call *call)
{
    Planning *planning = MEMORY_NEW(Planning, 1);
    planning->edition = edition_hold(playback->edition);
    planning->epoch = playback->moment.epoch;
    Faults faults = {0};
    planning->arc = request_compile_arc(playback->model, call->body, &planning->arena, &faults);
    if (!planning->arc) {
        call_refuse_uncompiled(call, &faults);
        faults_free(&faults);
        planning_free(planning);
        return NULL;
    }
    faults_free(&faults);
    if (call->arguments.wants_reset) {
        planning->own_sim = load_create_sim(&playback->edition->loaded, playback->seed);
    }
    const Sim *sim = planning->own_sim ? planning->own_sim : playback_sim(playback);
    planning->completion = view_begin_completion(sim, planning->arc, LIMIT_STORY_EFFORT);
    return planning;
}

// An edit or a reset has replaced the simulation that it was looking at.
static bool is_stale(const Planning *planning, const Playback *playback)
{
    return !planning->own_sim &&
           (planning->edition != playback->edition || planning->epoch != playback->moment.epoch);
}

CallNeed planning_go_on(Stage *stage, Call *call)
{
    const Playback *playback = &stage->playback;
    if (playback->is_ticking) {
        return CALL_NEEDS_SIM;
    }
    if (!call->progress || is_stale(call->progress, playback)) {
        planning_free(call->progress);
        call->progress = begin(playback, call);
        call->free_progress = planning_free;
    }
    Planning *planning = call->progress;
    if (!planning) {
        return CALL_NEEDS_NOTHING;
    }
    const CompletionView *view = view_continue_completion(
        planning->completion, stage_is_running(stage) ? STORY_EFFORT_PER_TICK : EFFORT_AT_REST);
    if (!view) {
        return CALL_NEEDS_SIM;
    }
    completion_report(call_accept(call), planning->edition->loaded.model, planning->arc, view);
    return CALL_NEEDS_NOTHING;
}
