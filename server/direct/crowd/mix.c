#include "direct/crowd/mix.h"

// What is left of the sums after each casting: about the last fifty count.
#define FADING 0.98f
// An activity gets at most four times its share, however short its events are.
#define LEAST_ATTENDANCE 0.25f

void mix_weigh(Tallies tallies, const Mix *mix)
{
    for (uint32_t i = 0; i < tallies.count; i++) {
        Tally *tally = &tallies.items[i];
        float attendance =
            tally->filled_ticks < 1 ? 1 : 1 - tally->empty_ticks / tally->filled_ticks;
        tally->weight = (float)mix->shares[i] / fmaxf(attendance, LEAST_ATTENDANCE);
    }
}

void mix_note_casting(Tallies tallies, uint32_t every_ticks)
{
    for (Tally *tally = tallies.items; tally < tallies.items + tallies.count; tally++) {
        tally->filled_ticks =
            tally->filled_ticks * FADING + (float)tally->running * (float)every_ticks;
        tally->empty_ticks *= FADING;
    }
}

static bool is_on_offer(const Tally *tally)
{
    return tally->weight > 0 && !tally->is_spent;
}

static bool is_balanced(Tallies tallies, double threshold)
{
    double running = 0;
    double weight = 0;
    for (uint32_t i = 0; i < tallies.count; i++) {
        running += tallies.items[i].running;
        weight += tallies.items[i].weight;
    }
    // In a crowd so small that one event would upset the balance, nothing is left to chance.
    if (running * threshold < 1) {
        return false;
    }
    for (uint32_t i = 0; i < tallies.count; i++) {
        const Tally *tally = &tallies.items[i];
        if (fabs(tally->running / running - tally->weight / weight) > threshold) {
            return false;
        }
    }
    return true;
}

// Webster's apportionment: what one activity cannot take goes to the others in proportion.
static uint32_t most_lacking(Tallies tallies)
{
    uint32_t best = NONE;
    float most = 0;
    for (uint32_t i = 0; i < tallies.count; i++) {
        const Tally *tally = &tallies.items[i];
        float claim = tally->weight / ((float)tally->running + 0.5f);
        if (is_on_offer(tally) && (best == NONE || claim > most)) {
            best = i;
            most = claim;
        }
    }
    return best;
}

static uint32_t draw(Tallies tallies, Random *random)
{
    uint32_t drawn = NONE;
    double weight_so_far = 0;
    for (uint32_t i = 0; i < tallies.count; i++) {
        const Tally *tally = &tallies.items[i];
        if (is_on_offer(tally)) {
            weight_so_far += tally->weight;
            drawn = random_between(random, 0, weight_so_far) <= tally->weight ? i : drawn;
        }
    }
    return drawn;
}

uint32_t mix_choose(Tallies tallies, double threshold, Random *random)
{
    return is_balanced(tallies, threshold) ? draw(tallies, random) : most_lacking(tallies);
}
