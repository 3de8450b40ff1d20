// The village shows the Episodes paper: each gesture gets an answer, and the answers chain.
#include "scenario/play.h"

#include "base/random.h"
#include "sim/view_mind.h"

#include <string.h>

PLAY_SUITE(village, "village");

#define EPISODE(owner, episode, outcome) \
    "{'kind': 'episode', 'object': '" owner "', 'episode': '" episode "', 'outcome': '" outcome "'}"
#define STARTS(event, who) "{'kind': 'start', 'event': '" event "', 'cast': {'who': '" who "'}}"

static const Vec2 fountain = {20, 15};
static const char *const cast[] = {"hazel", "pip",   "marta", "bragg",  "quill",
                                   "wilf",  "fabio", "nan",   "biscuit"};

static const char *text_of(const json_t *line, const char *key)
{
    const char *text = json_string_value(json_object_get(line, key));
    return text ? text : "";
}

static void touch(const char *name)
{
    DO("{'op': 'touch', 'object': '%s'}", name);
}

static void give(const char *thing, const char *name)
{
    Vec2 at = play_view(&play, name).position;
    DO("{'op': 'add', 'thing': '%s', 'at': [%g, %g]}", thing, at.x + 0.3, at.y);
}

static void move(const char *name, Vec2 to)
{
    DO("{'op': 'grasp', 'object': '%s'}", name);
    play_for(&play, 1);
    DO("{'op': 'carry', 'object': '%s', 'to': [%g, %g]}", name, to.x, to.y);
    play_for(&play, 1);
    DO("{'op': 'drop', 'object': '%s'}", name);
}

static uint32_t count_doing(const char *event)
{
    uint32_t count = 0;
    for (ObjectId actor = 0; actor < play.model->actor_count; actor++) {
        count += strcmp(play_event_of(&play, model_object_name(play.model, actor)), event) == 0;
    }
    return count;
}

static const char *strongest_motive(const char *name)
{
    MindView mind = view_mind(play.sim, play_id(&play, name), &play.arena);
    return names_get(&play.model->motive_names, mind.motives[0].motive);
}

// The episode in which someone fetches, or spurns, what they have been given.
static const char *use_of(const char *thing, const char *name)
{
    give(thing, name);
    Text pattern = {0};
    text_printf(&pattern,
                "{'kind': 'start', 'level': 'social', 'cast': {'who': '%s', 'thing': '%s_1'}}",
                name, thing);
    json_t *start = play_until(&play, text_string(&pattern), 6);
    ARRAY_FREE(&pattern);
    return text_of(start, "episode");
}

Test(village, motives_decide_what_each_does_with_a_broom)
{
    static const char *const uses[][2] = {
        {"hazel", "fly_the_broom"},
        {"pip", "joyride"},
        {"marta", "sweep_up"},
        {"bragg", "confiscate"},
        {"quill", "test_the_broom"},
        {"wilf", "fear_the_worst"},
        {"fabio", "waltz_with_the_broom"},
        {"biscuit", "run_off_with_it"},
    };
    for (size_t i = 0; i < COUNT_OF(uses); i++) {
        play_reset(&play, play.model->seed);
        cr_expect_str_eq(use_of("broom", uses[i][0]), uses[i][1]);
    }
}

Test(village, hazel_flies_while_others_stare_and_the_constable_objects)
{
    give("broom", "hazel");
    play_until(&play, STARTS("Fly", "hazel"), 10);
    play_for(&play, 6);
    cr_expect_str_eq(view_symbol(play.sim, view_actor(play.sim, play_id(&play, "hazel")).clip),
                     "fly");
    cr_expect_geq(count_doing("Stare"), 8);
    play_until(&play, EPISODE("bragg", "demand_a_licence", "done"), 60);
    PLAY_EXPECT_ORDER(&play, STARTS("Fetch", "hazel"), STARTS("Fly", "hazel"),
                      STARTS("LetGo", "hazel"));
}

Test(village, a_lamp_draws_a_crowd_and_is_put_out_by_day)
{
    touch("lamp");
    play_for(&play, 14);
    cr_assert_eq(play_state(&play, "lamp", "lit"), 1);
    uint32_t near_count = 0;
    for (ObjectId actor = 0; actor < play.model->actor_count; actor++) {
        near_count += play_distance(&play, "lamp", view_actor(play.sim, actor).position) < 4.5f;
    }
    cr_expect_geq(near_count, 7);
    play_until(&play, "{'object': 'lamp', 'key': 'lit', 'value': false}", 70);
    PLAY_EXPECT_ORDER(&play, EPISODE("lamp", "draw_a_crowd", "done"),
                      EPISODE("lamp", "waste_oil", "begun"), STARTS("Snuff", "bragg"));
}

Test(village, a_fall_into_the_fountain_brings_jeers_and_then_marta)
{
    move("bragg", (Vec2){20, 14});
    play_for(&play, 2);
    cr_expect_str_eq(play_event_of(&play, "bragg"), "Splash");
    cr_expect_geq(count_doing("Jeer"), 4);
    play_until(&play, EPISODE("marta", "towel_off", "done"), 40);
    PLAY_EXPECT_ORDER(&play, STARTS("Dangle", "bragg"), "{'kind': 'start', 'event': 'Gape'}",
                      "{'object': 'bragg', 'key': 'wet', 'value': true}",
                      EPISODE("bragg", "climb_out", "begun"),
                      "{'object': 'bragg', 'key': 'wet', 'value': false}");
    cr_expect_gt(play_distance(&play, "bragg", fountain), 2.1);
}

Test(village, a_wet_dog_soaks_someone_who_takes_it_badly)
{
    move("biscuit", (Vec2){20, 14});
    play_until(&play, EPISODE("biscuit", "share_the_water", "done"), 30);
    json_t *shake = play_find(&play, "{'kind': 'start', 'event': 'ShakeDry'}");
    cr_expect_eq(play_state(&play, text_of(json_object_get(shake, "cast"), "victim"), "anger"), 1);
    cr_expect_eq(play_state(&play, "biscuit", "wet"), 0);
}

Test(village, each_has_their_own_answer_to_a_touch_at_once)
{
    json_t *lines = json_object();
    for (size_t i = 0; i < COUNT_OF(cast); i++) {
        play_reset(&play, play.model->seed);
        play_for(&play, 1);
        touch(cast[i]);
        json_t *line = play_until(&play, "{'kind': 'say'}", i + 1 < COUNT_OF(cast) ? 0.1 : 3);
        cr_expect_str_eq(text_of(line, "object"), cast[i]);
        json_object_set_new(lines, text_of(line, "text"), json_true());
    }
    cr_expect_eq(json_object_size(lines), COUNT_OF(cast));
    json_decref(lines);
}

Test(village, a_landing_is_taken_according_to_character)
{
    move("pip", (Vec2){14, 4});
    play_until(&play, "{'object': 'pip', 'key': 'joy'}", 5);
    move("wilf", (Vec2){25, 4});
    play_until(&play, "{'object': 'wilf', 'key': 'fear'}", 5);
    move("nan", (Vec2){33, 4});
    play_until(&play, "{'object': 'nan', 'key': 'anger'}", 5);
}

Test(village, anger_changes_what_pip_does_with_a_ball)
{
    cr_expect_str_eq(strongest_motive("pip"), "play");
    cr_expect_str_eq(use_of("ball", "pip"), "play_fetch");

    play_reset(&play, play.model->seed);
    for (int i = 0; i < 3; i++) {
        touch("pip");
        play_for(&play, 3);
    }
    cr_expect_str_eq(strongest_motive("pip"), "aggression");
    cr_expect_str_eq(use_of("ball", "pip"), "banish_the_ball");
}

Test(village, fetch_is_shared_with_the_dog)
{
    give("ball", "pip");
    play_until(&play, EPISODE("pip", "play_fetch", "done"), 60);
    play_find(&play, "{'event': 'PlayFetch', 'cast': {'who': 'pip', 'pet': 'biscuit'}}");
}

Test(village, the_constable_recruits_a_parade_for_his_drum)
{
    give("drum", "bragg");
    play_until(&play, EPISODE("bragg", "hold_a_parade", "done"), 90);
    json_t *march = play_find(&play, STARTS("March", "bragg"));
    cr_expect_geq(json_array_size(json_object_get(march, "holds")), 2);
}

Test(village, the_dog_buries_a_bone_in_the_leeks)
{
    give("bone", "biscuit");
    play_until(&play, EPISODE("biscuit", "bury_the_bone", "done"), 40);
    cr_expect_lt(play_distance(&play, "biscuit", (Vec2){11, 4.2f}), 2);
    cr_expect_neq(play_request(&play, "{'op': 'touch', 'object': 'bone_1'}"), VERDICT_ACCEPTED);
}

Test(village, a_drum_sets_some_dancing_and_nan_complaining)
{
    give("drum", "pip");
    play_until(&play, STARTS("Drum", "pip"), 30);
    play_for(&play, 2);
    cr_expect_geq(count_doing("Bop"), 2);
    play_find(&play, EPISODE("biscuit", "howl", "begun"));
    play_until(&play, EPISODE("nan", "blame_the_barrel", "begun"), 60);
}

Test(village, an_interrupted_episode_cleans_up_prepares_again_and_goes_on)
{
    give("broom", "marta");
    play_until(
        &play,
        "{'kind': 'start', 'event': 'Roam', 'episode': 'sweep_up', 'cast': {'who': 'marta'}}", 20);
    touch("marta");
    play_until(&play, EPISODE("marta", "sweep_up", "done"), 60);
    play_for(&play, 1);
    PLAY_EXPECT_ORDER(&play, STARTS("Fetch", "marta"), STARTS("Roam", "marta"),
                      STARTS("Flinch", "marta"), STARTS("LetGo", "marta"), STARTS("Fetch", "marta"),
                      STARTS("Roam", "marta"), STARTS("LetGo", "marta"));
    cr_expect_eq(play_count(&play, "{'kind': 'start', 'event': 'Act', 'episode': 'sweep_up',"
                                   " 'cast': {'who': 'marta'}}"),
                 1);
}

Test(village, a_thing_that_is_carried_to_someone_else_becomes_theirs)
{
    give("apple", "wilf");
    play_for(&play, 1);
    DO("{'op': 'grasp', 'object': 'apple_1'}");
    play_for(&play, 1);
    Vec2 quill = play_view(&play, "quill").position;
    DO("{'op': 'drop', 'object': 'apple_1', 'at': [%g, %g]}", quill.x, quill.y);
    play_until(&play, EPISODE("quill", "almost_discover_gravity", "done"), 40);
}

Test(village, everything_in_the_palette_is_noticed_at_once)
{
    cr_assert_eq(names_count(&play.model->supply_names), 6);
    for (uint32_t i = 0; i < names_count(&play.model->supply_names); i++) {
        play_reset(&play, play.model->seed);
        play_for(&play, 3);
        DO("{'op': 'add', 'thing': '%s', 'at': [37, 7]}", names_get(&play.model->supply_names, i));
        play_until(&play, "{'kind': 'start', 'event': 'Notice', 'level': 'command'}", 0.1);
    }
}

Test(village, a_line_means_something_else_to_each)
{
    DO("{'op': 'draw', 'points': [[10, 8], [32, 12]]}");
    play_for(&play, 0.1);
    play_find(&play, EPISODE("biscuit", "follow_the_scent", "begun"));
    play_find(&play, EPISODE("bragg", "guard_the_border", "begun"));
    play_find(&play, EPISODE("pip", "walk_the_tightrope", "begun"));
    play_find(&play, EPISODE("hazel", "read_the_rune", "begun"));
    play_find(&play, EPISODE("quill", "measure_the_line", "begun"));
    cr_expect_eq(play_count(&play, EPISODE("marta", "queue_at_the_line", "begun")), 0);
}

Test(village, two_who_dance_for_joy_do_not_keep_stopping_each_other)
{
    move("pip", (Vec2){14, 7});
    play_command(&play, "'event': 'Gladden', 'cast': {'who': 'hazel'}");
    play_for(&play, 40);
    uint32_t jig_count = play_count(&play, "{'kind': 'start', 'event': 'Jig'}");
    cr_expect(jig_count == 1 || jig_count == 2, "%u jigs", jig_count);
}

Test(village, left_alone_they_work_lunch_gather_and_sleep)
{
    play_until(&play, EPISODE("wilf", "sleep", "begun"), 440);
    PLAY_EXPECT_ORDER(&play, EPISODE("wilf", "garden", "done"), EPISODE("wilf", "lunch", "done"),
                      EPISODE("wilf", "garden", "begun"), EPISODE("lamp", "light_up", "done"),
                      EPISODE("wilf", "evening", "done"));
    PLAY_EXPECT_ORDER(&play, EPISODE("nan", "sweep_up", "done"),
                      EPISODE("nans_broom", "call_to_hazel", "done"), STARTS("Fly", "hazel"));
    play_for(&play, 25);
    for (size_t i = 0; i < COUNT_OF(cast); i++) {
        SymbolId clip = view_actor(play.sim, play_id(&play, cast[i])).clip;
        cr_expect_str_eq(view_symbol(play.sim, clip), "sleep", "%s is awake", cast[i]);
    }
}

static Vec2 random_point(Random *random)
{
    float x = (float)random_between(random, 7, 34);
    return (Vec2){x, (float)random_between(random, 4, 22)};
}

static void make_a_gesture(Random *random)
{
    static const char *const fixtures[] = {"lamp", "bell", "well", "stall", "old_tree"};
    const char *someone = cast[random_below(random, COUNT_OF(cast))];
    const Names *palette = &play.model->supply_names;
    Vec2 from = random_point(random);
    Vec2 to = random_point(random);
    switch (random_below(random, 9)) {
    case 0:
        touch(someone);
        break;
    case 1:
        touch(fixtures[random_below(random, COUNT_OF(fixtures))]);
        break;
    case 2:
        move(someone, to);
        break;
    case 3:
        move(someone, fountain);
        break;
    case 4:
        DO("{'op': 'draw', 'points': [[%g, %g], [%g, %g]]}", from.x, from.y, to.x, to.y);
        break;
    default:
        give(names_get(palette, random_below(random, names_count(palette))), someone);
    }
}

static uint32_t count_speakers(void)
{
    uint32_t count = 0;
    for (ObjectId actor = 0; actor < play.model->actor_count; actor++) {
        count += view_actor(play.sim, actor).speech != NONE;
    }
    return count;
}

static bool is_occupied(const char *name)
{
    return view_actor(play.sim, play_id(&play, name)).level > LEVEL_CROWD;
}

Test(village, four_minutes_of_random_play_finish_forty_episodes_and_nothing_sticks)
{
    Random random = random_stream(1, "player", "/gestures");
    double hubbub_seconds = 0;
    for (int gesture = 0; gesture < 36; gesture++) {
        make_a_gesture(&random);
        for (int i = 0; i < 12; i++) {
            play_for(&play, 0.5);
            hubbub_seconds += count_speakers() > 3 ? 0.5 : 0;
        }
    }
    cr_expect_lt(hubbub_seconds, 10, "four or more spoke at once for %g s", hubbub_seconds);

    json_t *finished = json_object();
    size_t at;
    json_t *line;
    json_array_foreach (play.lines, at, line) {
        if (strcmp(text_of(line, "kind"), "episode") == 0 &&
            strcmp(text_of(line, "outcome"), "done") == 0) {
            json_object_set_new(finished, text_of(line, "episode"), json_true());
        }
    }
    cr_expect_geq(json_object_size(finished), 40);
    json_decref(finished);

    for (size_t i = 0; i < COUNT_OF(cast); i++) {
        for (int second = 0; second < 90 && is_occupied(cast[i]); second++) {
            play_for(&play, 1);
        }
        cr_expect_not(is_occupied(cast[i]), "%s is stuck", cast[i]);
    }
}
