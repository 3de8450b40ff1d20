#include "describe.h"
#include "support.h"

#include "format/edit/reword.h"
#include "format/request.h"

typedef struct {
    Model *model;
    Arena arena;
    Faults faults;
    Command command;
} Desk;

// The request is freed at once, as the command must not point into it.
static bool desk_open(Desk *desk, const char *ticked)
{
    *desk = (Desk){support_sampler(
        "{`events`: {`Tell`: {`roles`: {`who`: `1..2 actor`}, `params`: {`line`: `text`}}}}")};
    json_t *request = support_parse(ticked);
    bool is_compiled =
        request_compile(desk->model, request, &desk->arena, &desk->command, &desk->faults);
    json_decref(request);
    return is_compiled;
}

static void desk_close(Desk *desk)
{
    model_free(desk->model);
    arena_free(&desk->arena);
    faults_free(&desk->faults);
}

Test(request, a_command_brings_its_cast_and_new_words)
{
    Desk desk;
    cr_assert(desk_open(&desk, "{`id`: 4, `t`: 1, `op`: `command`, `event`: `Tell`,"
                               "`cast`: {`who`: [`clerk`, `Zoë 2`]}, `with`: {`line`: `<b>`}}"));
    cr_expect(desk.command.kind == COMMAND_EVENT && desk.command.level == LEVEL_COMMAND);
    support_expect_text(describe_order(desk.model, &desk.command.order),
                        "Tell who=clerk who=Zoë 2 line='<b>'");
    desk_close(&desk);

    cr_assert(desk_open(&desk, "{`op`: `command`, `event`: `Settle`, `with`: {`at`: `post_1`},"
                               "`level`: `reflex`}"));
    cr_expect_eq(desk.command.level, LEVEL_REFLEX);
    support_expect_text(describe_order(desk.model, &desk.command.order), "Settle at=post_1");
    desk_close(&desk);
}

Test(request, an_arc_is_a_stored_one_or_comes_in_the_request)
{
    Desk desk;
    cr_assert(desk_open(&desk, "{`op`: `play_arc`, `arc`: `payday`, `reset`: true}"));
    cr_expect(desk.command.kind == COMMAND_PLAY_ARC && desk.command.arc == desk.model->arcs);
    desk_close(&desk);

    cr_assert(desk_open(&desk,
                        "{`op`: `play_arc`, `name`: `mine`, `arc`: {`goal`: `owes(clerk, hand_1)`,"
                        "`steps`: {`go`: {`event`: `Roam`, `cast`: {`who`: `?x`}}}}}"));
    support_expect_text(
        describe_arc(desk.model, desk.command.arc),
        "mine variables=1 <owes(clerk,hand_1)>\ngo beat=-1 repair/1200: Roam who=?0");
    desk_close(&desk);
}

Test(request, stop_names_an_arc_an_actor_or_nothing)
{
    Desk desk;
    cr_assert(desk_open(&desk, "{`op`: `stop`, `arc`: `mine`}"));
    cr_expect(strcmp(desk.command.stop_arc, "mine") == 0 && desk.command.object == NONE);
    desk_close(&desk);

    cr_assert(desk_open(&desk, "{`op`: `stop`, `actor`: `clerk`}"));
    cr_expect_str_eq(model_object_name(desk.model, desk.command.object), "clerk");
    desk_close(&desk);

    cr_assert(desk_open(&desk, "{`op`: `stop`}"));
    cr_expect(!desk.command.stop_arc && desk.command.object == NONE);
    desk_close(&desk);
}

Test(request, a_name_that_the_world_lacks_is_told_from_a_malformed_request)
{
    static const struct {
        const char *request;
        const char *pointer;
        bool is_unknown_name;
    } cases[] = {
        {"{`op`: `play_arc`, `arc`: `pay day`}", "/arc", true},
        {"{`op`: `command`, `event`: `roam`}", "/event", true},
        {"{`op`: `command`, `event`: `Roam`, `cast`: {`who`: `?x`}}", "/cast/who", true},
        {"{`op`: `play_arc`, `arc`: {`goal`: `loves(clerk, clerk)`}}", "/arc/goal", true},
        {"[]", ""},
        {"{`op`: `pause`}", "/op"},
        {"{`op`: `play_arc`}", "/arc"},
        {"{`op`: `play_arc`, `arc`: {`steps`: {`a`: {`event`: `Roam`, `after`: `a`}}}}",
         "/arc/steps/a/after"},
        {"{`op`: `command`, `event`: `Roam`, `cats`: {}}", "/cats"},
        {"{`op`: `command`, `event`: `Roam`, `cast`: {`who`: `post_1`}}", "/cast/who"},
        {"{`op`: `command`, `event`: `Settle`, `with`: {`at`: [1e30, 0]}}", "/with/at/0"},
        {"{`op`: `stop`, `arc`: `payday`, `actor`: `clerk`}", "/actor"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        Desk desk;
        cr_assert_not(desk_open(&desk, cases[i].request), "%s", cases[i].request);
        cr_expect_eq(desk.faults.list.count, 1, "%s", cases[i].request);
        cr_expect_str_eq(desk.faults.list.items[0].pointer, cases[i].pointer);
        cr_expect_eq(faults_are_unknown_names(&desk.faults), cases[i].is_unknown_name, "%s",
                     cases[i].request);
        desk_close(&desk);
    }
}

Test(request, follows_renames_but_keeps_its_words)
{
    Model *model = support_sampler("{`events`: {`Call`: {`roles`: {`who`: `actor`},"
                                   " `params`: {`line`: `text`, `to`: `zone`}}}}");
    json_t *renamings = support_parse(
        "[[`zone`, `home`, `hall`], [`event`, `Cry`, `Call`], [`object`, `guest`, `host`]]");
    char *old = support_untick(
        "{`event`: `Cry`, `cast`: {`who`: `guest_2`}, `with`: {`line`: `home`, `to`: `home`}}");
    char *reworded = reword_request(old, model, renamings, 0);
    char *expected = support_untick(
        "{`event`:`Call`,`cast`:{`who`:`host_2`},`with`:{`line`:`home`,`to`:`hall`}}");
    cr_expect_str_eq(reworded, expected);
    free(expected);
    free(reworded);
    free(old);
    json_decref(renamings);
    model_free(model);
}
