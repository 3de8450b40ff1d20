// The town shows the Reactions paper: people notice what a player does, and remember it.
#include "scenario/play.h"

#include "sim/view_mind.h"

#include <string.h>

#define REACTS(who, reaction) \
    "{'kind': 'start', 'reaction': '" reaction "', 'cast': {'who': '" who "'}}"
#define EXPECT_CHANGE(who, trait, expected) \
    cr_expect_float_eq(change_in(who, trait), expected, 1e-3, "it is %g", change_in(who, trait))

static Play play;

static void step_in(void)
{
    play = play_open("town");
    DO("{'op': 'possess', 'actor': 'robin'}");
    play_for(&play, 1);
}

static void close_play(void)
{
    play_close(&play);
}

TestSuite(town, .init = step_in, .fini = close_play);

// What Robin's deeds have added to someone's opinion.
static double change_in(const char *who, const char *trait)
{
    MindView mind = view_mind(play.sim, play_id(&play, who), &play.arena);
    for (uint32_t i = 0; i < mind.acquaintance_count; i++) {
        const AcquaintanceView *known = &mind.acquaintances[i];
        for (uint32_t j = 0; known->other == play_id(&play, "robin") && j < known->opinion_count;
             j++) {
            if (known->opinions[j].key == names_find(&play.model->key_names, trait)) {
                return known->opinions[j].change;
            }
        }
    }
    return 0;
}

static void walk_to(Vec2 point)
{
    DO("{'op': 'walk', 'actor': 'robin', 'to': [%g, %g], 'pace': 'run'}", point.x, point.y);
    for (int i = 0; i < 60 && play_distance(&play, "robin", point) > 0.6f; i++) {
        play_for(&play, 0.5);
    }
    cr_assert_leq(play_distance(&play, "robin", point), 0.6f);
}

// Robin does something, to someone unless `to` is NULL, and it runs to its end.
static void act(const char *event, const char *to)
{
    if (to) {
        DO("{'op': 'command', 'event': '%s', 'cast': {'who': 'robin', '%s': '%s'}}", event,
           strcmp(event, "Pickpocket") == 0 ? "victim" : "to", to);
    } else {
        DO("{'op': 'command', 'event': '%s', 'cast': {'who': 'robin'}}", event);
    }
    json_t *start = play_until(&play, "{'kind': 'start', 'cast': {'who': 'robin'}}", 1);
    Text done = {0};
    text_printf(&done, "{'kind': 'end', 'outcome': 'done', 'id': %lld}",
                json_integer_value(json_object_get(start, "id")));
    play_until(&play, text_string(&done), 40);
    ARRAY_FREE(&done);
}

static const char *cast_as(const json_t *start, const char *role)
{
    return json_string_value(json_object_get(json_object_get(start, "cast"), role));
}

static float apart(const char *a, const char *b)
{
    return play_distance(&play, a, play_view(&play, b).position);
}

static void get_called(void)
{
    walk_to((Vec2){22.5f, 11});
    play_until(&play, "{'kind': 'start', 'event': 'Call', 'cast': {'to': 'robin'}}", 15);
    play_for(&play, 2);
    play_command(&play, "'event': 'Answer', 'cast': {'who': 'robin'}");
}

Test(town, the_menu_offers_what_can_be_done_with_someone)
{
    uint32_t count = 0;
    const OfferView *offers = view_offers(play.sim, play_id(&play, "robin"),
                                          play_id(&play, "berta"), &play.arena, &count);
    Text menu = {0};
    for (uint32_t i = 0; i < count; i++) {
        const char *label = play.model->events[offers[i].event].menu;
        if (label && !offers[i].why) {
            text_printf(&menu, "%s; ", label);
        }
    }
    cr_expect_str_eq(
        text_string(&menu),
        "Call them over; Say good day; Insult; Pick their pocket; Shake a fist; Wave; ");
    ARRAY_FREE(&menu);
}

Test(town, a_greeting_is_returned_and_sways_only_the_one_greeted)
{
    act("Greet", "berta");
    play_find(&play, REACTS("berta", "greet_back"));
    play_find(&play, "{'kind': 'witness', 'event': 'Greet', 'object': 'tobias'}");
    EXPECT_CHANGE("berta", "friendliness", 0.15);
    EXPECT_CHANGE("tobias", "friendliness", 0);
}

Test(town, a_call_is_neutral_and_is_answered_only_after_a_wave)
{
    act("CallOver", "widow");
    play_find(&play, REACTS("widow", "decline_call"));
    EXPECT_CHANGE("widow", "friendliness", 0);
    play_for(&play, 3);
    cr_assert_gt(apart("widow", "robin"), 5);

    act("WaveTo", "widow");
    play_until(&play, "{'kind': 'end', 'event': 'ComeOver', 'outcome': 'done'}", 20);
    EXPECT_CHANGE("widow", "friendliness", 0.3);
    cr_expect_lt(apart("widow", "robin"), 2.5);

    act("CallOver", "widow");
    cr_expect_eq(play_count(&play, REACTS("widow", "respond_to_call")), 2);
}

Test(town, a_shot_scares_the_timid_and_surprises_the_bold)
{
    act("Shoot", NULL);
    play_for(&play, 3);
    play_find(&play, REACTS("tobias", "scared"));
    play_find(&play, REACTS("berta", "surprised"));
    cr_expect_gt(apart("tobias", "robin"), 8);
    cr_expect_lt(apart("berta", "robin"), 6);
    EXPECT_CHANGE("tobias", "hostility", 0.6);
    EXPECT_CHANGE("berta", "hostility", 0.6);
    EXPECT_CHANGE("priest", "hostility", 0);
    cr_expect_geq(play_count(&play, "{'kind': 'start', 'level': 'reflex'}"), 12);
    cr_expect_leq(play_count(&play, "{'kind': 'say'}"), 5);
}

Test(town, a_shot_on_the_training_field_bothers_nobody)
{
    walk_to((Vec2){34, 12});
    act("Shoot", NULL);
    play_find(&play, "{'kind': 'witness', 'event': 'Shoot', 'object': 'fingers'}");
    EXPECT_CHANGE("fingers", "hostility", 0);
    EXPECT_CHANGE("captain", "hostility", 0);
    cr_expect_eq(play_count(&play, "{'kind': 'start', 'level': 'reflex'}"), 0);
    play_find(&play, REACTS("captain", "coach"));
}

Test(town, a_shot_in_the_churchyard_scares_even_the_bold)
{
    walk_to((Vec2){7.5f, 19.5f});
    act("Shoot", NULL);
    EXPECT_CHANGE("priest", "hostility", 1.2);
    cr_expect_gt(play_state(&play, "priest", "courage"), 0.6);
    play_find(&play, REACTS("priest", "scared"));
}

Test(town, a_shaken_fist_is_forgotten_but_an_insult_is_not)
{
    act("Scowl", "tobias");
    play_find(&play, REACTS("tobias", "recoil"));
    EXPECT_CHANGE("tobias", "hostility", 0.5);
    act("Insult", "berta");
    play_for(&play, 20);
    EXPECT_CHANGE("tobias", "hostility", 0);
    act("Greet", "tobias");
    play_for(&play, 4);
    act("Greet", "berta");
    EXPECT_CHANGE("berta", "friendliness", -0.35 + 0.15);
    play_find(&play, REACTS("berta", "snub"));
}

Test(town, two_pickpockets_work_as_in_figure_3)
{
    get_called();
    play_until(&play, "{'kind': 'state', 'object': 'fingers', 'key': 'noticeable'}", 30);
    Vec2 robin = play_view(&play, "robin").position;
    Vec2 to_caller = vec2_sub(play_view(&play, "slick").position, robin);
    Vec2 to_lifter = vec2_sub(play_view(&play, "fingers").position, robin);
    cr_expect_lt(vec2_length(to_caller), 2.2);
    cr_expect_lt(vec2_length(to_lifter), 1.3);
    cr_expect_lt(vec2_dot(to_caller, to_lifter), 0);

    play_until(&play, "{'kind': 'episode', 'episode': 'pickpocket', 'outcome': 'done'}", 40);
    PLAY_EXPECT_ORDER(&play, "{'kind': 'start', 'event': 'Spot', 'cast': {'mark': 'robin'}}",
                      "{'kind': 'start', 'event': 'Call'}", "{'kind': 'start', 'event': 'Answer'}",
                      "{'kind': 'start', 'event': 'Lift', 'cast': {'lifter': 'fingers'}}",
                      "{'object': 'robin', 'key': 'has_wallet', 'value': false}",
                      "{'kind': 'start', 'event': 'SlipBack'}",
                      "{'kind': 'say', 'object': 'fingers'}",
                      "{'kind': 'start', 'event': 'Rejoin'}");
    cr_expect_lt(play_distance(&play, "fingers", (Vec2){29.5f, 8}), 1);
    cr_expect_lt(apart("slick", "fingers"), 2);
    play_find(&play, REACTS("robin", "miss_wallet"));
}

Test(town, a_mark_who_walks_off_keeps_their_wallet)
{
    get_called();
    play_until(&play, "{'kind': 'start', 'event': 'Lift'}", 15);
    walk_to((Vec2){18, 5});
    play_find(&play, "{'kind': 'episode', 'episode': 'pickpocket', 'outcome': 'dropped'}");
    cr_expect_eq(play_state(&play, "robin", "has_wallet"), 1);
}

Test(town, the_captain_gets_a_wallet_back)
{
    get_called();
    play_until(&play, "{'kind': 'episode', 'episode': 'pickpocket', 'outcome': 'done'}", 60);
    play_for(&play, 4);
    act("Report", "captain");
    play_until(&play, "{'kind': 'end', 'event': 'Arrest', 'outcome': 'done'}", 60);
    cr_expect_eq(play_state(&play, "robin", "has_wallet"), 1);
    cr_expect_eq(play_state(&play, "fingers", "surrendered"), 0);
}

Test(town, the_pickpockets_prefer_a_player_to_the_mayor)
{
    DO("{'op': 'possess', 'actor': 'berta'}");
    DO("{'op': 'command', 'event': 'WaitAt', 'cast': {'who': 'mayor'}, 'with': {'at': [25, 12]}}");
    DO("{'op': 'command', 'event': 'LookAt', 'cast': {'who': 'fingers', 'at': 'mayor'},"
       " 'with': {'time': 95}}");
    DO("{'op': 'walk', 'actor': 'berta', 'to': [22, 11]}");
    json_t *spot = play_until(&play, "{'kind': 'start', 'event': 'Spot'}", 110);
    cr_assert_lt(apart("slick", "mayor"), apart("slick", "berta"));
    cr_expect_str_eq(cast_as(spot, "mark"), "berta");
}

Test(town, left_alone_they_rob_the_mayor_and_the_cadets_alarm_nobody)
{
    DO("{'op': 'release'}");
    play_until(&play, "{'object': 'mayor', 'key': 'has_wallet', 'value': false}", 200);
    cr_expect_gt(play_count(&play, "{'kind': 'start', 'event': 'Shoot'}"), 0);
    cr_expect_eq(play_count(&play, "{'kind': 'start', 'level': 'reflex'}"), 0);
}

Test(town, witnesses_hold_a_shot_against_you_until_you_apologise)
{
    act("Shoot", NULL);
    play_for(&play, 12);
    act("Greet", "berta");
    play_find(&play, REACTS("berta", "snub"));
    play_for(&play, 5);
    act("Apologise", "berta");
    play_find(&play, REACTS("berta", "forgive"));
    play_for(&play, 5);
    act("Greet", "berta");
    play_find(&play, REACTS("berta", "greet_back"));
    act("Greet", "tobias");
    cr_expect_eq(play_count(&play, REACTS("tobias", "greet_back")), 0);
    EXPECT_CHANGE("tobias", "hostility", 0.6);
}

Test(town, the_bell_makes_amends_to_all_who_were_wronged)
{
    act("Shoot", NULL);
    act("Repent", NULL);
    EXPECT_CHANGE("tobias", "hostility", 0);
    EXPECT_CHANGE("berta", "hostility", 0);
    EXPECT_CHANGE("priest", "hostility", 0);
    play_find(&play, REACTS("priest", "absolve"));
}

Test(town, flowers_win_someone_over)
{
    act("Insult", "berta");
    act("BuyFlowers", "rosa");
    act("GiveFlowers", "berta");
    play_find(&play, REACTS("berta", "swoon"));
    EXPECT_CHANGE("berta", "friendliness", -0.35 + 0.6);
    cr_expect_eq(play_state(&play, "robin", "has_flowers"), 0);
}

Test(town, the_widow_recruits_someone_who_missed_the_shot)
{
    act("Shoot", NULL);
    json_t *gossip = play_until(&play, "{'kind': 'start', 'event': 'Gossip'}", 60);
    const char *listener = cast_as(gossip, "listener");
    EXPECT_CHANGE(listener, "hostility", 0);
    play_until(&play, "{'kind': 'end', 'event': 'Gossip', 'outcome': 'done'}", 30);
    EXPECT_CHANGE(listener, "hostility", 0.35);
}

Test(town, a_theft_that_is_seen_costs_trust_until_it_is_undone)
{
    act("Pickpocket", "tobias");
    json_t *cry = play_find(&play, "{'kind': 'start', 'reaction': 'cry_thief'}");
    EXPECT_CHANGE(cast_as(cry, "who"), "honesty", -0.6);
    EXPECT_CHANGE("tobias", "honesty", 0);
    act("GiveBack", "tobias");
    EXPECT_CHANGE(cast_as(cry, "who"), "honesty", 0);
    cr_expect_eq(play_state(&play, "tobias", "has_wallet"), 1);
}

Test(town, those_who_saw_you_give_alms_hail_you)
{
    act("GiveAlms", NULL);
    EXPECT_CHANGE("priest", "friendliness", 2 * 0.3);
    play_until(&play, "{'kind': 'start', 'reaction': 'hail', 'cast': {'at': 'robin'}}", 40);
}

Test(town, a_dance_on_the_stage_wins_a_follower_for_a_while)
{
    walk_to((Vec2){26, 21.8f});
    act("Dance", NULL);
    EXPECT_CHANGE("nico", "friendliness", 0.6);
    play_until(&play, REACTS("nico", "tag_along"), 10);
    play_for(&play, 31);
    EXPECT_CHANGE("nico", "friendliness", 0);
}
