// Layouts copy blocks across a map.
#include "support.h"

#define WORLD(layout, rest)                               \
    "{`walkon`: 1, `ground`: {`size`: [100, 100]}, " rest \
    "`layouts`: {`town`: {`at`: [10, 20], `cell`: [10, 5], " layout "}}}"

#define BLOCKS                                                                       \
    "`blocks`: {`a`: {`obstacles`: {`hut`: {`polygon`: [[0, 0], [2, 0], [2, 2]]}}}," \
    "`b`: {`zones`: {`yard`: {`polygon`: [[0, 0], [9, 0], [9, 4]]}},"                \
    "`objects`: {`well`: {`type`: `any`, `at`: [1, 2]},"                             \
    "`hand`: {`type`: `actor`, `count`: 2, `in`: `yard`}},"                          \
    "`relations`: {`draws`: [[`hand_1`, `well`]]}, `crowds`: {`hands`: {`zone`: `yard`}}}}"

#define TOWN "`map`: [`a.`, `ab`], `repeat`: [1, 2], " BLOCKS

static const Object *object_named(const Model *model, const char *name)
{
    return &model->objects[support_find(&model->object_names, name)];
}

Test(layouts, each_copy_is_moved_to_its_cell_and_refers_to_its_own_names)
{
    Model *model = outcome_model(outcome_of_text(WORLD(TOWN, "")));
    cr_expect_eq(model->ground.obstacle_count, 4);
    cr_expect(polygon_contains(&model->ground.obstacles[3].polygon, (Vec2){11.5f, 35.5f}));
    cr_expect_eq(model->actor_count, 4);

    Vec2 well = object_named(model, "town_2_3_well")->at;
    cr_expect(well.x == 21 && well.y == 32);
    ZoneId yard = support_find(&model->zone_names, "town_2_3_yard");
    cr_expect_eq(object_named(model, "town_2_3_hand_2")->zone, yard);
    cr_expect_eq(model_crowd(model, support_find(&model->object_names, "town_2_3_hands"))->zone,
                 yard);
    model_free(model);
}

Test(layouts, the_world_replaces_one_entry_of_one_copy)
{
    Model *model = outcome_model(outcome_of_text(
        WORLD(TOWN, "`objects`: {`town_2_1_well`: {`type`: `any`, `at`: [5, 5]}},")));
    cr_expect_eq(object_named(model, "town_2_1_well")->at.x, 5);
    cr_expect_eq(object_named(model, "town_2_3_well")->at.x, 21);
    model_free(model);
}

Test(layouts, a_fault_is_told_once_where_it_was_written)
{
    static const char *const cases[][3] = {
        {WORLD("`map`: [`aaa`], `blocks`: {`a`: {`objects`: {`x`: {`type`: `actr`}}}}", ""),
         "/layouts/town/blocks/a/objects/x/type", "did you mean 'actor'?"},
        {WORLD("`map`: [`ab`, `aë`], " BLOCKS, ""), "/layouts/town/map/1", "no block is named 'ë'"},
        {WORLD("`map`: [`ab`, `a`], " BLOCKS, ""), "/layouts/town/map/1", "the first has 2"},
        {WORLD("`map`: [`.`], `blocks`: {`house`: {}}", ""), "/layouts/town/blocks/house",
         "one ASCII letter"},
        {"{`walkon`: 1, `ground`: {`size`: [4096, 4096]}, `layouts`: {`town`: {`cell`: [1, 1],"
         "`map`: [`a`], `repeat`: [4096, 4096], " BLOCKS "}}}",
         "/layouts/town", "copied by layouts"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        Outcome outcome = outcome_of_text(cases[i][0]);
        outcome_expect_fault(&outcome, cases[i][1], cases[i][2]);
        outcome_free(&outcome);
    }
}
