// Smart crowds, and the Group Coordinator.
#include "scenario/play.h"

#include "base/ticks.h"

PLAY_SUITE(crowds, "fair");

enum {
    FANS = 50,
    SITTERS = 6,
    EASTERNERS = 20,
};

// How far the mean share of any category lies from the wanted one, over some time.
static double worst_mix_error(const char *crowd, double seconds)
{
    double shares[3] = {0};
    uint32_t ticks = ticks_from_seconds(seconds);
    ObjectView view = {0};
    for (uint32_t tick = 0; tick < ticks; tick++) {
        play_tick(&play);
        view = view_object(play.sim, names_find(&play.model->object_names, crowd), &play.arena);
        double total = 0;
        for (uint32_t i = 0; i < view.activity_count; i++) {
            total += view.activities[i].running;
        }
        for (uint32_t i = 0; i < view.activity_count; i++) {
            shares[i] += view.activities[i].running / total / ticks;
        }
    }
    cr_assert_eq(view.activity_count, COUNT_OF(shares));
    double worst = 0;
    for (uint32_t i = 0; i < view.activity_count; i++) {
        worst = fmax(worst, fabs(shares[i] - view.activities[i].wanted));
    }
    return worst;
}

static uint32_t count_fans_in(const char *event)
{
    uint32_t count = 0;
    for (int i = 1; i <= FANS; i++) {
        count += strcmp(play_event_of(&play, arena_printf(&play.arena, "fan_%d", i)), event) == 0;
    }
    return count;
}

static bool is_member(const char *name, const char *crowd)
{
    ObjectView view = play_view(&play, name);
    return view.crowd_count == 1 && view.crowds[0] == play_id(&play, crowd);
}

// Figure 4 of the Crowds paper.
Test(crowds, the_victim_leaves_the_audience_and_the_show_goes_on)
{
    play_for(&play, 2);
    play_new_arc(
        &play, "theft",
        "'steps': {"
        "'show': {'event': 'Juggle', 'cast': {'who': 'juggler'}},"
        "'watch': {'event': 'Gawk', 'cast': {'all': 'audience', 'star': 'juggler'}, 'ends_with': "
        "'show'},"
        "'lurk': {'event': 'Glance', 'cast': {'who': 'sly'}},"
        "'lift': {'event': 'Lift', 'cast': {'thief': 'sly', 'mark': 'fan_7'}, 'after': 'lurk'}}");
    play_for(&play, 0.5);
    cr_assert_eq(count_fans_in("Gawk"), FANS);
    cr_assert_eq(play_view(&play, "fan_7").level, LEVEL_CHORUS);
    uint64_t show = play_view(&play, "juggler").run_id;
    uint64_t watch = play_view(&play, "fan_1").run_id;

    play_until(&play, "{'kind': 'start', 'step': 'lift'}", 2);
    cr_assert_eq(play_view(&play, "fan_7").level, LEVEL_STORY);
    cr_assert_eq(count_fans_in("Gawk"), FANS - 1);
    play_until(&play, "{'event': 'Lift', 'outcome': 'done'}", 35);
    cr_assert_eq(count_fans_in("Gawk"), FANS - 1);
    cr_assert_eq(play_view(&play, "juggler").run_id, show);
    cr_assert_eq(play_view(&play, "fan_1").run_id, watch);
    PLAY_EXPECT_ORDER(&play, "{'kind': 'take', 'object': 'fan_7', 'level': 'chorus'}",
                      "{'kind': 'release', 'object': 'fan_7'}",
                      "{'kind': 'start', 'step': 'lift'}");

    play_until(&play, "{'kind': 'arc', 'outcome': 'done'}", 40);
    play_for(&play, 0.5);
    cr_assert_eq(play_view(&play, "fan_1").level, LEVEL_CROWD);
}

Test(crowds, the_mix_holds_with_events_of_unequal_length_and_follows_the_clock)
{
    play_for(&play, 10);
    for (int minute = 0; minute < 4; minute++) {
        cr_assert_lt(worst_mix_error("audience", 60), 0.05);
    }
    play_until(&play, "{'kind': 'mix', 'mix': 'afternoon'}", 60);
    cr_assert_float_eq(play_time(&play, "{'kind': 'mix'}"), 300, 0.6);
    play_for(&play, 30);
    cr_assert_lt(worst_mix_error("audience", 60), 0.05);
}

Test(crowds, the_story_changes_the_mix_for_new_events_only)
{
    play_for(&play, 1);
    uint32_t talking = count_fans_in("Natter");
    cr_assert_gt(talking, 0);
    play_command(&play, "'event': 'Alarm', 'cast': {'all': 'audience'}");
    play_until(&play, "{'kind': 'mix', 'mix': 'panic'}", 1);
    play_for(&play, 3);
    cr_assert_eq(count_fans_in("Glance"), 0);
    cr_assert_eq(count_fans_in("Natter"), talking);
}

// The most by which the first casting of an even mix strays from half, over some seeds.
static double widest_stray(double threshold)
{
    play_edit(&play, arena_printf(&play.arena,
                                  "{'crowds': {'audience': {'threshold': %g,"
                                  "'mix': {'Glance': 3, 'Natter': null}}}}",
                                  threshold));
    double widest = 0;
    for (uint64_t seed = 1; seed <= 10; seed++) {
        play_reset(&play, seed);
        play_tick(&play);
        widest = fmax(widest, fabs((double)count_fans_in("Glance") / FANS - 0.5));
    }
    return widest;
}

Test(crowds, within_the_threshold_the_mix_is_left_to_chance)
{
    const double one_fan = 1.01 / FANS;
    cr_expect_lt(widest_stray(0), one_fan);
    double widest = widest_stray(0.1);
    cr_expect_gt(widest, 2 * one_fan);
    cr_expect_lt(widest, 0.1 + one_fan);
}

Test(crowds, a_crowd_casts_only_as_often_as_it_is_told)
{
    play_edit(&play, "{'crowds': {'club': {'every': '5s'}}}");
    play_reset(&play, 1);
    play_for(&play, 5);
    uint32_t before = play_count(&play, "{'kind': 'start', 'crowd': 'club'}");
    play_for(&play, 20);
    cr_expect_eq(play_count(&play, "{'kind': 'start', 'crowd': 'club'}") - before, 4);
}

Test(crowds, a_casting_takes_every_free_member)
{
    play_tick(&play);
    cr_assert_eq(count_fans_in("nothing"), 0);
}

Test(crowds, partners_are_neighbours_and_everyone_gets_a_turn)
{
    play_tick(&play);
    for (int i = 1; i <= FANS; i++) {
        ObjectView view = play_view(&play, arena_printf(&play.arena, "fan_%d", i));
        if (view.cast_count == 2) {
            Vec2 partner = view_actor(play.sim, view.cast[1].object).position;
            cr_assert_lt(vec2_distance(view_actor(play.sim, view.cast[0].object).position, partner),
                         12);
        }
    }
    play_for(&play, 120);
    for (int i = 1; i <= SITTERS; i++) {
        play_find(&play,
                  arena_printf(&play.arena, "{'event': 'Perch', 'cast': {'who': 'sitter_%d'}}", i));
    }
}

Test(crowds, things_in_the_zone_are_members_and_limit_their_category)
{
    play_for(&play, 30);
    cr_assert_eq(play_view(&play, "congregation").member_count, SITTERS + 2);
    cr_assert_gt(play_count(&play, "{'cast': {'stool': 'stool_a'}}"), 3);
    cr_assert_eq(play_count(&play, "{'cast': {'stool': 'stool_outside'}}"), 0);
    cr_assert_gt(play_count(&play, "{'event': 'Glance', 'crowd': 'congregation'}"), 30);
}

Test(crowds, a_dynamic_crowd_has_arrivals_and_departures)
{
    play_command(&play, "'event': 'Walk', 'cast': {'who': 'stranger'}, 'with': {'to': [42, 8]}");
    play_command(&play, "'event': 'Walk', 'cast': {'who': 'regular'}, 'with': {'to': [40, 15]}");
    play_for(&play, 12);
    play_find(&play, "{'kind': 'enter', 'object': 'stranger', 'crowd': 'open_door'}");
    play_find(&play, "{'kind': 'leave', 'object': 'regular', 'crowd': 'open_door'}");
    play_until(&play, "{'crowd': 'open_door', 'holds': ['stranger']}", 3);
    play_until(&play, "{'level': 'routine', 'holds': ['regular']}", 3);
    cr_assert_not(is_member("regular", "open_door"));
}

Test(crowds, a_static_crowd_keeps_the_members_that_it_began_with)
{
    play_command(&play, "'event': 'Walk', 'cast': {'who': 'stranger'}, 'with': {'to': [53, 8]}");
    play_command(&play, "'event': 'Walk', 'cast': {'who': 'lodger'}, 'with': {'to': [55, 15]}");
    play_for(&play, 12);
    cr_assert(is_member("lodger", "club"));
    cr_assert_not(is_member("stranger", "club"));
    play_until(&play, "{'crowd': 'club', 'holds': ['lodger']}", 3);
}

Test(crowds, overlapping_crowds_both_use_a_member)
{
    play_for(&play, 120);
    cr_assert_eq(play_view(&play, "easterner_1").crowd_count, 2);
    play_find(&play, "{'crowd': 'east_a', 'holds': ['easterner_1']}");
    play_find(&play, "{'crowd': 'east_b', 'holds': ['easterner_1']}");
}

Test(crowds, each_member_uses_an_affordance_for_the_crowd)
{
    play_command(&play, "'event': 'Hail', 'cast': {'all': 'congregation', 'star': 'sly'}");
    play_until(&play, "{'event': 'Hail', 'outcome': 'done'}", 5);
    cr_assert_eq(play_count(&play, "{'text': 'hello'}"), SITTERS);
    cr_assert_eq(play_count(&play, "{'text': 'hello', 'object': 'sitter_1'}"), 1);
}

Test(crowds, an_affordance_used_on_a_crowd_is_used_on_each_member)
{
    play_command(&play, "'event': 'DoRounds', 'cast': {'who': 'sly', 'all': 'congregation'}");
    play_until(&play, "{'event': 'DoRounds', 'outcome': 'done'}", 20);
    cr_assert_eq(play_count(&play, "{'text': 'hello', 'object': 'sly'}"), SITTERS);
}

Test(crowds, one_crowd_uses_another)
{
    play_command(&play, "'event': 'Mingle', 'cast': {'hosts': 'east_a', 'guests': 'congregation'}");
    play_until(&play, "{'event': 'Mingle', 'outcome': 'done'}", 10);
    cr_assert_eq(play_count(&play, "{'text': 'hello'}"), EASTERNERS);
}

Test(crowds, an_each_ends_when_its_last_member_is_taken)
{
    play_new_arc(&play, "solo",
                 "'steps': {'watch': {'event': 'Gawk', 'cast': {'all': 'club', 'star': 'sly'}}}");
    play_for(&play, 1);
    play_command(&play, "'event': 'Glance', 'cast': {'who': 'lodger'}");
    play_until(&play, "{'kind': 'end', 'event': 'Gawk'}", 0.05);
}
