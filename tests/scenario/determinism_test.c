// The same world, seed and commands give the same state.
#include "scenario/play.h"

#include "base/ticks.h"

#include <inttypes.h>
#include <xxhash.h>

#define MEADOW(objects)                                                                   \
    "{\"walkon\": 1, \"use\": \"standard\", \"ground\": {\"size\": [400, 400]},"          \
    "\"types\": {\"local\": {\"is\": \"actor\", \"routine\": \"Wander\","                 \
    "\"speed\": {\"between\": [1, 1.6]}, \"state\": {\"luck\": {\"between\": [0, 1]}}}}," \
    "\"objects\": {" objects "}}"

enum {
    MARKET_TICKS = 30 * TICKS_PER_SECOND,
};

static uint64_t hash_of_market(uint64_t seed, uint32_t thread_count, bool with_vectors)
{
    Play play = play_open("market");
    Workers *workers = workers_create(thread_count);
    play_reset(&play, seed);
    sim_use_workers(play.sim, workers);
    sim_use_vectors(play.sim, with_vectors);
    play_arc(&play, "thief_caught");
    while (sim_ticks(play.sim) < MARKET_TICKS) {
        sim_tick(play.sim);
    }
    uint64_t hash = sim_hash(play.sim);
    play_close(&play);
    workers_free(workers);
    return hash;
}

Test(determinism, the_seed_changes_the_hash_but_threads_and_vectors_do_not)
{
    uint64_t hash = hash_of_market(1, 1, true);
    cr_expect_eq(hash_of_market(1, 3, true), hash);
    cr_expect_eq(hash_of_market(1, 2, false), hash);
    cr_expect_neq(hash_of_market(2, 1, true), hash);
}

// Another compiler or processor must give these very bits. So must a change that does not mean to
// alter how people walk; one that does brings a new figure.
Test(determinism, a_crowd_ends_where_it_does_on_every_machine)
{
    static const char world[] =
        "{\"walkon\": 1, \"ground\": {\"size\": [24, 20], \"obstacles\": {\"rock\":"
        "{\"polygon\": [[8, 6], [15, 8], [11, 14]]}}},"
        "\"events\": {\"Roam\": {\"roles\": {\"who\": \"actor\"}, \"do\": \"who: wander\"}},"
        "\"objects\": {\"one\": {\"type\": \"actor\", \"count\": 200, \"routine\": \"Roam\"}}}";
    Play play = play_open_text(world, sizeof world - 1);
    play_for(&play, 20);
    Vec2 positions[200];
    view_positions(play.sim, 0, COUNT_OF(positions), positions);
    uint64_t hash = XXH3_64bits(positions, sizeof positions);
    cr_expect_eq(hash, UINT64_C(0x94621bc4552e7cac), "%#" PRIx64, hash);
    play_close(&play);
}

Test(determinism, adding_an_extra_does_not_reroll_the_others)
{
    static const char few[] = MEADOW("\"local\": {\"type\": \"local\", \"count\": 5}");
    static const char more[] = MEADOW("\"local\": {\"type\": \"local\", \"count\": 6},"
                                      "\"another\": {\"type\": \"local\"}");
    Play before = play_open_text(few, sizeof few - 1);
    Play after = play_open_text(more, sizeof more - 1);
    play_for(&before, 20);
    play_for(&after, 20);
    for (ObjectId actor = 0; actor < before.model->actor_count; actor++) {
        const char *name = model_object_name(before.model, actor);
        cr_expect_neq(play_id(&after, name), actor);
        cr_expect_eq(play_distance(&after, name, play_view(&before, name).position), 0);
        cr_expect_eq(play_state(&after, name, "luck"), play_state(&before, name, "luck"));
    }
    play_close(&before);
    play_close(&after);
}
