// Episode trees, motives, and the transitions of section 3.4 of the Episodes paper.
#include "scenario/play.h"

PLAY_SUITE(episodes, "cottage");

enum {
    CLEAN = 1,
    PERFORM,
    FLEE,
    CHOOSE,
    AWAIT,
    DUET,
    WHIM,
    ANYTHING = 9,
};

static void wish(const char *who, int number)
{
    play_command(&play, arena_printf(&play.arena,
                                     "'event': 'Wish', 'cast': {'who': '%s'}, 'with': {'n': %d}",
                                     who, number));
}

static void play_into(const char *event)
{
    play_until(&play, arena_printf(&play.arena, "{'kind': 'start', 'event': '%s'}", event), 20);
    play_for(&play, 0.5);
}

// The events that episodes have started for someone, with `!` after those that were cut short.
static const char *history(const char *name)
{
    Text text = {0};
    json_t *id = NULL;
    size_t index;
    json_t *line;
    json_array_foreach (play.lines, index, line) {
        const char *first = json_string_value(json_array_get(json_object_get(line, "holds"), 0));
        const char *outcome = json_string_value(json_object_get(line, "outcome"));
        if (first && strcmp(first, name) == 0 && json_object_get(line, "episode")) {
            id = json_object_get(line, "id");
            text_printf(&text, "%s%s", text.count ? " " : "",
                        json_string_value(json_object_get(line, "event")));
        } else if (outcome && json_equal(id, json_object_get(line, "id")) &&
                   strcmp(outcome, "done") != 0) {
            text_printf(&text, "!");
        }
    }
    const char *kept = arena_strdup(&play.arena, text_string(&text));
    ARRAY_FREE(&text);
    return kept;
}

static void expect_history(const char *name, const char *expected)
{
    play_for(&play, 30);
    cr_expect_str_eq(history(name), expected, "%s, not %s", history(name), expected);
}

Test(episodes, an_and_runs_in_order_between_its_preparation_and_cleanup)
{
    wish("tidy", CLEAN);
    expect_history("tidy", "Fetch Sweep Dust Stow");
    cr_expect_eq(play_count(&play, "{'episode': 'clean', 'outcome': 'done'}"), 1);
}

Test(episodes, an_or_tries_its_children_until_one_is_done)
{
    wish("tidy", CHOOSE);
    play_for(&play, 30);
    cr_expect(strcmp(history("tidy"), "Fail! Sweep Sing") == 0 ||
                  strcmp(history("tidy"), "Fail! Sweep Run") == 0,
              "%s", history("tidy"));
}

Test(episodes, a_leaf_waits_for_its_trigger_as_long_as_the_patience)
{
    wish("tidy", AWAIT);
    wish("merry", AWAIT);
    play_for(&play, 8);
    play_command(&play, "'event': 'Ready', 'cast': {'who': 'tidy'}");
    expect_history("tidy", "Sweep Dust Stow");
    expect_history("merry", "Sweep Stow");
    play_expect_why(play_find(&play, "{'object': 'merry', 'outcome': 'dropped'}"),
                    "`merry.ready` is false");
}

Test(episodes, each_character_follows_its_own_ranking_of_motives)
{
    wish("tidy", ANYTHING);
    wish("merry", ANYTHING);
    expect_history("tidy", "Fetch Sweep Dust Stow Sing Kick");
    expect_history("merry", "Sing Fetch Sweep Dust Stow Kick");
}

Test(episodes, a_feeling_lifts_a_motive_which_takes_over_between_events)
{
    wish("tidy", ANYTHING);
    play_into("Sweep");
    play_command(&play, "'event': 'Rage', 'cast': {'who': 'tidy'}");
    expect_history("tidy", "Fetch Sweep Stow Kick Fetch Dust Stow Sing");
}

Test(episodes, an_interrupted_episode_cleans_up_and_returns_where_it_left_off)
{
    wish("tidy", CLEAN);
    play_into("Dust");
    wish("tidy", PERFORM);
    expect_history("tidy", "Fetch Sweep Dust! Stow Tune Sing Bow Fetch Dust Stow");
}

Test(episodes, case_a_a_cleanup_finishes_and_the_queued_preparation_is_dropped)
{
    wish("tidy", CLEAN);
    play_into("Sweep");
    wish("tidy", PERFORM);
    play_into("Stow");
    wish("tidy", FLEE);
    expect_history("tidy", "Fetch Sweep! Stow Shod Run Tune Sing Bow Fetch Sweep Dust Stow");
}

Test(episodes, case_b_a_preparation_that_has_begun_is_cleaned_up)
{
    wish("tidy", PERFORM);
    play_into("Tune");
    wish("tidy", FLEE);
    expect_history("tidy", "Tune! Bow Shod Run Tune Sing Bow");
}

Test(episodes, a_reflex_comes_at_once_and_the_cleanup_after_it)
{
    wish("tidy", CLEAN);
    play_into("Dust");
    play_request(&play, "{'op': 'touch', 'object': 'tidy'}");
    play_until(&play, "{'kind': 'start', 'event': 'Kick', 'level': 'reflex'}", 0.05);
    expect_history("tidy", "Fetch Sweep Dust! Kick Stow Fetch Dust Stow");
    cr_expect_float_eq(play_time(&play, "{'kind': 'say'}") - play_time(&play, "{'event': 'Kick'}"),
                       1.5, 1e-6);
}

Test(episodes, one_that_does_not_resume_only_cleans_up)
{
    wish("tidy", WHIM);
    play_into("Sing");
    wish("tidy", FLEE);
    expect_history("tidy", "Sing! Bow Shod Run");
}

Test(episodes, an_episode_outlasts_a_long_possession)
{
    wish("tidy", CLEAN);
    play_into("Dust");
    play_request(&play, "{'op': 'possess', 'actor': 'tidy'}");
    play_for(&play, 200);
    play_request(&play, "{'op': 'release'}");
    expect_history("tidy", "Fetch Sweep Dust! Stow Fetch Dust Stow");
}

Test(episodes, a_shared_episode_has_one_instance)
{
    wish("tidy", DUET);
    wish("merry", DUET);
    play_into("Pair");
    for (int i = 0; i < 2; i++) {
        json_t *mind = play_mind(&play, i ? "tidy" : "merry", NULL);
        cr_expect(play_named(json_object_get(mind, "episodes"), "duet"));
    }
    play_for(&play, 30);
    cr_expect_eq(play_count(&play, "{'episode': 'duet', 'outcome': 'begun'}"), 1);
    cr_expect_eq(play_count(&play, "{'kind': 'start', 'event': 'Pair'}"), 2);
}

Test(episodes, a_thing_owns_an_episode)
{
    play_command(&play, "'event': 'Heat'");
    expect_history("kettle", "Whistle");
}

Test(episodes, a_daily_schedule_follows_the_clock_and_gives_way_to_a_motive)
{
    play_for(&play, 10);
    cr_expect_float_eq(play_time(&play, "{'event': 'Bake'}"), 6.1, 0.11);
    wish("baker", PERFORM);
    expect_history("baker", "Sleep! Bake! Tune Sing Bow Bake");
}

Test(episodes, the_inspector_lights_the_running_nodes)
{
    wish("tidy", CLEAN);
    play_into("Dust");
    json_t *mind = play_mind(&play, "tidy", "Never");
    cr_expect(play_matches(
        mind, "{'episodes': [{'name': 'clean', 'status': 'running', 'tree': {'kind': 'and',"
              "'before': 'Fetch', 'after': 'Stow', 'status': 'begun', 'children': ["
              "{'kind': 'leaf', 'event': 'Sweep', 'status': 'done'},"
              "{'kind': 'leaf', 'event': 'Dust', 'status': 'begun', 'phase': 'event'}]}}]}"));
    cr_expect(play_matches(
        mind, "{'tree': {'active': true, 'children': [{'label': 'wait 2s', 'active': true}]}}"));
    cr_expect(play_matches(
        mind, "{'sees': ['merry'], 'event': {'can': false, 'why': '`tidy.wish < 0` is false'}}"));
}
