#include "format/phrase/atom.h"

#include <string.h>

typedef struct {
    const char *name;
    AtomKind kind;
    uint32_t term_count;
    Want wants[2];
    bool is_fixed; // part of format 1; any other yields to a declared relation of its name
} Test;

static const Test tests[] = {
    {"carried", ATOM_CARRIED, 1, {WANT_OBJECT}},
    {"carries", ATOM_CARRIES, 2, {WANT_OBJECT, WANT_OBJECT}},
    {"doing", ATOM_DOING, 1, {WANT_OBJECT}},
    {"idle", ATOM_IDLE, 1, {WANT_OBJECT}},
    {"inside", ATOM_INSIDE, 2, {WANT_PLACE, WANT_REGION}, true},
    {"is", ATOM_IS, 1, {WANT_OBJECT}, true},
    {"loose", ATOM_LOOSE, 1, {WANT_OBJECT}},
    {"near", ATOM_NEAR, 2, {WANT_PLACE, WANT_PLACE}, true},
    {"possessed", ATOM_POSSESSED, 1, {WANT_OBJECT}},
    {"remembers", ATOM_REMEMBERS, 2, {WANT_OBJECT, WANT_OBJECT}, true},
    {"sees", ATOM_SEES, 2, {WANT_OBJECT, WANT_PLACE}, true},
    {"targets", ATOM_TARGETS, 2, {WANT_OBJECT, WANT_OBJECT}},
};

static const Test *find_test(const char *name)
{
    for (size_t i = 0; i < COUNT_OF(tests); i++) {
        if (strcmp(name, tests[i].name) == 0) {
            return &tests[i];
        }
    }
    return NULL;
}

bool atom_is_fixed(const char *name)
{
    const Test *test = find_test(name);
    return (test && test->is_fixed) || strcmp(name, "opinion") == 0;
}

Want atom_want(const Literal *literal, uint32_t operand)
{
    for (const Test *test = tests; test < tests + COUNT_OF(tests); test++) {
        if (test->kind == literal->kind && operand < test->term_count) {
            return test->wants[operand];
        }
    }
    return WANT_OBJECT;
}

static const Test *test_of_token(const Line *line, const Token *name)
{
    const Compiler *compiler = line->compiler;
    const Test *test = name->kind == TOKEN_WORD ? find_test(name->text) : NULL;
    const Names *relations =
        compiler->draft ? &compiler->declared_relations : &compiler->model->relation_names;
    bool yields = test && !test->is_fixed && !line->item->source->is_library &&
                  names_find(relations, name->text) != NONE;
    return yields ? NULL : test;
}

bool atom_is_built_in(const Line *line, const Token *name)
{
    return test_of_token(line, name) || token_is(name, "opinion");
}

static EventId read_event_name(Line *line)
{
    const Token *name = line_take_name(line, "an event");
    if (!name) {
        return NONE;
    }
    line_refer(line, name, "event");
    return compiler_find(line->compiler, line->item, name->at, "event", name->text,
                         &line->compiler->model->event_names);
}

static void warn_if_unseen(const Line *line, EventId event)
{
    const Compiler *compiler = line->compiler;
    if (event < compiler->tree_drafts.count &&
        !item_get(compiler->tree_drafts.items[event].item, "seen")->json) {
        ITEM_WARN(line->item,
                  "nobody perceives '%s', so nobody remembers it; give that event a \"seen\": {}",
                  names_get(&compiler->model->event_names, event));
    }
}

// What follows a test's terms: a type, an event, a distance or a time.
static void read_particulars(Line *line, Literal *literal)
{
    if (literal->kind == ATOM_IS) {
        line_expect(line, ",");
        const Token *type = line_take_name(line, "a type");
        if (type) {
            line_refer(line, type, "type");
            literal->id = compiler_find_type(line->compiler, line->item, type->at, type->text);
        }
    } else if (literal->kind == ATOM_DOING) {
        line_expect(line, ",");
        literal->id = read_event_name(line);
    } else if (literal->kind == ATOM_NEAR && line_accept(line, ",")) {
        literal->operands[2] = term_read_as(line, WANT_DISTANCE).operand;
    } else if (literal->kind == ATOM_REMEMBERS && line_accept(line, ",")) {
        literal->id = read_event_name(line);
        warn_if_unseen(line, literal->id);
        if (line_accept(line, ",")) {
            literal->operands[2] = term_read_as(line, WANT_TIME).operand;
        }
    }
}

static Literal read_test(Line *line, const Test *test)
{
    Literal literal = {.kind = test->kind, .id = NONE};
    for (uint32_t i = 0; i < test->term_count; i++) {
        line_expect(line, i ? "," : "(");
        literal.operands[i] = term_read_as(line, test->wants[i]).operand;
    }
    read_particulars(line, &literal);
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
    hint_offer_names(&hint, &compiler->model->condition_names);
    hint_offer(&hint, "opinion");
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
    const Test *test = test_of_token(line, name);
    if (test) {
        return read_test(line, test);
    }
    Literal literal = {.kind = ATOM_RELATION};
    const Names *declared = &line->compiler->declared_relations;
    if (line->compiler->draft && !is_pair_next(line) && names_find(declared, name->text) == NONE) {
        report_unknown_relation(line->compiler, line->item, name->at, name->text, declared);
        line->has_failed = true;
    } else {
        line_refer(line, name, "relation");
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
    if (token_is_name(line_peek(line, 0)) && token_is(line_peek(line, 1), "(") &&
        !token_is(line_peek(line, 0), "opinion")) {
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
