// What follows the dot of a term. It is accepted if any type that the term admits declares it.
#include "format/phrase/term.h"

bool term_admits(const Compiler *compiler, const Term *term, TypeId type)
{
    return term->is_exact ? type == term->type : model_type_is(compiler->model, type, term->type);
}

bool term_could_be(const Compiler *compiler, const Term *term, TypeId type)
{
    if (term->is_exact && term->type != NONE && type != NONE) {
        return model_type_is(compiler->model, term->type, type);
    }
    return compiler_could_be(compiler, term->type, type);
}

unsigned term_key_sorts(const Compiler *compiler, const Term *term, KeyId key)
{
    const Model *model = compiler->model;
    unsigned sorts = 0;
    for (TypeId id = 0; key != NONE && id < names_count(&model->type_names); id++) {
        const Type *type = &model->types[id];
        uint32_t field = sparse_get(type->field_of_key, key);
        if (field == NONE) {
            continue;
        }
        Sort sort = type->fields[field].is_flag ? SORT_FLAG : SORT_NUMBER;
        if (!(sorts & sort) && term_admits(compiler, term, id)) {
            sorts |= sort;
        }
    }
    return sorts;
}

typedef ARRAY(SymbolId) Symbols;

static void list_spots(const Type *type, Symbols *spots)
{
    spots->count = 0;
    for (SymbolId side = SYMBOL_FRONT; side <= SYMBOL_RIGHT; side++) {
        ARRAY_PUSH(spots, side);
    }
    for (uint32_t i = 0; i < type->spot_count; i++) {
        ARRAY_PUSH(spots, type->spots[i].name);
    }
    for (uint32_t i = 0; i < type->show_count; i++) {
        if (type->shows[i].kind == SHOW_DROPS) {
            ARRAY_PUSH(spots, type->shows[i].symbol);
        }
    }
}

static bool has_spot(const Compiler *compiler, const Term *term, SymbolId name)
{
    Symbols spots = {0};
    bool is_found = false;
    for (TypeId id = 0; !is_found && id < names_count(&compiler->model->type_names); id++) {
        if (term_admits(compiler, term, id)) {
            list_spots(&compiler->model->types[id], &spots);
            ARRAY_EACH (SymbolId, spot, &spots) {
                is_found = is_found || *spot == name;
            }
        }
    }
    ARRAY_FREE(&spots);
    return is_found;
}

static Names list_members(const Compiler *compiler, const Term *term)
{
    const Model *model = compiler->model;
    Names members = {0};
    Symbols spots = {0};
    for (TypeId id = 0; id < names_count(&model->type_names); id++) {
        if (!term_admits(compiler, term, id)) {
            continue;
        }
        for (uint32_t i = 0; i < model->types[id].field_count; i++) {
            names_add(&members, names_get(&model->key_names, model->types[id].fields[i].key));
        }
        list_spots(&model->types[id], &spots);
        ARRAY_EACH (SymbolId, spot, &spots) {
            names_add(&members, names_get(&model->symbols, *spot));
        }
    }
    ARRAY_FREE(&spots);
    return members;
}

static void report_unknown_member(Phrase *phrase, const Term *term, const Token *name)
{
    Compiler *compiler = phrase->compiler;
    if (names_find(&compiler->model->key_names, name->text) != NONE) {
        if (!compiler->has_broken_type) {
            phrase_fault(phrase, name->at,
                         "'%s' is of type '%s', which has no state key '%s'; add it to that type's "
                         "\"state\"",
                         term->name, compiler_type_name(compiler, term->type), name->text);
        }
        return;
    }
    Names members = list_members(compiler, term);
    Hint hint = item_hint(phrase->item, name->text);
    hint_offer_names(&hint, &members);
    compiler_unknown(compiler, phrase->item, name->at, "state key or spot", name->text, &hint);
    names_free(&members);
}

Term term_read_member(Phrase *phrase, Term object)
{
    Term broken = {.sorts = SORT_BROKEN, .name = object.name, .at = object.at, .type = NONE};
    const Token *name = phrase_take_name(phrase, "a state key or a spot");
    if (!name || term_is_broken(&object) || !term_check(phrase, &object, WANT_OBJECT)) {
        return broken;
    }
    const Model *model = phrase->compiler->model;
    Term term = object;
    term.name = arena_printf(&phrase->arena, "%s.%s", object.name, name->text);
    term.operand.member_kind = MEMBER_KEY;
    term.operand.member = names_find(&model->key_names, name->text);
    term.sorts = term_key_sorts(phrase->compiler, &object, term.operand.member);
    if (term.sorts) {
        phrase_refer(phrase, name, "state key");
        return term;
    }
    term.operand.member_kind = MEMBER_SPOT;
    term.operand.member = names_find(&model->symbols, name->text);
    term.sorts = SORT_POINT;
    if (has_spot(phrase->compiler, &object, term.operand.member)) {
        phrase_refer(phrase, name, "spot");
        return term;
    }
    report_unknown_member(phrase, &object, name);
    return broken;
}
