#include "format/phrase/term.h"

#include <string.h>

typedef struct {
    const char *description;
    unsigned sorts;
    bool takes_group;
} Wanted;

static const Wanted wants[] = {
    [WANT_OBJECT] = {"a role or an object", SORT_OBJECT, true},
    [WANT_SOMEONE] = {"a role or an object", SORT_OBJECT},
    [WANT_PLACE] = {"a place: a role, object, spot, zone or point",
                    SORT_OBJECT | SORT_ZONE | SORT_POINT, true},
    [WANT_POINT] = {"a place: a role, object, spot, zone or point",
                    SORT_OBJECT | SORT_ZONE | SORT_POINT},
    [WANT_ZONE] = {"a zone", SORT_ZONE},
    [WANT_REGION] = {"a zone or a crowd", SORT_ZONE},
    [WANT_NUMBER] = {"a number", SORT_NUMBER | SORT_TIME | SORT_DISTANCE},
    [WANT_FLAG] = {"true or false", SORT_FLAG},
    [WANT_TIME] = {"a time such as 2s", SORT_NUMBER | SORT_TIME},
    [WANT_DISTANCE] = {"a distance such as 2m", SORT_NUMBER | SORT_DISTANCE},
    [WANT_PACE] = {"a pace such as stroll or run", SORT_NUMBER},
    [WANT_TEXT] = {"a word, or text in quotes", SORT_TEXT},
};

static const struct {
    Sort sort;
    Want want;
} slot_kinds[] = {
    [SLOT_OBJECT] = {SORT_OBJECT, WANT_OBJECT}, [SLOT_POINT] = {SORT_POINT, WANT_POINT},
    [SLOT_NUMBER] = {SORT_NUMBER, WANT_NUMBER}, [SLOT_FLAG] = {SORT_FLAG, WANT_FLAG},
    [SLOT_TIME] = {SORT_TIME, WANT_TIME},       [SLOT_TEXT] = {SORT_TEXT, WANT_TEXT},
    [SLOT_ZONE] = {SORT_ZONE, WANT_ZONE},
};

static Term make_term(const Token *token, unsigned sorts, Operand operand)
{
    return (Term){operand, sorts, token->text, token->at, .type = NONE};
}

static Term make_broken(const Token *token)
{
    return make_term(token, SORT_BROKEN, (Operand){0});
}

Want term_want_of_slot(const Slot *slot)
{
    return slot_kinds[slot->kind].want;
}

Term term_of_slot(const Scope *scope, uint32_t slot, uint32_t at)
{
    const Slot *known = &scope->slots[slot];
    return (Term){
        .operand = {.kind = OPERAND_SLOT, .slot = slot},
        .sorts = known->type == NONE ? SORT_BROKEN : slot_kinds[known->kind].sort,
        .name = known->name,
        .at = at,
        .type = known->kind == SLOT_OBJECT ? known->type : NONE,
        .is_group = known->is_group,
        .is_passive = known->is_passive,
    };
}

// The library knows no world, so a world's names must not change what its words mean.
static uint32_t find_in_world(const Phrase *phrase, const Names *names, const Token *name)
{
    return phrase->item->source->is_library ? NONE : names_find(names, name->text);
}

static bool find_zone(const Phrase *phrase, const Token *name, Term *term)
{
    ZoneId zone = find_in_world(phrase, &phrase->compiler->model->zone_names, name);
    if (zone != NONE) {
        *term = make_term(name, SORT_ZONE, operand_of_value(value_zone(zone)));
    }
    return zone != NONE;
}

bool term_find(const Phrase *phrase, const Token *name, Term *term)
{
    if (!token_is_name(name)) {
        return false;
    }
    uint32_t slot = scope_find(phrase->scope, name->text);
    if (slot != NONE) {
        *term = term_of_slot(phrase->scope, slot, name->at);
        return true;
    }
    const Model *model = phrase->compiler->model;
    ObjectId object = find_in_world(phrase, &model->object_names, name);
    if (object == NONE) {
        return find_zone(phrase, name, term);
    }
    TypeId type = model->objects[object].type;
    *term = make_term(name, type == NONE ? SORT_BROKEN : SORT_OBJECT,
                      operand_of_value(value_object(object)));
    term->type = type;
    term->is_exact = true;
    term->is_passive = true;
    return true;
}

void term_refer(const Phrase *phrase, const Token *name, const Term *term)
{
    if (term->operand.kind == OPERAND_SLOT) {
        phrase_refer(phrase, name, item_kind_within(phrase->scope->entry, "role"));
    } else {
        phrase_refer(phrase, name, term->sorts == SORT_ZONE ? "zone" : "object");
    }
}

static Term report_unknown(Phrase *phrase, const Token *name, const char *what, bool may_be_pace)
{
    Hint hint = item_hint(phrase->item, name->text);
    for (uint32_t i = 0; i < phrase->scope->count; i++) {
        hint_offer(&hint, phrase->scope->slots[i].name);
    }
    for (uint32_t i = 0; may_be_pace && i < PACE_COUNT; i++) {
        hint_offer(&hint, verb_paces[i].name);
    }
    hint_offer_names(&hint, &phrase->compiler->model->zone_names);
    hint_offer_names(&hint, &phrase->compiler->model->object_names);
    if (!phrase->scope->is_broken) {
        compiler_unknown(phrase->compiler, phrase->item, name->at, what, name->text, &hint);
    }
    return make_broken(name);
}

Term term_read_object(Phrase *phrase)
{
    const Token *name = phrase_take_name(phrase, wants[WANT_OBJECT].description);
    Term term = make_broken(phrase_peek(phrase, 0));
    if (name && !term_find(phrase, name, &term)) {
        return report_unknown(phrase, name, "role or object", false);
    }
    if (name) {
        term_refer(phrase, name, &term);
    }
    term_check(phrase, &term, WANT_OBJECT);
    return term.sorts == SORT_OBJECT ? term : make_broken(name ? name : phrase_peek(phrase, 0));
}

static double take_number(Phrase *phrase, Unit *unit)
{
    const Token *token = phrase_peek(phrase, 0);
    if (token->kind != TOKEN_QUANTITY) {
        phrase_expected(phrase, "a number");
        return 0;
    }
    phrase_take(phrase);
    if (*unit != UNIT_NONE && token->quantity.unit != UNIT_NONE && *unit != token->quantity.unit) {
        phrase_fault(phrase, token->at, "'%s' has the wrong kind of unit here", token->text);
    } else if (token->quantity.unit != UNIT_NONE) {
        *unit = token->quantity.unit;
    }
    if (fabs(token->quantity.number) > LIMIT_NUMBER) {
        PHRASE_FAIL(phrase, token->at, "%s is out of range; use a number from %d to %d",
                    token->text, -LIMIT_NUMBER, LIMIT_NUMBER);
        return 0;
    }
    return token->quantity.number;
}

static Term read_quantity(Phrase *phrase)
{
    static const Sort unit_sorts[] = {
        [UNIT_NONE] = SORT_NUMBER,
        [UNIT_SECONDS] = SORT_TIME,
        [UNIT_METRES] = SORT_DISTANCE,
        [UNIT_CLOCK] = SORT_TIME,
    };
    const Token *first = phrase_peek(phrase, 0);
    Unit unit = UNIT_NONE;
    Operand operand = operand_of_value(value_number(take_number(phrase, &unit)));
    if (phrase_accept(phrase, "..")) {
        operand.kind = OPERAND_RANGE;
        operand.high = take_number(phrase, &unit);
        if (!phrase->is_in_tree) {
            phrase_fault(phrase, first->at,
                         "a range is drawn by chance, so it cannot be used here; "
                         "give one number");
        } else if (operand.high < operand.value.number) {
            phrase_fault(phrase, first->at, "this range runs backwards; put the low end first");
        }
    }
    return make_term(first, unit_sorts[unit], operand);
}

static Term read_point(Phrase *phrase)
{
    const Token *bracket = phrase_take(phrase);
    Unit unit = UNIT_METRES;
    double x = take_number(phrase, &unit);
    phrase_accept(phrase, ",");
    double y = take_number(phrase, &unit);
    phrase_expect(phrase, token_is(bracket, "[") ? "]" : ")");
    if (fmax(fabs(x), fabs(y)) > LIMIT_COORDINATE_M) {
        phrase_fault(phrase, bracket->at, "this point is out of range; keep within %d m of [0, 0]",
                     LIMIT_COORDINATE_M);
    }
    Term term =
        make_term(bracket, SORT_POINT, operand_of_value(value_point((Vec2){(float)x, (float)y})));
    term.name = arena_printf(&phrase->arena, "[%g, %g]", x, y);
    return term;
}

// `opinion(judge, who, trait)` is `who.trait`, as the judge sees it.
static Term read_opinion(Phrase *phrase)
{
    const Token *word = phrase_take(phrase);
    phrase_expect(phrase, "(");
    Operand judge = term_read_object(phrase).operand;
    phrase_expect(phrase, ",");
    Term who = term_read_object(phrase);
    phrase_expect(phrase, ",");
    Term term = term_read_member(phrase, who);
    phrase_expect(phrase, ")");
    if (term.sorts == SORT_POINT) {
        phrase_fault(phrase, term.at, "'%s' is a spot; an opinion is of a state key", term.name);
    }
    if (term.sorts == SORT_POINT || term_is_broken(&term)) {
        return make_broken(word);
    }
    term.operand.member_kind = MEMBER_OPINION;
    term.operand.judge = arena_copy(phrase->compiler->arena, &judge, 1, sizeof judge);
    return make_term(word, SORT_NUMBER, term.operand);
}

// A slot of the same name wins over a keyword, and so does anything that has a member.
static bool read_keyword(Phrase *phrase, Term *term)
{
    const Token *word = phrase_peek(phrase, 0);
    if (scope_find(phrase->scope, word->text) != NONE || token_is(phrase_peek(phrase, 1), ".")) {
        return false;
    }
    if (phrase_accept(phrase, "time")) {
        *term = make_term(word, SORT_TIME, (Operand){.kind = OPERAND_TIME});
        return true;
    }
    if (phrase_accept(phrase, "true") || phrase_accept(phrase, "false")) {
        *term = make_term(word, SORT_FLAG, operand_of_value(value_number(token_is(word, "true"))));
        return true;
    }
    return false;
}

static Term read_any(Phrase *phrase, const Wanted *wanted, bool may_be_pace)
{
    const Token *first = phrase_peek(phrase, 0);
    Term term = make_broken(first);
    if (first->kind == TOKEN_QUANTITY) {
        return read_quantity(phrase);
    }
    if (token_is(first, "[") || token_is(first, "(")) {
        return read_point(phrase);
    }
    if (token_is(first, "opinion") && token_is(phrase_peek(phrase, 1), "(")) {
        return read_opinion(phrase);
    }
    if (read_keyword(phrase, &term) || !phrase_take_name(phrase, wanted->description)) {
        return term;
    }
    bool is_known = term_find(phrase, first, &term);
    if (!is_known && first->kind == TOKEN_WORD && strchr("0123456789", first->text[0])) {
        phrase_fault(phrase, first->at, "cannot read '%s'; the units are ms, s, min, h, cm and m",
                     first->text);
    } else if (!is_known) {
        term = report_unknown(phrase, first, "name", may_be_pace);
    } else {
        // An object and a zone may share a name.
        if (wanted->sorts == SORT_ZONE && term.is_exact && !token_is(phrase_peek(phrase, 0), ".") &&
            !term_is_crowd(phrase->compiler, &term)) {
            find_zone(phrase, first, &term);
        }
        term_refer(phrase, first, &term);
    }
    return phrase_accept(phrase, ".") ? term_read_member(phrase, term) : term;
}

Term term_read(Phrase *phrase)
{
    return read_any(phrase, &(Wanted){"a name or a number"}, false);
}

// Any word is a clip, a prop or a line of speech, unless it names a text parameter.
static Term read_text(Phrase *phrase)
{
    const Token *token = phrase_peek(phrase, 0);
    if (!phrase_take_name(phrase, wants[WANT_TEXT].description)) {
        return make_broken(token);
    }
    uint32_t slot = token->kind == TOKEN_SPEECH ? NONE : scope_find(phrase->scope, token->text);
    if (slot != NONE && phrase->scope->slots[slot].kind == SLOT_TEXT) {
        Term term = term_of_slot(phrase->scope, slot, token->at);
        term_refer(phrase, token, &term);
        return term;
    }
    Value symbol = value_symbol(compiler_symbol(phrase->compiler, token->text));
    return make_term(token, SORT_TEXT, operand_of_value(symbol));
}

uint32_t term_peek_pace(const Phrase *phrase)
{
    const Token *word = phrase_peek(phrase, 0);
    for (uint32_t i = 0; i < PACE_COUNT; i++) {
        if (token_is(word, verb_paces[i].name) && scope_find(phrase->scope, word->text) == NONE) {
            return i;
        }
    }
    return NONE;
}

Term term_read_as(Phrase *phrase, Want want)
{
    uint32_t pace = want == WANT_PACE ? term_peek_pace(phrase) : NONE;
    if (pace != NONE) {
        Operand factor = operand_of_value(value_number(verb_paces[pace].factor));
        return make_term(phrase_take(phrase), SORT_NUMBER, factor);
    }
    if (want == WANT_TEXT) {
        return read_text(phrase);
    }
    const Token *first = phrase_peek(phrase, 0);
    bool may_be_pace = want == WANT_PACE || want == WANT_DISTANCE || want == WANT_REGION;
    Term term = read_any(phrase, &wants[want], may_be_pace);
    return term_check(phrase, &term, want) ? term : make_broken(first);
}

static bool is_of_wanted_sort(const Compiler *compiler, const Term *term, Want want)
{
    const Operand *operand = &term->operand;
    bool is_written_out = operand->kind == OPERAND_CONSTANT || operand->kind == OPERAND_RANGE;
    if (want == WANT_PACE && is_written_out && operand->member_kind == MEMBER_NONE) {
        return false;
    }
    if (want == WANT_SOMEONE && term->sorts == SORT_POINT) {
        return !is_written_out && operand->member_kind == MEMBER_NONE;
    }
    if (want == WANT_REGION && term->sorts == SORT_OBJECT) {
        return term_could_be(compiler, term, TYPE_CROWD);
    }
    return (term->sorts & wants[want].sorts) != 0;
}

bool term_check(Phrase *phrase, const Term *term, Want want)
{
    if (term_is_broken(term)) {
        return true;
    }
    const Value *value = &term->operand.value;
    if (!is_of_wanted_sort(phrase->compiler, term, want)) {
        phrase_fault(phrase, term->at, "expected %s, not '%s'", wants[want].description,
                     term->name);
    } else if (term->is_group && !wants[want].takes_group) {
        phrase_fault(phrase, term->at,
                     "'%s' stands for several; take them one by one with \"each\"", term->name);
    } else if ((want == WANT_TIME || want == WANT_DISTANCE) && value->kind == VALUE_NUMBER &&
               (value->number < 0 || fmax(value->number, term->operand.high) > LIMIT_SECONDS)) {
        phrase_fault(phrase, term->at, "%s is out of range; use a number from 0 to %d", term->name,
                     LIMIT_SECONDS);
    } else {
        return true;
    }
    return false;
}
