// Each stated limit refuses what is over it, with the figure, and soon.
#include "support.h"

#include "base/memory.h"
#include "format/bounds.h"

#include <time.h>

// Of processor time, with room for sanitizers. Work that grew with the square would take minutes.
#define MOST_SECONDS 20

#define GROUND "`ground`: {`size`: [9, 9]}, "
#define ZONE GROUND "`zones`: {`z`: {`polygon`: [[0, 0], [9, 0], [9, 9]]}}, "
#define EVENT GROUND "`events`: {`E`: {`params`: {`f`: `flag`}, "
#define RULES GROUND "`events`: {`E`: {`roles`: {`who`: `actor`}}}, "

// The pieces of a world. Each part is written `count` times, with # for the number of that time
// and @ for the number before.
typedef struct {
    const char *text;
    uint32_t count;
} Piece;

typedef struct {
    uint32_t limit;
    Piece pieces[5];
} Excess;

static Outcome load_pieces(const Piece *pieces, size_t count)
{
    Text world = {0};
    text_printf(&world, "{`walkon`: 1, ");
    for (const Piece *piece = pieces; piece < pieces + count && piece->text; piece++) {
        for (uint32_t number = 1; number <= max_u32(piece->count, 1); number++) {
            for (const char *at = piece->text; *at; at += *at != '\0') {
                size_t length = strcspn(at, "#@");
                text_append(&world, at, length);
                at += length;
                if (*at) {
                    text_printf(&world, "%u", number - (*at == '@'));
                }
            }
        }
    }
    text_printf(&world, "}");
    clock_t start = clock();
    Outcome outcome = outcome_of_text(world.items);
    cr_expect_lt(clock() - start, MOST_SECONDS * CLOCKS_PER_SEC, "%.200s", world.items);
    ARRAY_FREE(&world);
    return outcome;
}

static void expect_refusals(const Excess *cases, size_t count)
{
    for (const Excess *one = cases; one < cases + count; one++) {
        Outcome outcome = load_pieces(one->pieces, COUNT_OF(one->pieces));
        char figure[16];
        (void)snprintf(figure, sizeof figure, " %u", one->limit);
        bool is_refused = !outcome.model && outcome.faults.list.count == 1 &&
                          strstr(outcome.faults.list.items[0].message, figure);
        cr_expect(is_refused, "%s%s: %.600s", one->pieces[0].text, figure,
                  text_string(&outcome.report));
        outcome_free(&outcome);
    }
}

Test(limits, of_one_value)
{
    static const Excess cases[] = {
        {LIMIT_GROUND_M, {{"`ground`: {`size`: [4097, 9]}"}}},
        {LIMIT_COORDINATE_M, {{GROUND "`objects`: {`a`: {`type`: `any`, `at`: [1e9, 0]}}"}}},
        {LIMIT_NUMBER, {{EVENT "`cost`: 1e300}}"}}},
        {LIMIT_SECONDS, {{EVENT "`do`: `wait 3000h`}}"}}},
        {LIMIT_GROUP, {{EVENT "`roles`: {`a`: `1..65 actor`}}}"}}},
        {LIMIT_NAME_BYTES, {{GROUND "`types`: {`"}, {"n", LIMIT_NAME_BYTES + 1}, {"`: {}}"}}},
        {LIMIT_TEXT_BYTES, {{GROUND "`title`: `"}, {"t", LIMIT_TEXT_BYTES + 1}, {"`"}}},
        {LIMIT_LOOK_BYTES,
         {{GROUND "`types`: {`t`: {`look`: `"}, {"l", LIMIT_LOOK_BYTES}, {"`}}"}}},
        {LIMIT_LINE_BYTES, {{EVENT "`pre`: `f"}, {" ", LIMIT_LINE_BYTES}, {"`}}"}}},
        {LIMIT_LINE_LITERALS, {{EVENT "`pre`: `f"}, {" or (f and f)", 100}, {"`}}"}}},
        {LIMIT_LINE_DEPTH, {{EVENT "`pre`: `"}, {"(", 2000}, {"f"}, {")", 2000}, {"`}}"}}},
        {LIMIT_DOCUMENT_DEPTH, {{EVENT "`do`: "}, {"[", 100000}, {"]", 100000}, {"}}"}}},
        {LIMIT_CHILDREN, {{EVENT "`do`: ["}, {"[],", LIMIT_CHILDREN + 1}, {"]}}"}}},
        {LIMIT_SLOTS, {{EVENT "`roles`: {"}, {"`r#`: `actor`,", LIMIT_SLOTS}, {"}}}"}}},
        {LIMIT_SLOTS,
         {{EVENT "`do`: `c: stow`, `roles`: {`c`: `crowd`,"},
          {"`r#`: `actor`,", LIMIT_SLOTS - 2},
          {"}}}"}}},
        {LIMIT_SPOTS,
         {{GROUND "`types`: {`t`: {`spots`: {"},
          {"`s#`: {`at`: [1, 0]},", LIMIT_SPOTS + 1},
          {"}}}"}}},
        {LIMIT_ANCESTORS, {{GROUND "`types`: {`t0`: {},"}, {"`t#`: {`is`: `t@`},", 1000}, {"}"}}},
        {LIMIT_ARC_STEPS,
         {{GROUND "`events`: {`E`: {}}, `arcs`: {`a`: {`steps`: {"},
          {"`s#`: {`event`: `E`},", LIMIT_ARC_STEPS + 1},
          {"}}}"}}},
    };
    expect_refusals(cases, COUNT_OF(cases));
}

Test(limits, of_a_whole_world)
{
    static const Excess cases[] = {
        {LIMIT_OBJECTS, {{GROUND "`objects`: {`a`: {`type`: `actor`, `count`: 1e12}}"}}},
        {LIMIT_OBJECTS,
         {{GROUND "`objects`: {`a`: {`type`: `actor`, `count`: 1},"},
          {"`b#`: {`type`: `actor`, `count`: 1000000},", 1000},
          {"}"}}},
        {LIMIT_TYPES, {{GROUND "`types`: {"}, {"`t#`: {},", 2 * LIMIT_TYPES}, {"}"}}},
        {LIMIT_KEYS,
         {{GROUND "`types`: {`t`: {`state`: {"}, {"`k#`: 0,", 2 * LIMIT_KEYS}, {"}}}"}}},
        {LIMIT_AFFORDANCE_NAMES,
         {{GROUND "`types`: {`t`: {`affordances`: {"},
          {"`a#`: {},", LIMIT_AFFORDANCE_NAMES + 1},
          {"}}}"}}},
        {LIMIT_TRAITS,
         {{GROUND "`types`: {`any`: {`state`: {"},
          {"`k#`: 0,", 4000},
          {"}},"},
          {"`t#`: {},", 600},
          {"}"}}},
        {LIMIT_CROWDS, {{ZONE "`crowds`: {"}, {"`c#`: {`zone`: `z`},", LIMIT_CROWDS + 1}, {"}"}}},
        {LIMIT_SHARES,
         {{ZONE "`events`: {"},
          {"`E#`: {`roles`: {`a`: `actor`}},", 1001},
          {"}, `crowds`: {`c`: {`zone`: `z`, `shifts`: {"},
          {"`s#`: {`from`: `1:00`, `mix`: {`E#`: 1}},", 1001},
          {"}}}"}}},
        {LIMIT_OBSTACLES,
         {{GROUND "`objects`: {`a`: {`type`: `any`, `footprint`: [1, 1], `at`: [4, 4], `count`: "
                  "100001}}"}}},
        {LIMIT_POLYGON_POINTS,
         {{GROUND "`zones`: {`z`: {`polygon`: ["}, {"0,", LIMIT_POLYGON_POINTS + 1}, {"]}}"}}},
        {LIMIT_NODES,
         {{GROUND "`events`: {"},
          {"`E#`: {`do`: [[], [], [], [], [], [], [], [], []]},", LIMIT_NODES / 10 + 1},
          {"}"}}},
        {LIMIT_LITERALS,
         {{EVENT "`pre`: ["},
          {"`f and f or f and f or f and f or f and f or f and f`,", LIMIT_LITERALS / 160 + 1},
          {"]}}"}}},
    };
    expect_refusals(cases, COUNT_OF(cases));
}

Test(limits, of_minds)
{
    static const Excess cases[] = {
        {LIMIT_SIGHT_M, {{GROUND "`types`: {`t`: {`sight`: {`range`: 501}}}"}}},
        {LIMIT_OBJECTS, {{GROUND "`palette`: {`a`: {`type`: `any`, `count`: 1e12}}"}}},
        {LIMIT_MOTIVES,
         {{GROUND "`types`: {`t`: {`motives`: ["}, {"`m#`,", 2 * LIMIT_MOTIVES}, {"]}}"}}},
        {LIMIT_FEELINGS,
         {{GROUND "`types`: {`t`: {`state`: {"},
          {"`k#`: 0,", 2 * LIMIT_FEELINGS},
          {"}}}, `feelings`: {"},
          {"`k#`: {`play`: 1},", 2 * LIMIT_FEELINGS},
          {"}"}}},
        {LIMIT_RULES,
         {{RULES "`reactions`: {"}, {"`r#`: {`event`: `E`},", LIMIT_RULES + 1}, {"}"}}},
        {LIMIT_RULE_PAIRS,
         {{RULES "`objects`: {`a`: {`type`: `actor`, `count`: 50001}}, `episodes`: {"},
          {"`e#`: {`tree`: `E`},", 8000},
          {"}"}}},
        {LIMIT_PASSAGES,
         {{RULES "`episodes`: {`e`: {`tree`: ["}, {"`E`,", LIMIT_PASSAGES}, {"]}}"}}},
        {LIMIT_PASSAGES,
         {{RULES "`episodes`: {`e`: {`tree`: "}, {"[", 200}, {"`E`"}, {"]", 200}, {"}}"}}},
        {LIMIT_SLOTS,
         {{RULES "`reactions`: {`r`: {`event`: `E`, `recruit`: {"},
          {"`r#`: `actor`,", LIMIT_SLOTS},
          {"}}}"}}},
        {LIMIT_CHILDREN,
         {{EVENT "`do`: {`timeline`: {"}, {"`#s`: [],", LIMIT_CHILDREN + 1}, {"}}}}"}}},
        {LIMIT_LINE_DEPTH,
         {{GROUND "`conditions`: {"}, {"`c@`: `c#`,", 40}, {"`c40`: `time > 0`}"}}},
        {LIMIT_LINE_LITERALS,
         {{GROUND "`conditions`: {`use`: `c`, `c`: ["},
          {"`time > #`,", LIMIT_LINE_LITERALS + 1},
          {"]}"}}},
        // Clauses with no atom in them, which double at each step.
        {LIMIT_LINE_LITERALS,
         {{GROUND "`conditions`: {`yes`: [], `c0`: `not yes`,"}, {"`c#`: `c@ and c@`,", 9}, {"}"}}},
    };
    expect_refusals(cases, COUNT_OF(cases));
}

Test(limits, an_episode_may_be_just_as_large_as_stated)
{
    static const Piece pieces[] = {
        {RULES "`episodes`: {`e`: {`tree`: ["}, {"`E`,", LIMIT_PASSAGES - 1}, {"]}}"}};
    Model *model = outcome_model(load_pieces(pieces, COUNT_OF(pieces)));
    cr_expect_eq(model->rules[0].passage_count, LIMIT_PASSAGES);
    model_free(model);
}

Test(limits, a_tree_may_be_just_as_deep_as_stated)
{
    static const char *const nests[][2] = {{"[", "]"}, {"{`select`: [", "]}"}, {"{`try`: ", "}"}};
    for (size_t i = 0; i < COUNT_OF(nests); i++) {
        Excess tree = {LIMIT_TREE_DEPTH,
                       {{EVENT "`do`: "},
                        {nests[i][0], LIMIT_TREE_DEPTH},
                        {"`wait 1`"},
                        {nests[i][1], LIMIT_TREE_DEPTH},
                        {"}}"}}};
        model_free(outcome_model(load_pieces(tree.pieces, COUNT_OF(tree.pieces))));
        tree.pieces[1].count++;
        tree.pieces[3].count++;
        expect_refusals(&tree, 1);
    }
}

Test(limits, the_longest_chain_of_steps_loads)
{
    static const Piece pieces[] = {
        {GROUND "`events`: {`E`: {}}, `arcs`: {`a`: {`steps`: {`s0`: {`event`: `E`},"},
        {"`s#`: {`event`: `E`, `beat`: #, `after`: `s@`},", LIMIT_ARC_STEPS - 1},
        {"}}}"},
    };
    Model *model = outcome_model(load_pieces(pieces, COUNT_OF(pieces)));
    cr_expect_eq(model->arcs[0].step_count, LIMIT_ARC_STEPS);
    model_free(model);
}

Test(limits, faults_beyond_the_listed_ones_are_counted)
{
    static const Piece pieces[] = {
        {GROUND "`objects`: {`a`: {`type`: `actor`, `count`: 50000}}, `relations`: {`r`: ["},
        {"[`a_1`, `b_#`],", 5000},
        {"]}"},
    };
    Outcome outcome = load_pieces(pieces, COUNT_OF(pieces));
    cr_expect_eq(outcome.faults.list.count, LIMIT_FAULTS);
    cr_expect_eq(outcome.faults.error_count, 5000);
    outcome_free(&outcome);
}

Test(limits, a_file_that_is_too_large_is_not_read)
{
    char *bytes = MEMORY_NEW(char, LIMIT_DOCUMENT_BYTES + 1);
    Outcome outcome = outcome_of_bytes(bytes, LIMIT_DOCUMENT_BYTES + 1);
    outcome_expect_fault(&outcome, "", "over the limit of 32 MB");
    outcome_free(&outcome);
    free(bytes);
}

static uint64_t count_values(const char *ticked)
{
    char *text = support_untick(ticked);
    Census of_text = CENSUS_STRICT;
    JsonCursor cursor = cursor_make(text, NONE);
    cr_assert(census_add_text(&of_text, &cursor, NULL));
    Census of_json = CENSUS_STRICT;
    json_t *json = json_loads(text, JSON_DECODE_ANY, NULL);
    cr_assert(census_add_json(&of_json, json, NULL));
    cr_expect_eq(of_text.values, of_json.values, "%s", text);
    json_decref(json);
    cursor_free(&cursor);
    free(text);
    return of_text.values;
}

Test(limits, values_count_as_stated_in_a_text_and_in_an_edited_world)
{
    cr_expect_eq(count_values("-1.5e+3"), 1);
    cr_expect_eq(count_values("[true,false ,null\n]"), 3 + 3);
    cr_expect_eq(count_values("[`{[,:\\`]`, ``]"), 3 + 2 + 2);
    cr_expect_eq(count_values("{`a`:{},``: [[], 0]}"), 6 + (2 + 6) + (2 + 3 + 3 + 1));
}

// Each section is full, and there is enough else that its entries are counted before parsing.
Test(limits, a_large_file_may_have_just_as_many_entries_as_stated)
{
    Piece pieces[] = {
        {ZONE "`$schema`: ["},
        {"{},", 170000},
        {"], `cameras`: {"},
        {"`c#`: {},", LIMIT_CAMERAS},
        {"}, `events`: {`E`: {}}, `arcs`: {`a`: {`steps`: {`s`: {`event`: `E`}}}, `b`: {`steps`: "
         "{"},
        {"`s#`: {`event`: `E`},", LIMIT_ARC_STEPS},
        {"}}}"},
    };
    model_free(outcome_model(load_pieces(pieces, COUNT_OF(pieces))));

    pieces[5].count++;
    Outcome outcome = load_pieces(pieces, COUNT_OF(pieces));
    outcome_expect_fault(&outcome, "/arcs/b/steps/s10001", "10000 steps of one arc");
    outcome_free(&outcome);
}
