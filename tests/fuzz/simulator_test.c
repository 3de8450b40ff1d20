// Throws invented worlds, requests and edits at the core. WALKON_SEEDS=FIRST..LAST hunts further.
#include "fuzz/vandal.h"
#include "scenario/play.h"

#include "base/memory.h"
#include "base/ticks.h"

enum {
    USUAL_SEEDS = 24,
    BUSY_TICKS = 30 * TICKS_PER_SECOND,
    // Cleanups may nest, and each has its own deadline.
    WINDING_DOWN_TICKS = 300 * TICKS_PER_SECOND,
    RESTORE_EVERY_TICKS = 150,
    EDIT_EVERY_TICKS = 40, // on average
    // A world that is edited takes twice as long.
    EDIT_EVERY_SEEDS = 4,
};

// What the trace alone says, checked without the core's help.
typedef struct {
    json_t *controllers; // object -> id of an event
    json_t *running;     // id -> its start line, with `open`: cleanup -> times entered but not left
    uint32_t cleanup_count;
    uint32_t preemption_count;
    uint32_t edited_count; // of events that edits have stopped
} Witness;

typedef struct {
    uint64_t seed;
    Inventor inventor;
    bool is_edited;
    Play play;
    // These get the same requests and edits. One is untraced, scalar and threaded. One is often
    // restored, and carried over to the very same world. The last has other ids for most
    // things, and plays only if the world is edited.
    Play replay;
    Play restored;
    Play shifted;
    Draft draft;
    Workers *workers;
    Witness *witness;
} Hunt;

#define INSIST(hunt, condition, what) ((condition) ? (void)0 : fail((hunt), (what)))

static void fail(const Hunt *hunt, const char *what)
{
    cr_assert_fail("seed %llu, tick %u: %s", (unsigned long long)hunt->seed,
                   sim_ticks(hunt->play.sim), what);
}

static const char *text_of(const json_t *line, const char *key)
{
    const char *text = json_string_value(json_object_get(line, key));
    return text ? text : "";
}

static void take(Hunt *hunt, const char *object, json_t *id)
{
    INSIST(hunt, !json_object_get(hunt->witness->controllers, object),
           "an object has two controllers");
    json_object_set(hunt->witness->controllers, object, id);
}

static void note_cleanup(Hunt *hunt, const json_t *line, json_t *open)
{
    const char *text = text_of(line, "text");
    const char *key =
        arena_printf(&hunt->play.arena, "%s%s", text_of(line, "object"), text + strcspn(text, " "));
    json_int_t count = json_integer_value(json_object_get(open, key)) + (text[0] == 'i' ? 1 : -1);
    INSIST(hunt, count >= 0, "a cleanup has run twice");
    hunt->witness->cleanup_count += text[0] != 'i';
    if (count > 0) {
        json_object_set_new(open, key, json_integer(count));
    } else {
        json_object_del(open, key);
    }
}

static void note_end(Hunt *hunt, const json_t *line, const json_t *open)
{
    INSIST(hunt, json_object_size(open) == 0, "an event has ended without its cleanup");
    hunt->witness->preemption_count += strcmp(text_of(line, "outcome"), "preempted") == 0;
    hunt->witness->edited_count += strcmp(text_of(line, "why"), "the world was edited") == 0;
    const char *object;
    json_t *holder;
    void *next;
    json_object_foreach_safe (hunt->witness->controllers, next, object, holder) {
        if (json_equal(holder, json_object_get(line, "id"))) {
            json_object_del(hunt->witness->controllers, object);
        }
    }
}

static void witness_line(Hunt *hunt, json_t *line)
{
    Witness *witness = hunt->witness;
    json_t *id = json_object_get(line, "id");
    const char *key = arena_printf(&hunt->play.arena, "%lld", json_integer_value(id));
    const char *kind = text_of(line, "kind");
    if (strcmp(kind, "start") == 0) {
        json_object_set_new(line, "open", json_object());
        json_object_set(witness->running, key, line);
        size_t index;
        json_t *object;
        json_array_foreach (json_object_get(line, "holds"), index, object) {
            take(hunt, json_string_value(object), id);
        }
        return;
    }
    json_t *open = json_object_get(json_object_get(witness->running, key), "open");
    // A deed is witnessed a tick later, and a stimulus has no run.
    INSIST(hunt, !id || open || strcmp(kind, "witness") == 0 || strcmp(kind, "stimulus") == 0,
           "a line is about an event that is not running");
    if (strcmp(kind, "take") == 0) {
        take(hunt, text_of(line, "object"), id);
    } else if (strcmp(kind, "release") == 0) {
        INSIST(hunt, json_equal(json_object_get(witness->controllers, text_of(line, "object")), id),
               "an event has released what it did not hold");
        json_object_del(witness->controllers, text_of(line, "object"));
    } else if (strcmp(kind, "say") == 0) {
        note_cleanup(hunt, line, open);
    } else if (strcmp(kind, "end") == 0) {
        note_end(hunt, line, open);
        json_object_del(witness->running, key);
    }
}

static void request(Hunt *hunt, const char *text, uint32_t player)
{
    Play *plays[] = {&hunt->play, &hunt->replay, &hunt->restored, &hunt->shifted};
    for (size_t i = 0; i < COUNT_OF(plays) - !hunt->is_edited; i++) {
        uint64_t hash = sim_hash(plays[i]->sim);
        plays[i]->player = player;
        bool is_refused = play_request(plays[i], "%s", text) != VERDICT_ACCEPTED;
        INSIST(hunt, !is_refused || sim_hash(plays[i]->sim) == hash,
               "a refused request has changed the state");
    }
}

static void restore(Hunt *hunt)
{
    Snapshot snapshot = sim_save(hunt->play.sim);
    play_reset(&hunt->restored, sim_ticks(hunt->play.sim));
    sim_restore(hunt->restored.sim, snapshot);
    hunt->restored.seed = hunt->play.seed;
    free(snapshot.bytes);
}

static bool carry_over(Play *play, const Edit *edit, const char *pad)
{
    Text text;
    vandal_write(&edit->draft, pad, &text);
    bool is_sound = play_carry_over(play, text.items, &edit->renaming, edit->renaming_count);
    ARRAY_FREE(&text);
    return is_sound;
}

static void vary_replay(Hunt *hunt)
{
    sim_trace(hunt->replay.sim)->is_on = false;
    sim_use_vectors(hunt->replay.sim, false);
    sim_use_workers(hunt->replay.sim, hunt->workers);
}

// The padding sorts last in all but one, so only that one's ids shift.
static void apply(Hunt *hunt, Edit edit)
{
    if (carry_over(&hunt->play, &edit, "zz")) {
        carry_over(&hunt->replay, &edit, "zz");
        carry_over(&hunt->restored, &edit, "zz");
        carry_over(&hunt->shifted, &edit, "Aa");
        vary_replay(hunt);
        MEMORY_SWAP(&hunt->draft, &edit.draft);
    }
    json_decref(edit.draft.world);
    hunt->inventor.people_count = hunt->draft.people_count;
}

// State that no module carries over changes the hash, and an id that none maps changes the trace.
static void check_carrying(Hunt *hunt)
{
    Edit edit = {hunt->draft};
    carry_over(&hunt->restored, &edit, "zz");
    INSIST(hunt, sim_hash(hunt->restored.sim) == sim_hash(hunt->play.sim),
           "an edit of nothing has changed the state");
    json_incref(edit.draft.world);
    bool is_padded = edit.draft.is_padded = !edit.draft.is_padded;
    apply(hunt, edit);
    INSIST(hunt, hunt->draft.is_padded == is_padded, "the padding is faulty");
}

static void edit(Hunt *hunt)
{
    apply(hunt, vandal_edit(&hunt->inventor, &hunt->draft));
    if (names_find(&hunt->play.model->arc_names, "own") != NONE) {
        request(hunt, "{'op': 'play_arc', 'arc': 'own'}", 0);
    }
}

static void tick(Hunt *hunt)
{
    play_tick(&hunt->play);
    if (hunt->is_edited) {
        play_tick(&hunt->shifted);
        const char *difference = play_compare_traces(&hunt->play, &hunt->shifted);
        INSIST(hunt, !difference, difference);
        json_array_clear(hunt->shifted.lines);
    }
    size_t index;
    json_t *line;
    json_array_foreach (hunt->play.lines, index, line) {
        witness_line(hunt, line);
    }
    json_array_clear(hunt->play.lines);
    arena_reset(&hunt->play.arena);

    sim_tick(hunt->replay.sim);
    sim_tick(hunt->restored.sim);
    uint64_t hash = sim_hash(hunt->play.sim);
    INSIST(hunt, sim_hash(hunt->replay.sim) == hash, "the replay has another hash");
    INSIST(hunt, sim_hash(hunt->restored.sim) == hash, "the restored snapshot has another hash");
}

static bool has_orders_running(const Witness *witness)
{
    const char *id;
    json_t *start;
    json_object_foreach (witness->running, id, start) {
        if (json_object_get(start, "ticket") || json_object_get(start, "arc")) {
            return true;
        }
    }
    return false;
}

static void play_out(Hunt *hunt)
{
    Random *random = &hunt->inventor.random;
    for (uint32_t now = 0; now < BUSY_TICKS; now++) {
        while (random_below(random, 5) == 0) {
            inventor_request(&hunt->inventor);
            request(hunt, text_string(&hunt->inventor.text), random_below(random, 2));
        }
        if (now % RESTORE_EVERY_TICKS == 0) {
            restore(hunt);
            play_mind(&hunt->play, "p_1", "E1");
        }
        if (hunt->is_edited && now % RESTORE_EVERY_TICKS == RESTORE_EVERY_TICKS / 2) {
            check_carrying(hunt);
        }
        while (hunt->is_edited && random_below(random, EDIT_EVERY_TICKS) == 0) {
            edit(hunt);
        }
        tick(hunt);
    }
    request(hunt, "{'op': 'stop'}", 0);
    for (uint32_t waited = 0; has_orders_running(hunt->witness); waited++) {
        INSIST(hunt, waited < WINDING_DOWN_TICKS, "an event does not stop");
        tick(hunt);
    }
}

static void hunt_with(uint64_t seed, Witness *witness, Workers *workers)
{
    Hunt hunt = {seed,
                 {random_stream(seed, "", "invent")},
                 seed % EDIT_EVERY_SEEDS == 0,
                 .workers = workers,
                 .witness = witness};
    Text *text = &hunt.inventor.text;
    inventor_world(&hunt.inventor);
    ARRAY_EACH (char, letter, text) {
        *letter = *letter == '\'' ? '"' : *letter;
    }
    hunt.play = play_open_text(text->items, text->count);
    hunt.replay = play_open_text(text->items, text->count);
    hunt.restored = play_open_text(text->items, text->count);
    hunt.shifted = play_open_text(text->items, text->count);
    hunt.draft =
        (Draft){json_deep_copy(hunt.play.document), .people_count = hunt.inventor.people_count};
    vary_replay(&hunt);
    restore(&hunt);

    play_out(&hunt);

    play_close(&hunt.play);
    play_close(&hunt.replay);
    play_close(&hunt.restored);
    play_close(&hunt.shifted);
    json_decref(hunt.draft.world);
    ARRAY_FREE(text);
    json_object_clear(witness->controllers);
    json_object_clear(witness->running);
}

Test(simulator, random_worlds_keep_every_invariant)
{
    char *range = getenv("WALKON_SEEDS");
    uint64_t first = range ? strtoull(range, &range, 10) : 1;
    uint64_t last = range ? strtoull(range + strspn(range, "."), NULL, 10) : USUAL_SEEDS;
    Witness witness = {json_object(), json_object()};
    Workers *workers = workers_create(2);
    for (uint64_t seed = first; seed <= last; seed++) {
        hunt_with(seed, &witness, workers);
    }
    cr_assert_gt(witness.cleanup_count, 10 * (last - first), "the hunt has gone tame");
    cr_assert_gt(witness.preemption_count, 10 * (last - first), "the hunt has gone tame");
    cr_assert_geq(witness.edited_count, (last - first) / EDIT_EVERY_SEEDS,
                  "the hunt has gone tame");
    workers_free(workers);
    json_decref(witness.controllers);
    json_decref(witness.running);
}
