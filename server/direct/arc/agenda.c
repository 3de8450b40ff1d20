#include "direct/arc/agenda.h"

#include "base/memory.h"
#include "direct/arc/steps.h"

// Its lists depend on when it was last drawn up, though what is played does not.
static void enter_unhashed(Ledger *ledger, IdArray *list)
{
    LEDGER_ARRAY(ledger, list);
    ledger_unhash_last(ledger);
}

void agenda_enter(Agenda *agenda, Ledger *ledger)
{
    enter_unhashed(ledger, &agenda->in_play);
    enter_unhashed(ledger, &agenda->unfinished);
    enter_unhashed(ledger, &agenda->unadmitted);
    enter_unhashed(ledger, &agenda->first_in_queue);
    enter_unhashed(ledger, &agenda->next_in_queue);
}

void agenda_forget(Agenda *agenda)
{
    ARRAY_FREE(&agenda->in_play);
    ARRAY_FREE(&agenda->unfinished);
    ARRAY_FREE(&agenda->unadmitted);
    ARRAY_FREE(&agenda->first_in_queue);
    ARRAY_FREE(&agenda->next_in_queue);
}

static uint32_t top_of(const IdArray *stack)
{
    return stack->items[stack->count - 1];
}

// The lowest beat with a step that has yet to succeed, or NONE.
static uint32_t present_beat(const Telling *telling)
{
    const IdArray *unfinished = &telling->agenda.unfinished;
    return unfinished->count > 0 ? telling->steps.items[top_of(unfinished)].beat : NONE;
}

static uint32_t last_unsucceeded(const Telling *telling, const IdArray *list, Stretch stretch)
{
    for (uint32_t i = stretch.count; i-- > 0;) {
        uint32_t number = list->items[stretch.first + i];
        if (!step_has_succeeded(&telling->steps.items[number])) {
            return number;
        }
    }
    return NONE;
}

// One of the steps that it still waits for, or NONE.
static uint32_t find_awaited(const Telling *telling, const ToldStep *step)
{
    uint32_t awaited = last_unsucceeded(telling, &telling->numbers, step->after);
    return awaited != NONE ? awaited : last_unsucceeded(telling, &telling->waits, step->waits);
}

// Its beat has come. It queues behind one step at a time, and so is looked at only when that ends.
static void admit(Telling *telling, uint32_t number)
{
    Agenda *agenda = &telling->agenda;
    uint32_t awaited = find_awaited(telling, &telling->steps.items[number]);
    if (awaited == NONE) {
        ARRAY_PUSH(&agenda->in_play, number);
    } else {
        agenda->next_in_queue.items[number] = agenda->first_in_queue.items[awaited];
        agenda->first_in_queue.items[awaited] = number;
    }
}

static void release_queue(Telling *telling, uint32_t awaited)
{
    Agenda *agenda = &telling->agenda;
    while (agenda->first_in_queue.items[awaited] != NONE) {
        uint32_t number = agenda->first_in_queue.items[awaited];
        agenda->first_in_queue.items[awaited] = agenda->next_in_queue.items[number];
        admit(telling, number);
    }
}

static void draw_up(Telling *telling)
{
    Agenda *agenda = &telling->agenda;
    uint32_t count = telling->steps.count;
    array_pad_ids(&agenda->first_in_queue, count);
    array_pad_ids(&agenda->next_in_queue, count);
    uint64_t *keys = MEMORY_NEW(uint64_t, count);
    for (uint32_t number = 0; number < count; number++) {
        keys[number] = (uint64_t)telling->steps.items[number].beat << 32 | number;
    }
    qsort(keys, count, sizeof *keys, array_compare_u64);
    for (uint32_t i = count; i-- > 0;) {
        uint32_t number = (uint32_t)keys[i];
        const ToldStep *step = &telling->steps.items[number];
        ARRAY_PUSH(&agenda->unfinished, number);
        if (step->status != STEP_PENDING || step->run != NONE) {
            ARRAY_PUSH(&agenda->in_play, number);
        } else if (step->beat == NONE) {
            admit(telling, number);
        } else {
            ARRAY_PUSH(&agenda->unadmitted, number);
        }
    }
    free(keys);
}

static void strike_succeeded(Telling *telling)
{
    IdArray *in_play = &telling->agenda.in_play;
    for (uint32_t i = in_play->count; i-- > 0;) {
        const ToldStep *step = &telling->steps.items[in_play->items[i]];
        if (step_has_succeeded(step)) {
            release_queue(telling, in_play->items[i]);
        }
        if (step_has_succeeded(step) && step->run == NONE) {
            ARRAY_SWAP_REMOVE(in_play, i);
        }
    }
}

static void advance_beat(Telling *telling)
{
    Agenda *agenda = &telling->agenda;
    const ToldStep *steps = telling->steps.items;
    while (agenda->unfinished.count > 0 &&
           step_has_succeeded(&steps[top_of(&agenda->unfinished)])) {
        agenda->unfinished.count--;
    }
    while (agenda->unadmitted.count > 0 &&
           steps[top_of(&agenda->unadmitted)].beat <= present_beat(telling)) {
        admit(telling, top_of(&agenda->unadmitted));
        agenda->unadmitted.count--;
    }
}

const IdArray *agenda_update(Telling *telling)
{
    if (telling->agenda.first_in_queue.count == 0) {
        draw_up(telling);
    }
    strike_succeeded(telling);
    advance_beat(telling);
    array_sort_ids(&telling->agenda.in_play);
    return &telling->agenda.in_play;
}

bool agenda_is_finished(const Telling *telling)
{
    return telling->agenda.unfinished.count == 0;
}

bool agenda_has_turn(const Telling *telling, const ToldStep *step)
{
    return step->status < STEP_DONE &&
           (step->beat == NONE || step->beat <= present_beat(telling)) &&
           find_awaited(telling, step) == NONE;
}
