#include "plan/story/precedence.h"

static void order_by_beats(const StorySteps *steps, BitMatrix before, Arena *arena)
{
    uint64_t *keys = ARENA_NEW(arena, uint64_t, steps->count);
    uint32_t count = 0;
    for (uint32_t place = 0; place < steps->count; place++) {
        const StoryStep *step = &steps->items[place];
        if (!step->is_planned && step->beat != NONE) {
            keys[count++] = (uint64_t)step->beat << 32 | place;
        }
    }
    qsort(keys, count, sizeof *keys, array_compare_u64);
    uint64_t *of_lower_beats = ARENA_NEW(arena, uint64_t, before.row_words);
    for (uint32_t i = 0, lower = 0; i < count; i++) {
        for (; keys[lower] >> 32 < keys[i] >> 32; lower++) {
            bitset_add(of_lower_beats, (uint32_t)keys[lower]);
        }
        bitset_add_all(bit_matrix_row(before, (uint32_t)keys[i]), of_lower_beats, before.row_words);
    }
}

static void order_by_after(const StorySteps *steps, BitMatrix before)
{
    IdArray places = {0}; // by id
    for (uint32_t place = 0; place < steps->count; place++) {
        if (!steps->items[place].is_planned) {
            array_pad_ids(&places, steps->items[place].id + 1);
            places.items[steps->items[place].id] = place;
        }
    }
    for (uint32_t place = 0; place < steps->count; place++) {
        StepIds after = steps->items[place].after;
        for (uint32_t i = 0; i < after.count; i++) {
            if (after.ids[i] < places.count && places.items[after.ids[i]] != NONE) {
                bitset_add(bit_matrix_row(before, place), places.items[after.ids[i]]);
            }
        }
    }
    ARRAY_FREE(&places);
}

BitMatrix precedence_of(const StorySteps *steps, Arena *arena)
{
    BitMatrix before = bit_matrix_make(arena, steps->count, steps->count);
    order_by_beats(steps, before, arena);
    order_by_after(steps, before);
    return before;
}

typedef struct {
    const StorySteps *steps;
    BitMatrix before;
    uint64_t *placed;
    StorySteps ordered;
} Sorter;

// Puts a step in the new order, after those that its author has put before it.
static void put(Sorter *sorter, uint32_t place)
{
    if (bitset_has(sorter->placed, place)) {
        return;
    }
    bitset_add(sorter->placed, place);
    const uint64_t *before = bit_matrix_row(sorter->before, place);
    uint32_t earlier = 0;
    while ((earlier = bitset_next(before, sorter->placed, earlier, sorter->before.row_words)) !=
           NONE) {
        put(sorter, earlier);
    }
    ARRAY_PUSH(&sorter->ordered, sorter->steps->items[place]);
}

void precedence_sort(StorySteps *steps, Arena *scratch)
{
    Sorter sorter = {steps, precedence_of(steps, scratch),
                     ARENA_NEW(scratch, uint64_t, bitset_words(steps->count))};
    for (uint32_t place = 0; place < steps->count; place++) {
        if (steps->items[place].is_under_way) {
            put(&sorter, place);
        }
    }
    for (uint32_t place = 0; place < steps->count; place++) {
        put(&sorter, place);
    }
    ARRAY_FREE(steps);
    *steps = sorter.ordered;
}

// A step that ends with another starts before that one has had its effect.
static int compare_starts(const void *a, const void *b)
{
    const StoryStep *left = a;
    const StoryStep *right = b;
    int order = array_compare_ids(&left->depth, &right->depth);
    order = order ? order : array_compare_ids(&left->pin_ticks, &right->pin_ticks);
    order = order ? order : (right->ends_with.count > 0) - (left->ends_with.count > 0);
    return order ? order : array_compare_ids(&left->id, &right->id);
}

// The order in which they would start if they all took as long.
static void sort_by_starts(StorySteps *steps, BitMatrix before)
{
    for (uint32_t place = 0; place < steps->count; place++) {
        StoryStep *step = &steps->items[place];
        for (uint32_t earlier = 0; earlier < place; earlier++) {
            if (bitset_has(bit_matrix_row(before, place), earlier)) {
                step->depth = max_u32(step->depth, steps->items[earlier].depth + 1);
            }
        }
    }
    ARRAY_SORT(steps, compare_starts);
}

void precedence_settle(Storyline *storyline, bool is_new)
{
    StorySteps *steps = &storyline->steps;
    precedence_sort(steps, &storyline->arena);
    BitMatrix before = precedence_of(steps, &storyline->arena);
    for (uint32_t place = 0; place < steps->count; place++) {
        StoryStep *step = &steps->items[place];
        step->is_next =
            !step->is_planned && bitset_count(bit_matrix_row(before, place), before.row_words) == 0;
    }
    if (is_new) {
        sort_by_starts(steps, before);
    }
}
