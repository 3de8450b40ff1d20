// What determinism rests on: ticks, random streams, the ledger and worker threads.
#include "base/ledger.h"
#include "base/random.h"
#include "base/ticks.h"
#include "base/workers.h"

#include <criterion/criterion.h>
#include <math.h>

Test(ticks, seconds_round_to_the_nearest_and_never_overflow)
{
    cr_expect_eq(ticks_from_seconds(0.024), 0);
    cr_expect_eq(ticks_from_seconds(0.15), 3);
    cr_expect_eq(ticks_from_seconds(-1), 0);
    cr_expect_eq(ticks_from_seconds(NAN), 0);
    cr_expect_eq(ticks_from_seconds(INFINITY), TICKS_LONGEST);
}

Test(random, a_stream_depends_on_its_seed_name_and_purpose_alone)
{
    uint64_t state = random_stream(1, "ab", "c").state;
    cr_expect_eq(random_stream(1, "ab", "c").state, state);
    cr_expect_neq(random_stream(2, "ab", "c").state, state);
    cr_expect_neq(random_stream(1, "ab", "d").state, state);
    cr_expect_neq(random_stream(1, "a", "bc").state, state);
}

Test(random, draws_are_even_over_their_range)
{
    Random random = {7};
    int counts[3] = {0};
    for (int i = 0; i < 15000; i++) {
        counts[random_below(&random, 3)]++;
        counts[(int)random_between(&random, 5, 8) - 5]++;
    }
    for (size_t i = 0; i < COUNT_OF(counts); i++) {
        cr_expect_float_eq(counts[i], 10000, 300);
    }
}

typedef struct {
    Ledger ledger;
    uint32_t tick;
    IdArray first;
    IdArray second;
} State;

static void state_init(State *state)
{
    *state = (State){0};
    LEDGER_VALUE(&state->ledger, &state->tick);
    LEDGER_ARRAY(&state->ledger, &state->first);
    LEDGER_ARRAY(&state->ledger, &state->second);
}

Test(ledger, a_snapshot_makes_another_state_the_same)
{
    State one;
    State other;
    state_init(&one);
    state_init(&other);
    array_pad_ids(&one.first, 100);
    array_pad_ids(&other.second, 100);
    cr_expect_neq(ledger_hash(&one.ledger), ledger_hash(&other.ledger));

    one.tick = 5;
    Snapshot snapshot = ledger_save(&one.ledger);
    ledger_restore(&other.ledger, snapshot);
    cr_expect(other.tick == 5 && other.first.count == 100 && other.second.count == 0);
    cr_expect_eq(ledger_hash(&one.ledger), ledger_hash(&other.ledger));
    free(snapshot.bytes);
    ledger_free(&one.ledger);
    ledger_free(&other.ledger);
}

static void count_visit(void *context, uint32_t item, uint32_t worker)
{
    uint32_t *visits = context;
    visits[item] += worker < 4;
}

Test(workers, each_item_of_each_job_is_done_once)
{
    Workers *teams[] = {NULL, workers_create(1), workers_create(4)};
    for (size_t team = 0; team < COUNT_OF(teams); team++) {
        uint32_t visits[100] = {0};
        for (uint32_t count = 0; count <= COUNT_OF(visits); count++) {
            workers_run(teams[team], count_visit, visits, count);
        }
        for (uint32_t item = 0; item < COUNT_OF(visits); item++) {
            cr_assert_eq(visits[item], COUNT_OF(visits) - item);
        }
        workers_free(teams[team]);
    }
}
