// Looks and mixes that load, but will not do what their author meant.
#include "support.h"

#include "worlds/embedded.h"

static void expect_warning(const char *ticked_patch, const char *pointer, const char *words)
{
    Outcome outcome = outcome_of_patch(support_parse(ticked_patch));
    cr_expect(outcome.model, "%s", ticked_patch);
    outcome_expect_fault(&outcome, pointer, words);
    outcome_free(&outcome);
}

static void expect_none(const char *ticked_patch)
{
    model_free(support_sampler(ticked_patch));
}

Test(warnings, the_examples_have_none)
{
    for (size_t i = 0; i < embedded_example_count; i++) {
        const EmbeddedWorld *example = &embedded_examples[i];
        model_free(outcome_model(outcome_of_bytes(example->bytes, example->size)));
    }
}

Test(warnings, a_misspelt_model_is_told_among_those_of_its_kind)
{
    expect_warning("{`ground`: {`look`: `gras`}}", "/ground/look", "did you mean 'grass'?");
    expect_warning("{`zones`: {`quay`: {`look`: {`model`: `Sand`}}}}", "/zones/quay/look/model",
                   "did you mean 'sand'?");
    expect_warning("{`ground`: {`obstacles`: {`cloister`: {`look`: `wal`}}}}",
                   "/ground/obstacles/cloister/look", "did you mean 'wall'?");
    expect_warning("{`types`: {`bollard`: {`look`: `wel`}}}", "/types/bollard/look",
                   "did you mean 'well'?");
    expect_warning("{`palette`: {`rum`: {`look`: `buckte`}}}", "/palette/rum/look",
                   "did you mean 'bucket'?");
    expect_warning("{`palette`: {`rum`: {`look`: `breifcas`}}}", "/palette/rum/look",
                   "did you mean 'briefcase'?");
}

Test(warnings, a_misspelt_key_or_choice_of_a_look_is_told_once_for_all_who_share_it)
{
    expect_warning("{`objects`: {`hand`: {`look`: {`outfit`: `siut`}}}}",
                   "/objects/hand/look/outfit", "no outfit 'siut'; did you mean 'suit'?");
    expect_warning("{`types`: {`sailor`: {`look`: {`colour`: `red`}}}}",
                   "/types/sailor/look/colour", "did you mean 'color'?");
    expect_warning(
        "{`layouts`: {`yards`: {`blocks`: {`s`: {`zones`: {`yard`: {`look`: `snad`}}}}}}}",
        "/layouts/yards/blocks/s/zones/yard/look", "did you mean 'sand'?");
}

Test(warnings, a_look_may_have_words_and_keys_for_an_engine)
{
    expect_none(
        "{`ground`: {`look`: {`model`: `lava`, `mesh`: `res://lava.glb`, `roughness`: 1}}}");
    expect_none("{`types`: {`bollard`: {`look`: `wall`}, `keg`: {`look`: {`model`: 7}}}}");
    expect_none("{`objects`: {`clerk`: {`look`: {`hat`: `fez`, `height`: 2, `weight`: 80}}}}");
}

Test(warnings, a_word_that_only_sounds_like_one_of_the_viewers_is_no_slip)
{
    expect_none("{`types`: {`bollard`: {`look`: `booth`}, `keg`: {`look`: `stool`}}}");
    expect_none("{`types`: {`bollard`: {`look`: `log`}, `keg`: {`look`: `phone`}}}");
    expect_none("{`ground`: {`look`: `plaza`, `obstacles`: {`cloister`: {`look`: `mountain`}}}}");
    expect_none("{`objects`: {`clerk`: {`look`: {`weight`: 80, `light`: true}}}}");
}

#define LEANING "`events`: {`Rest`: {`category`: `rest`}}"
#define NO_POST_ON_THE_QUAY "`objects`: {`post_1`: {`at`: [10, 20]}}"

Test(warnings, a_category_never_runs_if_no_thing_for_it_stands_in_the_zone)
{
    expect_none("{" LEANING ", `crowds`: {`dockers`: {`mix`: {`rest`: 1}}}}");
    expect_warning("{" LEANING ", " NO_POST_ON_THE_QUAY
                   ", `crowds`: {`dockers`: {`shifts`: {`night`: {`mix`: {`rest`: 1}}}}}}",
                   "/crowds/dockers/shifts/night/mix/rest",
                   "'Rest' needs a member of the type 'bollard' and the zone 'quay' has none");
}

Test(warnings, a_category_never_runs_if_the_world_has_nobody_for_it)
{
    expect_warning(
        "{`types`: {`cook`: {`is`: `actor`}}, `crowds`: {`dockers`: {`mix`: {`Stir`: 1}}},"
        " `events`: {`Stir`: {`roles`: {`who`: `cook`}, `do`: `wait 1s`}}}",
        "/crowds/dockers/mix/Stir", "of the type 'cook'");
}

Test(warnings, a_category_is_not_told_of_if_it_might_run_or_is_not_wanted)
{
    // By its other event.
    expect_none("{" NO_POST_ON_THE_QUAY "}");
    expect_none("{" LEANING ", " NO_POST_ON_THE_QUAY
                ", `crowds`: {`dockers`: {`mix`: {`rest`: 0}}}}");
    // Sailors may walk in, and a player may add a keg.
    expect_none("{`crowds`: {`townsfolk`: {`mix`: {`Chat`: 1, `Tap`: 1}}}, `events`: {`Tap`: "
                "{`roles`: {`who`: `actor`, `what`: `keg`}, `do`: `wait 1s`}}}");
    expect_none("{" NO_POST_ON_THE_QUAY
                ", `crowds`: {`dockers`: {`mix`: {`Admire`: 1}}}, `events`: "
                "{`Admire`: {`roles`: {`who`: `actor`, `all`: `0..2 bollard`}, `do`: `wait 1s`}}}");
}
