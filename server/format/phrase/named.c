#include "format/phrase/named.h"

#include "format/phrase/atom.h"
#include "format/phrase/condition.h"

#include <string.h>

#define SIGNS "(), "

static const char *take_word(Compiler *compiler, const char **text)
{
    *text += strspn(*text, " ");
    size_t length = strcspn(*text, SIGNS);
    const char *word = arena_strndup(compiler->arena, *text, length);
    *text += length + strspn(*text + length, " ");
    return word;
}

// False unless the key is `name` or `name(a, b)`.
static bool read_signature(Compiler *compiler, const char *key, Tree *tree)
{
    Scope scope = {0};
    tree->name = take_word(compiler, &key);
    bool is_sound = tree->name[0] != '\0';
    bool has_list = *key == '(';
    for (char sign = '('; *key == sign && scope.count < LIMIT_SLOTS; sign = ',') {
        key++;
        const char *name = take_word(compiler, &key);
        is_sound = is_sound && (name[0] ? scope_find(&scope, name) == NONE : sign == '(');
        if (name[0]) {
            scope.slots[scope.count++] =
                (Slot){name, .kind = SLOT_OBJECT, .type = TYPE_ANY, .is_passive = true};
        }
    }
    tree->slots = arena_copy(compiler->arena, scope.slots, scope.count, sizeof(Slot));
    tree->slot_count = scope.count;
    return is_sound && strcmp(key, has_list ? ")" : "") == 0;
}

void named_declare(Compiler *compiler)
{
    Model *model = compiler->draft;
    Items entries = compiler_entries(compiler, "conditions");
    model->conditions = compiler->conditions = ARENA_NEW(compiler->arena, Tree, entries.count);
    ARRAY_EACH (Item, entry, &entries) {
        Tree *tree = &compiler->conditions[compiler->condition_drafts.count];
        if (!read_signature(compiler, entry->key, tree)) {
            ITEM_KEY_FAULT(entry, "name a condition as it is used: \"night\", or \"afraid(a, b)\"");
            entry->source->has_lost_names = true;
        } else if (atom_is_fixed(tree->name) ||
                   names_find(&compiler->declared_relations, tree->name) != NONE ||
                   names_add(&model->condition_names, tree->name) !=
                       compiler->condition_drafts.count) {
            ITEM_KEY_FAULT(entry, "'%s' means something else already; choose another name",
                           tree->name);
        } else {
            ARRAY_PUSH(&compiler->condition_drafts, (ConditionDraft){entry});
            item_refer(
                entry,
                (Reference){"condition", tree->name, .is_declaration = true, .at = AT_KEY,
                            .length = (uint32_t)(strspn(entry->key, " ") + strlen(tree->name))});
        }
    }
}

static uint32_t count_literals(const Condition *condition)
{
    uint32_t count = 0;
    for (uint32_t i = 0; i < condition->clause_count; i++) {
        count += max_u32(condition->clauses[i].literal_count, 1);
    }
    return count;
}

static void compile(Compiler *compiler, uint32_t id)
{
    ConditionDraft *draft = &compiler->condition_drafts.items[id];
    Tree *tree = &compiler->conditions[id];
    if (draft->is_done) {
        return;
    }
    Scope scope = {.count = tree->slot_count};
    memcpy(scope.slots, tree->slots, tree->slot_count * sizeof(Slot));
    draft->is_open = true;
    compiler->condition_depth++;
    tree->pre = condition_read(compiler, &scope, draft->item);
    compiler->condition_depth--;
    if (count_literals(&tree->pre) > LIMIT_LINE_LITERALS) {
        ITEM_FAULT(
            draft->item,
            "a named condition becomes part of a line, which holds at most %d atoms; split it",
            LIMIT_LINE_LITERALS);
        tree->pre = (Condition){0};
    }
    *draft = (ConditionDraft){draft->item, .is_done = true};
}

void named_finish(Compiler *compiler)
{
    for (uint32_t id = 0; id < compiler->condition_drafts.count; id++) {
        compile(compiler, id);
    }
}

static uint32_t read_arguments(Phrase *phrase, Term *arguments)
{
    uint32_t count = 0;
    if (!phrase_accept(phrase, "(") || phrase_accept(phrase, ")")) {
        return count;
    }
    do {
        Term term = term_read_as(phrase, WANT_PLACE);
        if (term.operand.member_kind != MEMBER_NONE) {
            phrase_fault(phrase, term.at, "a named condition takes roles and objects, not '%s'",
                         term.name);
            phrase->has_failed = true;
        }
        arguments[count++] = term;
    } while (count < LIMIT_SLOTS && phrase_accept(phrase, ","));
    phrase_expect(phrase, ")");
    return count;
}

// `want` is what the atom takes there. Only an object has members or opinions.
static Operand substitute(Phrase *phrase, Operand operand, Want want, const Term *arguments)
{
    if (operand.judge) {
        Operand judge = substitute(phrase, *operand.judge, WANT_OBJECT, arguments);
        operand.judge = arena_copy(phrase->compiler->arena, &judge, 1, sizeof judge);
    }
    if (operand.kind == OPERAND_SLOT) {
        const Term *argument = &arguments[operand.slot];
        if (!term_check(phrase, argument,
                        operand.member_kind == MEMBER_NONE ? want : WANT_OBJECT)) {
            phrase->has_failed = true;
        }
        operand.kind = argument->operand.kind;
        operand.value = argument->operand.value;
        operand.slot = argument->operand.slot;
    }
    return operand;
}

static Condition apply(Phrase *phrase, const Condition *pattern, const Term *arguments)
{
    if (phrase->has_failed) {
        return (Condition){0};
    }
    Clause *clauses = ARENA_NEW(&phrase->arena, Clause, pattern->clause_count);
    for (uint32_t i = 0; i < pattern->clause_count; i++) {
        const Clause *clause = &pattern->clauses[i];
        Literal *literals =
            arena_copy(&phrase->arena, clause->literals, clause->literal_count, sizeof(Literal));
        clauses[i] = (Clause){literals, clause->literal_count};
        for (Literal *literal = literals; literal < literals + clause->literal_count; literal++) {
            for (uint32_t j = 0; j < COUNT_OF(literal->operands); j++) {
                literal->operands[j] =
                    substitute(phrase, literal->operands[j], atom_want(literal, j), arguments);
            }
            clauses[i].slots_read |= literal_slots(literal);
        }
    }
    return (Condition){clauses, pattern->clause_count};
}

bool named_accept(Phrase *phrase, Condition *condition)
{
    Compiler *compiler = phrase->compiler;
    const Token *name = phrase_peek(phrase, 0);
    uint32_t id = token_is_name(name) && !phrase->item->source->is_library
                      ? names_find(&compiler->model->condition_names, name->text)
                      : NONE;
    bool is_call = token_is(phrase_peek(phrase, 1), "(");
    if (id == NONE || token_is(phrase_peek(phrase, 1), ".") ||
        (!is_call && scope_find(phrase->scope, name->text) != NONE)) {
        return false;
    }
    phrase_refer(phrase, phrase_take(phrase), "condition");
    const Tree *tree = &compiler->model->conditions[id];
    Term arguments[LIMIT_SLOTS];
    uint32_t count = read_arguments(phrase, arguments);
    *condition = (Condition){0};
    if (count != tree->slot_count) {
        phrase_fault(phrase, name->at, "'%s' takes %u name%s, not %u; see it under \"conditions\"",
                     tree->name, tree->slot_count, tree->slot_count == 1 ? "" : "s", count);
    } else if (compiler->draft && compiler->condition_drafts.items[id].is_open) {
        phrase_fault(phrase, name->at, "'%s' is defined by itself; take this use out", tree->name);
    } else if (compiler->condition_depth == LIMIT_LINE_DEPTH) {
        phrase_fault(phrase, name->at, "named conditions nest at most %d deep; use fewer",
                     LIMIT_LINE_DEPTH);
    } else {
        if (compiler->draft) {
            compile(compiler, id);
        }
        *condition = apply(phrase, &tree->pre, arguments);
    }
    return true;
}
