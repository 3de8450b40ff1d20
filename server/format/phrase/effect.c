#include "format/phrase/effect.h"

#include "format/phrase/atom.h"

bool effect_accept_relation(Line *line, bool is_cleared, Effect *effect)
{
    if (!token_is_name(line_peek(line, 0)) || !token_is(line_peek(line, 1), "(")) {
        return false;
    }
    const Token *name = line_take(line);
    if (atom_is_built_in(line, name)) {
        LINE_FAIL(line, name->at,
                  "'%s' is worked out, not stored; change a state key or a relation", name->text);
        return true;
    }
    line_refer(line, name, "relation");
    Compiler *compiler = line->compiler;
    Names *relations = &compiler->draft->relation_names;
    effect->kind = is_cleared ? EFFECT_UNRELATE : EFFECT_RELATE;
    effect->id = compiler_add_name(compiler, relations, name->text);
    names_add(&compiler->declared_relations, names_get(relations, effect->id));
    atom_read_pair(line, &effect->subject, &effect->other);
    return true;
}

static EffectKind read_operator(Line *line)
{
    const Token *sign = line_peek(line, 0);
    if (!line_accept(line, "+=") && !line_accept(line, "-=")) {
        // A leaf may leave it out: `who: set mood 0.5`.
        if (!line_accept(line, "=") && !line->is_in_tree) {
            line_expected(line, "'=', '+=' or '-='");
        }
        return EFFECT_ASSIGN;
    }
    if (line->is_in_tree) {
        line_fault(line, sign->at, "'set' cannot use '%s'; do that in the event's \"post\"",
                   sign->text);
    }
    return token_is(sign, "+=") ? EFFECT_ADD : EFFECT_SUBTRACT;
}

static Operand read_amount(Line *line, const Term *key, EffectKind kind)
{
    Term amount = term_read(line);
    bool is_flag_value = kind == EFFECT_ASSIGN && (amount.sorts & SORT_FLAG);
    if (is_flag_value && (key->sorts & SORT_FLAG)) {
        term_check(line, &amount, WANT_FLAG);
    } else if (key->sorts & SORT_NUMBER) {
        term_check(line, &amount, WANT_NUMBER);
    } else {
        line_fault(line, key->at, "'%s' is a flag; it can only become true or false", key->name);
    }
    return amount.operand;
}

Effect effect_read_change(Line *line, const Term *object, bool is_cleared)
{
    Term key = term_read_member(line, *object);
    Effect effect = {EFFECT_ASSIGN, key.operand.member, object->operand,
                     operand_of_value(value_number(!is_cleared))};
    if (key.sorts == SORT_POINT) {
        LINE_FAIL(line, key.at, "'%s' is a spot, which cannot change; name a state key", key.name);
    } else if (!is_cleared && !line_has_ended(line)) {
        effect.kind = read_operator(line);
        effect.other = read_amount(line, &key, effect.kind);
    } else if (!(key.sorts & SORT_FLAG) && !(is_cleared && line->is_in_tree)) {
        line_fault(line, key.at, "'%s' is a number; give it a value, as in %s = 1", key.name,
                   key.name);
    }
    return effect;
}

static Effect read_post_line(Line *line)
{
    bool is_cleared = line_accept(line, "not");
    Effect effect = {0};
    if (effect_accept_relation(line, is_cleared, &effect)) {
        return effect;
    }
    Term object = term_read_object(line);
    if (term_is_broken(&object) && !token_is(line_peek(line, 0), ".")) {
        line->has_failed = true;
    }
    line_expect(line, ".");
    return effect_read_change(line, &object, is_cleared);
}

const Effect *effect_read_post(Compiler *compiler, const Scope *scope, const Item *item,
                               uint32_t *count)
{
    Items lines = item_elements(item);
    *count = compiler_spend(compiler, BUDGET_LITERALS, lines.count, item) ? lines.count : 0;
    Effect *effects = ARENA_NEW(compiler->arena, Effect, *count);
    for (uint32_t i = 0; i < *count; i++) {
        Line line = line_open(compiler, scope, &lines.items[i], "an effect such as \"who.busy\"");
        effects[i] = read_post_line(&line);
        line_close(&line);
    }
    return effects;
}
