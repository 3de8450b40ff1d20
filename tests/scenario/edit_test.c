// What an edit does to objects, the ground and running events.
#include "scenario/play.h"

PLAY_SUITE(edits, "studio");

#define EDITED "{'kind': 'end', 'why': 'the world was edited'}"
#define GREETING "'event': 'Greet', 'cast': {'who': 'ann'}"
#define LONG_WALK "'event': 'Walk', 'cast': {'who': 'ann'}, 'with': {'to': [25, 5]}"
#define SOUTH_DOOR "'south_door': {'polygon': [[19, 3], [20, 3], [20, 7], [19, 7]]}"
#define NORTH_DOOR "'north_door': {'polygon': [[19, 15], [20, 15], [20, 20], [19, 20]]}"

static void seat_ann(void)
{
    play_command(&play, "'event': 'Rest', 'cast': {'who': 'ann', 'on': 'seat'}");
    play_until(&play, "{'key': 'seated', 'value': true}", 10);
}

static ActorView actor(const char *name)
{
    return view_actor(play.sim, play_id(&play, name));
}

Test(edits, an_object_deleted_in_use_stops_its_event_cleanly)
{
    seat_ann();
    play_edit(&play, "{'objects': {'seat': null}}");
    PLAY_EXPECT_ORDER(&play, "{'text': 'up'}", "{'object': 'seat', 'key': 'taken', 'value': false}",
                      "{'key': 'seated', 'value': false}", EDITED);
    cr_expect_eq(actor("ann").prop, NONE);
    cr_expect_eq(actor("ann").posture, NONE);
    play_for(&play, 5);
    cr_expect_eq(play_count(&play, "{'text': 'up'}"), 1);
    cr_expect_eq(play_count(&play, "{'kind': 'end'}"), 1);
    cr_expect_str_eq(play_event_of(&play, "ann"), "nothing");
}

Test(edits, a_deleted_actor_gives_back_the_seat)
{
    seat_ann();
    play_edit(&play, "{'objects': {'ann': null}, 'relations': null, 'arcs': null}");
    cr_expect_eq(play_state(&play, "seat", "taken"), 0);
    cr_expect_eq(play_count(&play, "{'text': 'up'}"), 1);
}

Test(edits, whoever_sat_on_a_moved_seat_walks_to_it)
{
    seat_ann();
    play_edit(&play, "{'objects': {'seat': {'at': [12, 5]}}}");
    play_until(&play, "{'key': 'seated', 'value': true}", 15);
    cr_expect_lt(play_distance(&play, "ann", (Vec2){12, 5}), 1.2f);
}

Test(edits, an_edited_tree_applies_live_under_the_same_ticket)
{
    play_command(&play, GREETING);
    play_for(&play, 1);
    play_edit(&play, "{'events': {'Greet': {'do': 'who: say howdy 1s', 'after': []}}}");
    play_for(&play, 3);
    PLAY_EXPECT_ORDER(&play, "{'text': 'hello'}", "{'text': 'bye'}", EDITED,
                      "{'kind': 'start', 'ticket': 1}", "{'text': 'howdy'}",
                      "{'event': 'Greet', 'outcome': 'done'}");
    cr_expect_eq(play_count(&play, "{'text': 'bye'}"), 1);
    cr_expect_eq(play_state(&play, "ann", "coins"), 2);
}

Test(edits, a_command_that_waits_is_not_dropped_when_its_tree_is_edited)
{
    play_command(&play, GREETING);
    play_edit(&play, "{'events': {'Greet': {'do': 'who: say howdy 1s'}}}");
    play_until(&play, "{'text': 'howdy'}", 1);
    cr_expect_eq(play_count(&play, "{'kind': 'dropped'}"), 0);
}

Test(edits, a_command_that_waits_is_dropped_with_its_object)
{
    play_command(&play, "'event': 'Rest', 'cast': {'who': 'ann', 'on': 'seat'}");
    play_edit(&play, "{'objects': {'seat': null}}");
    play_expect_why(play_find(&play, "{'kind': 'dropped', 'ticket': 1}"), "edited");
}

Test(edits, a_broken_edit_keeps_the_last_good_tree)
{
    play_command(&play, GREETING);
    play_for(&play, 1);
    uint64_t hash = sim_hash(play.sim);
    cr_assert_not(play_try_edit(&play, "{'events': {'Greet': {'do': 'who: yodel'}}}", NULL, 0));
    cr_expect_eq(sim_hash(play.sim), hash);
    play_until(&play, "{'event': 'Greet', 'outcome': 'done'}", 5);
}

Test(edits, an_edited_postcondition_does_not_restart_the_event)
{
    play_command(&play, GREETING);
    play_for(&play, 1);
    play_edit(&play, "{'events': {'Greet': {'post': 'who.coins = 9'}}}");
    play_for(&play, 5);
    cr_expect_eq(play_count(&play, EDITED), 0);
    cr_expect_eq(play_state(&play, "ann", "coins"), 9);
}

Test(edits, an_edited_subtree_stops_only_those_who_are_in_it)
{
    play_command(&play, "'event': 'Sing', 'cast': {'who': 'ann'}");
    play_for(&play, 3);
    play_command(&play, "'event': 'Sing', 'cast': {'who': 'bob'}");
    play_for(&play, 1);
    uint64_t bobs = play_view(&play, "bob").run_id;
    play_edit(&play, "{'trees': {'Chant': {'do': {'repeat': 'who: say la 1s'}}}}");
    play_until(&play, "{'object': 'bob', 'text': 'la'}", 1.1);
    play_until(&play, "{'object': 'ann', 'text': 'la'}", 2);
    cr_expect_eq(play_count(&play, EDITED), 1);
    cr_expect_eq(play_view(&play, "bob").run_id, bobs);
}

Test(edits, an_affordance_that_is_overridden_in_use_starts_again)
{
    seat_ann();
    play_edit(&play, "{'types': {'throne': {'is': 'stool', 'affordances': {'Perch': {'do': 'say "
                     "regal 1s'}}}}, 'objects': {'seat': {'type': 'throne'}}}");
    play_until(&play, "{'text': 'regal'}", 1);
    cr_expect_eq(play_count(&play, "{'text': 'up'}"), 1);
}

Test(edits, a_new_routine_replaces_an_endless_one)
{
    play_for(&play, 1);
    play_edit(&play, "{'objects': {'cat': {'routine': 'Sing'}, 'bob': {'routine': 'Idle'}}}");
    play_tick(&play);
    cr_expect_str_eq(play_event_of(&play, "cat"), "Sing");
    cr_expect_str_eq(play_event_of(&play, "bob"), "Idle");
}

Test(edits, only_edited_start_values_and_links_take_effect)
{
    play_command(&play, GREETING);
    play_command(&play, "'event': 'Befriend', 'cast': {'a': 'cat', 'b': 'bob'}");
    play_for(&play, 6);
    play_edit(&play, "{'objects': {'bob': {'state': {'coins': 7, 'seated': true}}},"
                     " 'types': {'person': {'state': {'age': 30}}},"
                     " 'relations': {'trusts': [['bob', 'ann']]}}");
    cr_expect_eq(play_state(&play, "ann", "coins"), 2);
    cr_expect_eq(play_state(&play, "ann", "age"), 30);
    cr_expect_eq(play_state(&play, "bob", "coins"), 7);
    cr_expect_neq(actor("bob").posture, NONE);
    cr_expect_eq(play_view(&play, "ann").link_count, 0);
    cr_expect_eq(play_view(&play, "bob").link_count, 1);
    cr_expect_eq(play_view(&play, "cat").link_count, 1);
    play_find(&play, "{'kind': 'state', 'object': 'bob', 'key': 'coins', 'value': 7}");
}

Test(edits, an_actor_goes_to_an_edited_place_and_turns_to_an_edited_heading)
{
    play_command(&play, LONG_WALK);
    play_for(&play, 2);
    play_edit(&play, "{'objects': {'ann': {'at': [24, 10]}, 'bob': {'heading': 90}}}");
    cr_expect_lt(play_distance(&play, "ann", (Vec2){24, 10}), 0.01f);
    cr_expect_float_eq(actor("bob").heading, 90, 0.1);
    play_until(&play, "{'event': 'Walk', 'outcome': 'done'}", 6);
}

Test(edits, a_count_adds_and_removes_members_of_a_crowd_under_orders)
{
    play_command(&play, "'event': 'Cheer', 'cast': {'all': 'public'}");
    play_for(&play, 1);
    uint64_t cheer = play_view(&play, "fan_1").run_id;
    play_edit(&play, "{'objects': {'fan': {'count': 2}}}");
    cr_expect_eq(play_count(&play, "{'text': 'phew'}"), 2);
    cr_expect_eq(play_view(&play, "public").member_count, 2);
    play_edit(&play, "{'objects': {'fan': {'count': 5}}}");
    play_for(&play, 1);
    cr_expect_eq(play_view(&play, "public").member_count, 5);
    cr_expect_eq(play_view(&play, "fan_2").run_id, cheer);
    cr_expect_str_eq(play_event_of(&play, "fan_5"), "Glance");
}

Test(edits, a_crowd_gives_up_what_its_mix_no_longer_has)
{
    play_for(&play, 1);
    play_edit(&play, "{'crowds': {'public': {'mix': {'Glance': null, 'Sing': 1}}}}");
    play_for(&play, 0.6);
    cr_expect_str_eq(play_event_of(&play, "fan_3"), "Sing");
}

Test(edits, an_obstacle_dropped_on_an_actor_moves_them_with_a_warning)
{
    play_for(&play, 1);
    play_edit(&play, "{'ground': {'obstacles': {'rock': {'polygon': [[9, 10], [13, 10], [13, 14], "
                     "[9, 14]]}}}}");
    play_expect_why(play_find(&play, "{'kind': 'warning', 'object': 'cat'}"), "free ground");
    cr_expect_eq(play_count(&play, "{'kind': 'warning'}"), 1);
    play_for(&play, 3);
    cr_expect_lt(play_distance(&play, "cat", (Vec2){8.7f, 12}), 0.2f);
    cr_expect_eq(play_count(&play, EDITED), 0);
}

Test(edits, a_new_actor_in_an_obstacle_is_warned_of_once)
{
    play_edit(&play, "{'objects': {'dan': {'type': 'person', 'at': [4, 17]}}}");
    play_edit(&play, "{'title': 'Studio'}");
    cr_expect_eq(play_count(&play, "{'kind': 'warning', 'object': 'dan'}"), 1);
}

Test(edits, a_way_closed_mid_walk_gives_another)
{
    play_command(&play, LONG_WALK);
    play_for(&play, 5);
    play_edit(&play, "{'ground': {'obstacles': {" SOUTH_DOOR "}}}");
    play_for(&play, 10);
    cr_expect_gt(actor("ann").position.y, 14);
    play_until(&play, "{'event': 'Walk', 'outcome': 'done'}", 15);
    cr_expect_eq(play_count(&play, EDITED), 0);
}

Test(edits, a_way_opened_mid_walk_is_taken)
{
    play_edit(&play, "{'ground': {'obstacles': {" SOUTH_DOOR "}}}");
    play_command(&play, LONG_WALK);
    play_for(&play, 2);
    play_edit(&play, "{'ground': {'obstacles': {'middle_wall': null, 'south_door': null}}}");
    play_until(&play, "{'event': 'Walk', 'outcome': 'done'}", 17);
}

Test(edits, a_goal_walled_off_mid_walk_fails_at_once)
{
    play_command(&play, LONG_WALK);
    play_for(&play, 5);
    play_edit(&play, "{'ground': {'obstacles': {" SOUTH_DOOR ", " NORTH_DOOR "}}}");
    play_expect_why(play_until(&play, "{'event': 'Walk', 'outcome': 'failed'}", 0.1), "walled off");
}

Test(edits, a_smaller_ground_keeps_everyone_on_it)
{
    play_edit(&play, "{'ground': {'size': [25, 20]}}");
    play_for(&play, 1);
    cr_expect_lt(actor("fan_1").position.x, 25);
}

Test(edits, a_carried_thing_stays_in_hand_until_its_carrier_is_deleted)
{
    play_command(&play, "'event': 'Fetch', 'cast': {'who': 'bob', 'it': 'toy'}");
    play_tick(&play);
    play_edit(&play, "{'objects': {'abe': {'type': 'person', 'at': [9, 2]}}}");
    uint32_t count = 0;
    cr_expect_eq(view_things(play.sim, &play.arena, &count)->carrier, play_id(&play, "bob"));
    play_edit(&play, "{'objects': {'bob': null}, 'relations': null, 'arcs': null}");
    cr_expect_str_eq(view_things(play.sim, &play.arena, &count)->footing, "ground");
}

Test(edits, a_possessed_actor_walks_on_until_deleted)
{
    play_request(&play, "{'op': 'possess', 'actor': 'cat'}");
    play_request(&play, "{'op': 'walk', 'actor': 'cat', 'to': [15, 12]}");
    play_for(&play, 1);
    play_edit(&play, "{'objects': {'abe': {'type': 'person', 'at': [9, 2]}}}");
    play_for(&play, 5);
    cr_expect_lt(play_distance(&play, "cat", (Vec2){15, 12}), 0.5f);
    play_edit(&play, "{'objects': {'cat': null}}");
    play_find(&play, "{'kind': 'player', 'object': 'cat', 'outcome': 'released'}");
}

Test(edits, whoever_stood_on_an_obstacle_falls_off_when_it_grows)
{
    play_request(&play, "{'op': 'grasp', 'object': 'bob'}");
    play_request(&play, "{'op': 'drop', 'object': 'bob', 'at': [4, 17]}");
    play_edit(&play, "{'ground': {'obstacles': {'pond': {'height': 3}}}}");
    cr_expect_gt(play_distance(&play, "bob", (Vec2){4, 17}), 2);
}

Test(edits, an_edited_rate_does_not_make_the_clock_jump)
{
    play_for(&play, 6);
    play_edit(&play, "{'clock': {'rate': 1}}");
    play_for(&play, 1);
    cr_expect_float_eq(view_clock(play.sim), 9 * 3600 + 61, 1e-6);
    play_edit(&play, "{'clock': {'start': '20:00'}}");
    cr_expect_float_eq(view_clock(play.sim), 20 * 3600, 1e-6);
}

Test(edits, renaming_stops_nothing)
{
    seat_ann();
    play_command(&play, "'event': 'Sing', 'cast': {'who': 'bob'}");
    play_for(&play, 3);
    Vec2 fan = actor("fan_3").position;
    const Renaming renamings[] = {
        {NAME_OBJECT, "ann", "zoe"},       {NAME_OBJECT, "fan", "admirer"},
        {NAME_OBJECT, "public", "people"}, {NAME_TYPE, "stool", "bench"},
        {NAME_KEY, "seated", "at_ease"},   {NAME_RELATION, "trusts", "likes"},
        {NAME_AFFORDANCE, "Perch", "Use"}, {NAME_EVENT, "Glance", "Stare"},
        {NAME_ZONE, "lawn", "green"},      {NAME_SUBTREE, "Chant", "Hum"},
    };
    for (const Renaming *one = renamings; one < renamings + COUNT_OF(renamings); one++) {
        play_rename(&play, one->kind, one->from, one->to);
        play_tick(&play);
    }
    cr_expect_eq(play_count(&play, "{'kind': 'end'}"), 0);
    cr_expect_eq(play_state(&play, "zoe", "at_ease"), 1);
    cr_expect_eq(play_distance(&play, "admirer_3", fan), 0);
    cr_expect_str_eq(play_event_of(&play, "admirer_3"), "Stare");
}
