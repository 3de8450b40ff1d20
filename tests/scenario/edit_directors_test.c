// What an edit does to arcs, episodes and memories, and that it leaves all else alone.
#include "scenario/play.h"

#include "base/ticks.h"

PLAY_SUITE(edited_directors, "studio");

#define EDITED "{'kind': 'end', 'why': 'the world was edited'}"
#define ARC_DONE "{'kind': 'arc', 'outcome': 'done'}"
#define FAN_ERRAND                                                     \
    "'steps': {'greet': {'event': 'Greet', 'cast': {'who': 'fan_4'}}," \
    " 'again': {'after': 'greet', 'event': 'Sing', 'cast': {'who': 'fan_4'}}}"

static void play_into_second_step(void)
{
    play_arc(&play, "visit");
    play_until(&play, "{'kind': 'start', 'step': 'second'}", 10);
}

Test(edited_directors, a_step_restarts_when_its_tree_is_edited)
{
    play_into_second_step();
    play_edit(&play, "{'events': {'Greet': {'do': 'who: say howdy 1s',"
                     " 'roles': {'audience': 'passive 0..2 stool'}}}}");
    play_until(&play, ARC_DONE, 10);
    cr_expect_eq(play_count(&play, "{'kind': 'start', 'step': 'first'}"), 1);
    cr_expect_eq(play_count(&play, "{'step': 'second', 'cast': {'who': 'bob'}}"), 2);
    cr_expect_eq(play_count(&play, "{'text': 'howdy'}"), 2);
}

Test(edited_directors, an_edited_arc_keeps_the_steps_that_are_as_they_were)
{
    play_into_second_step();
    play_edit(&play, "{'arcs': {'visit': {'steps': {'second': {'title': 'Bob'}, 'third': null,"
                     " 'added': {'beat': 4, 'event': 'Cheat', 'cast': {'who': 'cat'}}}}}}");
    play_until(&play, ARC_DONE, 10);
    cr_expect_eq(play_count(&play, EDITED), 0);
    cr_expect_eq(play_count(&play, "{'kind': 'start', 'event': 'Greet'}"), 2);
    PLAY_EXPECT_ORDER(&play, "{'step': 'second', 'outcome': 'done'}",
                      "{'step': 'added', 'outcome': 'done'}");
}

Test(edited_directors, a_recast_step_starts_again)
{
    play_into_second_step();
    play_edit(&play, "{'arcs': {'visit': {'steps': {'second': {'cast': {'who': 'cat'}}}}}}");
    play_until(&play, "{'step': 'second', 'cast': {'who': 'cat'}}", 0.1);
    cr_expect_eq(play_count(&play, "{'object': 'bob', 'text': 'bye'}"), 1);
}

Test(edited_directors, a_renamed_arc_plays_on)
{
    play_into_second_step();
    play_rename(&play, NAME_ARC, "visit", "call");
    play_until(&play, "{'kind': 'arc', 'arc': 'call', 'outcome': 'done'}", 11);
    cr_expect_eq(play_count(&play, EDITED), 0);
}

Test(edited_directors, a_renamed_step_plays_on)
{
    play_into_second_step();
    play_rename(&play, NAME_ARC, "second", "middle");
    play_until(&play, ARC_DONE, 11);
    cr_expect_eq(play_count(&play, "{'step': 'middle', 'outcome': 'done'}"), 1);
    cr_expect_eq(play_count(&play, EDITED), 0);
}

Test(edited_directors, a_deleted_arc_stops)
{
    play_into_second_step();
    play_edit(&play, "{'arcs': null}");
    PLAY_EXPECT_ORDER(&play, "{'object': 'bob', 'text': 'bye'}",
                      "{'kind': 'arc', 'outcome': 'stopped'}");
}

Test(edited_directors, steps_whose_actor_is_deleted_say_why_they_wait)
{
    play_new_arc(&play, "errand", FAN_ERRAND);
    play_for(&play, 1);
    play_edit(&play, "{'objects': {'fan': {'count': 3}}}");
    play_for(&play, 5);
    uint32_t count = 0;
    const ArcView *arc = view_arcs(play.sim, &play.arena, &count);
    cr_expect_str_eq(arc->status, "blocked");
    for (uint32_t i = 0; i < arc->step_count; i++) {
        cr_expect_str_eq(arc->steps[i].why, "fan_4 has been deleted");
    }
    cr_expect_eq(play_count(&play, "{'kind': 'start', 'arc': 'errand'}"), 1);
}

Test(edited_directors, a_variable_whose_actor_is_deleted_is_cast_again)
{
    play_edit(&play, "{'events': {'Greet': {'pre': 'inside(who, lawn)'}}}");
    play_new_arc(&play, "errand", "'steps': {'greet': {'event': 'Greet', 'cast': {'who': '?x'}}}");
    play_for(&play, 1);
    play_edit(&play, "{'objects': {'fan': null, 'guest': {'type': 'person', 'in': 'lawn'}}}");
    play_until(&play, "{'step': 'greet', 'cast': {'who': 'guest'}}", 0.1);
}

Test(edited_directors, a_blocked_step_tries_again_when_the_way_is_opened)
{
    play_edit(&play, "{'ground': {'obstacles': {'fence': {'polygon': [[8, 0], [9, 0], [9, 20], "
                     "[8, 20]]}}}}");
    play_new_arc(
        &play, "errand",
        "'steps': {'go': {'event': 'Walk', 'cast': {'who': 'ann'}, 'with': {'to': [12, 5]}}}");
    play_until(&play, "{'kind': 'arc', 'outcome': 'blocked'}", 1);
    play_edit(&play, "{'ground': {'obstacles': {'fence': null}}}");
    play_until(&play, ARC_DONE, 10);
}

Test(edited_directors, the_planner_uses_a_postcondition_that_an_edit_adds)
{
    play_new_arc(&play, "wish", "'goal': 'seat.taken'");
    play_until(&play, "{'kind': 'arc', 'outcome': 'blocked'}", 2);
    play_edit(&play, "{'events': {'Sit': {'post': 'seat.taken'}}}");
    play_until(&play, ARC_DONE, 5);
}

static void play_into_vigil(void)
{
    play_edit(&play, "{'objects': {'bob': {'state': {'eager': true}}}}");
    play_until(&play, "{'kind': 'start', 'event': 'Glance', 'episode': 'vigil'}", 10);
}

Test(edited_directors, an_episode_keeps_its_place_when_an_event_of_it_is_edited)
{
    play_into_vigil();
    play_edit(&play, "{'events': {'Glance': {'do': 'wait 1s'}},"
                     " 'episodes': {'vigil': {'patience': 5}, 'aaa': {'when': 'time < 01:00', "
                     "'tree': 'Idle'}}}");
    play_until(&play, "{'episode': 'vigil', 'outcome': 'done'}", 1.5);
    cr_expect_eq(play_count(&play, "{'kind': 'start', 'event': 'Sit'}"), 1);
    cr_expect_eq(play_count(&play, "{'kind': 'start', 'event': 'Greet'}"), 1);

    play_edit(&play, "{'episodes': {'aaa': null}}");
    play_for(&play, 5);
    cr_expect_eq(play_count(&play, "{'outcome': 'begun'}"), 1, "the cooldown was lost");
}

Test(edited_directors, an_edited_episode_cleans_up_at_once_and_begins_again)
{
    play_into_vigil();
    play_edit(&play, "{'episodes': {'vigil': {'tree': {'before': null, 'and': ['Sing']}}}}");
    cr_expect_eq(play_state(&play, "bob", "seated"), 0);
    play_until(&play, "{'kind': 'start', 'event': 'Sing', 'episode': 'vigil'}", 0.2);
    cr_expect_eq(play_count(&play, "{'event': 'Rise', 'outcome': 'done'}"), 1);
}

Test(edited_directors, memories_last_as_long_as_whom_they_are_of)
{
    play_command(&play, "'event': 'Cheat', 'cast': {'who': 'cat'}");
    play_for(&play, 2);
    json_t *before = json_object_get(play_mind(&play, "ann", NULL), "knows");
    cr_assert_eq(json_array_size(before), 1);
    play_edit(&play, "{'objects': {'abe': {'type': 'actor', 'at': [9, 2]}}, 'events': {'Aa': {}},"
                     " 'types': {'ball': {'state': {'aa': 0}}}}");
    cr_expect(json_equal(json_object_get(play_mind(&play, "ann", NULL), "knows"), before));
    play_edit(&play, "{'objects': {'cat': null}}");
    cr_expect_eq(json_array_size(json_object_get(play_mind(&play, "ann", NULL), "knows")), 0);
}

Test(edited_directors, another_seed_changes_only_what_is_drawn_later)
{
    play_for(&play, 1);
    ObjectView before = play_view(&play, "fan_1");
    play_edit(&play, "{'seed': 99}");
    cr_expect_eq(play_distance(&play, "fan_1", before.position), 0);
    cr_expect_eq(play_view(&play, "fan_1").run_id, before.run_id);
}

enum {
    COMPARED_TICKS = 20 * TICKS_PER_SECOND,
    EDIT_EVERY_TICKS = 70,
};

// Makes the two edits in turn to one of two plays, and checks that nobody notices.
static void compare(const char *world, const char *edit, const char *undo)
{
    Play plays[] = {play_open(world), play_open(world)};
    for (size_t i = 0; i < COUNT_OF(plays); i++) {
        play_edit(&plays[i], "{'ground': {'size': [200, 48]}}");
        if (names_count(&plays[i].model->arc_names) > 0) {
            play_arc(&plays[i], plays[i].model->arcs[0].name);
        }
    }
    for (uint32_t tick = 1; tick <= COMPARED_TICKS; tick++) {
        if (tick % EDIT_EVERY_TICKS == 0) {
            play_edit(&plays[1], tick / EDIT_EVERY_TICKS % 2 ? edit : undo);
            cr_assert(edit != undo || sim_hash(plays[0].sim) == sim_hash(plays[1].sim));
        }
        play_tick(&plays[0]);
        play_tick(&plays[1]);
    }
    const char *difference = play_compare_traces(&plays[0], &plays[1]);
    cr_expect_null(difference, "in %s, %s", world, difference);
    for (ObjectId actor = 0; actor < plays[0].model->actor_count; actor++) {
        const char *name = model_object_name(plays[0].model, actor);
        cr_assert_eq(play_distance(&plays[1], name, view_actor(plays[0].sim, actor).position), 0,
                     "in %s, %s has gone another way", world, name);
    }
    play_close(&plays[0]);
    play_close(&plays[1]);
}

static const char *const examples[] = {"market", "village", "town"};

Test(untouched, an_edit_of_nothing_keeps_the_hash_and_the_future)
{
    const char *nothing = "{}";
    for (size_t i = 0; i < COUNT_OF(examples); i++) {
        compare(examples[i], nothing, nothing);
    }
}

Test(untouched, an_actor_who_shifts_every_id_changes_no_track_and_no_trace)
{
    for (size_t i = 0; i < COUNT_OF(examples); i++) {
        compare(examples[i],
                "{'objects': {'0': {'type': 'actor', 'at': [199, 30], 'routine': []}}}",
                "{'objects': {'0': null}}");
    }
}
