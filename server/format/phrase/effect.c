#include "format/phrase/effect.h"

#include "format/phrase/atom.h"

bool effect_accept_relation(Phrase *phrase, bool is_cleared, Effect *effect)
{
    if (!token_is_name(phrase_peek(phrase, 0)) || !token_is(phrase_peek(phrase, 1), "(")) {
        return false;
    }
    const Token *name = phrase_take(phrase);
    if (atom_is_built_in(phrase, name)) {
        PHRASE_FAIL(phrase, name->at,
                    "'%s' is worked out, not stored; change a state key or a relation", name->text);
        return true;
    }
    phrase_refer(phrase, name, "relation");
    Compiler *compiler = phrase->compiler;
    Names *relations = &compiler->draft->relation_names;
    effect->kind = is_cleared ? EFFECT_UNRELATE : EFFECT_RELATE;
    effect->id = compiler_add_name(compiler, relations, name->text);
    names_add(&compiler->declared_relations, names_get(relations, effect->id));
    atom_read_pair(phrase, &effect->subject, &effect->other);
    return true;
}

static EffectKind read_operator(Phrase *phrase)
{
    const Token *sign = phrase_peek(phrase, 0);
    if (!phrase_accept(phrase, "+=") && !phrase_accept(phrase, "-=")) {
        // A leaf may leave it out: `who: set mood 0.5`.
        if (!phrase_accept(phrase, "=") && !phrase->is_in_tree) {
            phrase_expected(phrase, "'=', '+=' or '-='");
        }
        return EFFECT_ASSIGN;
    }
    if (phrase->is_in_tree) {
        phrase_fault(phrase, sign->at, "'set' cannot use '%s'; do that in the event's \"post\"",
                     sign->text);
    }
    return token_is(sign, "+=") ? EFFECT_ADD : EFFECT_SUBTRACT;
}

static Operand read_amount(Phrase *phrase, const Term *key, EffectKind kind)
{
    Term amount = term_read(phrase);
    bool is_flag_value = kind == EFFECT_ASSIGN && (amount.sorts & SORT_FLAG);
    if (is_flag_value && (key->sorts & SORT_FLAG)) {
        term_check(phrase, &amount, WANT_FLAG);
    } else if (key->sorts & SORT_NUMBER) {
        term_check(phrase, &amount, WANT_NUMBER);
    } else {
        phrase_fault(phrase, key->at, "'%s' is a flag; it can only become true or false",
                     key->name);
    }
    return amount.operand;
}

Effect effect_read_change(Phrase *phrase, const Term *object, bool is_cleared)
{
    Term key = term_read_member(phrase, *object);
    Effect effect = {EFFECT_ASSIGN, key.operand.member, object->operand,
                     operand_of_value(value_number(!is_cleared))};
    if (key.sorts == SORT_POINT) {
        PHRASE_FAIL(phrase, key.at, "'%s' is a spot, which cannot change; name a state key",
                    key.name);
    } else if (!is_cleared && !phrase_has_ended(phrase)) {
        effect.kind = read_operator(phrase);
        effect.other = read_amount(phrase, &key, effect.kind);
    } else if (!(key.sorts & SORT_FLAG) && !(is_cleared && phrase->is_in_tree)) {
        phrase_fault(phrase, key.at, "'%s' is a number; give it a value, as in %s = 1", key.name,
                     key.name);
    }
    return effect;
}

static Effect read_post_line(Phrase *phrase)
{
    bool is_cleared = phrase_accept(phrase, "not");
    Effect effect = {0};
    if (effect_accept_relation(phrase, is_cleared, &effect)) {
        return effect;
    }
    Term object = term_read_object(phrase);
    if (term_is_broken(&object) && !token_is(phrase_peek(phrase, 0), ".")) {
        phrase->has_failed = true;
    }
    phrase_expect(phrase, ".");
    return effect_read_change(phrase, &object, is_cleared);
}

const Effect *effect_read_post(Compiler *compiler, const Scope *scope, const Item *item,
                               uint32_t *count)
{
    Items lines = item_elements(item);
    *count = compiler_spend(compiler, BUDGET_LITERALS, lines.count, item) ? lines.count : 0;
    Effect *effects = ARENA_NEW(compiler->arena, Effect, *count);
    for (uint32_t i = 0; i < *count; i++) {
        Phrase phrase =
            phrase_open(compiler, scope, &lines.items[i], "an effect such as \"who.busy\"");
        effects[i] = read_post_line(&phrase);
        phrase_close(&phrase);
    }
    return effects;
}
