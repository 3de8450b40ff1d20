// How the past keeps to its budget over long runs, with keyframes of a made-up size.
#include "net/past/past.h"

#include "base/memory.h"
#include "net/host/bounds.h"

#include <criterion/criterion.h>

enum {
    MB = 1 << 20,
    TEN_MINUTES = 12000,
};

typedef struct {
    Past past;
    Sim *sim;
    size_t keyframe_bytes;
} Run;

static Run start(size_t budget_bytes, size_t keyframe_bytes)
{
    json_t *world = json_loads("{\"walkon\": 1, \"ground\": {\"size\": [9, 9]}}", 0, NULL);
    Faults faults = {0};
    Edition *edition = edition_compile(world, &faults);
    cr_assert(edition && edition_build(edition, NULL, &faults));
    Chapter *chapter = chapter_create(&(Chapter){.edition = edition, .scene = "{}"});
    Run run = {{budget_bytes}, chapter_create_sim(chapter), keyframe_bytes};
    past_add(&run.past, branch_create(chapter, CAUSE_START), 0);
    edition_release(edition);
    faults_free(&faults);
    json_decref(world);
    return run;
}

static void finish(Run *run)
{
    sim_free(run->sim);
    past_free(&run->past);
}

static void pass(Run *run, uint32_t tick_count)
{
    for (uint32_t i = 0; i < tick_count; i++) {
        Keyframe *keyframe = NULL;
        if (past_begin_tick(&run->past, run->sim)) {
            keyframe = MEMORY_NEW(Keyframe, 1);
            *keyframe =
                (Keyframe){1, past_live(&run->past)->last_tick, .size = run->keyframe_bytes};
        }
        past_end_tick(&run->past, keyframe);
    }
    cr_assert_leq(past_weigh(&run->past), run->past.budget_bytes);
}

static uint32_t widest_gap(const Branch *branch, uint32_t from_tick, uint32_t to_tick)
{
    uint32_t widest = 0;
    Keyframe *const *all = branch->keyframes.items;
    for (uint32_t i = 1; i < branch->keyframes.count; i++) {
        if (all[i]->tick > from_tick && all[i]->tick <= to_tick) {
            widest = max_u32(widest, all[i]->tick - all[i - 1]->tick);
        }
    }
    return widest;
}

Test(past, thins_with_age_and_loses_no_moment)
{
    Run run = start(64 * MB, MB);
    pass(&run, TEN_MINUTES);
    const Branch *branch = past_live(&run.past);
    cr_assert_eq(branch_first_tick(branch), 0);
    cr_assert_eq(branch->keyframes.count, 63);
    uint32_t newest = widest_gap(branch, TEN_MINUTES - 400, TEN_MINUTES);
    uint32_t oldest = widest_gap(branch, 0, TEN_MINUTES / 2);
    cr_assert_leq(newest, 80);
    cr_assert_geq(oldest, 4 * newest);
    cr_assert_leq(oldest, 3 * TEN_MINUTES / 63);
    finish(&run);
}

Test(past, a_small_world_that_runs_for_long_stays_small)
{
    Run run = start(256 * MB, 1000);
    pass(&run, 4 * TEN_MINUTES);
    cr_assert_eq(past_live(&run.past)->keyframes.count, LIMIT_KEYFRAMES);
    finish(&run);
}

Test(past, branches_share_their_keyframes)
{
    Run run = start(256 * MB, MB);
    pass(&run, 4001);
    size_t bytes = past_weigh(&run.past);
    past_add(&run.past, branch_fork(past_live(&run.past), 3000), 1);
    cr_assert_leq(past_weigh(&run.past), bytes);
    cr_assert_eq(past_find(&run.past, 0)->keyframes.count, 100);
    cr_assert_eq(past_find(&run.past, 1)->keyframes.count, 74);
    finish(&run);
}

Test(past, a_flood_of_commands_costs_the_oldest_moments)
{
    static char request[4096];
    memset(request, ' ', sizeof request - 1);
    Run run = start(16 * MB, 1000);
    for (uint32_t tick = 0; tick < 2000; tick++) {
        past_note_cue(&run.past, (Cue){tick, .request = request});
        pass(&run, 1);
    }
    const Branch *branch = past_live(&run.past);
    uint32_t first_tick = branch_first_tick(branch);
    cr_assert(branch->has_lost_cues && first_tick > 900 && first_tick < 1600);
    cr_assert_lt(journal_cue(&branch->journal, 0).tick, first_tick);
    finish(&run);
}
