// The standard library under a world that replaces parts of it.
#include "describe.h"
#include "support.h"

static Outcome load_with_library(json_t *patch)
{
    json_t *world = support_parse("{`walkon`: 1, `use`: [`standard`], `ground`: {`size`: [9, 9]}}");
    support_patch(world, patch);
    Outcome outcome = outcome_of_json(world);
    json_decref(world);
    return outcome;
}

static bool has_event(const Model *model, const char *name)
{
    return names_find(&model->event_names, name) != NONE;
}

Test(library, all_of_it_fits_a_world_that_replaces_nothing)
{
    json_t *json = support_read_json("server/worlds/standard.json");
    Model *alone = outcome_model(outcome_of_json(json));
    Model *used = outcome_model(load_with_library(json_object()));
    cr_expect_eq(used->authored_event_count, json_object_size(json_object_get(json, "events")));
    cr_expect_eq(used->node_count, alone->node_count);
    model_free(alone);
    model_free(used);
    json_decref(json);
}

static void expect_loads(json_t *patch)
{
    Model *model = outcome_model(load_with_library(patch));
    Text text = describe_model(model);
    ARRAY_FREE(&text);
    model_free(model);
}

Test(library, a_world_may_replace_any_one_of_its_names_with_something_unlike)
{
    json_t *library = support_read_json("server/worlds/standard.json");
    const char *name = NULL;
    json_t *entry = NULL;
    json_object_foreach (json_object_get(library, "events"), name, entry) {
        expect_loads(json_pack("{s{s{}}}", "events", name));
    }
    json_object_foreach (json_object_get(library, "trees"), name, entry) {
        expect_loads(json_pack("{s{s{s{ss}}}}", "trees", name, "params", "new", "zone"));
    }
    json_t *types = json_object_get(library, "types");
    json_object_foreach (types, name, entry) {
        expect_loads(json_pack("{s{s{}}}", "types", name));
        if (strcmp(name, "any") != 0 && strcmp(name, "actor") != 0 && strcmp(name, "crowd") != 0) {
            expect_loads(json_pack("{s{s{ss}}}", "types", name, "is", "actor"));
            expect_loads(json_pack("{s{s{ss}}}", "types", name, "is", "crowd"));
        }
    }
    json_t *actor = json_object_get(types, "actor");
    json_object_foreach (json_object_get(actor, "state"), name, entry) {
        expect_loads(json_pack("{s{s{s{si}}}}", "types", "actor", "state", name, 5));
    }
    json_object_foreach (json_object_get(actor, "affordances"), name, entry) {
        expect_loads(json_pack("{s{s{s{s{s{ss}}}}}}", "types", "actor", "affordances", name,
                               "params", "new", "zone"));
    }
    json_decref(library);
}

Test(library, only_what_no_longer_fits_is_left_out)
{
    Model *model = outcome_model(load_with_library(support_parse("{`types`: {`chair`: {}}}")));
    cr_expect_not(has_event(model, "Sit"));
    cr_expect(has_event(model, "GoTo"));
    model_free(model);
}

Test(library, using_what_was_left_out_says_why)
{
    Outcome outcome = load_with_library(support_parse(
        "{`types`: {`chair`: {}}, `arcs`: {`a`: {`steps`: {`s`: {`event`: `Sit`}}}}}"));
    outcome_expect_fault(&outcome, "/arcs/a/steps/s/event",
                         "the library's event 'Sit' does not fit what this world replaces (");
    outcome_free(&outcome);
}

Test(library, a_worlds_event_category_and_affordance_win)
{
    Model *model = outcome_model(load_with_library(support_parse(
        "{`types`: {`pie`: {`affordances`: {`Eat`: {}}}},"
        "`zones`: {`z`: {`polygon`: [[0, 0], [9, 0], [9, 9]]}},"
        "`events`: {`GoTo`: {`category`: `talk`, `roles`: {`a`: `actor`, `pie`: `pie`},"
        "`do`: [`a: Eat pie`, `a: Eat`]}}, `crowds`: {`c`: {`zone`: `z`, `mix`: {`talk`: 1}}}}")));
    EventId event = support_find(&model->event_names, "GoTo");
    support_expect_text(describe_tree(model, model->events[event].tree),
                        "{a:use:Eat(pie); a:use:Eat(a)}");
    support_expect_text(describe_crowd(model, 0),
                        "z dynamic every=20 threshold=0 talk=GoTo; usual 1");
    model_free(model);
}

Test(library, a_worlds_objects_do_not_change_what_its_words_mean)
{
    Model *model = outcome_model(load_with_library(
        support_parse("{`objects`: {`stroll`: {`type`: `actor`}, `who`: {`type`: `actor`}}}")));
    Text text =
        describe_tree(model, model->events[support_find(&model->event_names, "Wander")].tree);
    cr_expect(strstr(text_string(&text), "who:wander(_,0.75)"), "%s", text_string(&text));
    ARRAY_FREE(&text);
    model_free(model);
}
