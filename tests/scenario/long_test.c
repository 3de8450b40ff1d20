// Runs that are too long for the sanitizers. They go without the audit and the trace.
#include "scenario/play.h"

#include "base/ticks.h"

#include <malloc.h>
#include <time.h>

enum {
    SEEDS = 100,
    LONGEST_STORY_TICKS = 600 * TICKS_PER_SECOND,
    DAY_HOURS = 24,
    HOUR_TICKS = 3600 * TICKS_PER_SECOND,
};

static ArcView tell(Play *play, const char *arc, uint64_t seed)
{
    play_reset(play, seed);
    sim_trace(play->sim)->is_on = false;
    play_arc(play, arc);
    uint32_t count = 0;
    ArcView view = {.status = "running"};
    while (strcmp(view.status, "running") == 0 && sim_ticks(play->sim) < LONGEST_STORY_TICKS) {
        uint32_t version = view_arcs_version(play->sim);
        sim_tick(play->sim);
        if (view_arcs_version(play->sim) != version) {
            arena_reset(&play->arena);
            view = *view_arcs(play->sim, &play->arena, &count);
        }
    }
    return view;
}

static void rehearse(const char *world, const char *arc)
{
    Play play = play_open(world);
    int done_count = 0;
    for (int seed = 1; seed <= SEEDS; seed++) {
        ArcView view = tell(&play, arc, (uint64_t)seed);
        if (strcmp(view.status, "done") == 0) {
            done_count++;
        } else {
            cr_log_warn("%s, seed %d: %s: %s", arc, seed, view.status, view.why ? view.why : "");
        }
    }
    cr_assert_geq(done_count, 98);
    play_close(&play);
}

Test(long_runs, the_thief_escapes_on_98_of_100_seeds)
{
    rehearse("market", "thief_escapes");
}

Test(long_runs, the_thief_is_caught_on_98_of_100_seeds)
{
    rehearse("market", "thief_caught");
}

Test(long_runs, the_heist_comes_off_on_98_of_100_seeds)
{
    rehearse("bank", "heist");
}

static size_t heap_bytes(void)
{
    struct mallinfo2 heap = mallinfo2();
    return heap.uordblks + heap.hblkhd;
}

static clock_t least_of(const clock_t *times, size_t count)
{
    clock_t least = times[0];
    for (size_t i = 1; i < count; i++) {
        least = times[i] < least ? times[i] : least;
    }
    return least;
}

Test(long_runs, the_state_stays_flat_for_a_day)
{
    Play play = play_open("lane");
    size_t first_size = 0;
    size_t first_heap = 0;
    clock_t times[DAY_HOURS];
    for (int hour = 0; hour < DAY_HOURS; hour++) {
        clock_t start = clock();
        play_arc(&play, "errand");
        size_t record_count = 0;
        for (int tick = 0; tick < HOUR_TICKS; tick++) {
            sim_tick(play.sim);
            record_count += sim_trace(play.sim)->records.count;
            trace_clear(sim_trace(play.sim));
        }
        times[hour] = clock() - start;
        cr_assert_gt(record_count, 2000, "life has stopped in hour %d", hour);
        cr_assert_null(sim_audit(play.sim));
        Snapshot snapshot = sim_save(play.sim);
        free(snapshot.bytes);
        first_size = first_size ? first_size : snapshot.size;
        cr_assert_lt(snapshot.size, first_size * 5 / 4, "hour %d", hour);
        first_heap = first_heap ? first_heap : heap_bytes();
        cr_assert_lt(heap_bytes(), first_heap * 5 / 4, "hour %d", hour);
    }
    // Processor time, and the best of six hours, since a busy machine only ever adds to it.
    cr_assert_lt(least_of(times + DAY_HOURS - 6, 6), 2 * least_of(times, 6));
    play_close(&play);
}
