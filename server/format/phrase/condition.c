#include "format/phrase/condition.h"

#include "format/phrase/atom.h"
#include "format/phrase/named.h"

#include <string.h>

// A formula in conjunctive normal form. Its parts live as long as the phrase.
typedef struct {
    Clause *clauses;
    uint32_t clause_count;
    uint32_t literal_count; // over all clauses
} Formula;

static Formula read_disjunction(Phrase *phrase, bool is_negated, uint32_t depth);

// A clause that is always false has no literal, but takes room all the same.
static bool check_size(Phrase *phrase, uint32_t literal_count, uint32_t clause_count)
{
    if (max_u32(literal_count, clause_count) > LIMIT_LINE_LITERALS) {
        PHRASE_FAIL(phrase, 0,
                    "with its 'or's multiplied out, this line is over the limit of %d atoms; split "
                    "it into a list of lines",
                    LIMIT_LINE_LITERALS);
    }
    return !phrase->has_failed;
}

static Formula conjoin(Phrase *phrase, Formula a, Formula b)
{
    Formula both = {NULL, a.clause_count + b.clause_count, a.literal_count + b.literal_count};
    if (!check_size(phrase, both.literal_count, both.clause_count)) {
        return a;
    }
    both.clauses = ARENA_NEW(&phrase->arena, Clause, both.clause_count);
    memcpy(both.clauses, a.clauses, a.clause_count * sizeof(Clause));
    memcpy(both.clauses + a.clause_count, b.clauses, b.clause_count * sizeof(Clause));
    return both;
}

static Clause join_clauses(Phrase *phrase, const Clause *a, const Clause *b)
{
    uint32_t count = a->literal_count + b->literal_count;
    Literal *literals = ARENA_NEW(&phrase->arena, Literal, count);
    memcpy(literals, a->literals, a->literal_count * sizeof(Literal));
    memcpy(literals + a->literal_count, b->literals, b->literal_count * sizeof(Literal));
    return (Clause){literals, count, a->slots_read | b->slots_read};
}

static Formula disjoin(Phrase *phrase, Formula a, Formula b)
{
    Formula either = {.literal_count =
                          a.literal_count * b.clause_count + b.literal_count * a.clause_count};
    if (!check_size(phrase, either.literal_count, a.clause_count * b.clause_count)) {
        return a;
    }
    either.clauses = ARENA_NEW(&phrase->arena, Clause, a.clause_count * b.clause_count);
    for (uint32_t i = 0; i < a.clause_count; i++) {
        for (uint32_t j = 0; j < b.clause_count; j++) {
            either.clauses[either.clause_count++] =
                join_clauses(phrase, &a.clauses[i], &b.clauses[j]);
        }
    }
    return either;
}

static Formula formula_of_literal(Phrase *phrase, Literal literal, bool is_negated)
{
    literal.negated = literal.negated != is_negated;
    Clause clause = {arena_copy(&phrase->arena, &literal, 1, sizeof literal), 1,
                     literal_slots(&literal)};
    return (Formula){arena_copy(&phrase->arena, &clause, 1, sizeof clause), 1, 1};
}

// A formula that is always true has no clause, and one that is always false has an empty one.
static Formula formula_of_condition(Phrase *phrase, const Condition *condition, bool is_negated)
{
    Formula truth = {ARENA_NEW(&phrase->arena, Clause, 1)};
    Formula falsehood = {truth.clauses, 1};
    truth.clauses->literals = ARENA_NEW(&phrase->arena, Literal, 1);
    Formula whole = is_negated ? falsehood : truth;
    for (uint32_t i = 0; i < condition->clause_count && !phrase->has_failed; i++) {
        const Clause *clause = &condition->clauses[i];
        Formula part = is_negated ? truth : falsehood;
        for (uint32_t j = 0; j < clause->literal_count; j++) {
            Formula one = formula_of_literal(phrase, clause->literals[j], is_negated);
            part = is_negated ? conjoin(phrase, part, one) : disjoin(phrase, part, one);
        }
        whole = is_negated ? disjoin(phrase, whole, part) : conjoin(phrase, whole, part);
    }
    return whole;
}

static Formula read_atom(Phrase *phrase, bool is_negated)
{
    Condition named;
    return named_accept(phrase, &named) ? formula_of_condition(phrase, &named, is_negated)
                                        : formula_of_literal(phrase, atom_read(phrase), is_negated);
}

// `not` is carried down to the atoms, and swaps `and` with `or` on its way.
static Formula read_factor(Phrase *phrase, bool is_negated, uint32_t depth)
{
    while (phrase_accept(phrase, "not")) {
        is_negated = !is_negated;
    }
    if (depth == LIMIT_LINE_DEPTH && token_is(phrase_peek(phrase, 0), "(")) {
        PHRASE_FAIL(phrase, phrase_peek(phrase, 0)->at,
                    "parentheses nest at most %d deep; use fewer", LIMIT_LINE_DEPTH);
    }
    if (!phrase_accept(phrase, "(")) {
        return read_atom(phrase, is_negated);
    }
    Formula formula = read_disjunction(phrase, is_negated, depth + 1);
    phrase_expect(phrase, ")");
    return formula;
}

static Formula read_conjunction(Phrase *phrase, bool is_negated, uint32_t depth)
{
    Formula formula = read_factor(phrase, is_negated, depth);
    while (phrase_accept(phrase, "and")) {
        Formula next = read_factor(phrase, is_negated, depth);
        formula = is_negated ? disjoin(phrase, formula, next) : conjoin(phrase, formula, next);
    }
    return formula;
}

static Formula read_disjunction(Phrase *phrase, bool is_negated, uint32_t depth)
{
    Formula formula = read_conjunction(phrase, is_negated, depth);
    while (phrase_accept(phrase, "or")) {
        Formula next = read_conjunction(phrase, is_negated, depth);
        formula = is_negated ? conjoin(phrase, formula, next) : disjoin(phrase, formula, next);
    }
    return formula;
}

Condition condition_read_phrase(Phrase *phrase)
{
    Compiler *compiler = phrase->compiler;
    phrase->is_in_tree = false;
    Formula formula = read_disjunction(phrase, false, 0);
    if (!phrase_has_ended(phrase)) {
        phrase_expected(phrase, "'and', 'or' or the end of the line");
    }
    if (!compiler_spend(compiler, BUDGET_LITERALS, formula.literal_count, phrase->item)) {
        return (Condition){0};
    }
    Clause *clauses =
        arena_copy(compiler->arena, formula.clauses, formula.clause_count, sizeof(Clause));
    for (Clause *clause = clauses; clause < clauses + formula.clause_count; clause++) {
        clause->literals =
            arena_copy(compiler->arena, clause->literals, clause->literal_count, sizeof(Literal));
    }
    return (Condition){clauses, formula.clause_count};
}

Condition condition_read(Compiler *compiler, const Scope *scope, const Item *item)
{
    ARRAY(Clause) clauses = {0};
    Items lines = item_elements(item);
    ARRAY_EACH (const Item, element, &lines) {
        if (compiler->spent[BUDGET_LITERALS] > LIMIT_LITERALS) {
            break;
        }
        Phrase phrase =
            phrase_open(compiler, scope, element, "a condition such as \"not who.busy\"");
        Condition part = condition_read_phrase(&phrase);
        phrase_close(&phrase);
        for (uint32_t i = 0; i < part.clause_count; i++) {
            ARRAY_PUSH(&clauses, part.clauses[i]);
        }
    }
    Condition condition = {COMPILER_KEEP(compiler, clauses), clauses.count};
    ARRAY_FREE(&clauses);
    return condition;
}
