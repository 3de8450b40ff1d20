// What the sections of the sampler compile to.
#include "describe.h"
#include "support.h"

static void expect_object(const Model *model, const char *name, const char *expected)
{
    support_expect_text(describe_object(model, support_find(&model->object_names, name)), expected);
}

static void expect_type(const Model *model, const char *name, const char *expected)
{
    support_expect_text(describe_type(model, support_find(&model->type_names, name)), expected);
}

Test(sections, a_version_and_a_ground_make_a_world)
{
    Model *model = outcome_model(outcome_of_text("{`walkon`: 1, `ground`: {`size`: [30, 20]}}"));
    cr_expect(model->ground.size.x == 30 && model->ground.size.y == 20);
    cr_expect_eq(model_object_count(model), 0);
    cr_expect_eq(names_count(&model->type_names), TYPE_BUILT_IN_COUNT);
    model_free(model);
}

Test(sections, a_polygon_loses_its_repeated_point_and_keeps_its_holes)
{
    Model *model = support_sampler("{}");
    const Polygon *cloister = &model->ground.obstacles[0].polygon;
    cr_expect_eq(cloister->rings[0].count, 4);
    cr_expect(polygon_contains(cloister, (Vec2){31, 21}));
    cr_expect_not(polygon_contains(cloister, (Vec2){34, 24}));
    model_free(model);
}

Test(sections, the_first_parent_wins_and_an_heir_wins_over_all)
{
    Model *model = support_sampler("{}");
    expect_type(
        model, "captain",
        "any,actor,captain,rich,sailor ashore=1? coins=50 dropped=0? laden=0? luck=0.2..0.8 "
        "dropped:drops:bag laden:holds:basket +Hail +Pay +Stretch "
        "look={\"top\":\"#ffcc00\"}");
    expect_type(model, "bollard", "any,bollard taken=0? @mooring[1,0]90 +Lean");
    TypeId captain = support_find(&model->type_names, "captain");
    AffordanceId hail = support_find(&model->affordance_names, "Hail");
    support_expect_text(
        describe_tree(model, sparse_get(model->types[captain].tree_of_affordance, hail)),
        "user:play('thank',1)");
    model_free(model);
}

Test(sections, a_shared_ancestor_yields_to_the_second_parent)
{
    Model *model = support_sampler("{`types`: {`actor`: {`state`: {`rank`: 1}, `look`: `plain`},"
                                   "`a`: {`is`: `actor`},"
                                   "`b`: {`is`: `actor`, `state`: {`rank`: 2}, `look`: `bold`},"
                                   "`c`: {`is`: [`a`, `b`]}}}");
    expect_type(model, "c", "any,actor,a,b,c rank=2 look={\"model\":\"bold\"}");
    model_free(model);
}

Test(sections, actors_come_first_then_things_then_crowds_each_in_natural_order)
{
    Model *model = support_sampler("{}");
    Text names = {0};
    ARRAY_EACH (const char *const, name, &model->object_names.list) {
        text_printf(&names, "%s,", *name);
    }
    support_expect_text(names,
                        "Zoë 2,clerk,hand_1,hand_2,hand_3,hand_4,hand_5,hand_6,hand_7,hand_8,"
                        "hand_9,hand_10,hand_11,post_1,post_2,rum_1,rum_2,dockers,townsfolk,");
    cr_expect_eq(model->actor_count, 13);
    cr_expect_eq(model->first_crowd, 17);
    model_free(model);
}

Test(sections, a_member_overrides_its_family_which_overrides_its_type)
{
    Model *model = support_sampler("{`objects`: {`hand_2`: {`type`: `actor`, `in`: `Old Town`}}}");
    expect_object(model, "clerk", "actor at=[4,20] heading=0 speed=1.34 radius=0.25");
    expect_object(model, "hand_1",
                  "sailor in=quay heading=0..360 speed=1..1.5 radius=0.3 routine=Roam coins=1 "
                  "laden=1? look={\"hat\":\"none\"}");
    expect_object(model, "hand_7",
                  "sailor at=[8,8] heading=0 speed=2 radius=0.3 laden=1? coins=7 "
                  "look={\"hat\":\"none\"}");
    expect_object(
        model, "hand_2",
        "actor in=Old Town heading=0..360 speed=1.34 radius=0.25 look={\"hat\":\"none\"}");
    model_free(model);
}

Test(sections, a_footprint_turns_with_its_thing)
{
    Model *model = support_sampler("{}");
    expect_object(model, "post_1", "bollard at=[10,3] heading=90 speed=0 radius=0.2");
    const Obstacle *footprint = &model->ground.obstacles[1];
    cr_expect_eq(footprint->object, support_find(&model->object_names, "post_1"));
    cr_expect(polygon_contains(&footprint->polygon, (Vec2){10.45f, 3}));
    cr_expect_not(polygon_contains(&footprint->polygon, (Vec2){10, 3.25f}));
    model_free(model);
}

Test(sections, things_are_spread_over_the_free_ground_of_their_zone)
{
    Model *model =
        support_sampler("{`zones`: {`yard`: {`polygon`: [[28, 18], [40, 18], [40, 30], [28, 30]]}},"
                        "`objects`: {`pebble`: {`type`: `any`, `count`: 200, `in`: `yard`}}}");
    const Polygon *yard = &model->zones[support_find(&model->zone_names, "yard")].polygon;
    const Object *pebbles = &model->objects[support_find(&model->object_names, "pebble_1")];
    for (int i = 0; i < 200; i++) {
        cr_expect(pebbles[i].is_placed && polygon_contains(yard, pebbles[i].at));
        cr_expect_not(polygon_contains(&model->ground.obstacles[0].polygon, pebbles[i].at));
        cr_expect(i == 0 || pebbles[i].at.x != pebbles[0].at.x);
    }
    model_free(model);
}

Test(sections, a_pair_that_is_listed_twice_is_one_link)
{
    Model *model = support_sampler("{}");
    cr_assert_eq(model->link_count, 2);
    cr_expect_str_eq(model_object_name(model, model->links[1].from), "hand_7");
    cr_expect_str_eq(model_object_name(model, model->links[1].to), "Zoë 2");
    model_free(model);
}

Test(sections, an_event_costs_one_and_is_its_own_category_unless_it_says_otherwise)
{
    Model *model = support_sampler("{}");
    Text text = describe_model(model);
    cr_expect(strstr(text_string(&text), "\nChat Chat 1\n"));
    cr_expect(strstr(text_string(&text), "\nRoam idle 1\n"));
    cr_expect(strstr(text_string(&text),
                     "\nSettle Settle 2.5 owes-(debtor,creditor) coins-=(debtor,sum) "
                     "coins+=(creditor,sum) ashore=(debtor,1)\n"));
    ARRAY_FREE(&text);
    model_free(model);
}

Test(sections, mixes_become_shares_and_hours_become_conditions)
{
    Model *model = support_sampler("{}");
    support_expect_text(describe_crowd(model, model->first_crowd),
                        "quay static every=10 threshold=0.1 Chat=Chat idle=Rest,Roam; "
                        "alarm <($0.alarmed)> 1 0; lunch <>=(time,43200)> <<(time,46800)> 0 0; "
                        "night <>=(time,79200) | <(time,21600)> 0 1; usual 0.25 0.75");
    support_expect_text(describe_crowd(model, model->first_crowd + 1),
                        "Old Town dynamic every=20 threshold=0; usual");
    model_free(model);
}

Test(sections, steps_share_variables_and_take_their_defaults_from_the_arc)
{
    Model *model = support_sampler("{}");
    support_expect_text(
        describe_arc(model, model->arcs),
        "payday protected variables=1 <!owes(hand_7,Zoë 2)> 1=The drill 10=The debt\n"
        "drill beat=1 retry/600: Drill all=dockers chief=?0\n"
        "loiter beat=-1 retry/600: Roam who=clerk ends_with=drill\n"
        "pay beat=10 retry/600: Settle creditor=?0 debtor=hand_7 at=[6,6]\n"
        "talk beat=-1 skip/100: Chat a=hand_1 others=_ after=pay");
    model_free(model);
}

Test(sections, only_a_name_that_a_family_makes_is_one_of_its_members)
{
    Model *model = outcome_model(outcome_of_text(
        "{`walkon`: 1, `use`: [], `ground`: {`size`: [9, 9]}, `objects`: {"
        "`a`: {`type`: `actor`, `count`: 2}, `b`: {`type`: `actor`, `count`: 3},"
        "`a_2`: {`title`: `Second`}, `a_3`: {`type`: `any`}, `a_02`: {`type`: `any`},"
        "`a_0`: {`type`: `any`}, `a_2x`: {`type`: `any`}, `a_4294967297`: {`type`: `any`},"
        "`c_3`: {`type`: `any`}}, `palette`: {`c`: {`type`: `actor`, `count`: 2}}}"));
    cr_expect_eq(model->actor_count, 2 + 3 + 2);
    cr_expect_eq(model_object_count(model), model->actor_count + 6);
    cr_expect_str_eq(model->objects[support_find(&model->object_names, "a_2")].title, "Second");
    model_free(model);
}
