// Driving, stimuli, spawning and removing.
#include "scenario/play.h"

#include "base/ticks.h"

PLAY_SUITE(engine, "range");

#define POSSESS_HERO "{'op': 'possess', 'actor': 'hero'}"
#define DRIVE_HERO "{'op': 'drive', 'actor': 'hero', "
#define REFUSE(verdict, ...) cr_expect_eq(play_request(&play, __VA_ARGS__), verdict)

static ActorView actor(const char *name)
{
    return view_actor(play.sim, play_id(&play, name));
}

static void expect_at(const char *name, float x, float y)
{
    cr_expect_lt(play_distance(&play, name, (Vec2){x, y}), 1e-3f, "%s is at %g, %g", name,
                 actor(name).position.x, actor(name).position.y);
}

static const char *clip_of(const char *name)
{
    return view_symbol(play.sim, actor(name).clip);
}

static double opinion_change(const char *witness, const char *doer)
{
    json_t *known = play_named(json_object_get(play_mind(&play, witness, NULL), "knows"), doer);
    json_t *opinion = json_object_get(json_object_get(known, "opinions"), "hostility");
    return json_number_value(json_object_get(opinion, "change"));
}

// Drives east along y = 15 to x = 30. Returns the least distance at which it met an extra.
static float drive_through_extras(float speed_mps)
{
    float least_m = INFINITY;
    for (uint32_t tick = 0; speed_mps * (float)tick * TICK_SECONDS < 28; tick++) {
        float x = 2 + speed_mps * (float)tick * TICK_SECONDS;
        DO(DRIVE_HERO "'at': [%f, 15], 'velocity': [%f, 0]}", x, speed_mps);
        play_tick(&play);
        expect_at("hero", x, 15);
        for (ObjectId id = 0; id < play.model->actor_count; id++) {
            if (strncmp(model_object_name(play.model, id), "extra", strlen("extra")) == 0) {
                least_m =
                    fminf(least_m, vec2_distance(view_actor(play.sim, id).position, (Vec2){x, 15}));
            }
        }
    }
    return least_m;
}

// A touch is 0.5 m.
static void expect_way_through(const char *extras, float speed_mps)
{
    play_edit(
        &play,
        arena_printf(&play.arena,
                     "{'zones': {'street': {'polygon': [[6, 11], [28, 11], [28, 19], [6, 19]]}},"
                     " 'events': {'Roam': {'roles': {'who': 'actor'}, 'do': 'who: wander street'}},"
                     " 'objects': {'extra': {'type': 'actor', 'in': 'street', %s}}}",
                     extras));
    DO(POSSESS_HERO);
    play_for(&play, 2);
    float least_m = drive_through_extras(speed_mps);
    cr_expect(least_m > 0.45f && least_m < 0.8f, "%g", least_m);
}

Test(engine, those_who_stand_make_room_for_a_driven_actor_even_at_a_sprint)
{
    expect_way_through("'count': 150", 6);
}

Test(engine, those_who_walk_go_round_a_driven_actor)
{
    expect_way_through("'count': 100, 'routine': 'Roam'", 3);
}

Test(engine, a_driven_actor_coasts_and_then_stands_and_a_leap_is_no_run)
{
    REFUSE(VERDICT_IMPOSSIBLE, DRIVE_HERO "'at': [5, 5]}");
    DO(POSSESS_HERO);
    DO(DRIVE_HERO "'at': [5, 5]}");
    play_tick(&play);
    cr_expect_str_eq(clip_of("hero"), "idle");
    DO(DRIVE_HERO "'at': [5, 5.05]}");
    play_tick(&play);
    cr_expect_float_eq(actor("hero").velocity.y, 1, 1e-3);
    cr_expect_float_eq(actor("hero").heading, 90, 0.1);
    play_for(&play, 1);
    expect_at("hero", 5, 5.05f);

    DO(DRIVE_HERO "'at': [5, 5], 'velocity': [300, 0], 'heading': 45}");
    play_tick(&play);
    cr_expect_str_eq(clip_of("hero"), "run");
    play_for(&play, 2);
    expect_at("hero", 10, 5);
    cr_expect_float_eq(actor("hero").heading, 45, 0.1);
    cr_expect_str_eq(clip_of("hero"), "idle");

    DO(DRIVE_HERO "'at': [38, 6], 'velocity': [10, 0]}");
    play_for(&play, 1);
    expect_at("hero", 39.5f, 6);
    DO(DRIVE_HERO "'at': [-5, 99]}");
    play_tick(&play);
    expect_at("hero", 0, 30);
}

Test(engine, a_driven_actor_may_be_in_an_obstacle_until_it_walks)
{
    DO(POSSESS_HERO);
    DO(DRIVE_HERO "'at': [41, 6], 'clip': 'climb'}");
    play_for(&play, 1);
    play_edit(&play, "{'objects': {'abe': {'type': 'actor', 'at': [1, 1]}}}");
    DO(DRIVE_HERO "'at': [41, 6], 'clip': 'climb'}");
    play_tick(&play);
    expect_at("hero", 41, 6);
    cr_expect_str_eq(clip_of("hero"), "climb");
    cr_expect_float_eq(actor("hero").phase, 1, 1e-3);
    DO("{'op': 'walk', 'actor': 'hero', 'to': [35, 6]}");
    play_for(&play, 8);
    cr_expect_lt(play_distance(&play, "hero", (Vec2){35, 6}), 0.5f);
    cr_expect_str_eq(clip_of("hero"), "idle");
}

Test(engine, an_event_waits_for_the_engine_to_do_its_walking)
{
    static const char fetch[] =
        "'event': 'Fetch', 'cast': {'who': 'hero'}, 'with': {'to': [20, 15]}";
    DO(POSSESS_HERO);
    DO(DRIVE_HERO "'at': [2, 15]}");
    play_command(&play, fetch);
    play_until(&play, "{'kind': 'end', 'event': 'Fetch', 'outcome': 'failed'}", 11);
    expect_at("hero", 2, 15);
    play_command(&play, fetch);
    drive_through_extras(1);
    cr_expect_eq(play_count(&play, "{'kind': 'end', 'event': 'Fetch', 'outcome': 'done'}"), 1);
}

Test(engine, others_see_a_driven_actor_and_react)
{
    DO(POSSESS_HERO);
    play_for(&play, 1);
    cr_expect_eq(play_count(&play, "{'reaction': 'wary'}"), 0);
    DO(DRIVE_HERO "'at': [16, 25]}");
    play_until(&play, "{'reaction': 'wary', 'cast': {'from': 'hero'}}", 0.2);
}

Test(engine, phase_follows_the_feet_or_the_gesture)
{
    play_command(&play, "'event': 'Fetch', 'cast': {'who': 'hero'}, 'with': {'to': [8, 15]}");
    play_for(&play, 3);
    cr_expect_float_eq(actor("hero").phase, fmodf((actor("hero").position.x - 2) / 1.3f, 1), 0.01);
    while (strcmp(clip_of("hero"), "wave") != 0 && sim_ticks(play.sim) < 200) {
        play_tick(&play);
    }
    cr_expect_eq(actor("hero").phase, 0);
    play_for(&play, 0.5);
    cr_expect_float_eq(actor("hero").phase, 0.5, 1e-3);
}

Test(engine, a_stimulus_is_seen_or_heard_once_and_laid_to_its_doer)
{
    // Ann faces it, and Bob has it behind him and out of earshot.
    DO(POSSESS_HERO);
    DO(DRIVE_HERO "'at': [10.5, 24]}");
    DO("{'op': 'stimulus', 'event': 'Shoot', 'by': 'hero'}");
    play_for(&play, 1);
    PLAY_EXPECT_ORDER(&play, "{'kind': 'stimulus', 'object': 'hero'}",
                      "{'kind': 'witness', 'object': 'ann', 'other': 'hero'}",
                      "{'reaction': 'duck', 'cast': {'who': 'ann', 'from': 'hero'}}");
    cr_expect_eq(play_count(&play, "{'kind': 'witness'}"), 1);
    cr_expect_float_eq(opinion_change("ann", "hero"), 0.6, 1e-3);
    DO("{'op': 'stimulus', 'event': 'Shoot', 'by': 'hero', 'heard': 10}");
    play_until(&play, "{'kind': 'witness', 'object': 'bob'}", 0.05);
    play.player = 1;
    REFUSE(VERDICT_BUSY, "{'op': 'stimulus', 'event': 'Shoot', 'by': 'hero'}");
}

Test(engine, a_stimulus_by_nobody_is_answered_by_rules_that_need_nobody)
{
    DO("{'op': 'stimulus', 'event': 'Shoot', 'at': [10, 23]}");
    play_edit(&play, "{'events': {'Aa': {'roles': {'who': 'actor'}, 'do': 'wait 1s'}}}");
    play_for(&play, 1);
    cr_expect_eq(play_count(&play, "{'reaction': 'peer'}"), 1);
    cr_expect_eq(play_count(&play, "{'reaction': 'duck'}"), 0);
    cr_expect_float_eq(actor("ann").heading, 270, 3);
}

Test(engine, a_stimulus_sways_only_its_target)
{
    DO("{'op': 'stimulus', 'event': 'Taunt', 'by': 'hero', 'target': 'bob'}");
    play_tick(&play);
    cr_expect_eq(play_count(&play, "{'kind': 'witness'}"), 2);
    cr_expect_eq(play_count(&play, "{'reaction': 'bristle'}"), 1);
    cr_expect_str_eq(play_event_of(&play, "bob"), "Duck");
    cr_expect_float_eq(opinion_change("bob", "hero"), 0.3, 1e-3);
    cr_expect_eq(opinion_change("ann", "hero"), 0);
}

Test(engine, stimuli_and_driven_actors_are_limited)
{
    play_edit(&play, "{'objects': {'extra': {'type': 'actor', 'count': 1025}}}");
    for (int i = 1; i <= 1025; i++) {
        DO("{'op': 'possess', 'actor': 'extra_%d', 'keep': true}", i);
        REFUSE(i <= 1024 ? VERDICT_ACCEPTED : VERDICT_LIMIT,
               "{'op': 'drive', 'actor': 'extra_%d', 'at': [1, 1]}", i);
        REFUSE(i <= 64 ? VERDICT_ACCEPTED : VERDICT_LIMIT,
               "{'op': 'stimulus', 'event': 'Shoot', 'at': [1, 1]}");
    }
    DO("{'op': 'drive', 'actor': 'extra_1', 'at': [2, 2]}");
    DO("{'op': 'release', 'actor': 'extra_1'}");
    DO("{'op': 'drive', 'actor': 'extra_1025', 'at': [2, 2]}");
}

Test(engine, the_palette_gives_actors_who_join_in_and_outlast_edits)
{
    cr_expect(!view_is_somewhere(actor("visitor_1").position));
    REFUSE(VERDICT_IMPOSSIBLE, "{'op': 'possess', 'actor': 'visitor_1'}");
    DO("{'op': 'spawn', 'from': 'visitor', 'at': [55, 25], 'heading': 90}");
    DO("{'op': 'add', 'thing': 'visitor', 'at': [42, 7.5]}");
    REFUSE(VERDICT_LIMIT, "{'op': 'spawn', 'from': 'visitor', 'at': [5, 5]}");
    play_until(&play, "{'crowd': 'idlers', 'cast': {'who': 'visitor_1'}}", 1);
    cr_expect_gt(actor("visitor_2").position.y, 8);
    DO("{'op': 'remove', 'actor': 'visitor_2'}");
    play_edit(&play, "{'objects': {'abe': {'type': 'actor', 'at': [1, 1]}}, 'palette': {'visitor': "
                     "{'count': 3}}}");
    play_tick(&play);
    expect_at("visitor_1", 55, 25);
    cr_expect_float_eq(actor("visitor_1").heading, 90, 0.1);
    cr_expect(!view_is_somewhere(actor("visitor_2").position));
    DO("{'op': 'spawn', 'from': 'visitor', 'at': [5, 5]}");
    expect_at("visitor_2", 5, 5);
}

Test(engine, nobody_avoids_or_casts_a_removed_actor)
{
    DO("{'op': 'remove', 'actor': 'bob'}");
    REFUSE(VERDICT_IMPOSSIBLE, "{'op': 'remove', 'actor': 'bob'}");
    REFUSE(VERDICT_IMPOSSIBLE, "{'op': 'command', 'event': 'Pay', 'cast': {'who': 'bob'}}");
    cr_expect_str_eq(text_string(&play.why), "bob is absent");
    play_command(&play, "'event': 'Fetch', 'cast': {'who': 'ann'}, 'with': {'to': [18, 25]}");
    play_until(&play, "{'kind': 'end', 'event': 'Fetch', 'outcome': 'done'}", 10);
    cr_expect_float_eq(actor("ann").position.y, 25, 1e-3);
}

Test(engine, a_removed_actor_cleans_up_and_comes_back_a_stranger)
{
    play_command(&play, "'event': 'PickUp', 'cast': {'who': 'ann', 'thing': 'apple'}");
    DO("{'op': 'stimulus', 'event': 'Shoot', 'by': 'ann', 'at': [15, 25]}");
    play_for(&play, 5);
    play_command(&play, "'event': 'Pay', 'cast': {'who': 'ann'}");
    play_for(&play, 3);
    cr_assert(actor("ann").prop != NONE && play_state(&play, "ann", "paid") &&
              play_state(&play, "stall", "open"));
    cr_assert_gt(opinion_change("bob", "ann"), 0);

    DO("{'op': 'possess', 'actor': 'ann'}");
    DO("{'op': 'remove', 'actor': 'ann'}");
    DO("{'op': 'remove', 'actor': 'cat'}");
    cr_expect_eq(play_state(&play, "stall", "open"), 0);
    play_tick(&play);
    DO("{'op': 'spawn', 'actor': 'ann', 'at': [20, 20]}");
    REFUSE(VERDICT_IMPOSSIBLE, "{'op': 'spawn', 'actor': 'ann', 'at': [20, 20]}");
    cr_expect(actor("ann").prop == NONE && play_state(&play, "ann", "paid") == 0);
    cr_expect_eq(play_view(&play, "ann").link_count, 0);
    cr_expect_eq(opinion_change("bob", "ann"), 0);
    cr_expect_lt(play_distance(&play, "apple", (Vec2){11, 25}), 1.5f);
}

Test(engine, a_story_waits_for_a_removed_actor)
{
    play_arc(&play, "toll");
    play_for(&play, 1);
    DO("{'op': 'remove', 'actor': 'ann'}");
    play_expect_why(play_until(&play, "{'kind': 'arc', 'outcome': 'blocked'}", 2), "ann is");
    play_for(&play, 5);
    DO("{'op': 'spawn', 'actor': 'ann', 'at': [20, 20]}");
    play_until(&play, "{'kind': 'arc', 'outcome': 'done'}", 5);
}

Test(engine, the_hash_does_not_depend_on_the_numbers_of_players)
{
    uint64_t hashes[2];
    for (uint32_t i = 0; i < COUNT_OF(hashes); i++) {
        play_reset(&play, 1);
        play.player = 7 + i;
        DO(POSSESS_HERO);
        play_tick(&play);
        hashes[i] = sim_hash(play.sim);
        uint32_t count = 0;
        cr_expect_eq(view_grips(play.sim, &play.arena, &count)->player, play.player);
    }
    cr_expect_eq(hashes[0], hashes[1]);
}
