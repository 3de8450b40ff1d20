// Arcs that the planner completes, and mends as players interfere.
#include "scenario/play.h"

PLAY_SUITE(plans, "armoury");

#define PLAYER_DOES(event) "'event': '" event "', 'cast': {'who': 'player'}"

static json_t *until_arc(const char *outcome, double most_seconds)
{
    return play_until(&play, arena_printf(&play.arena, "{'kind': 'arc', 'outcome': '%s'}", outcome),
                      most_seconds);
}

static json_t *until_plan(const char *outcome, double most_seconds)
{
    return play_until(&play,
                      arena_printf(&play.arena, "{'kind': 'plan', 'outcome': '%s'}", outcome),
                      most_seconds);
}

static uint32_t count_starts(const char *event)
{
    return play_count(&play, arena_printf(&play.arena, "{'level': 'story', 'event': '%s'}", event));
}

static void player_does(const char *event)
{
    play_command(&play, arena_printf(&play.arena, PLAYER_DOES("%s"), event));
    json_t *start = play_until(
        &play, arena_printf(&play.arena, "{'level': 'command', 'event': '%s'}", event), 1);
    play_until(&play,
               arena_printf(&play.arena, "{'kind': 'end', 'outcome': 'done', 'id': %lld}",
                            json_integer_value(json_object_get(start, "id"))),
               20);
}

// The buyer is kept busy from the moment that the door is open.
static void shut_door_before_entry(void)
{
    play_until(&play, "{'kind': 'state', 'key': 'open'}", 20);
    play_command(&play, "'event': 'Shut', 'cast': {'who': 'buyer'}");
}

Test(plans, a_goal_alone_makes_a_story)
{
    play_arc(&play, "purchase");
    until_arc("done", 30);
    PLAY_EXPECT_ORDER(&play, "{'kind': 'plan', 'outcome': 'planned', 't': 0.05}",
                      "{'kind': 'start', 'event': 'Open', 't': 0.05, 'cast': {'who': 'buyer'}}",
                      "{'kind': 'start', 'event': 'Enter', 'cast': {'who': 'buyer'}}",
                      "{'kind': 'start', 'event': 'Buy', 'step': 'buy'}");
    play_expect_why(play_find(&play, "{'kind': 'change', 'step': 'enter', 'outcome': 'added'}"),
                    "'buy' needs `buyer.inside`");
    cr_assert_eq(play_count(&play, "{'kind': 'start'}"), 3);
    cr_assert_eq(play_count(&play, "{'kind': 'plan'}"), 1);
}

Test(plans, every_planner_completes_and_mends)
{
    const char *planners[] = {"forward", "pop", "apop", "dpop"};
    for (size_t i = 0; i < COUNT_OF(planners); i++) {
        play_reset(&play, 1);
        play_new_arc(
            &play, "tale",
            arena_printf(&play.arena, "'goal': 'buyer.armed', 'planner': '%s'", planners[i]));
        shut_door_before_entry();
        until_arc("done", 60);
        cr_assert_eq(count_starts("Open"), 2, "%s", planners[i]);
        cr_assert_eq(count_starts("Buy"), 1, "%s", planners[i]);
    }
}

Test(plans, the_player_opens_the_door_and_that_step_vanishes)
{
    play_request(&play, "{'op': 'possess', 'actor': 'player'}");
    play_arc(&play, "purchase");
    play_until(&play, "{'kind': 'start', 'event': 'Open', 'cast': {'who': 'buyer'}}", 1);
    player_does("Open");
    json_t *plan = until_plan("pruned", 1);
    play_expect_why(plan, "`door.open` is true already");
    cr_assert(play_matches(plan, "{'kept': 2}"));
    until_arc("done", 30);
    cr_assert_eq(play_count(&play, "{'kind': 'change', 'step': 'open', 'outcome': 'dropped'}"), 1);
    cr_assert_eq(count_starts("Open"), 1);
    cr_assert_eq(play_count(&play, "{'kind': 'end', 'event': 'Open', 'outcome': 'done'}"), 1);
}

Test(plans, the_player_buys_the_only_weapon_and_the_story_says_that_it_cannot_go_on)
{
    play_request(&play, "{'op': 'possess', 'actor': 'player'}");
    play_arc(&play, "purchase");
    player_does("Open");
    player_does("Enter");
    player_does("Buy");
    play_expect_why(until_arc("blocked", 1), "nothing can bring about `pistol.for_sale`");
    play_for(&play, 20);
    cr_assert_eq(play_state(&play, "buyer", "armed"), 0);
    cr_assert_eq(play_count(&play, "{'kind': 'plan', 'outcome': 'impossible'}"), 1);

    play_command(&play, "'event': 'Return'");
    until_arc("done", 30);
}

Test(plans, added_steps_come_in_the_beat_that_needs_them)
{
    play_arc(&play, "hold_up");
    until_arc("done", 40);
    PLAY_EXPECT_ORDER(&play, "{'kind': 'end', 'event': 'Pause'}",
                      "{'kind': 'start', 'event': 'Open'}", "{'kind': 'end', 'event': 'Buy'}",
                      "{'kind': 'start', 'step': 'threaten'}");
}

Test(plans, authored_steps_play_as_far_as_they_can_when_there_is_no_plan)
{
    player_does("Open");
    player_does("Enter");
    player_does("Buy");
    play_arc(&play, "hold_up");
    json_t *blocked = until_arc("blocked", 5);
    PLAY_EXPECT_ORDER(&play, "{'kind': 'plan', 'outcome': 'impossible'}",
                      "{'kind': 'end', 'event': 'Pause', 'outcome': 'done'}", "{'kind': 'arc'}");
    play_expect_why(blocked, "step 'threaten': `buyer.armed` is false");
    play_expect_why(blocked, "`pistol.for_sale`, which Buy needs");
}

Test(plans, unordered_steps_play_at_the_same_time)
{
    play_new_arc(&play, "tale", "'goal': ['bell.rung', 'buyer.fed', 'player.inside']");
    until_arc("done", 30);
    cr_assert_eq(play_count(&play, "{'kind': 'start', 'event': 'Ring', 't': 0.05}"), 1);
    cr_assert_geq(play_count(&play, "{'kind': 'start', 't': 0.05}"), 2);
}

Test(plans, the_cheapest_plan_wins_and_may_count)
{
    play_new_arc(&play, "tale", "'goal': 'buyer.fed'");
    until_arc("done", 10);
    cr_assert_eq(count_starts("Work"), 3);
    cr_assert_eq(count_starts("Scrounge"), 0);

    play_new_arc(&play, "richer", "'goal': 'player.coins == 3'");
    play_until(&play, "{'kind': 'arc', 'arc': 'richer', 'outcome': 'done'}", 10);
    play_new_arc(&play, "richest", "'goal': 'player.coins > 9'");
    play_until(&play, "{'kind': 'plan', 'arc': 'richest', 'outcome': 'impossible'}", 10);
}

Test(plans, a_possessed_helper_is_recast_in_every_step)
{
    play_new_arc(&play, "tale", "'goal': 'buyer.warned'");
    play_until(&play, "{'kind': 'start', 'event': 'Brief', 'cast': {'whom': 'near_porter'}}", 1);
    play_request(&play, "{'op': 'possess', 'actor': 'near_porter'}");
    play_expect_why(until_plan("recast", 1), "near_porter is possessed");
    until_arc("done", 60);
    cr_assert_eq(play_count(&play, "{'kind': 'change', 'outcome': 'recast'}"), 2);
    cr_assert_eq(
        play_count(&play, "{'kind': 'start', 'event': 'Warn', 'cast': {'who': 'far_porter'}}"), 1);
}

Test(plans, a_story_waits_for_the_one_actor_that_it_cannot_do_without)
{
    play_arc(&play, "purchase");
    play_for(&play, 1);
    play_request(&play, "{'op': 'possess', 'actor': 'buyer'}");
    play_expect_why(until_arc("blocked", 1), "buyer is possessed");
    play_request(&play, "{'op': 'release'}");
    until_arc("done", 30);
}

Test(plans, a_gap_is_bridged_and_the_rest_is_kept)
{
    play_new_arc(&play, "tale", "'goal': 'buyer.armed'");
    shut_door_before_entry();
    json_t *plan = until_plan("bridged", 1);
    play_expect_why(plan, "`door.open` is false");
    cr_assert(play_matches(plan, "{'kept': 2}"));
    until_arc("done", 30);
    cr_assert_eq(play_count(&play, "{'kind': 'change', 'outcome': 'added'}"), 4);
}

Test(plans, a_step_that_has_begun_outlasts_its_precondition_unless_it_would_use_that_up)
{
    play_request(&play, "{'op': 'possess', 'actor': 'player'}");
    play_arc(&play, "purchase");
    play_until(&play, "{'kind': 'start', 'event': 'Enter'}", 20);
    play_command(&play, "'event': 'Smuggle', 'cast': {'whom': 'player'}");
    player_does("Shut");
    play_until(&play, "{'kind': 'start', 'event': 'Buy'}", 20);
    cr_assert_eq(count_starts("Open"), 1);
    player_does("Buy");
    until_arc("blocked", 1);
    cr_assert_eq(play_state(&play, "buyer", "armed"), 0);
}

Test(plans, an_open_role_is_not_given_to_what_the_story_needs_later)
{
    play_new_arc(&play, "tale",
                 "'goal': 'hook.has_key', 'steps': {"
                 "'rest': {'beat': 1, 'event': 'Pause', 'cast': {'who': 'buyer'}},"
                 "'take': {'beat': 2, 'event': 'TakeKey', 'cast': {'who': 'buyer'}}}");
    json_t *start = play_until(&play, "{'kind': 'start', 'step': 'take'}", 5);
    cr_assert(play_matches(start, "{'cast': {'hook': 'penned_hook'}}"));
}

Test(plans, a_cheaper_way_is_taken_when_a_player_opens_one)
{
    play_request(&play, "{'op': 'possess', 'actor': 'player'}");
    play_new_arc(&play, "tale", "'goal': 'chest.open'");
    play_for(&play, 0.5);
    play_command(&play, "'event': 'Smuggle', 'cast': {'whom': 'near_porter'}");
    play_expect_why(until_plan("replanned", 1), "shorter way");
    until_arc("done", 30);
    cr_assert_eq(
        play_count(&play, "{'event': 'Unlock', 'kind': 'start', 'cast': {'who': 'near_porter'}}"),
        1);
}

Test(plans, a_step_that_fails_in_the_playing_is_not_tried_again)
{
    play_new_arc(&play, "tale", "'goal': 'far_porter.has_key'");
    until_arc("done", 60);
    PLAY_EXPECT_ORDER(&play, "{'kind': 'start', 'cast': {'hook': 'penned_hook'}}",
                      "{'kind': 'end', 'outcome': 'failed'}",
                      "{'kind': 'start', 'cast': {'hook': 'hook'}}");
    cr_assert_eq(count_starts("TakeKey"), 2);
}

Test(plans, a_step_that_should_be_skipped_is_planned_for_but_not_mended)
{
    play_new_arc(&play, "tale",
                 "'steps': {'go': {'event': 'Enter', 'cast': {'who': 'buyer'}, 'after': 'wait', "
                 "'on_fail': 'skip'}, 'wait': {'event': 'Pause', 'cast': {'who': 'far_porter'}}}");
    play_request(&play, "{'op': 'possess', 'actor': 'player'}");
    play_until(&play, "{'kind': 'start', 'event': 'Open'}", 1);
    player_does("Open");
    player_does("Shut");
    until_arc("done", 5);
    cr_assert_eq(play_count(&play, "{'kind': 'step', 'step': 'go', 'outcome': 'skipped'}"), 1);
}

Test(plans, a_name_is_cast_as_someone_who_will_do_for_all_of_its_steps)
{
    play_new_arc(&play, "tale",
                 "'steps': {'rest': {'beat': 1, 'event': 'Pause', 'cast': {'who': '?x'}},"
                 "'ring': {'beat': 2, 'event': 'Ring', 'cast': {'who': '?x'}}}");
    until_arc("done", 30);
    json_t *cast = json_object_get(play_find(&play, "{'kind': 'start', 'step': 'rest'}"), "cast");
    cr_assert_not_null(strstr(json_string_value(json_object_get(cast, "who")), "porter"));
}

Test(plans, two_steps_for_one_actor_are_put_in_the_order_that_works)
{
    player_does("Open");
    play_new_arc(&play, "tale",
                 "'steps': {'a': {'event': 'Shut', 'cast': {'who': 'buyer', 'door': 'door'}},"
                 "'b': {'event': 'Enter', 'cast': {'who': 'buyer'}}}");
    until_arc("done", 30);
    PLAY_EXPECT_ORDER(&play, "{'kind': 'start', 'step': 'b'}", "{'kind': 'start', 'step': 'a'}");
    cr_assert_eq(count_starts("Open"), 0);
}

Test(plans_with_the_library, people_sit_down_together_for_a_talk_and_get_up_for_a_chase)
{
    Play market = play_open("market");
    play_new_arc(
        &market, "tale",
        "'steps': {"
        "'chat': {'beat': 1, 'event': 'SitAndConverse', 'cast': {'a': 'hero', 'b': 'friend'}},"
        "'chase': {'beat': 2, 'event': 'Chase', 'cast': {'hero': 'hero', 'friend': 'friend'}}}");
    play_until(&market, "{'kind': 'start', 'step': 'chase'}", 120);
    cr_assert_eq(play_count(&market, "{'kind': 'start', 'level': 'story', 'event': 'Sit'}"), 2);
    PLAY_EXPECT_ORDER(&market, "{'kind': 'end', 'event': 'SitAndConverse', 'outcome': 'done'}",
                      "{'kind': 'start', 'event': 'Stand'}", "{'kind': 'start', 'event': 'Stand'}");
    cr_assert_eq(play_count(&market, "{'kind': 'arc'}"), 0);
    play_close(&market);
}

static uint64_t hash_after(Sim *sim, uint32_t ticks)
{
    for (uint32_t tick = 0; tick < ticks; tick++) {
        sim_tick(sim);
    }
    return sim_hash(sim);
}

Test(plans_with_the_library, a_search_that_takes_many_ticks_survives_a_restore)
{
    Play market = play_open("market");
    play_new_arc(&market, "tale",
                 "'goal': ['hero.seated', 'friend.seated', 'dancer.seated', 'businessman.seated', "
                 "'thief.surrendered', 'thief.has_loot']");
    play_tick(&market);
    play_tick(&market);
    cr_assert_eq(play_count(&market, "{'kind': 'plan'}"), 0);
    Snapshot snapshot = sim_save(market.sim);
    json_t *plan = play_until(&market, "{'kind': 'plan', 'outcome': 'planned'}", 5);
    cr_assert_gt(play_count(&market, "{'kind': 'start', 'level': 'crowd'}"), 0);
    cr_assert(play_matches(plan, "{'kept': 0}"));
    uint32_t ticks = sim_ticks(market.sim) - 2;
    uint64_t hash = hash_after(market.sim, 20);

    play_reset(&market, 99);
    sim_restore(market.sim, snapshot);
    cr_assert_eq(hash_after(market.sim, ticks + 20), hash);
    free(snapshot.bytes);
    play_close(&market);
}
