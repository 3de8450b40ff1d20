// The verb `vanish`: an actor leaves the world for as long as it runs, and always comes back.
#include "scenario/play.h"

PLAY_SUITE(off_stage, "range");

#define GOES "{'kind': 'remove', 'object': 'bob'}"
#define COMES "{'kind': 'spawn', 'object': 'bob'}"

static void give_errand(const char *tree)
{
    play_edit(&play,
              arena_printf(&play.arena,
                           "{'events': {'Errand': {'roles': {'who': 'local'}, 'do': %s}}}", tree));
    play_command(&play, "'event': 'Errand', 'cast': {'who': 'bob'}, 'level': 'individual'");
}

static void send_off(const char *tree)
{
    give_errand(tree);
    play_until(&play, GOES, 1);
}

static bool ann_sees_bob(void)
{
    json_t *seen = json_object_get(play_mind(&play, "ann", NULL), "sees");
    for (size_t i = 0; i < json_array_size(seen); i++) {
        if (strcmp(json_string_value(json_array_get(seen, i)), "bob") == 0) {
            return true;
        }
    }
    return false;
}

Test(off_stage, nobody_sees_one_until_it_comes_back_at_the_place)
{
    cr_expect(ann_sees_bob());
    send_off("{'for': '5s', 'do': 'who: vanish [20, 10]'}");
    cr_expect(play_view(&play, "bob").is_absent);
    cr_expect_not(ann_sees_bob());
    cr_expect_str_eq(play_event_of(&play, "bob"), "Errand");

    play_until(&play, COMES, 6);
    cr_expect_float_eq(play_time(&play, COMES) - play_time(&play, GOES), 5, 0.06);
    cr_expect_lt(play_distance(&play, "bob", (Vec2){20, 10}), 0.01f);
}

Test(off_stage, one_sees_nothing_there)
{
    play_edit(&play, "{'objects': {'bob': {'heading': 180}}}");
    cr_expect_gt(json_array_size(json_object_get(play_mind(&play, "bob", NULL), "sees")), 0);
    send_off("'who: vanish'");
    cr_expect_eq(json_array_size(json_object_get(play_mind(&play, "bob", NULL), "sees")), 0);
}

Test(off_stage, one_comes_back_where_it_left_with_what_it_carried)
{
    play_edit(&play, "{'objects': {'apple': {'at': [15, 25]}}}");
    send_off(
        "['who: take apple', {'for': '1s', 'do': 'who: vanish'}, 'check carries(who, apple)']");
    play_until(&play, "{'kind': 'end', 'event': 'Errand', 'outcome': 'done'}", 2);
    cr_expect_lt(play_distance(&play, "bob", (Vec2){14, 25}), 0.01f);
}

Test(off_stage, an_open_role_passes_one_over_but_a_step_that_names_it_brings_it_back)
{
    send_off("'who: vanish'");
    play_new_arc(&play, "anyone", "'steps': {'a': {'event': 'Taunt', 'cast': {'to': 'ann'}}}");
    play_until(&play, "{'kind': 'arc', 'arc': 'anyone', 'outcome': 'done'}", 3);
    cr_expect_eq(play_count(&play, COMES), 0);

    play_new_arc(&play, "him", "'steps': {'a': {'event': 'Pay', 'cast': {'who': 'bob'}}}");
    play_until(&play, "{'kind': 'arc', 'arc': 'him', 'outcome': 'done'}", 3);
    PLAY_EXPECT_ORDER(&play, COMES, "{'kind': 'start', 'event': 'Pay'}");
}

Test(off_stage, a_walk_in_another_branch_brings_one_back)
{
    send_off("{'parallel': [{'try': 'who: vanish'}, ['wait 1s', 'who: go_to [18, 25]']]}");
    play_until(&play, "{'kind': 'end', 'event': 'Errand', 'outcome': 'done'}", 10);
    cr_expect_lt(play_distance(&play, "bob", (Vec2){18, 25}), 0.5f);
}

Test(off_stage, no_player_takes_one_and_one_that_a_player_has_stays)
{
    send_off("'who: vanish'");
    cr_expect_eq(play_request(&play, "{'op': 'possess', 'actor': 'bob'}"), VERDICT_IMPOSSIBLE);
    cr_expect(strstr(text_string(&play.why), "off stage"));
    cr_expect_eq(play_request(&play, "{'op': 'spawn', 'actor': 'bob', 'at': [1, 1]}"),
                 VERDICT_IMPOSSIBLE);

    DO("{'op': 'possess', 'actor': 'ann'}");
    play_command(&play, "'event': 'Errand', 'cast': {'who': 'ann'}");
    play_for(&play, 1);
    cr_expect_str_eq(play_event_of(&play, "ann"), "Errand");
    cr_expect_not(play_view(&play, "ann").is_absent);
}

Test(off_stage, an_engine_removes_one_for_good)
{
    send_off("{'for': '1s', 'do': 'who: vanish'}");
    DO("{'op': 'remove', 'actor': 'bob'}");
    play_for(&play, 2);
    cr_expect(play_view(&play, "bob").is_absent);
}

Test(off_stage, one_stays_away_through_an_edit_unless_it_is_moved)
{
    send_off("'who: vanish'");
    play_edit(&play, "{'objects': {'abe': {'type': 'local', 'at': [14, 25]}}}");
    play_for(&play, 1);
    cr_expect(play_view(&play, "bob").is_absent);

    play_edit(&play, "{'events': {'Errand': null}, 'objects': {'bob': {'at': [5, 5]}}}");
    play_for(&play, 1);
    cr_expect_not(play_view(&play, "bob").is_absent);
    cr_expect_lt(play_distance(&play, "bob", (Vec2){5, 5}), 0.01f);
}
