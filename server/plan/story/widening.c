#include "plan/story/widening.h"

static const struct {
    Breadth breadth;
    uint32_t share; // one in this many
} rounds[] = {
    {{3, 0, 1000}, 100},
    {{3, 20, 1000}, 50},
    {{8, 40, 10000}, 8},
    {{32, 100, 100000}, 2},
    // No story has the steps to use more of one kind, so failing with these is a proof.
    {{LIMIT_STORYLINE_STEPS, LIMIT_STORYLINE_STEPS, 1000000}, 1},
};

Breadth widening_breadth(SearchRound round)
{
    Breadth breadth = rounds[round.number].breadth;
    breadth.is_lenient = round.is_lenient;
    return breadth;
}

uint64_t widening_share(SearchRound round, Coverage coverage, uint64_t effort)
{
    bool is_widest = coverage.is_whole && !coverage.lacks_members && !coverage.lacks_amounts;
    return 1 + effort / (is_widest ? 1 : rounds[round.number].share);
}

bool widening_is_strict(SearchRound round, Coverage coverage)
{
    return !round.is_lenient || !coverage.lacks_amounts;
}

static bool fails_for_any_cast(SearchRound round, Coverage coverage, const Solution *solution)
{
    bool has_enough =
        coverage.is_whole || (coverage.is_fair && round.number + 1 == COUNT_OF(rounds));
    return solution->answer == ANSWER_IMPOSSIBLE && !coverage.is_too_large &&
           ((has_enough && !coverage.lacks_members) ||
            (coverage.is_fair && solution->is_out_of_reach));
}

bool widening_proves_impossible(SearchRound round, Coverage coverage, const Solution *solution)
{
    return fails_for_any_cast(round, coverage, solution) &&
           (round.is_lenient || !coverage.lacks_amounts);
}

bool widening_advance(SearchRound *round, Coverage coverage, const Solution *solution)
{
    if (fails_for_any_cast(*round, coverage, solution)) {
        round->is_lenient = true;
        return true;
    }
    // The second round differs from the first only in its numbers.
    *round = (SearchRound){round->number + (round->number == 0 && !coverage.lacks_amounts ? 2 : 1)};
    return round->number < COUNT_OF(rounds);
}
