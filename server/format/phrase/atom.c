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

static const Test *test_of_token(const Phrase *phrase, const Token *name)
{
    const Compiler *compiler = phrase->compiler;
    const Test *test = name->kind == TOKEN_WORD ? find_test(name->text) : NULL;
    const Names *relations =
        compiler->draft ? &compiler->declared_relations : &compiler->model->relation_names;
    bool yields = test && !test->is_fixed && !phrase->item->source->is_library &&
                  names_find(relations, name->text) != NONE;
    return yields ? NULL : test;
}

bool atom_is_built_in(const Phrase *phrase, const Token *name)
{
    return test_of_token(phrase, name) || token_is(name, "opinion");
}

static EventId read_event_name(Phrase *phrase)
{
    const Token *name = phrase_take_name(phrase, "an event");
    if (!name) {
        return NONE;
    }
    phrase_refer(phrase, name, "event");
    return compiler_find(phrase->compiler, phrase->item, name->at, "event", name->text,
                         &phrase->compiler->model->event_names);
}

static void warn_if_unseen(const Phrase *phrase, EventId event)
{
    const Compiler *compiler = phrase->compiler;
    if (event < compiler->tree_drafts.count &&
        !item_get(compiler->tree_drafts.items[event].item, "seen")->json) {
        ITEM_WARN(phrase->item,
                  "nobody perceives '%s', so nobody remembers it; give that event a \"seen\": {}",
                  names_get(&compiler->model->event_names, event));
    }
}

// What follows a test's terms: a type, an event, a distance or a time.
static void read_particulars(Phrase *phrase, Literal *literal)
{
    if (literal->kind == ATOM_IS) {
        phrase_expect(phrase, ",");
        const Token *type = phrase_take_name(phrase, "a type");
        if (type) {
            phrase_refer(phrase, type, "type");
            literal->id = compiler_find_type(phrase->compiler, phrase->item, type->at, type->text);
        }
    } else if (literal->kind == ATOM_DOING) {
        phrase_expect(phrase, ",");
        literal->id = read_event_name(phrase);
    } else if (literal->kind == ATOM_NEAR && phrase_accept(phrase, ",")) {
        literal->operands[2] = term_read_as(phrase, WANT_DISTANCE).operand;
    } else if (literal->kind == ATOM_REMEMBERS && phrase_accept(phrase, ",")) {
        literal->id = read_event_name(phrase);
        warn_if_unseen(phrase, literal->id);
        if (phrase_accept(phrase, ",")) {
            literal->operands[2] = term_read_as(phrase, WANT_TIME).operand;
        }
    }
}

static Literal read_test(Phrase *phrase, const Test *test)
{
    Literal literal = {.kind = test->kind, .id = NONE};
    for (uint32_t i = 0; i < test->term_count; i++) {
        phrase_expect(phrase, i ? "," : "(");
        literal.operands[i] = term_read_as(phrase, test->wants[i]).operand;
    }
    read_particulars(phrase, &literal);
    phrase_expect(phrase, ")");
    return literal;
}

void atom_read_pair(Phrase *phrase, Operand *from, Operand *to)
{
    phrase_expect(phrase, "(");
    *from = term_read_object(phrase).operand;
    phrase_expect(phrase, ",");
    *to = term_read_object(phrase).operand;
    phrase_expect(phrase, ")");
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
static RelationId find_relation(Phrase *phrase, const Token *name)
{
    Compiler *compiler = phrase->compiler;
    if (compiler->draft) {
        RelationId id = compiler_add_name(compiler, &compiler->draft->relation_names, name->text);
        ARRAY_PUSH(&compiler->relation_reads, (Mention){phrase->item, name->at, id});
        return id;
    }
    const Names *relations = &compiler->model->relation_names;
    RelationId id = names_find(relations, name->text);
    if (id == NONE) {
        report_unknown_relation(compiler, phrase->item, name->at, name->text, relations);
    }
    return id;
}

// If not, an unknown name is more likely a misspelt test, as in `naer(a, b, 3)`, than a relation.
static bool is_pair_next(const Phrase *phrase)
{
    return token_is(phrase_peek(phrase, 2), ",") && token_is(phrase_peek(phrase, 4), ")");
}

static Literal read_call(Phrase *phrase)
{
    const Token *name = phrase_take(phrase);
    const Test *test = test_of_token(phrase, name);
    if (test) {
        return read_test(phrase, test);
    }
    Literal literal = {.kind = ATOM_RELATION};
    const Names *declared = &phrase->compiler->declared_relations;
    if (phrase->compiler->draft && !is_pair_next(phrase) &&
        names_find(declared, name->text) == NONE) {
        report_unknown_relation(phrase->compiler, phrase->item, name->at, name->text, declared);
        phrase->has_failed = true;
    } else {
        phrase_refer(phrase, name, "relation");
        literal.id = find_relation(phrase, name);
        atom_read_pair(phrase, &literal.operands[0], &literal.operands[1]);
    }
    return literal;
}

static bool accept_comparison(Phrase *phrase, Literal *literal)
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
        if (phrase_accept(phrase, comparisons[i].sign)) {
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

Literal atom_read(Phrase *phrase)
{
    if (token_is_name(phrase_peek(phrase, 0)) && token_is(phrase_peek(phrase, 1), "(") &&
        !token_is(phrase_peek(phrase, 0), "opinion")) {
        return read_call(phrase);
    }
    Term left = term_read(phrase);
    Literal literal = {.kind = ATOM_FLAG, .operands = {left.operand}};
    if (!accept_comparison(phrase, &literal)) {
        if (!(left.sorts & SORT_FLAG)) {
            PHRASE_FAIL(phrase, left.at, "'%s' is not true or false; %s", left.name,
                        left.sorts & SORT_NUMERIC ? "compare it with a number"
                                                  : "test a state key, as in who.busy");
        }
        return literal;
    }
    Term right = left.sorts == SORT_TEXT ? term_read_as(phrase, WANT_TEXT) : term_read(phrase);
    literal.operands[1] = right.operand;
    if (!are_comparable(&left, &right, literal.kind)) {
        phrase_fault(
            phrase, left.at,
            "cannot compare '%s' with '%s'; compare two numbers, or two objects by == or !=",
            left.name, right.name);
    }
    return literal;
}
