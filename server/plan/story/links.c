#include "plan/story/links.h"

#include "base/bitset.h"
#include "plan/story/accesses.h"
#include "plan/story/precedence.h"

typedef struct {
    Storyline *storyline;
    StoryStep *steps;
    uint32_t count;
    uint32_t first_planned; // the place of the first step that the planner has added, or NONE
    uint32_t *reason_ranks; // by place; the reason with the lowest is kept
    BitMatrix waits;        // the planner's own edges, by the later step
    BitMatrix follows;      // all that must end before a step starts, at any remove
    BitMatrix needs;        // the same, and what it takes for those and for itself to end
} Linker;

// Keeps a relation transitive as it grows.
static void pairs_join(BitMatrix pairs, uint32_t count, uint32_t earlier, uint32_t later)
{
    if (bitset_has(bit_matrix_row(pairs, later), earlier)) {
        return;
    }
    for (uint32_t place = 0; place < count; place++) {
        if (place == later || bitset_has(bit_matrix_row(pairs, place), later)) {
            bitset_add_all(bit_matrix_row(pairs, place), bit_matrix_row(pairs, earlier),
                           pairs.row_words);
            bitset_add(bit_matrix_row(pairs, place), earlier);
        }
    }
}

static void join(Linker *linker, uint32_t earlier, uint32_t later)
{
    pairs_join(linker->follows, linker->count, earlier, later);
    pairs_join(linker->needs, linker->count, earlier, later);
}

// Steps come after those that they follow, so each row is whole before a later one copies it.
static void follow_as_authored(Linker *linker, uint32_t later, const uint64_t *before)
{
    uint32_t words = linker->follows.row_words;
    uint64_t *follows = bit_matrix_row(linker->follows, later);
    for (uint32_t earlier = later; (earlier = bitset_previous(before, follows, earlier)) != NONE;) {
        bitset_add_all(follows, bit_matrix_row(linker->follows, earlier), words);
        bitset_add(follows, earlier);
    }
    bitset_add_all(bit_matrix_row(linker->needs, later), follows, words);
}

static void join_as_authored(Linker *linker)
{
    BitMatrix before = precedence_of(&linker->storyline->steps, &linker->storyline->arena);
    for (uint32_t later = 0; later < linker->count; later++) {
        follow_as_authored(linker, later, bit_matrix_row(before, later));
    }
    for (uint32_t place = 0; place < linker->count; place++) {
        StepIds enders = linker->steps[place].ends_with;
        for (uint32_t i = 0; i < enders.count; i++) {
            uint32_t ender = story_steps_find(&linker->storyline->steps, enders.ids[i]);
            if (ender != NONE) {
                pairs_join(linker->needs, linker->count, ender, place);
            }
        }
    }
}

// A step that cannot end before the other does must not be waited for.
static void make_wait(Linker *linker, uint32_t earlier, uint32_t later)
{
    bool is_possible = later < linker->count && earlier != later &&
                       !linker->steps[later].is_under_way &&
                       !bitset_has(bit_matrix_row(linker->needs, earlier), later);
    if (is_possible && !bitset_has(bit_matrix_row(linker->follows, later), earlier)) {
        bitset_add(bit_matrix_row(linker->waits, later), earlier);
        join(linker, earlier, later);
    }
}

static void note_reason(Linker *linker, const Access *giver, const Access *taker)
{
    StoryStep *step = &linker->steps[giver->place];
    // A sum may be on the way to what another step needs, or may only be in its way.
    uint32_t rank = taker->place + (giver->is_sum ? linker->count + 1 : 0);
    if (!step->is_planned || !taker->clause ||
        (step->reason && linker->reason_ranks[giver->place] <= rank)) {
        return;
    }
    linker->reason_ranks[giver->place] = rank;
    Arena *arena = &linker->storyline->arena;
    const char *user = taker->place == linker->count
                           ? "the goal"
                           : arena_printf(arena, "'%s'", linker->steps[taker->place].name);
    step->reason = arena_printf(arena, "%s needs `%s`", user, taker->clause);
}

// Whether the access before is of the same fact, and at no lower place than `horizon`.
static bool has_before(const Accesses *accesses, const Access *access, uint32_t horizon)
{
    return access > accesses->items && fact_equals(access[-1].fact, access->fact) &&
           access[-1].place >= horizon;
}

// A step follows all the places below this one already. The goal, at the end, waits for none.
static uint32_t first_unfollowed(const Linker *linker, uint32_t place)
{
    return place < linker->count ? bitset_first_missing(bit_matrix_row(linker->follows, place))
                                 : place;
}

static void link_causes(Linker *linker, const Accesses *accesses)
{
    bool is_as_written = linker->first_planned == NONE;
    ARRAY_EACH (const Access, taker, accesses) {
        if (taker->is_write || (is_as_written && taker->is_met_already)) {
            continue;
        }
        uint32_t horizon = min_u32(first_unfollowed(linker, taker->place), linker->first_planned);
        for (const Access *giver = taker; has_before(accesses, giver, horizon);) {
            if ((--giver)->is_change) {
                make_wait(linker, giver->place, taker->place);
                note_reason(linker, giver, taker);
            }
        }
    }
}

static bool has_actor(const Model *model, const StoryStep *step, ObjectId object)
{
    const Tree *tree = model_event_tree(model, step->order.event);
    for (uint32_t i = 0; i < step->order.binding_count; i++) {
        const Binding *binding = &step->order.bindings[i];
        if (binding->value.kind == VALUE_OBJECT && binding->value.id == object &&
            !tree->slots[binding->slot].is_passive) {
            return model_is_actor(model, object);
        }
    }
    return false;
}

// Whether an actor that one step's author names is in the other step too.
static bool shares_actor(const Linker *linker, const StoryStep *authored, const StoryStep *other)
{
    const Model *model = linker->storyline->scene->model;
    bool shares = false;
    for (uint32_t i = 0; i < other->picks.count; i++) {
        shares |= has_actor(model, authored, other->picks.items[i].object);
    }
    for (uint32_t i = 0; i < other->order.binding_count; i++) {
        ObjectId object = other->order.bindings[i].value.id;
        shares |= has_actor(model, other, object) && has_actor(model, authored, object);
    }
    return shares;
}

// Preconditions are read at the start, so a step that starts no later than another is safe from it.
static bool starts_in_time(const Linker *linker, uint32_t reader, uint32_t writer)
{
    for (uint32_t word = 0; word < linker->follows.row_words; word++) {
        if (bit_matrix_row(linker->follows, reader)[word] &
            ~bit_matrix_row(linker->follows, writer)[word]) {
            return false;
        }
    }
    return !shares_actor(linker, &linker->steps[reader], &linker->steps[writer]);
}

// An author's steps are kept from playing together only where the story would suffer for it.
static bool is_threat(const Linker *linker, const Access *earlier, const Access *writer,
                      bool is_read_later)
{
    const StoryStep *step = &linker->steps[earlier->place];
    if (earlier->value == writer->value || step->ends_with.count > 0) {
        return false;
    }
    if (step->is_planned || linker->steps[writer->place].is_planned) {
        return true;
    }
    return earlier->is_write ? is_read_later && !(earlier->is_sum && writer->is_sum)
                             : !starts_in_time(linker, earlier->place, writer->place);
}

static void link_threats(Linker *linker, const Accesses *accesses)
{
    bool is_read_later = false;
    for (uint32_t i = accesses->count; i-- > 0;) {
        const Access *writer = &accesses->items[i];
        uint32_t horizon = writer->is_write ? first_unfollowed(linker, writer->place) : NONE;
        for (const Access *earlier = writer; has_before(accesses, earlier, horizon);) {
            earlier--;
            if (!bitset_has(bit_matrix_row(linker->follows, writer->place), earlier->place) &&
                is_threat(linker, earlier, writer, is_read_later)) {
                make_wait(linker, earlier->place, writer->place);
            }
        }
        is_read_later = has_before(accesses, writer, 0) && (is_read_later || !writer->is_write);
    }
}

// A step comes as late as it can: nobody should sit down for a talk, and then go shopping first.
static void put_off(Linker *linker, uint32_t place)
{
    for (uint32_t other = 0; other < linker->count; other++) {
        const StoryStep *authored = &linker->steps[other];
        if (authored->ends_with.count == 0 &&
            shares_actor(linker, authored, &linker->steps[place])) {
            make_wait(linker, other, place);
        }
    }
}

static uint32_t first_beat_served(const Linker *linker, uint32_t place)
{
    uint32_t beat = NONE;
    for (uint32_t other = 0; other < linker->count; other++) {
        if (!linker->steps[other].is_planned &&
            bitset_has(bit_matrix_row(linker->needs, other), place)) {
            beat = min_u32(beat, linker->steps[other].beat);
        }
    }
    return beat;
}

static void give_beats(Linker *linker)
{
    for (uint32_t place = 0; place < linker->count; place++) {
        StoryStep *step = &linker->steps[place];
        step->beat = step->is_planned ? first_beat_served(linker, place) : step->beat;
    }
    for (uint32_t place = 0; place < linker->count; place++) {
        const StoryStep *step = &linker->steps[place];
        for (uint32_t other = 0; step->is_planned && other < linker->count; other++) {
            if (step->beat != NONE && linker->steps[other].beat < step->beat) {
                pairs_join(linker->follows, linker->count, other, place);
                bitset_remove(bit_matrix_row(linker->waits, place), other);
            }
        }
    }
}

// Leaves out the edges that follow from others.
static void list_waits(const Linker *linker, uint32_t place)
{
    Arena *arena = &linker->storyline->arena;
    StoryStep *step = &linker->steps[place];
    uint32_t words = linker->follows.row_words;
    const uint64_t *follows = bit_matrix_row(linker->follows, place);
    step->depth = bitset_count(follows, words);
    uint64_t *implied = ARENA_NEW(arena, uint64_t, words);
    // From the last, since what an implied step follows is implied already.
    for (uint32_t other = linker->count;
         (other = bitset_previous(follows, implied, other)) != NONE;) {
        bitset_add_all(implied, bit_matrix_row(linker->follows, other), words);
    }
    const uint64_t *own = bit_matrix_row(linker->waits, place);
    IdArray waits = {0};
    for (uint32_t other = 0; (other = bitset_next(own, implied, other, words)) != NONE; other++) {
        ARRAY_PUSH(&waits, other);
    }
    step->waits = (StepIds){ARENA_COPY_ITEMS(arena, &waits), waits.count};
    ARRAY_FREE(&waits);
}

void links_draw(Storyline *storyline)
{
    Linker linker = {storyline, storyline->steps.items, storyline->steps.count, NONE};
    for (uint32_t place = linker.count; place-- > 0;) {
        linker.first_planned = linker.steps[place].is_planned ? place : linker.first_planned;
        linker.steps[place].reason = NULL;
    }
    linker.reason_ranks = ARENA_NEW(&storyline->arena, uint32_t, linker.count);
    linker.waits = bit_matrix_make(&storyline->arena, linker.count, linker.count);
    linker.follows = bit_matrix_make(&storyline->arena, linker.count, linker.count);
    linker.needs = bit_matrix_make(&storyline->arena, linker.count, linker.count);
    join_as_authored(&linker);

    Accesses accesses = accesses_list(storyline);
    link_causes(&linker, &accesses);
    link_threats(&linker, &accesses);
    ARRAY_FREE(&accesses);
    for (uint32_t place = 0; place < linker.count; place++) {
        if (linker.steps[place].is_planned) {
            put_off(&linker, place);
        }
    }
    give_beats(&linker);
    for (uint32_t place = 0; place < linker.count; place++) {
        list_waits(&linker, place);
    }
}
