#include "plan/strips/sequence.h"

#include "base/bitset.h"
#include "base/memory.h"
#include "plan/strips/tuples.h"

// A claim about one of the atoms that the moves or the goal mention.
typedef struct {
    uint32_t atom;
    bool value;
    bool has_alternative;
} Mention;

// Places in `mentions`.
typedef struct {
    uint32_t pre;
    uint32_t effects;
    uint32_t end;
} Line;

// The moves, and then the goal as a move with no effects.
typedef struct {
    Tuples atoms;
    ARRAY(Mention) mentions;
    Line *lines;
    uint32_t move_count;
    bool *start;
    bool *state;
} Script;

static void mention(Script *script, const Problem *problem, Claims claims, const Move *move)
{
    for (uint32_t i = claims.first; i < claims.first + claims.count; i++) {
        Claim claim = problem->claims.items[i];
        AtomKey atom_key;
        uint32_t length = problem_atom_key(problem, claim, move, atom_key);
        uint32_t atom = tuples_add(&script->atoms, atom_key, length);
        ARRAY_PUSH(&script->mentions, (Mention){atom, !claim.is_negated, claim.has_alternative});
    }
}

static void let_assertions_win(Script *script, Line line)
{
    Mention *mentions = script->mentions.items;
    for (uint32_t i = line.effects; i < line.end; i++) {
        for (uint32_t other = line.effects; other < line.end; other++) {
            mentions[i].value |= mentions[other].atom == mentions[i].atom && mentions[other].value;
        }
    }
}

static void find_start(Script *script, const Problem *problem)
{
    ARRAY_EACH (const Claim, fact, &problem->facts) {
        AtomKey atom_key;
        uint32_t length = problem_atom_key(problem, *fact, NULL, atom_key);
        uint32_t atom = tuples_find(&script->atoms, atom_key, length);
        if (atom != NONE) {
            script->start[atom] = true;
        }
    }
    for (uint32_t atom = 0; atom < tuples_count(&script->atoms); atom++) {
        const uint32_t *atom_key = tuples_get(&script->atoms, atom);
        script->start[atom] |= atom_key[0] == PREDICATE_EQUAL && atom_key[1] == atom_key[2];
    }
}

static void rewind_script(Script *script)
{
    memcpy(script->state, script->start, tuples_count(&script->atoms) * sizeof(bool));
}

static Script write_script(const Problem *problem, const Moves *moves)
{
    Script script = {.lines = MEMORY_NEW(Line, moves->count + 1), .move_count = moves->count};
    ARRAY_RESIZE(&script.mentions, 0); // so that `items` is never NULL
    for (uint32_t i = 0; i <= moves->count; i++) {
        const Move *move = i < moves->count ? &moves->items[i] : NULL;
        Schema schema = i < moves->count ? problem->schemas.items[move->schema]
                                         : (Schema){.pre = problem->goal};
        Line *line = &script.lines[i];
        line->pre = script.mentions.count;
        mention(&script, problem, schema.pre, move);
        line->effects = script.mentions.count;
        mention(&script, problem, schema.effects, move);
        line->end = script.mentions.count;
        let_assertions_win(&script, *line);
    }
    script.start = MEMORY_NEW(bool, tuples_count(&script.atoms));
    script.state = MEMORY_NEW(bool, tuples_count(&script.atoms));
    find_start(&script, problem);
    rewind_script(&script);
    return script;
}

static void free_script(Script *script)
{
    tuples_free(&script->atoms);
    ARRAY_FREE(&script->mentions);
    free(script->lines);
    free(script->start);
    free(script->state);
}

static bool can_make(const Script *script, uint32_t move)
{
    bool holds = false;
    for (uint32_t i = script->lines[move].pre; i < script->lines[move].effects; i++) {
        Mention part = script->mentions.items[i];
        holds |= script->state[part.atom] == part.value;
        if (!holds && !part.has_alternative) {
            return false;
        }
        holds &= part.has_alternative;
    }
    return true;
}

// `givers`, unless NULL, has for each atom the move that last changed it, plus one.
static void make(Script *script, uint32_t move, uint32_t *givers)
{
    for (uint32_t i = script->lines[move].effects; i < script->lines[move].end; i++) {
        Mention effect = script->mentions.items[i];
        if (givers && script->state[effect.atom] != effect.value) {
            givers[effect.atom] = move + 1;
        }
        script->state[effect.atom] = effect.value;
    }
}

// Leaves out the move, and whichever then cannot be made.
static bool works_without(Script *script, uint32_t left_out, const bool *is_kept, bool *is_made)
{
    rewind_script(script);
    for (uint32_t move = 0; move < script->move_count; move++) {
        is_made[move] =
            is_kept[move] && move != left_out && (move < left_out || can_make(script, move));
        if (is_made[move]) {
            make(script, move, NULL);
        }
    }
    return can_make(script, script->move_count);
}

void sequence_prune(const Problem *problem, const Moves *moves, bool *is_kept)
{
    Script script = write_script(problem, moves);
    bool *is_made = MEMORY_NEW(bool, moves->count);
    for (uint32_t move = 0; move < moves->count; move++) {
        is_kept[move] = true;
    }
    for (bool has_shrunk = true; has_shrunk;) {
        has_shrunk = false;
        for (uint32_t move = 0; move < moves->count; move++) {
            if (is_kept[move] && works_without(&script, move, is_kept, is_made)) {
                memcpy(is_kept, is_made, moves->count * sizeof(bool));
                has_shrunk = true;
            }
        }
    }
    free(is_made);
    free_script(&script);
}

// The earliest move that can, or the start, makes a claim true for a later move or the goal.
typedef struct {
    uint32_t from; // or NONE, for the start
    uint32_t to;
} CausalLink;

// Row `later` has a bit for each move that it must wait for.
typedef BitMatrix Waits;

// Keeps whatever undoes the claim outside the link, on the side where it is now.
static void protect(const Script *script, CausalLink link, Mention needed, Waits waits)
{
    if (link.from != NONE) {
        bitset_add(bit_matrix_row(waits, link.to), link.from);
    }
    for (uint32_t move = 0; move < script->move_count; move++) {
        for (uint32_t i = script->lines[move].effects; i < script->lines[move].end; i++) {
            Mention effect = script->mentions.items[i];
            if (effect.atom != needed.atom || effect.value == needed.value) {
                continue;
            }
            if (move < link.to) {
                bitset_add(bit_matrix_row(waits, link.from), move);
            } else if (move > link.to) {
                bitset_add(bit_matrix_row(waits, move), link.to);
            }
        }
    }
}

static void link_clauses(const Script *script, uint32_t move, const uint32_t *givers, Waits waits)
{
    const Mention *oldest = NULL;
    for (uint32_t i = script->lines[move].pre; i < script->lines[move].effects; i++) {
        const Mention *part = &script->mentions.items[i];
        if (script->state[part->atom] == part->value &&
            (!oldest || givers[part->atom] < givers[oldest->atom])) {
            oldest = part;
        }
        if (part->has_alternative) {
            continue;
        }
        assert(oldest);
        uint32_t from = givers[oldest->atom] ? givers[oldest->atom] - 1 : NONE;
        protect(script, (CausalLink){from, move}, *oldest, waits);
        oldest = NULL;
    }
}

Precedences sequence_loosen(const Problem *problem, const Moves *moves)
{
    Script script = write_script(problem, moves);
    uint32_t *givers = MEMORY_NEW(uint32_t, tuples_count(&script.atoms));
    uint32_t row_words = bitset_words(moves->count);
    size_t word_count = ((size_t)moves->count + 1) * row_words;
    Waits waits = {MEMORY_NEW(uint64_t, word_count), row_words};
    Waits implied = {MEMORY_NEW(uint64_t, word_count), row_words};
    Precedences order = {0};
    for (uint32_t move = 0; move <= moves->count; move++) {
        link_clauses(&script, move, givers, waits);
        make(&script, move, givers);
    }
    for (uint32_t later = 0; later < moves->count; later++) {
        uint64_t *known = bit_matrix_row(implied, later);
        for (uint32_t earlier = later; earlier-- > 0;) {
            if (bitset_has(bit_matrix_row(waits, later), earlier) && !bitset_has(known, earlier)) {
                ARRAY_PUSH(&order, (Precedence){earlier, later});
                bitset_add(known, earlier);
                bitset_add_all(known, bit_matrix_row(implied, earlier), row_words);
            }
        }
    }
    free(implied.bits);
    free(waits.bits);
    free(givers);
    free_script(&script);
    return order;
}
