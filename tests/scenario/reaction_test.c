// Perception, memory and reactions.
#include "scenario/play.h"

PLAY_SUITE(reactions, "commons");

#define WITNESS(name) "{'kind': 'witness', 'object': '" name "'}"
#define REACTS(reaction, name) "{'reaction': '" reaction "', 'cast': {'who': '" name "'}}"

static void act(const char *event, const char *who)
{
    play_command(&play,
                 arena_printf(&play.arena, "'event': '%s', 'cast': {'who': '%s'}", event, who));
}

static void become(const char *who, const char *flags)
{
    play_command(&play,
                 arena_printf(&play.arena, "'event': 'Become', 'cast': {'who': '%s'}, 'with': {%s}",
                              who, flags));
    play_tick(&play);
}

static json_t *acquaintance(const char *judge, const char *other)
{
    return play_named(json_object_get(play_mind(&play, judge, NULL), "knows"), other);
}

// NAN if nothing has changed it.
static double trust(const char *judge, const char *other)
{
    json_t *opinion =
        json_object_get(json_object_get(acquaintance(judge, other), "opinions"), "trust");
    return opinion ? json_number_value(json_object_get(opinion, "opinion")) : NAN;
}

Test(reactions, each_actor_draws_its_own_traits_by_the_seed)
{
    play_edit(&play, "{'types': {'actor': {'state': {'luck': {'between': [0.2, 0.4]}}}}}");
    play_reset(&play, 1);
    double lowest = INFINITY;
    double highest = -INFINITY;
    for (int i = 1; i <= 40; i++) {
        double luck = play_state(&play, arena_printf(&play.arena, "extra_%d", i), "luck");
        lowest = fmin(lowest, luck);
        highest = fmax(highest, luck);
    }
    cr_expect(lowest >= 0.2 && lowest < 0.25, "%g", lowest);
    cr_expect(highest <= 0.4 && highest > 0.35, "%g", highest);

    double first = play_state(&play, "ann", "luck");
    play_reset(&play, 2);
    cr_expect_neq(play_state(&play, "ann", "luck"), first);
    play_reset(&play, 1);
    cr_expect_eq(play_state(&play, "ann", "luck"), first);
}

Test(reactions, sight_is_a_cone_that_tall_obstacles_block)
{
    act("Cheat", "ann");
    play_for(&play, 4);
    PLAY_EXPECT_ORDER(&play, WITNESS("facing"));
    PLAY_EXPECT_ORDER(&play, WITNESS("beside"));
    PLAY_EXPECT_ORDER(&play, WITNESS("hedged"));
    PLAY_EXPECT_ORDER(&play, WITNESS("owl"));
    cr_expect_eq(play_count(&play, "{'kind': 'witness'}"), 4);
}

Test(reactions, a_loud_deed_is_heard_from_behind_and_through_walls)
{
    act("Shout", "ann");
    play_for(&play, 2);
    cr_expect_eq(play_count(&play, WITNESS("turned")), 1);
    cr_expect_eq(play_count(&play, WITNESS("walled")), 1);
    cr_expect_eq(play_count(&play, WITNESS("far")), 1);
    cr_expect_eq(play_count(&play, WITNESS("boxer")), 0);
}

Test(reactions, a_deed_counts_once_for_each_witness_even_for_a_latecomer)
{
    act("Cheat", "ann");
    play_for(&play, 1);
    play_command(&play, "'event': 'Turn', 'cast': {'who': 'turned', 'to': 'ann'}");
    play_for(&play, 60);
    cr_expect_float_eq(trust("facing", "ann"), 0.3, 1e-6);
    cr_expect_float_eq(trust("turned", "ann"), 0.3, 1e-6);
    for (int i = 0; i < 2; i++) {
        act("Cheat", "ann");
        play_for(&play, 4);
    }
    cr_expect_eq(trust("facing", "ann"), 0);
    cr_expect_eq(play_state(&play, "ann", "trust"), 0.5);
}

Test(reactions, a_deed_shows_only_while_its_condition_holds)
{
    act("Draw", "ann");
    play_for(&play, 4);
    cr_expect_float_eq(play_time(&play, WITNESS("facing")), 2.1, 1e-6);
}

Test(reactions, a_targeted_deed_sways_its_target_and_a_neutral_one_nobody)
{
    play_command(&play, "'event': 'Flatter', 'cast': {'who': 'ann', 'whom': 'beside'}");
    play_for(&play, 2);
    act("Yawn", "ann");
    play_for(&play, 2);
    cr_expect_eq(trust("beside", "ann"), 1);
    cr_expect(isnan(trust("facing", "ann")));
    cr_expect_eq(json_array_size(json_object_get(acquaintance("facing", "ann"), "deeds")), 2);
}

Test(reactions, a_passing_change_moves_once_and_a_persistent_one_after_each_cooldown)
{
    become("facing", "'wary': true");
    act("Frown", "ann");
    play_for(&play, 25);
    cr_expect_eq(play_count(&play, REACTS("glare", "facing")), 1);
    for (int i = 0; i < 2; i++) {
        act("Cheat", "ann");
        play_for(&play, 4);
    }
    play_for(&play, 20);
    cr_expect_eq(play_count(&play, REACTS("glare", "facing")), 4);
    cr_expect_eq(play_count(&play, "{'reaction': 'glare'}"), 4);
}

Test(reactions, the_zone_of_the_deed_cancels_or_scales_its_change)
{
    act("Cheat", "boxer");
    act("Cheat", "monk");
    play_for(&play, 4);
    cr_expect_eq(trust("fan", "boxer"), 0.5);
    cr_expect_float_eq(trust("abbot", "monk"), 0.1, 1e-6);
}

Test(reactions, memory_drops_the_weakest_then_the_oldest_but_keeps_a_principal)
{
    play_request(&play, "{'op': 'possess', 'actor': 'extra_1'}");
    act("Shout", "extra_1");
    act("Cheat", "extra_2");
    for (int i = 3; i <= 40; i++) {
        play_for(&play, 2);
        act("Shout", arena_printf(&play.arena, "extra_%d", i));
    }
    play_for(&play, 2);
    cr_expect_eq(json_array_size(json_object_get(play_mind(&play, "judge", NULL), "knows")), 32);
    cr_expect(acquaintance("judge", "extra_1") && acquaintance("judge", "extra_2"));
    cr_expect(!acquaintance("judge", "extra_10") && acquaintance("judge", "extra_11"));
}

Test(reactions, a_reflex_starts_within_a_tick_of_a_deed_or_a_change_whatever_it_interrupts)
{
    become("turned", "'wary': true");
    become("facing", "'wary': true");
    act("Doze", "turned");
    play_for(&play, 1);
    act("Shout", "ann");
    play_for(&play, 3);
    cr_expect_float_eq(play_time(&play, REACTS("duck", "turned")) -
                           play_time(&play, "{'event': 'Shout'}"),
                       0.05, 1e-6);

    act("Draw", "ann");
    play_for(&play, 3);
    cr_expect_float_eq(play_time(&play, REACTS("flinch", "facing")) -
                           play_time(&play, "{'key': 'armed'}"),
                       0.05, 1e-6);
}

Test(reactions, a_social_reaction_does_not_interrupt_a_command_and_says_so)
{
    become("facing", "'wary': true");
    act("Doze", "facing");
    act("Frown", "ann");
    play_for(&play, 0.5);
    cr_expect_eq(play_count(&play, "{'reaction': 'glare'}"), 0);
    json_t *glare =
        play_named(json_object_get(play_mind(&play, "facing", NULL), "weighed"), "glare");
    cr_expect_str_eq(json_string_value(json_object_get(glare, "status")), "outranked");
    play_expect_why(glare, "facing is busy with Doze (command)");

    play_for(&play, 2);
    glare = play_named(json_object_get(play_mind(&play, "facing", NULL), "weighed"), "glare");
    play_expect_why(glare, "`opinion(facing, beside, trust) < 0.2` is false");
}

Test(reactions, most_conditions_win_and_then_chance)
{
    become("facing", "'bold': true");
    for (int i = 0; i < 20; i++) {
        act("Yawn", "ann");
        play_for(&play, 2);
    }
    cr_expect_eq(play_count(&play, REACTS("scoff", "facing")), 20);
    uint32_t shrugs = play_count(&play, REACTS("shrug", "beside"));
    cr_expect(shrugs > 3 && shrugs < 17);
    cr_expect_eq(shrugs + play_count(&play, REACTS("shrug_too", "beside")), 20);
}

Test(reactions, recruits_are_found_by_their_conditions_and_optional_ones_if_they_can_be)
{
    for (int has_lookout = 0; has_lookout < 2; has_lookout++) {
        play_reset(&play, 1);
        play_request(&play, "{'op': 'possess', 'actor': 'ann'}");
        become("facing", "'sly': true, 'bold': true");
        become("far", has_lookout ? "'wary': true" : "");
        play_for(&play, 1);
        play_expect_why(
            play_named(json_object_get(play_mind(&play, "facing", NULL), "weighed"), "rob"),
            "nothing can be cast as mate");
        become("hedged", "'sly': true");
        json_t *start =
            play_until(&play, "{'cast': {'lure': 'facing', 'picker': 'hedged', 'mark': 'ann'}}", 1);
        cr_expect_eq(json_array_size(json_object_get(start, "holds")), 2U + has_lookout);
    }
}

Test(reactions, a_preference_beats_nearness_but_need_not_hold)
{
    become("judge", "'bold': true");
    play_until(&play, "{'reaction': 'admire'}", 1);
    play_reset(&play, 1);
    act("Shout", "extra_9");
    play_for(&play, 2);
    become("judge", "'bold': true");
    play_until(&play, "{'reaction': 'admire', 'cast': {'at': 'extra_9'}}", 1);
}

Test(reactions, a_deed_counts_once_even_for_those_who_forget_its_doer)
{
    for (int i = 1; i <= 40; i++) {
        act("Cheat", arena_printf(&play.arena, "extra_%d", i));
    }
    play_for(&play, 4);
    cr_expect_eq(play_count(&play, WITNESS("judge")), 40);
}

Test(reactions, each_passing_change_passes_in_its_own_time)
{
    act("Sneer", "ann");
    play_for(&play, 1);
    act("Frown", "ann");
    play_for(&play, 0.5);
    cr_expect_eq(trust("facing", "ann"), 0);
    play_for(&play, 2);
    cr_expect_float_eq(trust("facing", "ann"), 0.4, 1e-6);
}

Test(reactions, between_owners_who_want_one_actor_most_conditions_win_and_then_chance)
{
    uint32_t wins = 0;
    for (uint64_t seed = 1; seed <= 20; seed++) {
        play_reset(&play, seed);
        become("facing", "'sly': true");
        become("beside", "'sly': true");
        become("hedged", "'sly': true");
        act("Sneer", "ann");
        play_for(&play, 0.5);
        cr_assert_eq(play_count(&play, "{'reaction': 'grab'}"), 0);
        wins += play_count(&play, "{'reaction': 'grab_too'}");
    }
    cr_expect(wins > 3 && wins < 17);
}

Test(reactions, a_reaction_that_leaves_its_owner_free_does_not_keep_it_from_others)
{
    become("facing", "'sly': true");
    act("Sneer", "ann");
    play_until(&play, "{'reaction': 'grab'}", 1);
    act("Yawn", "ann");
    play_until(&play, "{'kind': 'start', 'level': 'social', 'cast': {'who': 'facing'}}", 1);
    cr_expect_str_eq(play_event_of(&play, "turned"), "Doze");
}

// So many that most have only a moment to think, and a rule that compares every pair.
static Play open_throng(const char *reaction)
{
    const char *text =
        arena_printf(&play.arena,
                     "{\"walkon\": 1, \"use\": \"standard\", \"ground\": {\"size\": [60, 60]},"
                     "\"types\": {\"actor\": {\"state\": {\"rage\": 0, \"nerve\": 0.5}}},"
                     "\"objects\": {\"guard\": {\"type\": \"hero\", \"at\": [1, 1]},"
                     "\"extra\": {\"type\": \"actor\", \"count\": 1500}, \"last\": {\"type\": "
                     "\"actor\", \"at\": [14, 1], \"heading\": 180}},"
                     "\"events\": {\"Shoot\": {\"roles\": {\"who\": \"actor\"}, \"seen\": "
                     "{\"heard\": 99, \"change\": {\"rage\": 1}}}},"
                     "\"reactions\": {\"fear\": {\"when\": \"opinion(self, other, rage) > "
                     "self.nerve\", \"event\": \"Perform\"}%s}}",
                     reaction);
    return play_open_text(text, strlen(text));
}

Test(reactions, everyone_in_a_throng_answers_a_shot_at_once)
{
    Play throng = open_throng("");
    play_command(&throng, "'event': 'Shoot', 'cast': {'who': 'guard'}");
    play_for(&throng, 0.1);
    cr_expect_eq(play_count(&throng, "{'reaction': 'fear'}"), 1501);
    play_close(&throng);
}

Test(reactions, a_reflex_in_a_throng_starts_as_someone_comes_into_sight)
{
    Play throng = open_throng(", \"salute\": {\"for\": \"last\", \"other\": \"hero\", \"level\": "
                              "\"reflex\", \"event\": \"Perform\"}");
    play_command(&throng, "'event': 'GoTo', 'cast': {'who': 'guard'}, 'with': {'to': [9, 1]}");
    for (int tick = 0;
         tick < 200 && play_distance(&throng, "guard", play_view(&throng, "last").position) > 10;
         tick++) {
        play_tick(&throng);
    }
    play_until(&throng, "{'reaction': 'salute'}", 0.05);
    play_close(&throng);
}
