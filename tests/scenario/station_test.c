// The station is a setting made of data alone: a day of travellers, and an elopement to spoil.
#include "scenario/play.h"

PLAY_SUITE(station, "station");

enum {
    STORY_SECONDS = 300,
    SEED_COUNT = 5,
    ROUND_SECONDS = 92, // of the local's timetable
};

#define STORY(event) "{'kind': 'start', 'level': 'story', 'event': '" event "'}"
#define DONE(event) "{'kind': 'end', 'outcome': 'done', 'event': '" event "'}"
#define COLLAR "{'kind': 'start', 'reaction': 'collar'}"

// Most of the time goes on extras, whom few tests need.
static void thin_the_crowd(void)
{
    play_edit(&play, "{'objects': {'commuter': null, 'townsman': null, 'incomer': null, "
                     "'shopper': null, 'visitor': null, 'passer_by': null, 'well_wisher': null}}");
    DO("{'op': 'possess', 'actor': 'kit'}");
}

static void start_the_story(void)
{
    play_arc(&play, "elopement");
    play_until(&play, "{'kind': 'plan', 'outcome': 'planned'}", 1);
}

static void kit_does(const char *event)
{
    Arena *arena = &play.arena;
    play_command(&play, arena_printf(arena, "'event': '%s', 'cast': {'who': 'kit'}", event));
    play_until(&play, arena_printf(arena, DONE("%s"), event), 60);
}

static void finish_the_story(void)
{
    play_until(&play, "{'kind': 'arc', 'outcome': 'done'}", STORY_SECONDS);
    cr_expect(play_state(&play, "express", "away") && play_state(&play, "trunk", "loaded"));
    cr_expect(play_view(&play, "nora").is_absent && play_view(&play, "theo").is_absent);
}

static void expect_added(const char *event)
{
    Arena *arena = &play.arena;
    PLAY_EXPECT_ORDER(&play, "{'kind': 'plan', 'outcome': 'planned'}",
                      "{'kind': 'end', 'outcome': 'done', 'event': 'Meet'}",
                      arena_printf(arena, DONE("%s"), event));
    cr_expect_gt(
        play_count(&play, arena_printf(arena, "{'outcome': 'added', 'event': '%s'}", event)), 0);
}

static void expect_impasse(const char *condition)
{
    play_expect_why(play_until(&play, "{'kind': 'arc', 'outcome': 'blocked'}", STORY_SECONDS),
                    condition);
    cr_expect_not(play_state(&play, "express", "away"));
}

Test(station, the_planner_completes_the_elopement_on_every_seed)
{
    for (uint64_t seed = 1; seed <= SEED_COUNT; seed++) {
        play_reset(&play, seed);
        start_the_story();
        finish_the_story();
        PLAY_EXPECT_ORDER(&play, STORY("UseMachine"), STORY("PassBarrier"), STORY("PullSignal"));
        PLAY_EXPECT_ORDER(&play, STORY("TipPorter"), STORY("CarryTrunk"), STORY("RightAway"));
        cr_expect_eq(play_count(&play, "{'kind': 'plan'}"), 1, "seed %d", (int)seed);
        if (seed == 1) {
            thin_the_crowd();
        }
    }
}

Test(station, with_the_machines_jammed_they_ask_at_the_window)
{
    thin_the_crowd();
    start_the_story();
    kit_does("JamMachines");
    finish_the_story();
    expect_added("AskAtWindow");
}

Test(station, with_the_clerk_gone_too_the_colonel_gives_them_his)
{
    thin_the_crowd();
    start_the_story();
    kit_does("JamMachines");
    kit_does("SendClerkToLunch");
    finish_the_story();
    expect_added("CadgeTickets");
}

Test(station, without_the_porter_they_lug_the_trunk)
{
    thin_the_crowd();
    start_the_story();
    kit_does("CallPorterAway");
    finish_the_story();
    expect_added("LugTrunk");
    cr_expect_eq(play_count(&play, DONE("CarryTrunk")), 0);
}

Test(station, a_trunk_that_is_handed_in_is_claimed)
{
    thin_the_crowd();
    start_the_story();
    kit_does("HandInTrunk");
    finish_the_story();
    expect_added("ClaimTrunk");
}

Test(station, a_trunk_cannot_be_claimed_until_the_clerk_is_back)
{
    thin_the_crowd();
    kit_does("SendClerkToLunch");
    start_the_story();
    kit_does("HandInTrunk");
    expect_impasse("clerk.at_lunch");
    play_expect_why(play_find(&play, "{'outcome': 'dropped', 'event': 'RightAway'}"), "blocked");
    kit_does("FetchClerk");
    finish_the_story();
}

Test(station, without_the_key_the_guard_flags_the_train_past_the_signal)
{
    thin_the_crowd();
    start_the_story();
    kit_does("PinchKey");
    finish_the_story();
    expect_added("FlagPast");
    cr_expect_not(play_state(&play, "signal", "clear"));
}

Test(station, without_key_or_flag_the_train_waits_until_one_is_returned)
{
    thin_the_crowd();
    start_the_story();
    kit_does("PinchFlag");
    kit_does("PinchKey");
    expect_impasse("guard.has_flag");
    kit_does("ReturnKey");
    finish_the_story();
    cr_expect(play_state(&play, "signal", "clear"));
}

Test(station, the_guard_collars_a_fare_dodger)
{
    thin_the_crowd();
    kit_does("DodgeBarrier");
    cr_expect_eq(play_count(&play, COLLAR), 1);
}

Test(station, over_his_tea_he_does_not_and_why_names_the_tea)
{
    thin_the_crowd();
    kit_does("BringTea");
    kit_does("DodgeBarrier");
    play_for(&play, 5);
    cr_expect_eq(play_count(&play, "{'kind': 'witness', 'object': 'guard', 'other': 'kit'}"), 1);
    cr_expect_eq(play_count(&play, COLLAR), 0);
    json_t *weighed = json_object_get(play_mind(&play, "guard", NULL), "weighed");
    play_expect_why(play_named(weighed, "collar"), "has_tea");
}

static uint32_t count_on_stage(void)
{
    return play.model->actor_count + play_count(&play, "{'kind': 'spawn'}") -
           play_count(&play, "{'kind': 'remove'}");
}

Test(station, travellers_ride_out_and_back_and_at_night_all_go_home)
{
    play_for(&play, 2.3 * ROUND_SECONDS);
    cr_expect_gt(play_count(&play, DONE("GoThrough")), 100);
    cr_expect_gt(play_count(&play, DONE("RideLocal")), 30);
    cr_expect_gt(count_on_stage(), 100);

    thin_the_crowd();
    play_edit(&play, "{'clock': {'start': '21:00'}}");
    play_reset(&play, 1);
    play_for(&play, 4 * ROUND_SECONDS);
    cr_expect_lt(count_on_stage(), 15);
}
