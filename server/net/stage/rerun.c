// The op `replay`: a branch's commands, given again to the world as it is now.
#include "net/stage/travel.h"

#include "base/memory.h"
#include "format/edit/reword.h"
#include "net/host/bounds.h"
#include "net/past/replay.h"

typedef struct {
    Journal journal;
    json_t *renamings;
    uint32_t last_tick;
    uint32_t thread_count;
    Past past; // of the new run alone
    Workers *workers;
    Sim *sim;
    uint32_t refused_count;
} Rerun;

static void free_rerun(void *task)
{
    Rerun *rerun = task;
    sim_free(rerun->sim);
    workers_free(rerun->workers);
    past_free(&rerun->past);
    journal_free(&rerun->journal);
    json_decref(rerun->renamings);
    free(rerun);
}

static void write_refusal(Writer *out, Cue cue, const Text *why)
{
    json_t *request = json_loads(cue.request, 0, NULL);
    writer_begin_object(out, NULL);
    writer_count(out, "tick", cue.tick);
    writer_string(out, "op", json_string_value(json_object_get(request, "op")));
    writer_string(out, "why", text_string(why));
    writer_end_object(out);
    json_decref(request);
}

static void give_cue(Rerun *rerun, Cue cue, Writer *refusals)
{
    char *request =
        reword_request(cue.request, sim_model(rerun->sim), rerun->renamings, cue.renaming_count);
    cue.request = request;
    cue.renaming_count = (uint32_t)json_array_size(rerun->renamings);
    Text why = {0};
    if (replay_give_cue(rerun->sim, cue, &why)) {
        past_note_cue(&rerun->past, cue);
    } else if (rerun->refused_count++ < LIMIT_LISTED_REFUSALS) {
        write_refusal(refusals, cue, &why);
    }
    ARRAY_FREE(&why);
    free(request);
}

static void tick(Rerun *rerun)
{
    bool wants_keyframe = past_begin_tick(&rerun->past, rerun->sim);
    Keyframe *keyframe = wants_keyframe ? keyframe_save(rerun->sim) : NULL;
    sim_tick(rerun->sim);
    past_end_tick(&rerun->past, keyframe);
    past_note_trace(&rerun->past, rerun->sim);
    trace_clear(sim_trace(rerun->sim));
}

static void work(Job *job, void *task)
{
    Rerun *rerun = task;
    rerun->sim = chapter_create_sim(branch_chapter(past_live(&rerun->past), NONE));
    rerun->workers = load_create_workers(sim_model(rerun->sim), rerun->thread_count);
    sim_use_workers(rerun->sim, rerun->workers);
    Writer *result = job_result(job);
    writer_begin_list(result, "refused");
    uint32_t next = 0;
    for (uint32_t done = 0; done < rerun->last_tick && job_advance(job, done, rerun->last_tick);
         done++) {
        for (; next < journal_count_before(&rerun->journal, done + 1); next++) {
            give_cue(rerun, journal_cue(&rerun->journal, next), result);
        }
        tick(rerun);
    }
    writer_end_list(result);
    job_advance(job, rerun->last_tick, rerun->last_tick);
}

static void conclude(Stage *stage, Job *job, void *task)
{
    Rerun *rerun = task;
    travel_go_on(stage, past_take_live(&rerun->past), rerun->sim);
    rerun->sim = NULL;
    playback_pause(&stage->playback, true);
    if (job_client(job)) {
        travel_return(stage, job_client(job));
    }
    writer_count(job_result(job), "tick", stage->playback.moment.tick);
    writer_count(job_result(job), "epoch", stage->playback.moment.epoch);
}

CallNeed travel_replay(Stage *stage, Call *call)
{
    if (stage->playback.is_ticking) {
        return CALL_NEEDS_SIM;
    }
    const Branch *original = travel_find_epoch(stage, call);
    if (!original) {
        return CALL_NEEDS_NOTHING;
    }
    if (original->has_lost_cues) {
        call_refuse(call, ERROR_LIMIT,
                    "that branch has had more commands than history keeps; reset the world");
        return CALL_NEEDS_NOTHING;
    }
    Rerun *rerun = MEMORY_NEW(Rerun, 1);
    rerun->last_tick = min_u32(call->arguments.tick, original->last_tick);
    rerun->journal = journal_between(&original->journal, 0, rerun->last_tick);
    rerun->renamings = json_deep_copy(stage->playback.renamings);
    rerun->thread_count = stage->playback.thread_count;
    rerun->past.budget_bytes = stage->past.budget_bytes;

    const Chapter *then = branch_chapter(original, NONE);
    const Chapter *present = playback_chapter(&stage->playback);
    uint64_t seed = handover_seed(then->edition, present->edition, then->seed);
    Branch *branch = branch_create(chapter_restart(present, 0, seed), CAUSE_REPLAY);
    branch->parent = original->epoch;
    past_add(&rerun->past, branch, 0);
    jobs_start(&stage->jobs, call, (JobKind){work, conclude, free_rerun}, rerun);
    return CALL_NEEDS_NOTHING;
}
