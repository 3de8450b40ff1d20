// Possession, the menu and the four gestures.
#include "scenario/play.h"

#include "sim/view_mind.h"

PLAY_SUITE(players, "playground");

#define POSSESS_ANN "{'op': 'possess', 'actor': 'ann'}"

static const ThingView *thing(const char *name)
{
    uint32_t count = 0;
    const ThingView *things = view_things(play.sim, &play.arena, &count);
    for (uint32_t i = 0; i < count; i++) {
        if (things[i].object == play_id(&play, name)) {
            return &things[i];
        }
    }
    return NULL;
}

Test(players, possession_shuts_out_a_story_until_it_is_released)
{
    play_arc(&play, "errand");
    play_for(&play, 1);
    DO(POSSESS_ANN);
    play_for(&play, 10);
    cr_expect_str_eq(play_event_of(&play, "ann"), "nothing");
    cr_expect_eq(play_count(&play, "{'kind': 'step', 'why': 'ann is possessed by a player'}"), 1);
    DO("{'op': 'release'}");
    play_until(&play, "{'kind': 'arc', 'outcome': 'done'}", 10);
    play_until(&play, "{'kind': 'start', 'level': 'routine'}", 1);
}

Test(players, a_reflex_and_a_protected_arc_still_get_a_possessed_actor)
{
    DO(POSSESS_ANN);
    DO("{'op': 'touch', 'object': 'ann'}");
    play_until(&play, "{'reaction': 'jump'}", 0.05);
    play_arc(&play, "fate");
    play_until(&play, "{'kind': 'arc', 'outcome': 'done'}", 10);
}

Test(players, an_actor_has_one_player_who_switches_by_possessing_another)
{
    DO(POSSESS_ANN);
    play.player = 1;
    static const char *const intrusions[] = {
        POSSESS_ANN,
        "{'op': 'release', 'actor': 'ann'}",
        "{'op': 'walk', 'actor': 'ann'}",
        "{'op': 'grasp', 'object': 'ann'}",
        "{'op': 'stop', 'actor': 'ann'}",
        "{'op': 'command', 'event': 'Nap', 'cast': {'who': 'ann'}}",
    };
    for (size_t i = 0; i < COUNT_OF(intrusions); i++) {
        cr_expect_eq(play_request(&play, "%s", intrusions[i]), VERDICT_BUSY, "%s", intrusions[i]);
    }
    play.player = 0;
    DO("{'op': 'possess', 'actor': 'bob'}");
    DO("{'op': 'possess', 'actor': 'kid', 'keep': true}");
    play.player = 1;
    DO(POSSESS_ANN);
    cr_expect_eq(play_request(&play, "{'op': 'possess', 'actor': 'bob'}"), VERDICT_BUSY);
}

Test(players, a_player_walks_to_a_point_round_a_house)
{
    DO(POSSESS_ANN);
    play_command(&play, "'event': 'Nap', 'cast': {'who': 'ann'}");
    play_for(&play, 1);
    DO("{'op': 'walk', 'actor': 'ann', 'to': [18, 3], 'pace': 'run'}");
    play_for(&play, 8);
    cr_expect_lt(play_distance(&play, "ann", (Vec2){18, 3}), 0.5f);
}

Test(players, a_player_walks_by_heading_slides_along_a_wall_and_stops)
{
    DO(POSSESS_ANN);
    DO("{'op': 'walk', 'actor': 'ann', 'heading': 0}");
    play_for(&play, 8);
    cr_expect_lt(play_distance(&play, "ann", (Vec2){9.7f, 5}), 0.3f);
    DO("{'op': 'walk', 'actor': 'ann', 'heading': 45}");
    play_for(&play, 8);
    Vec2 at = play_view(&play, "ann").position;
    cr_expect(at.x > 11 && at.y > 9, "%g, %g", at.x, at.y);
    DO("{'op': 'walk', 'actor': 'ann'}");
    play_for(&play, 3);
    cr_expect_lt(play_distance(&play, "ann", at), 0.5f);
}

Test(players, the_menu_offers_what_is_at_hand_and_an_affordance_can_be_commanded)
{
    uint32_t count = 0;
    const OfferView *offers =
        view_offers(play.sim, play_id(&play, "ann"), NONE, &play.arena, &count);
    Text listed = {0};
    for (uint32_t i = 0; i < count; i++) {
        text_printf(&listed, " %s%s,", names_get(&play.model->event_names, offers[i].event),
                    offers[i].why ? "?" : "");
    }
    static const char *const expected[] = {" Nap,", " Sit,", " Stand?,", " chair.Sit,",
                                           " actor.Eat?,"};
    for (size_t i = 0; i < COUNT_OF(expected); i++) {
        cr_expect(strstr(text_string(&listed), expected[i]), "no%s in%s", expected[i],
                  listed.items);
    }
    cr_expect_null(strstr(text_string(&listed), "Converse"));
    ARRAY_FREE(&listed);
    play_command(&play, "'event': 'chair.Sit', 'cast': {'user': 'ann', 'owner': 'seat'}");
    play_until(&play, "{'object': 'ann', 'key': 'seated', 'value': true}", 5);
}

Test(players, someone_is_grasped_carried_over_a_house_and_dropped_in_a_pond)
{
    DO("{'op': 'grasp', 'object': 'ann'}");
    play_until(&play, "{'reaction': 'kick'}", 0.05);
    DO("{'op': 'carry', 'object': 'ann', 'to': [12, 4]}");
    play_arc(&play, "errand");
    play_for(&play, 2);
    cr_expect_eq(play_distance(&play, "ann", (Vec2){12, 4}), 0);
    cr_expect_eq(view_actor(play.sim, play_id(&play, "ann")).posture, SYMBOL_DANGLE);

    DO("{'op': 'drop', 'object': 'ann', 'at': [23, 15]}");
    play_until(&play, "{'reaction': 'splash'}", 0.05);
    play_for(&play, 2);
    cr_expect_eq(play_distance(&play, "ann", (Vec2){23, 15}), 0);
    play_until(&play, "{'kind': 'arc', 'outcome': 'done'}", 30);
}

Test(players, nobody_lands_in_a_house_and_letting_go_drops_everything)
{
    DO("{'op': 'grasp', 'object': 'bob'}");
    DO("{'op': 'carry', 'object': 'bob', 'to': [13, 4]}");
    DO("{'op': 'release'}");
    play_for(&play, 1);
    cr_expect_lt(play_distance(&play, "bob", (Vec2){14.3f, 4}), 0.3f);
    cr_expect_eq(play_request(&play, "{'op': 'grasp', 'object': 'seat'}"), VERDICT_IMPOSSIBLE);
}

Test(players, others_notice_a_grasp_that_they_see)
{
    DO("{'op': 'grasp', 'object': 'bob'}");
    DO("{'op': 'drop', 'object': 'bob', 'at': [35, 5]}");
    play_for(&play, 1);
    cr_expect_eq(play_count(&play, "{'reaction': 'gape'}"), 0);
    DO("{'op': 'grasp', 'object': 'bob'}");
    play_until(&play, "{'reaction': 'gape', 'cast': {'at': 'bob'}}", 0.05);
}

Test(players, a_thing_from_the_palette_is_noticed_taken_used_up_and_comes_back_as_new)
{
    cr_expect_null(thing("apple_1"));
    cr_expect_eq(play_request(&play, "{'op': 'command', 'event': 'Bite', 'cast': {'who': 'bob'}}"),
                 VERDICT_IMPOSSIBLE);
    DO("{'op': 'add', 'thing': 'apple', 'at': [35, 6]}");
    play_until(&play, "{'key': 'bitten', 'value': true}", 10);
    cr_expect_eq(thing("apple_1")->carrier, play_id(&play, "kid"));
    cr_expect_str_eq(view_symbol(play.sim, view_actor(play.sim, play_id(&play, "kid")).prop),
                     "apple");
    play_until(&play, "{'episode': 'snack', 'outcome': 'done'}", 10);
    cr_expect_null(thing("apple_1"));

    for (int x = 1; x <= 3; x++) {
        DO("{'op': 'add', 'thing': 'apple', 'at': [%d, 18]}", x);
        play_tick(&play);
    }
    cr_expect_eq(play_state(&play, "apple_1", "bitten"), 0);
    cr_expect_eq(play_view(&play, "apple_1").link_count, 0);
    cr_expect(thing("apple_1")->position.x == 3 && thing("apple_2")->position.x == 2);
}

Test(players, a_line_is_noticed_at_its_nearest_point)
{
    DO("{'op': 'draw', 'points': [[36, 0], [36, 10], [39, 19]]}");
    play_until(&play, "{'kind': 'end', 'event': 'GoTo', 'outcome': 'done'}", 10);
    cr_expect_lt(play_distance(&play, "kid", (Vec2){36, 5}), 0.5f);
}
