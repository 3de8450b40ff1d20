#include "rehearsal/rehearsal.h"

#include "base/ticks.h"
#include "rehearsal/progress.h"

#include <pthread.h>
#include <stdatomic.h>

typedef struct {
    const Rehearsal *rehearsal;
    atomic_uint played_count;
    pthread_mutex_t lock; // of the review
    Review review;
} Sitting;

static bool may_go_on(Sitting *sitting)
{
    const Rehearsal *rehearsal = sitting->rehearsal;
    return !rehearsal->listener ||
           rehearsal->listener(rehearsal->context, sitting->played_count, rehearsal->seed_count);
}

// Returns whether the arc was done. If not, `progress` has the reason.
static bool play(Sitting *sitting, Sim *sim, Progress *progress)
{
    const Rehearsal *rehearsal = sitting->rehearsal;
    uint32_t ticket = NONE;
    progress_watch_arc(progress, rehearsal->arc->name);
    if (sim_command(sim, &(Command){COMMAND_PLAY_ARC, rehearsal->arc}, &ticket,
                    &progress->arc.why) != VERDICT_ACCEPTED) {
        return false;
    }
    while (sim_ticks(sim) < rehearsal->most_ticks && !progress_has_arc_ended(progress) &&
           !progress_is_arc_stuck(progress, sim_ticks(sim)) && may_go_on(sitting)) {
        sim_tick(sim);
        progress_update(progress, sim);
    }
    if (progress->arc.standing == STANDING_RUNNING) {
        text_printf(&progress->arc.why, "it was still playing after %g s",
                    ticks_to_seconds(sim_ticks(sim)));
    }
    return progress->arc.standing == STANDING_DONE;
}

static void play_seed(void *context, uint32_t number, uint32_t worker)
{
    (void)worker;
    Sitting *sitting = context;
    const Rehearsal *rehearsal = sitting->rehearsal;
    if (!may_go_on(sitting)) {
        return;
    }
    uint64_t seed = rehearsal->first_seed + number;
    Sim *sim = sim_create(rehearsal->model, rehearsal->terrain, seed, false);
    Progress progress = {0};
    bool is_done = play(sitting, sim, &progress);
    pthread_mutex_lock(&sitting->lock);
    review_add(&sitting->review, sim, seed, is_done ? NULL : text_string(&progress.arc.why));
    pthread_mutex_unlock(&sitting->lock);
    progress_free(&progress);
    sim_free(sim);
    sitting->played_count++;
    may_go_on(sitting);
}

Review rehearsal_run(const Rehearsal *rehearsal)
{
    Sitting sitting = {rehearsal, .review = review_open(rehearsal->arc)};
    pthread_mutex_init(&sitting.lock, NULL);
    Workers *workers = workers_create(min_u32(rehearsal->thread_count, rehearsal->seed_count));
    workers_run(workers, play_seed, &sitting, rehearsal->seed_count);
    workers_free(workers);
    pthread_mutex_destroy(&sitting.lock);
    review_close(&sitting.review);
    return sitting.review;
}
