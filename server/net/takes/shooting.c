#include "net/takes/shooting.h"

#include "base/memory.h"
#include "base/ticks.h"
#include "net/host/bounds.h"
#include "net/takes/saving.h"
#include "rehearsal/progress.h"

enum {
    // After the arc's end, so that a shot need not stop dead with it.
    TAIL_TICKS = 2 * TICKS_PER_SECOND,
    LONGEST_TICKS = LIMIT_TAKE_SECONDS * TICKS_PER_SECOND,
};

typedef struct {
    Saving saving;
    Edition *edition;
    uint32_t thread_count;
    const Arc *arc;
    uint64_t seed;
    uint32_t last_tick; // NONE until the arc's end has told it

    Sim *sim;
    Progress progress;
    Marks marks;
    uint32_t begun_step_count;
} Shooting;

static bool play_arc(Shooting *shooting, Job *job)
{
    Command command = {.kind = COMMAND_PLAY_ARC, .arc = shooting->arc};
    uint32_t ticket = NONE;
    Text why = {0};
    bool is_playing = sim_command(shooting->sim, &command, &ticket, &why) == VERDICT_ACCEPTED;
    if (!is_playing) {
        job_fail(job, ERROR_IMPOSSIBLE, "cannot play '%s': %s", shooting->arc->name,
                 text_string(&why));
    }
    ARRAY_FREE(&why);
    progress_watch_arc(&shooting->progress, shooting->arc->name);
    return is_playing;
}

static bool record_moment(Shooting *shooting, Job *job)
{
    Sim *sim = shooting->sim;
    ARRAY_EACH (const TraceRecord, record, &sim_trace(sim)->records) {
        shooting->begun_step_count += record->kind == TRACE_START && record->step;
    }
    marks_note(&shooting->marks, sim);
    return saving_add(&shooting->saving, job, sim);
}

static void look_for_end(Shooting *shooting)
{
    uint32_t tick = sim_ticks(shooting->sim);
    progress_update(&shooting->progress, shooting->sim);
    if (progress_is_arc_stuck(&shooting->progress, tick) || tick == LONGEST_TICKS) {
        shooting->last_tick = tick;
    } else if (progress_has_arc_ended(&shooting->progress)) {
        shooting->last_tick = tick + TAIL_TICKS;
    }
}

// How long an arc takes is known only at its end, so until then its steps are the measure.
static bool advance(const Shooting *shooting, Job *job)
{
    if (shooting->last_tick != NONE) {
        return job_advance(job, sim_ticks(shooting->sim), shooting->last_tick);
    }
    uint32_t step_count = max_u32(shooting->arc->step_count, shooting->begun_step_count);
    return job_advance(job, shooting->begun_step_count, step_count + 1);
}

static void shoot(Shooting *shooting, Job *job)
{
    bool is_going = play_arc(shooting, job) && record_moment(shooting, job);
    while (is_going && sim_ticks(shooting->sim) < shooting->last_tick) {
        sim_tick(shooting->sim);
        if (shooting->last_tick == NONE) {
            look_for_end(shooting);
        }
        is_going = record_moment(shooting, job) && advance(shooting, job);
    }
    if (is_going) {
        TakeFacts facts = {shooting->arc->name, shooting->seed, &shooting->marks};
        saving_finish(&shooting->saving, job, &facts);
    }
}

static void work(Job *job, void *task)
{
    Shooting *shooting = task;
    if (saving_begin(&shooting->saving, job)) {
        LoadedWorld world = shooting->edition->loaded;
        world.workers = load_create_workers(world.model, shooting->thread_count);
        shooting->sim = load_create_sim(&world, shooting->seed);
        shoot(shooting, job);
        sim_free(shooting->sim);
        workers_free(world.workers);
    }
    saving_end(&shooting->saving);
}

static void free_task(void *task)
{
    Shooting *shooting = task;
    saving_free(&shooting->saving);
    progress_free(&shooting->progress);
    marks_free(&shooting->marks);
    edition_release(shooting->edition);
    free(shooting);
}

void shooting_start(Stage *stage, Call *call)
{
    const Playback *playback = &stage->playback;
    const Arguments *arguments = &call->arguments;
    uint32_t arc = names_find(&playback->model->arc_names, arguments->name);
    if (arc == NONE) {
        call_refuse_unknown(call, "arc", &playback->model->arc_names);
        return;
    }
    Shooting *shooting = MEMORY_NEW(Shooting, 1);
    *shooting = (Shooting){
        .saving = saving_prepare(stage->desk, call),
        .edition = edition_hold(playback->edition),
        .thread_count = playback->thread_count,
        .arc = &playback->model->arcs[arc],
        .seed = arguments->has_seed ? arguments->seed : playback->seed,
        .last_tick = arguments->takes.tick_count,
    };
    JobKind kind = {work, .free_task = free_task, .outlives_client = arguments->takes.name != NULL};
    jobs_start(&stage->jobs, call, kind, shooting);
}
