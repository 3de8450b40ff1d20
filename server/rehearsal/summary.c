#include "rehearsal/summary.h"

#include "base/ticks.h"
#include "format/report/fragments.h"

#include <inttypes.h>

enum {
    MOST_BARS = 24,
    MOST_SEEDS_TOLD = 10, // of one cause
};

static const struct {
    const char *name;
    uint32_t percent;
} quantiles[] = {{"min", 0}, {"p10", 10}, {"median", 50}, {"p90", 90}, {"max", 100}};

static uint32_t quantile(const IdArray *ticks, size_t nth)
{
    return ticks->items[((uint64_t)(ticks->count - 1) * quantiles[nth].percent + 50) / 100];
}

static void write_spread(Writer *out, const IdArray *ticks)
{
    if (ticks->count == 0) {
        return;
    }
    writer_begin_object(out, "seconds");
    for (size_t i = 0; i < COUNT_OF(quantiles); i++) {
        fragment_seconds(out, quantiles[i].name, quantile(ticks, i));
    }
    writer_end_object(out);
}

static void write_histogram(Writer *out, const IdArray *ticks)
{
    if (ticks->count == 0) {
        return;
    }
    uint32_t first = ticks->items[0];
    uint32_t range = ticks->items[ticks->count - 1] - first;
    uint32_t width = range / MOST_BARS + 1;
    uint32_t counts[MOST_BARS] = {0};
    ARRAY_EACH (const uint32_t, tick, ticks) {
        counts[(*tick - first) / width]++;
    }
    writer_begin_object(out, "histogram");
    fragment_seconds(out, "from", first);
    fragment_seconds(out, "width", width);
    writer_begin_list(out, "counts");
    for (uint32_t bar = 0; bar <= range / width; bar++) {
        writer_count(out, NULL, counts[bar]);
    }
    writer_end_list(out);
    writer_end_object(out);
}

static void write_failures(Writer *out, const Review *review)
{
    writer_begin_list(out, "failed");
    ARRAY_EACH (const Failure, failure, &review->failures) {
        writer_begin_object(out, NULL);
        writer_count(out, "seed", failure->seed);
        writer_string(out, "why", failure->why);
        writer_end_object(out);
    }
    writer_end_list(out);
}

static const Failure *failure_of(const Review *review, const Cause *cause, uint32_t nth)
{
    return &review->failures.items[cause->failures.items[nth]];
}

static void write_causes(Writer *out, const Review *review)
{
    writer_begin_list(out, "causes");
    ARRAY_EACH (const Cause, cause, &review->causes) {
        writer_begin_object(out, NULL);
        writer_string(out, "why", failure_of(review, cause, 0)->why);
        writer_begin_list(out, "seeds");
        for (uint32_t i = 0; i < cause->failures.count; i++) {
            writer_begin_object(out, NULL);
            writer_count(out, "seed", failure_of(review, cause, i)->seed);
            fragment_seconds(out, "t", failure_of(review, cause, i)->tick);
            writer_end_object(out);
        }
        writer_end_list(out);
        writer_end_object(out);
    }
    writer_end_list(out);
}

static void write_beats(Writer *out, const Review *review)
{
    writer_begin_list(out, "beats");
    ARRAY_EACH (const BeatTimes, beat, &review->beats) {
        writer_begin_object(out, NULL);
        writer_count(out, "beat", beat->beat);
        writer_optional(out, "title", beat->title);
        writer_count(out, "done", beat->end_ticks.count);
        write_spread(out, &beat->end_ticks);
        writer_end_object(out);
    }
    writer_end_list(out);
}

static void write_pins(Writer *out, const Review *review)
{
    writer_begin_list(out, "pins");
    ARRAY_EACH (const PinTimes, pin, &review->pins) {
        const Step *step = &review->arc->steps[pin->step];
        writer_begin_object(out, NULL);
        writer_string(out, "step", step->name);
        fragment_seconds(out, "at", step->pin_ticks);
        writer_count(out, "started", pin->started_count);
        writer_count(out, "late", pin->late_ticks.count);
        write_spread(out, &pin->late_ticks);
        writer_end_object(out);
    }
    writer_end_list(out);
}

void summary_write(Writer *out, const Review *review)
{
    writer_count(out, "done", review->done_ticks.count);
    write_failures(out, review);
    write_spread(out, &review->done_ticks);
    write_histogram(out, &review->done_ticks);
    write_causes(out, review);
    write_beats(out, review);
    write_pins(out, review);
}

static void tell_spread(Text *words, const char *lead, const IdArray *ticks)
{
    for (size_t i = 0; ticks->count > 0 && i < COUNT_OF(quantiles); i++) {
        text_printf(words, "%s%s %.1f", i ? ", " : lead, quantiles[i].name,
                    ticks_to_seconds(quantile(ticks, i)));
    }
    text_printf(words, ".\n");
}

static void tell_cause(Text *words, const Review *review, const Cause *cause)
{
    uint32_t count = cause->failures.count;
    text_printf(words, "\n%u failed: %s\n  seed", count, failure_of(review, cause, 0)->why);
    for (uint32_t i = 0; i < min_u32(count, MOST_SEEDS_TOLD); i++) {
        text_printf(words, "%s %" PRIu64, i ? "," : "", failure_of(review, cause, i)->seed);
    }
    text_printf(words, "%s\n", count > MOST_SEEDS_TOLD ? " and more" : "");
}

void summary_tell(Text *words, const Review *review)
{
    text_printf(words, "'%s' was done on %u of %u seeds", review->arc->name,
                review->done_ticks.count, review_seed_count(review));
    tell_spread(words, ".\nSeconds: ", &review->done_ticks);
    ARRAY_EACH (const BeatTimes, beat, &review->beats) {
        text_printf(words, "Beat %u was over on %u", beat->beat, beat->end_ticks.count);
        tell_spread(words, ", at: ", &beat->end_ticks);
    }
    ARRAY_EACH (const PinTimes, pin, &review->pins) {
        const Step *step = &review->arc->steps[pin->step];
        text_printf(words, "'%s', pinned to %g s, was late on %u of %u", step->name,
                    ticks_to_seconds(step->pin_ticks), pin->late_ticks.count, pin->started_count);
        tell_spread(words, ", by: ", &pin->late_ticks);
    }
    ARRAY_EACH (const Cause, cause, &review->causes) {
        tell_cause(words, review, cause);
    }
}
