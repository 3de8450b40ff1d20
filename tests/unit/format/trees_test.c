// What leaves, nodes and conditions compile to.
#include "describe.h"
#include "support.h"

typedef struct {
    const char *written;
    const char *compiled;
} Case;

// The event has 8 slots, so the member of an `each` is $8.
static void expect_cases(const char *key, const Case *cases, size_t count)
{
    for (const Case *one = cases; one < cases + count; one++) {
        Text patch = {0};
        text_printf(&patch,
                    "{`types`: {`street light`: {`affordances`: {`hold`: {}, `play`: {}}}},"
                    "`events`: {`Test`: {`roles`: {`a`: `sailor`, `b`: `sailor`, `all`: `crew`,"
                    "`rest`: `crowd`, `few`: `1..3 sailor`, `or`: `passive street light`},"
                    "`params`: {`to`: `point`, `words`: `text`}, `%s`: %s}}}",
                    key, one->written);
        Model *model = support_sampler(text_string(&patch));
        EventId event = support_find(&model->event_names, "Test");
        support_expect_text(describe_tree(model, model->events[event].tree), one->compiled);
        model_free(model);
        ARRAY_FREE(&patch);
    }
}

Test(trees, optional_arguments_are_told_apart_by_their_kind)
{
    static const Case cases[] = {
        {"`a: go_to to`", "a:go_to(to)"},
        {"`a:go_to [3, 4.5] run`", "a:go_to([3,4.5],2.6)"},
        {"`a: go_to 'Zoë 2'.behind`", "a:go_to(Zoë 2@behind)"},
        {"`a: approach b creep`", "a:approach(b,_,0.5)"},
        {"`a: approach b 150 cm..2m`", "a:approach(b,1.5..2)"},
        {"`a: wander`", "a:wander"},
        {"`a: wander stroll`", "a:wander(_,0.75)"},
        {"`a: wander 'Old Town' stroll`", "a:wander(zone:Old Town,0.75)"},
        {"`a: flee b run`", "a:flee(b,_,2.6)"},
        {"`a: play talk 1.5 min`", "a:play('talk',90)"},
        {"`a: say words`", "a:say(words)"},
        {"`a: say \\`words\\` 2`", "a:say('words',2)"},
        {"`wait a.luck`", "wait(a.luck)"},
    };
    expect_cases("do", cases, COUNT_OF(cases));
}

Test(trees, set_and_clear_take_a_key_of_the_subject_or_of_anyone)
{
    static const Case cases[] = {
        {"`a: set laden`", "set laden=(a,1)"},
        {"`a: clear b.laden`", "set laden=(b,0)"},
        {"`a: set coins 4`", "set coins=(a,4)"},
        {"`set a.coins = b.coins`", "set coins=(a,b.coins)"},
        {"`clear owes(a, b)`", "set owes-(a,b)"},
        {"`few: set laden`", "set laden=(few,1)"},
        {"`all: set alarmed`", "set alarmed=(all,1)"},
        {"`all: set laden`", "each(all) actor $8{set laden=($8,1)}"},
        {"`all: set taken`", "each(all) any $8{set taken=($8,1)}"},
    };
    expect_cases("do", cases, COUNT_OF(cases));
}

Test(trees, an_affordance_is_of_the_first_argument_and_wins_over_later_verbs)
{
    static const Case cases[] = {
        {"`a: Hail b`", "a:use:Hail(b)"},
        {"`a: Hail b words`", "a:use:Hail(b) line=words"},
        {"`a: Pay b pause=1s..2s witness=clerk`", "a:use:Pay(b) pause=1..2 witness=clerk"},
        {"`a: Stretch`", "a:use:Stretch(a)"},
        {"`a: Stretch a`", "a:use:Stretch(a)"},
        {"`a: hold 'or'`", "a:use:hold(or)"},
        {"`a: hold bag`", "a:hold('bag')"},
        {"`a: 'play' 'or'`", "a:use:play(or)"},
    };
    expect_cases("do", cases, COUNT_OF(cases));
}

Test(trees, a_crowd_or_group_stands_for_its_members_on_either_side)
{
    static const Case cases[] = {
        {"`all: face a`", "each(all) actor $8{$8:face(a)}"},
        {"`few: wait 1s`", "each(few) sailor $8{$8:wait(1)}"},
        {"`a: face all`", "a:face(all)"},
        {"`all: Stretch`", "each(all) any $8 offers=Stretch{$8:use:Stretch($8)}"},
        {"`all: Hail a`", "each(all) actor $8{$8:use:Hail(a)}"},
        {"`a: Hail all`", "each(all) in_turn any $8 offers=Hail{a:use:Hail($8)}"},
        {"`all: Hail rest`",
         "each(all) actor $8{$8:each(rest) nearest any $9 offers=Hail{$8:use:Hail($9)}}"},
    };
    expect_cases("do", cases, COUNT_OF(cases));
}

Test(trees, nodes_take_a_list_or_a_single_child)
{
    static const Case cases[] = {
        {"[]", "{}"},
        {"[`wait 1`, [`wait 2`]]", "{wait(1); {wait(2)}}"},
        {"{`select`: [`check a.laden`, `wait 1`]}", "select{check <(a.laden)>; wait(1)}"},
        {"{`race`: `until b.laden`}", "race{until <(b.laden)>}"},
        {"{`repeat`: [`wait 1`]}", "repeat{{wait(1)}}"},
        {"{`repeat`: 3, `do`: `wait 1`}", "repeat(3){wait(1)}"},
        {"{`timeout`: `2s..3s`, `do`: `wait 9`}", "timeout(2..3){wait(9)}"},
        {"{`if`: `a.laden`, `then`: `wait 1`}", "if <(a.laden)>{wait(1); {}}"},
        {"{`do`: `wait 1`, `after`: [`a: stow`, `b: stow`], `deadline`: 2}",
         "bracket(2){{}; wait(1); cleanup{a:stow; b:stow}}"},
        {"{`each`: `all`, `latecomers`: true, `where`: `all.laden`, `do`: `all: stow`}",
         "each(all) late actor $8 <($8.laden)>{$8:stow}"},
        {"{`tree`: `Greet`, `with`: {`b`: `Zoë 2`}}", "call:Greet b=Zoë 2 a=a"},
    };
    expect_cases("do", cases, COUNT_OF(cases));
}

Test(trees, conditions_become_clauses)
{
    static const Case cases[] = {
        {"[`a.laden or not b.laden`, `a != b`]", "{} <(a.laden) | !(b.laden)> <!==(a,b)>"},
        {"`not (a.laden or b.laden)`", "{} <!(a.laden)> <!(b.laden)>"},
        {"`a.laden or b.laden and a.ashore`",
         "{} <(a.laden) | (b.laden)> <(a.laden) | (a.ashore)>"},
        {"`a.luck>=-0.5`", "{} <>=(a.luck,-0.5)>"},
        {"`time < 18:30`", "{} <<(time,66600)>"},
        {"`near(a, 'or', 3m) and inside(a, all)`", "{} <near(a,or,3)> <inside(a,all)>"},
        {"`not owes(a, 'Zoë 2') or is(a, captain)`", "{} <!owes(a,Zoë 2) | is:captain(a)>"},
    };
    expect_cases("pre", cases, COUNT_OF(cases));
}
