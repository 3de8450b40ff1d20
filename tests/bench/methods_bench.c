// POP against APOP and DPOP, in scenes of the sizes of Zhang et al.'s three experiments: a first
// plan, a repair, and a repair that cannot succeed. Times are processor time.
#include "clock.h"
#include "table.h"
#include "validator.h"

#include "base/random.h"
#include "format/pddl/pddl.h"
#include "format/report/writer.h"
#include "plan/strips/round.h"
#include "plan/strips/solver.h"

#include <math.h>

#define HEADING                                                                                 \
    "Scene|Plan space|Case          |Count|Grounding, ms|POP, ms|APOP, ms|DPOP, ms|POP / APOP|" \
    "POP / DPOP"

enum {
    SEEDS = 25,
    REPEATS = 5, // of which the fastest counts
    EFFORT = 20000000,
};

// In the order of the domain's actions.
enum {
    UNLOCK,
    BUY
};

static const char domain[] =
    "(define (domain plot) (:requirements :typing :negative-preconditions :equality)\n"
    " (:types person room weapon)\n"
    " (:predicates (open ?r - room) (key ?p - person ?r - room) (in ?p - person ?r - room)\n"
    "  (rich ?p - person) (sold ?w - weapon ?r - room) (has ?p - person ?w - weapon)\n"
    "  (knows ?p ?q - person) (trusts ?p ?q - person))\n"
    " (:action unlock :parameters (?p - person ?r - room)\n"
    "  :precondition (and (key ?p ?r) (not (open ?r))) :effect (open ?r))\n"
    " (:action buy :parameters (?p - person ?w - weapon ?r - room)\n"
    "  :precondition (and (in ?p ?r) (rich ?p) (sold ?w ?r))\n"
    "  :effect (and (has ?p ?w) (not (rich ?p)) (not (sold ?w ?r))))\n"
    " (:action enter :parameters (?p - person ?r - room)\n"
    "  :precondition (and (open ?r) (knows ?p ?p)) :effect (in ?p ?r))\n"
    " (:action befriend :parameters (?p ?q - person)\n"
    "  :precondition (and (not (= ?p ?q)) (knows ?p ?q)) :effect (trusts ?q ?p))\n"
    " (:action give :parameters (?p ?q - person ?w - weapon)\n"
    "  :precondition (and (not (= ?p ?q)) (has ?p ?w) (trusts ?p ?q))\n"
    "  :effect (and (has ?q ?w) (not (has ?p ?w))))\n"
    " (:action lure :parameters (?p ?q - person ?r - room)\n"
    "  :precondition (and (not (= ?p ?q)) (in ?p ?r) (trusts ?q ?p)) :effect (in ?q ?r)))\n";

typedef struct {
    const char *name;
    uint32_t people;
    uint32_t rooms;
    uint32_t weapons;
    const char *goal;
} Plot;

// What a player has done. Each is NONE, or an object's number among those of its type.
typedef struct {
    uint32_t opened_room;
    uint32_t robbed_person;
    uint32_t bought_weapon;
} Meddling;

typedef struct {
    uint32_t count;
    double grounding_ms;
    double ms[METHOD_COUNT];
    double ratios[METHOD_COUNT];
} ActionTally;

static uint32_t plan_space(const Plot *plot)
{
    return plot->people * (plot->rooms * (2 + plot->weapons) +
                           (plot->people - 1) * (1 + plot->weapons + plot->rooms));
}

// Everyone has other keys and acquaintances, so that the planner can leave nobody out as a double.
// p1 goes nowhere unless lured; in a large scene p0 has no money.
static void write_people(Text *text, const Plot *plot, Random *random, Meddling meddling)
{
    for (uint32_t p = 0; p < plot->people; p++) {
        bool is_rich = plot->people == 2 ? p == 0 : p > 0 && random_below(random, 2);
        if (is_rich && p != meddling.robbed_person) {
            text_printf(text, " (rich p%u)", p);
        }
        for (uint32_t r = 0; r < plot->rooms; r++) {
            if (random_below(random, 4) == 0 || (p == 0 && r == 0)) {
                text_printf(text, " (key p%u r%u)", p, r);
            }
        }
        for (uint32_t q = 0; q < plot->people; q++) {
            if (p == q ? p != 1 : random_below(random, 2)) {
                text_printf(text, " (knows p%u p%u)", p, q);
            }
        }
    }
}

static Text write_problem(const Plot *plot, uint64_t seed, Meddling meddling)
{
    Random random = random_stream(seed, plot->name, "scene");
    Text text = {0};
    text_printf(&text, "(define (problem scene) (:domain plot) (:objects");
    for (uint32_t p = 0; p < plot->people; p++) {
        text_printf(&text, " p%u - person", p);
    }
    for (uint32_t r = 0; r < plot->rooms; r++) {
        text_printf(&text, " r%u - room", r);
    }
    for (uint32_t w = 0; w < plot->weapons; w++) {
        text_printf(&text, " w%u - weapon", w);
    }
    text_printf(&text, ") (:init");
    write_people(&text, plot, &random, meddling);
    for (uint32_t w = 0; w < plot->weapons; w++) {
        if (w != meddling.bought_weapon) {
            text_printf(&text, " (sold w%u r%u)", w, w % plot->rooms);
        }
    }
    if (meddling.opened_room != NONE) {
        text_printf(&text, " (open r%u)", meddling.opened_room);
    }
    text_printf(&text, ") (:goal (and %s)))", plot->goal);
    return text;
}

static void validate(FILE *validator, const Text *problem, const Pddl *pddl, const Moves *moves)
{
    Text plan = {0};
    ARRAY_EACH (const Move, move, moves) {
        pddl_write_move(pddl, move, &plan);
    }
    Writer line = {0};
    writer_begin_list(&line, NULL);
    writer_string(&line, NULL, domain);
    writer_string(&line, NULL, text_string(problem));
    writer_string(&line, NULL, text_string(&plan));
    writer_end_list(&line);
    fprintf(validator, "%s\n", text_string(&line.text));
    writer_free(&line);
    ARRAY_FREE(&plan);
}

static void copy_moves(Moves *to, const Moves *from)
{
    to->count = 0;
    ARRAY_EACH (const Move, move, from) {
        ARRAY_PUSH(to, *move);
    }
}

// Leaves the plan in `moves`, or none if it is impossible.
static double time_ms(const Problem *problem, Method method, Moves *moves)
{
    double least_ns = INFINITY;
    for (int i = 0; i < REPEATS; i++) {
        double start_ns = measure_ns(CLOCK_THREAD_CPUTIME_ID);
        Solver *solver = solver_create(problem, (Budget){method, EFFORT});
        const Solution *solution = solver_run(solver, UINT64_MAX);
        least_ns = fmin(least_ns, measure_ns(CLOCK_THREAD_CPUTIME_ID) - start_ns);
        assert(solution->answer != ANSWER_OUT_OF_BUDGET);
        copy_moves(moves, &solution->moves);
        solver_free(solver);
    }
    return least_ns / 1e6;
}

// The part of each method's time that comes before its search.
static double time_grounding_ms(const Problem *problem)
{
    double least_ns = INFINITY;
    for (int i = 0; i < REPEATS; i++) {
        double start_ns = measure_ns(CLOCK_THREAD_CPUTIME_ID);
        Meter meter = {.limit = UINT64_MAX};
        Survey survey = survey_make(problem, false, &meter);
        Round round;
        round_start(&round, &survey, problem->entities.count, METHOD_FORWARD, &meter);
        while (round_step(&round, NO_BOUND) == ROUND_GOING && !round.trimmed.task.start) {
        }
        least_ns = fmin(least_ns, measure_ns(CLOCK_THREAD_CPUTIME_ID) - start_ns);
        round_free(&round);
        survey_free(&survey);
    }
    return least_ns / 1e6;
}

// Returns DPOP's plan, and adds to the first tally if there is one, or else to the second.
static Moves race(FILE *validator, Text problem, const Moves *former, ActionTally tallies[2])
{
    Pddl pddl;
    Faults faults = {0};
    if (!pddl_read(&pddl, (PddlFile){"domain", domain, strlen(domain)},
                   (PddlFile){"problem", text_string(&problem), problem.count}, &faults)) {
        faults_print(&faults, stderr);
        exit(EXIT_FAILURE);
    }
    copy_moves(&pddl.problem.former, former);
    Moves moves = {0};
    double ms[METHOD_COUNT];
    for (Method method = METHOD_POP; method <= METHOD_DPOP; method++) {
        bool had_plan = moves.count > 0;
        ms[method] = time_ms(&pddl.problem, method, &moves);
        assert(method == METHOD_POP || had_plan == (moves.count > 0));
        if (moves.count > 0) {
            validate(validator, &problem, &pddl, &moves);
        }
    }
    ActionTally *tally = &tallies[moves.count == 0];
    tally->count++;
    tally->grounding_ms += time_grounding_ms(&pddl.problem);
    for (Method method = METHOD_POP; method <= METHOD_DPOP; method++) {
        tally->ms[method] += ms[method];
        tally->ratios[method] += ms[METHOD_POP] / ms[method];
    }
    faults_free(&faults);
    pddl_free(&pddl);
    ARRAY_FREE(&problem);
    return moves;
}

static uint32_t argument_of(const Moves *moves, uint32_t schema, uint32_t position)
{
    ARRAY_EACH (const Move, move, moves) {
        if (move->schema == schema) {
            return move->arguments[position];
        }
    }
    abort();
}

static void print_row(const Plot *plot, const char *title, const ActionTally *tally)
{
    double count = tally->count;
    table_row(HEADING, "%s|%u|%s|%u|%.3f|%.3f|%.3f|%.3f|%.2f|%.2f", plot->name, plan_space(plot),
              title, tally->count, tally->grounding_ms / count, tally->ms[METHOD_POP] / count,
              tally->ms[METHOD_APOP] / count, tally->ms[METHOD_DPOP] / count,
              tally->ratios[METHOD_APOP] / count, tally->ratios[METHOD_DPOP] / count);
}

static void bench_plot(FILE *validator, const Plot *plot)
{
    ActionTally first[2] = {0};
    ActionTally repair[2] = {0};
    for (uint64_t seed = 1; first[0].count < SEEDS; seed++) {
        Meddling none = {NONE, NONE, NONE};
        Moves plan = race(validator, write_problem(plot, seed, none), &(Moves){0}, first);
        Meddling meddlings[] = {none, none, none};
        for (size_t i = 0; plan.count > 0 && i < COUNT_OF(meddlings); i++) {
            meddlings[0].opened_room = argument_of(&plan, UNLOCK, 1) - plot->people;
            meddlings[1].robbed_person = argument_of(&plan, BUY, 0);
            meddlings[2].bought_weapon = 0;
            Moves mended = race(validator, write_problem(plot, seed, meddlings[i]), &plan, repair);
            ARRAY_FREE(&mended);
        }
        ARRAY_FREE(&plan);
    }
    print_row(plot, "Initial plan", &first[0]);
    print_row(plot, "Replan success", &repair[0]);
    print_row(plot, "Replan failure", &repair[1]);
}

int main(void)
{
    static const Plot plots[] = {
        {"A", 2, 1, 1, "(has p0 w0)"},
        {"B", 13, 3, 7, "(has p0 w0) (in p0 r2) (in p1 r2)"},
        {"C", 17, 6, 14, "(has p0 w0) (has p2 w1) (in p0 r2) (in p1 r2)"},
    };
    FILE *validator = validator_open("pddl_check.mjs", "");
    table_begin(HEADING);
    for (size_t i = 0; i < COUNT_OF(plots); i++) {
        bench_plot(validator, &plots[i]);
    }
    return validator_close(validator) ? EXIT_SUCCESS : EXIT_FAILURE;
}
