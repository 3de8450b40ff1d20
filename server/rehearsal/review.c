#include "rehearsal/review.h"

#include "sim/view.h"

#include <ctype.h>
#include <string.h>

static const char *title_of_beat(const Arc *arc, uint32_t beat)
{
    for (uint32_t i = 0; i < arc->beat_title_count; i++) {
        if (arc->beat_titles[i].beat == beat) {
            return arc->beat_titles[i].title;
        }
    }
    return NULL;
}

Review review_open(const Arc *arc)
{
    Review review = {arc};
    IdArray beats = {0};
    for (uint32_t i = 0; i < arc->step_count; i++) {
        ARRAY_PUSH(&beats, arc->steps[i].beat);
        if (arc->steps[i].is_pinned) {
            ARRAY_PUSH(&review.pins, (PinTimes){i});
        }
    }
    array_sort_ids(&beats);
    ARRAY_EACH (const uint32_t, beat, &beats) {
        if (*beat != NONE && (beat == beats.items || *beat != beat[-1])) {
            ARRAY_PUSH(&review.beats, (BeatTimes){*beat, title_of_beat(arc, *beat)});
        }
    }
    ARRAY_FREE(&beats);
    return review;
}

// NONE unless all of its authored steps, which a view lists first, have succeeded.
static uint32_t find_end_of_beat(const Arc *arc, const ArcView *played, uint32_t beat)
{
    uint32_t end_tick = 0;
    for (uint32_t i = 0; i < arc->step_count; i++) {
        const StepView *step = &played->steps[i];
        if (arc->steps[i].beat == beat) {
            bool is_over =
                strcmp(step->status, "done") == 0 || strcmp(step->status, "skipped") == 0;
            end_tick = max_u32(end_tick, is_over ? step->status_tick : NONE);
        }
    }
    return end_tick;
}

static void add_steps(Review *review, const ArcView *played)
{
    ARRAY_EACH (BeatTimes, beat, &review->beats) {
        uint32_t end_tick = find_end_of_beat(review->arc, played, beat->beat);
        if (end_tick != NONE) {
            ARRAY_PUSH(&beat->end_ticks, end_tick);
        }
    }
    ARRAY_EACH (PinTimes, pin, &review->pins) {
        const StepView *step = &played->steps[pin->step];
        pin->started_count += step->started_tick != NONE;
        if (step->late_ticks > 0) {
            ARRAY_PUSH(&pin->late_ticks, step->late_ticks);
        }
    }
}

void review_add(Review *review, const Sim *sim, uint64_t seed, const char *why)
{
    Arena arena = {0};
    uint32_t count = 0;
    const ArcView *played = view_arcs(sim, &arena, &count);
    if (count > 0) {
        add_steps(review, played);
    }
    if (why) {
        bool is_held_up = count > 0 && played->why;
        ARRAY_PUSH(&review->failures,
                   (Failure){seed, is_held_up ? played->status_tick : sim_ticks(sim),
                             arena_strdup(&review->arena, why)});
    } else {
        ARRAY_PUSH(&review->done_ticks, sim_ticks(sim));
    }
    arena_free(&arena);
}

// The words without their figures, but for those in the name of the step that they begin with.
static void write_gist(const char *why, Text *gist)
{
    const char *rest = strstr(why, "': ") ? strstr(why, "': ") : why;
    for (const char *at = why; *at; at++) {
        if (at < rest || !(isdigit((unsigned char)*at) || *at == '.')) {
            text_append(gist, at, 1);
        }
    }
}

static int compare_seeds(const void *a, const void *b)
{
    return array_compare_u64(&((const Failure *)a)->seed, &((const Failure *)b)->seed);
}

static int compare_causes(const void *a, const void *b)
{
    const IdArray *left = &((const Cause *)a)->failures;
    const IdArray *right = &((const Cause *)b)->failures;
    int order = array_compare_ids(&right->count, &left->count);
    return order ? order : array_compare_ids(left->items, right->items);
}

static void find_causes(Review *review)
{
    ARRAY_SORT(&review->failures, compare_seeds);
    Names gists = {0};
    for (uint32_t i = 0; i < review->failures.count; i++) {
        Text gist = {0};
        write_gist(review->failures.items[i].why, &gist);
        uint32_t cause = names_add(&gists, arena_strdup(&review->arena, text_string(&gist)));
        ARRAY_RESIZE(&review->causes, names_count(&gists));
        ARRAY_PUSH(&review->causes.items[cause].failures, i);
        ARRAY_FREE(&gist);
    }
    names_free(&gists);
    ARRAY_SORT(&review->causes, compare_causes);
}

void review_close(Review *review)
{
    array_sort_ids(&review->done_ticks);
    ARRAY_EACH (BeatTimes, beat, &review->beats) {
        array_sort_ids(&beat->end_ticks);
    }
    ARRAY_EACH (PinTimes, pin, &review->pins) {
        array_sort_ids(&pin->late_ticks);
    }
    find_causes(review);
}

void review_free(Review *review)
{
    ARRAY_EACH (Cause, cause, &review->causes) {
        ARRAY_FREE(&cause->failures);
    }
    ARRAY_EACH (BeatTimes, beat, &review->beats) {
        ARRAY_FREE(&beat->end_ticks);
    }
    ARRAY_EACH (PinTimes, pin, &review->pins) {
        ARRAY_FREE(&pin->late_ticks);
    }
    ARRAY_FREE(&review->done_ticks);
    ARRAY_FREE(&review->failures);
    ARRAY_FREE(&review->causes);
    ARRAY_FREE(&review->beats);
    ARRAY_FREE(&review->pins);
    arena_free(&review->arena);
}
