// The same state and the same calls give the same bits.
#include "stage.h"

enum {
    WANDERERS = 300, // more than one thread takes at a time
    TICKS = 160,
};

static const Box FIELD = {{0, 0}, {18, 15}};

// Crowded enough that avoidance often has to give.
static Stage *busy_stage(void)
{
    Stage *stage = stage_create(FIELD.high.x, FIELD.high.y);
    stage_add_box(stage, 4, 2, 5, 9);
    stage_add_courtyard(stage, (Box){{8, 4}, {11, 7}}, 0.3f);
    stage_build(stage, WANDERERS);
    Random random = random_stream(3, "wanderers", "place");
    for (uint32_t i = 0; i < WANDERERS; i++) {
        Vec2 at = navigator_nearest_free(stage->navigator, box_random_point(FIELD, &random));
        stage_place_sized(stage, i, at, (float)random_between(&random, 0.2, BODY_RADIUS_M));
    }
    return stage;
}

// Gives one walker an order that depends on the tick alone, and takes a step.
static uint64_t play_tick(Stage *stage, uint32_t tick)
{
    Random random = random_stream(tick, "wanderers", "orders");
    for (int i = 0; i < 8; i++) {
        uint32_t walker = random_below(&random, WANDERERS);
        uint32_t kind = random_below(&random, 10);
        Goal goal = plain_goal(box_random_point(FIELD, &random));
        goal.is_exact = kind == 2;
        goal.is_endless = kind == 3;
        goal.has_right_of_way = kind == 4;
        walkers_stop(stage->walkers, walker);
        walkers_fix(stage->walkers, walker, kind == 0);
        if (kind <= 1) {
            walkers_face(stage->walkers, walker, vec2_from_heading((float)tick));
        } else {
            walkers_go(stage->walkers, walker, &goal);
        }
    }
    stage_tick(stage);
    return ledger_hash(&stage->ledger);
}

static void expect_lockstep(Stage *a, Stage *b, uint32_t first_tick)
{
    for (uint32_t tick = first_tick; tick < TICKS; tick++) {
        cr_assert_eq(play_tick(a, tick), play_tick(b, tick), "they part on tick %u", tick);
    }
    stage_free(a);
    stage_free(b);
}

Test(lockstep, the_vector_path_gives_the_bits_of_the_scalar_one)
{
    Stage *vector = busy_stage();
    if (!walkers_use_vectors(vector->walkers, true)) {
        stage_free(vector);
        cr_skip_test("this processor has no vector path");
    }
    Stage *scalar = busy_stage();
    cr_assert_not(walkers_use_vectors(scalar->walkers, false));
    expect_lockstep(vector, scalar, 0);
}

Test(lockstep, three_threads_give_the_bits_of_one)
{
    Workers *workers = workers_create(3);
    Stage *shared = busy_stage();
    walkers_use_workers(shared->walkers, workers);
    expect_lockstep(shared, busy_stage(), 0);
    workers_free(workers);
}

Test(lockstep, a_snapshot_carries_on_in_a_fresh_instance)
{
    Stage *original = busy_stage();
    for (uint32_t tick = 0; tick < TICKS / 2; tick++) {
        play_tick(original, tick);
    }
    Stage *restored = busy_stage();
    Snapshot snapshot = ledger_save(&original->ledger);
    ledger_restore(&restored->ledger, snapshot);
    free(snapshot.bytes);
    walkers_refresh(restored->walkers);
    expect_lockstep(original, restored, TICKS / 2);
}

Test(lockstep, a_box_holds_each_walker_in_it_once_even_on_a_vast_ground)
{
    const Box ground = {{0, 0}, {900, 700}};
    Stage *stage = stage_create(ground.high.x, ground.high.y);
    stage_build(stage, WANDERERS);
    Random random = random_stream(4, "boxes", "test");
    for (uint32_t i = 0; i < WANDERERS; i++) {
        stage_place(stage, i, box_random_point(ground, &random));
    }
    for (int i = 0; i < 20; i++) {
        Vec2 low = vec2_sub(box_random_point(ground, &random), (Vec2){300, 300});
        Box box = {low, vec2_add(low, box_random_point(ground, &random))};
        IdArray found = {0};
        walkers_in_box(stage->walkers, box, &found);
        array_sort_ids(&found);
        uint32_t inside = 0;
        for (uint32_t walker = 0; walker < WANDERERS; walker++) {
            if (box_contains(box, stage_at(stage, walker))) {
                cr_assert(inside < found.count && found.items[inside++] == walker);
            }
        }
        cr_expect_eq(found.count, inside);
        ARRAY_FREE(&found);
    }
    stage_free(stage);
}
