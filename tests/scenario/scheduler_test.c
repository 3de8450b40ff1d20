// Who gets whom: the ladder, waiting and casting.
#include "scenario/play.h"

#include "format/request.h"

PLAY_SUITE(scheduler, "workshop");

static void pause_at(const char *who, const char *level)
{
    Verdict verdict = play_request(
        &play, "{'op': 'command', 'event': 'Pause', 'cast': {'who': '%s'}, 'level': '%s'}", who,
        level);
    cr_assert_eq(verdict, VERDICT_ACCEPTED);
}

Test(scheduler, only_a_higher_level_displaces_the_incumbent)
{
    for (Level held = 0; held < LEVEL_COUNT; held++) {
        for (Level rival = 0; rival < LEVEL_COUNT; rival++) {
            play_reset(&play, 1);
            play.player = 1;
            pause_at("ann", level_names[held]);
            play_tick(&play);
            play.player = 2;
            pause_at("ann", level_names[rival]);
            play_tick(&play);
            cr_assert_eq(play_view(&play, "ann").level, max_u32(held, rival));
            cr_assert_eq(play_count(&play, "{'event': 'Pause', 'outcome': 'preempted'}"),
                         rival > held);
        }
    }
}

Test(scheduler, an_extra_is_promoted_and_goes_back_to_its_routine)
{
    play_for(&play, 1);
    play_new_arc(&play, "cameo", "'steps': {'a': {'event': 'Pause', 'cast': {'who': 'ida'}}}");
    play_for(&play, 3);
    PLAY_EXPECT_ORDER(&play, "{'event': 'Idle', 'level': 'routine', 'holds': ['ida']}",
                      "{'event': 'Idle', 'outcome': 'preempted'}",
                      "{'event': 'Pause', 'level': 'story', 'step': 'a', 'holds': ['ida']}",
                      "{'event': 'Pause', 'outcome': 'done'}",
                      "{'event': 'Idle', 'level': 'routine'}");
}

Test(scheduler, a_bare_actor_stands_still)
{
    play_for(&play, 5);
    cr_assert_str_eq(play_event_of(&play, "ann"), "nothing");
    cr_assert_eq(play_distance(&play, "ann", (Vec2){2, 2}), 0);
}

Test(scheduler, a_reflex_starts_within_a_tick_and_cleanup_keeps_its_effects)
{
    play_command(&play, "'event': 'Toil', 'cast': {'who': 'ann'}");
    play_for(&play, 1);
    pause_at("ann", "reflex");
    play_tick(&play);
    PLAY_EXPECT_ORDER(&play, "{'text': 'tidied'}", "{'kind': 'start', 'level': 'reflex'}");
}

Test(scheduler, a_protected_arc_outranks_everything)
{
    pause_at("ann", "reflex");
    play_tick(&play);
    play_new_arc(&play, "vital",
                 "'protected': true, 'steps': {'a': {'event': 'Toil', 'cast': {'who': 'ann'}}}");
    play_tick(&play);
    pause_at("ann", "reflex");
    play_for(&play, 5);
    cr_assert_str_eq(play_event_of(&play, "ann"), "Toil");
}

Test(scheduler, a_cast_is_taken_whole_or_not_at_all)
{
    pause_at("ann", "command");
    play_new_arc(&play, "pair",
                 "'steps': {'a': {'event': 'Meet', 'cast': {'a': 'ann', 'b': 'ida'}}}");
    play_for(&play, 1);
    cr_assert_str_eq(play_event_of(&play, "ida"), "Idle");
    play_expect_why(play_find(&play, "{'step': 'a', 'outcome': 'waiting'}"),
                    "ann is busy with Pause");
    play_until(&play, "{'event': 'Meet', 'holds': ['ann', 'ida']}", 2);
}

Test(scheduler, a_passive_role_takes_no_control)
{
    play_command(&play, "'event': 'Watch', 'cast': {'who': 'ann', 'star': 'ida'}");
    play_for(&play, 1);
    play_find(&play, "{'event': 'Watch', 'cast': {'star': 'ida'}, 'holds': ['ann']}");
    cr_assert_str_eq(play_event_of(&play, "ida"), "Idle");
}

Test(scheduler, those_who_wait_are_served_oldest_first)
{
    for (play.player = 1; play.player <= 3; play.player++) {
        pause_at("ann", "command");
        play_tick(&play);
    }
    play_for(&play, 7);
    PLAY_EXPECT_ORDER(&play, "{'ticket': 1}", "{'ticket': 2}", "{'ticket': 3}");
    cr_assert_eq(play_count(&play, "{'event': 'Pause', 'outcome': 'done'}"), 3);
}

Test(scheduler, a_command_gives_up_at_its_deadline)
{
    play_command(&play, "'event': 'Watch', 'cast': {'who': 'ann', 'star': 'bob'}");
    play.player = 2;
    pause_at("ann", "command");
    play_expect_why(play_until(&play, "{'kind': 'dropped', 'ticket': 2}", 61), "waited too long");
}

Test(scheduler, a_newer_command_replaces_one_that_has_not_started)
{
    pause_at("bob", "reflex");
    play_command(&play, "'event': 'Meet', 'cast': {'a': 'ann', 'b': 'bob'}");
    play_tick(&play);
    pause_at("ann", "command");
    play_for(&play, 10);
    play_expect_why(play_find(&play, "{'kind': 'dropped', 'event': 'Meet'}"), "newer command");
    cr_assert_eq(play_count(&play, "{'kind': 'start', 'event': 'Meet'}"), 0);
}

Test(scheduler, a_refused_command_says_why_and_changes_nothing)
{
    uint64_t hash = sim_hash(play.sim);
    Verdict verdict = play_request(
        &play, "{'op': 'command', 'event': 'Confide', 'cast': {'a': 'bob', 'b': 'ann'}}");
    cr_assert_eq(verdict, VERDICT_IMPOSSIBLE);
    cr_assert_str_eq(text_string(&play.why), "`trusts(bob, ann) or bob.coins > 100` is false");
    cr_assert_eq(sim_hash(play.sim), hash);
    play_command(&play, "'event': 'Confide', 'cast': {'a': 'ann', 'b': 'bob'}");
}

Test(scheduler, an_open_role_goes_to_the_nearest_who_fits_and_is_free)
{
    play_command(&play, "'event': 'Arrest', 'cast': {'suspect': 'ann'}");
    play_until(&play, "{'cast': {'guard': 'near_guard', 'suspect': 'ann'}}", 0.05);
    play.player = 2;
    play_command(&play, "'event': 'Arrest', 'cast': {'suspect': 'bob'}");
    play_until(&play, "{'cast': {'guard': 'far_guard', 'suspect': 'bob'}}", 0.05);
}

Test(scheduler, an_implicit_role_follows_from_the_others)
{
    play_command(&play, "'event': 'Visit', 'cast': {'who': 'ann'}");
    play_until(&play, "{'cast': {'who': 'ann', 'friend': 'bob'}}", 0.05);
}

Test(scheduler, a_group_lets_members_go_down_to_its_fewest)
{
    play_command(&play, "'event': 'Huddle', 'cast': {'all': ['ann', 'bob', 'cat']}");
    play_tick(&play);
    pause_at("cat", "reflex");
    play_until(&play, "{'kind': 'release', 'object': 'cat'}", 0.05);
    cr_assert_str_eq(play_event_of(&play, "ann"), "Huddle");
    pause_at("bob", "reflex");
    play_until(&play, "{'event': 'Huddle', 'outcome': 'preempted'}", 0.05);
}

Test(scheduler, a_world_holds_250000_open_commands)
{
    static const char request[] = "{'op': 'command', 'event': 'Pause'}";
    json_t *json = play_parse(request);
    Command command;
    cr_assert(request_compile(play.model, json, &play.arena, &command, &(Faults){0}));
    sim_trace(play.sim)->is_on = false;
    uint32_t count = 0;
    while (count < 250000 &&
           sim_command(play.sim, &command, &(uint32_t){0}, &play.why) == VERDICT_ACCEPTED) {
        count++;
    }
    cr_assert_eq(count, 250000, "%u: %s", count, text_string(&play.why));
    cr_expect_eq(play_request(&play, request), VERDICT_LIMIT);
    cr_expect(strstr(text_string(&play.why), "250000 commands"), "%s", text_string(&play.why));
    DO("{'op': 'stop'}");
    DO(request);
    json_decref(json);
}
