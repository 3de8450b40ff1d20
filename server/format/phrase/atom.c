#include "format/phrase/atom.h"

typedef struct {
    const char *name;
    AtomKind kind;
    Want first;
    Want second;
} Test;

static const Test tests[] = {
    {"inside", ATOM_INSIDE, WANT_PLACE, WANT_REGION},
    {"is", ATOM_IS, WANT_OBJECT},
    {"near", ATOM_NEAR, WANT_PLACE, WANT_PLACE},
    {"sees", ATOM_SEES, WANT_OBJECT, WANT_PLACE},
};

static const Test *find_test(const Token *name)
{
    for (size_t i = 0; i < COUNT_OF(tests); i++) {
        if (token_is(name, tests[i].name)) {
            return &tests[i];
        }
    }
    return NULL;
}

bool atom_is_built_in(const Token *name)
{
    return find_test(name) != NULL;
}

static Literal read_test(Line *line, const Test *test)
{
    Literal literal = {.kind = test->kind};
    line_expect(line, "(");
    literal.operands[0] = term_read_as(line, test->first).operand;
    line_expect(line, ",");
    if (test->kind == ATOM_IS) {
        const Token *type = line_take_name(line, "a type");
        literal.id =
            type ? compiler_find_type(line->compiler, line->item, type->at, type->text) : NONE;
    } else {
        literal.operands[1] = term_read_as(line, test->second).operand;
    }
    if (test->kind == ATOM_NEAR && line_accept(line, ",")) {
        literal.operands[2] = term_read_as(line, WANT_DISTANCE).operand;
    }
    line_expect(line, ")");
    return literal;
}

void atom_read_pair(Line *line, Operand *from, Operand *to)
{
    line_expect(line, "(");
    *from = term_read_object(line).operand;
    line_expect(line, ",");
    *to = term_read_object(line).operand;
    line_expect(line, ")");
}

static void report_unknown_relation(Compiler *compiler, const Item *item, uint32_t at,
                                    const char *name, const Names *known)
{
    Hint hint = item_hint(item, name);
    hint_offer_names(&hint, known);
    for (size_t i = 0; i < COUNT_OF(tests); i++) {
        hint_offer(&hint, tests[i].name);
    }
    compiler_unknown(compiler, item, at, "relation", name, &hint);
}

void atom_check_relations(Compiler *compiler)
{
    ARRAY_EACH (const Mention, read, &compiler->relation_reads) {
        const char *name = names_get(&compiler->model->relation_names, read->id);
        if (names_find(&compiler->declared_relations, name) == NONE) {
            report_unknown_relation(compiler, read->item, read->at, name,
                                    &compiler->declared_relations);
        }
    }
    compiler->relation_reads.count = 0;
}

// In a world, the effect that declares a relation may not have been read yet.
static RelationId find_relation(Line *line, const Token *name)
{
    Compiler *compiler = line->compiler;
    if (compiler->draft) {
        RelationId id = compiler_add_name(compiler, &compiler->draft->relation_names, name->text);
        ARRAY_PUSH(&compiler->relation_reads, (Mention){line->item, name->at, id});
        return id;
    }
    const Names *relations = &compiler->model->relation_names;
    RelationId id = names_find(relations, name->text);
    if (id == NONE) {
        report_unknown_relation(compiler, line->item, name->at, name->text, relations);
    }
    return id;
}

// If not, an unknown name is more likely a misspelt test, as in `naer(a, b, 3)`, than a relation.
static bool is_pair_next(const Line *line)
{
    return token_is(line_peek(line, 2), ",") && token_is(line_peek(line, 4), ")");
}

static Literal read_call(Line *line)
{
    const Token *name = line_take(line);
    const Test *test = find_test(name);
    if (test) {
        return read_test(line, test);
    }
    Literal literal = {.kind = ATOM_RELATION};
    const Names *declared = &line->compiler->declared_relations;
    if (token_is(name, "opinion") || token_is(name, "remembers")) {
        LINE_FAIL(line, name->at,
                  "this version of Walkon keeps no memories, so '%s' cannot be tested here; use a "
                  "state key or a relation",
                  name->text);
    } else if (line->compiler->draft && !is_pair_next(line) &&
               names_find(declared, name->text) == NONE) {
        report_unknown_relation(line->compiler, line->item, name->at, name->text, declared);
        line->has_failed = true;
    } else {
        literal.id = find_relation(line, name);
        atom_read_pair(line, &literal.operands[0], &literal.operands[1]);
    }
    return literal;
}

static bool accept_comparison(Line *line, Literal *literal)
{
    static const struct {
        const char *sign;
        AtomKind kind;
        bool is_negated;
    } comparisons[] = {
        {"==", ATOM_EQUAL},
        {"=", ATOM_EQUAL},
        {"!=", ATOM_EQUAL, true},
        {"<", ATOM_LESS},
        {">", ATOM_GREATER},
        {"<=", ATOM_LESS_OR_EQUAL},
        {">=", ATOM_GREATER_OR_EQUAL},
    };
    for (size_t i = 0; i < COUNT_OF(comparisons); i++) {
        if (line_accept(line, comparisons[i].sign)) {
            literal->kind = comparisons[i].kind;
            literal->negated = comparisons[i].is_negated;
            return true;
        }
    }
    return false;
}

static bool are_comparable(const Term *left, const Term *right, AtomKind kind)
{
    if ((left->sorts & SORT_NUMERIC) && (right->sorts & SORT_NUMERIC)) {
        return true;
    }
    if (term_is_broken(left) || term_is_broken(right)) {
        return true;
    }
    return kind == ATOM_EQUAL && left->sorts == right->sorts && left->sorts != SORT_POINT;
}

Literal atom_read(Line *line)
{
    if (token_is_name(line_peek(line, 0)) && token_is(line_peek(line, 1), "(")) {
        return read_call(line);
    }
    Term left = term_read(line);
    Literal literal = {.kind = ATOM_FLAG, .operands = {left.operand}};
    if (!accept_comparison(line, &literal)) {
        if (!(left.sorts & SORT_FLAG)) {
            LINE_FAIL(line, left.at, "'%s' is not true or false; %s", left.name,
                      left.sorts & SORT_NUMERIC ? "compare it with a number"
                                                : "test a state key, as in who.busy");
        }
        return literal;
    }
    Term right = left.sorts == SORT_TEXT ? term_read_as(line, WANT_TEXT) : term_read(line);
    literal.operands[1] = right.operand;
    if (!are_comparable(&left, &right, literal.kind)) {
        line_fault(line, left.at,
                   "cannot compare '%s' with '%s'; compare two numbers, or two objects by == or !=",
                   left.name, right.name);
    }
    return literal;
}
