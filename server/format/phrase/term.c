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
static uint32_t find_in_world(const Line *line, const Names *names, const Token *name)
{
    return line->item->source->is_library ? NONE : names_find(names, name->text);
}

static bool find_zone(const Line *line, const Token *name, Term *term)
{
    ZoneId zone = find_in_world(line, &line->compiler->model->zone_names, name);
    if (zone != NONE) {
        *term = make_term(name, SORT_ZONE, operand_of_value(value_zone(zone)));
    }
    return zone != NONE;
}

bool term_find(const Line *line, const Token *name, Term *term)
{
    if (!token_is_name(name)) {
        return false;
    }
    uint32_t slot = scope_find(line->scope, name->text);
    if (slot != NONE) {
        *term = term_of_slot(line->scope, slot, name->at);
        return true;
    }
    const Model *model = line->compiler->model;
    ObjectId object = find_in_world(line, &model->object_names, name);
    if (object == NONE) {
        return find_zone(line, name, term);
    }
    TypeId type = model->objects[object].type;
    *term = make_term(name, type == NONE ? SORT_BROKEN : SORT_OBJECT,
                      operand_of_value(value_object(object)));
    term->type = type;
    term->is_exact = true;
    term->is_passive = true;
    return true;
}

void term_refer(const Line *line, const Token *name, const Term *term)
{
    if (term->operand.kind == OPERAND_SLOT) {
        line_refer(line, name, item_kind_within(line->scope->entry, "role"));
    } else {
        line_refer(line, name, term->sorts == SORT_ZONE ? "zone" : "object");
    }
}

static Term report_unknown(Line *line, const Token *name, const char *what, bool may_be_pace)
{
    Hint hint = item_hint(line->item, name->text);
    for (uint32_t i = 0; i < line->scope->count; i++) {
        hint_offer(&hint, line->scope->slots[i].name);
    }
    for (uint32_t i = 0; may_be_pace && i < PACE_COUNT; i++) {
        hint_offer(&hint, verb_paces[i].name);
    }
    hint_offer_names(&hint, &line->compiler->model->zone_names);
    hint_offer_names(&hint, &line->compiler->model->object_names);
    if (!line->scope->is_broken) {
        compiler_unknown(line->compiler, line->item, name->at, what, name->text, &hint);
    }
    return make_broken(name);
}

Term term_read_object(Line *line)
{
    const Token *name = line_take_name(line, wants[WANT_OBJECT].description);
    Term term = make_broken(line_peek(line, 0));
    if (name && !term_find(line, name, &term)) {
        return report_unknown(line, name, "role or object", false);
    }
    if (name) {
        term_refer(line, name, &term);
    }
    term_check(line, &term, WANT_OBJECT);
    return term.sorts == SORT_OBJECT ? term : make_broken(name ? name : line_peek(line, 0));
}

static double take_number(Line *line, Unit *unit)
{
    const Token *token = line_peek(line, 0);
    if (token->kind != TOKEN_QUANTITY) {
        line_expected(line, "a number");
        return 0;
    }
    line_take(line);
    if (*unit != UNIT_NONE && token->quantity.unit != UNIT_NONE && *unit != token->quantity.unit) {
        line_fault(line, token->at, "'%s' has the wrong kind of unit here", token->text);
    } else if (token->quantity.unit != UNIT_NONE) {
        *unit = token->quantity.unit;
    }
    if (fabs(token->quantity.number) > LIMIT_NUMBER) {
        LINE_FAIL(line, token->at, "%s is out of range; use a number from %d to %d", token->text,
                  -LIMIT_NUMBER, LIMIT_NUMBER);
        return 0;
    }
    return token->quantity.number;
}

static Term read_quantity(Line *line)
{
    static const Sort unit_sorts[] = {
        [UNIT_NONE] = SORT_NUMBER,
        [UNIT_SECONDS] = SORT_TIME,
        [UNIT_METRES] = SORT_DISTANCE,
        [UNIT_CLOCK] = SORT_TIME,
    };
    const Token *first = line_peek(line, 0);
    Unit unit = UNIT_NONE;
    Operand operand = operand_of_value(value_number(take_number(line, &unit)));
    if (line_accept(line, "..")) {
        operand.kind = OPERAND_RANGE;
        operand.high = take_number(line, &unit);
        if (!line->is_in_tree) {
            line_fault(line, first->at,
                       "a range is drawn by chance, so it cannot be used here; "
                       "give one number");
        } else if (operand.high < operand.value.number) {
            line_fault(line, first->at, "this range runs backwards; put the low end first");
        }
    }
    return make_term(first, unit_sorts[unit], operand);
}

static Term read_point(Line *line)
{
    const Token *bracket = line_take(line);
    Unit unit = UNIT_METRES;
    double x = take_number(line, &unit);
    line_accept(line, ",");
    double y = take_number(line, &unit);
    line_expect(line, token_is(bracket, "[") ? "]" : ")");
    if (fmax(fabs(x), fabs(y)) > LIMIT_COORDINATE_M) {
        line_fault(line, bracket->at, "this point is out of range; keep within %d m of [0, 0]",
                   LIMIT_COORDINATE_M);
    }
    Term term =
        make_term(bracket, SORT_POINT, operand_of_value(value_point((Vec2){(float)x, (float)y})));
    term.name = arena_printf(&line->arena, "[%g, %g]", x, y);
    return term;
}

// `opinion(judge, who, trait)` is `who.trait`, as the judge sees it.
static Term read_opinion(Line *line)
{
    const Token *word = line_take(line);
    line_expect(line, "(");
    Operand judge = term_read_object(line).operand;
    line_expect(line, ",");
    Term who = term_read_object(line);
    line_expect(line, ",");
    Term term = term_read_member(line, who);
    line_expect(line, ")");
    if (term.sorts == SORT_POINT) {
        line_fault(line, term.at, "'%s' is a spot; an opinion is of a state key", term.name);
    }
    if (term.sorts == SORT_POINT || term_is_broken(&term)) {
        return make_broken(word);
    }
    term.operand.member_kind = MEMBER_OPINION;
    term.operand.judge = arena_copy(line->compiler->arena, &judge, 1, sizeof judge);
    return make_term(word, SORT_NUMBER, term.operand);
}

// A slot of the same name wins over a keyword, and so does anything that has a member.
static bool read_keyword(Line *line, Term *term)
{
    const Token *word = line_peek(line, 0);
    if (scope_find(line->scope, word->text) != NONE || token_is(line_peek(line, 1), ".")) {
        return false;
    }
    if (line_accept(line, "time")) {
        *term = make_term(word, SORT_TIME, (Operand){.kind = OPERAND_TIME});
        return true;
    }
    if (line_accept(line, "true") || line_accept(line, "false")) {
        *term = make_term(word, SORT_FLAG, operand_of_value(value_number(token_is(word, "true"))));
        return true;
    }
    return false;
}

static Term read_any(Line *line, const Wanted *wanted, bool may_be_pace)
{
    const Token *first = line_peek(line, 0);
    Term term = make_broken(first);
    if (first->kind == TOKEN_QUANTITY) {
        return read_quantity(line);
    }
    if (token_is(first, "[") || token_is(first, "(")) {
        return read_point(line);
    }
    if (token_is(first, "opinion") && token_is(line_peek(line, 1), "(")) {
        return read_opinion(line);
    }
    if (read_keyword(line, &term) || !line_take_name(line, wanted->description)) {
        return term;
    }
    bool is_known = term_find(line, first, &term);
    if (!is_known && first->kind == TOKEN_WORD && strchr("0123456789", first->text[0])) {
        line_fault(line, first->at, "cannot read '%s'; the units are ms, s, min, h, cm and m",
                   first->text);
    } else if (!is_known) {
        term = report_unknown(line, first, "name", may_be_pace);
    } else {
        // An object and a zone may share a name.
        if (wanted->sorts == SORT_ZONE && term.is_exact && !token_is(line_peek(line, 0), ".") &&
            !term_is_crowd(line->compiler, &term)) {
            find_zone(line, first, &term);
        }
        term_refer(line, first, &term);
    }
    return line_accept(line, ".") ? term_read_member(line, term) : term;
}

Term term_read(Line *line)
{
    return read_any(line, &(Wanted){"a name or a number"}, false);
}

// Any word is a clip, a prop or a line of speech, unless it names a text parameter.
static Term read_text(Line *line)
{
    const Token *token = line_peek(line, 0);
    if (!line_take_name(line, wants[WANT_TEXT].description)) {
        return make_broken(token);
    }
    uint32_t slot = token->kind == TOKEN_SPEECH ? NONE : scope_find(line->scope, token->text);
    if (slot != NONE && line->scope->slots[slot].kind == SLOT_TEXT) {
        Term term = term_of_slot(line->scope, slot, token->at);
        term_refer(line, token, &term);
        return term;
    }
    Value symbol = value_symbol(compiler_symbol(line->compiler, token->text));
    return make_term(token, SORT_TEXT, operand_of_value(symbol));
}

uint32_t term_peek_pace(const Line *line)
{
    const Token *word = line_peek(line, 0);
    for (uint32_t i = 0; i < PACE_COUNT; i++) {
        if (token_is(word, verb_paces[i].name) && scope_find(line->scope, word->text) == NONE) {
            return i;
        }
    }
    return NONE;
}

Term term_read_as(Line *line, Want want)
{
    uint32_t pace = want == WANT_PACE ? term_peek_pace(line) : NONE;
    if (pace != NONE) {
        Operand factor = operand_of_value(value_number(verb_paces[pace].factor));
        return make_term(line_take(line), SORT_NUMBER, factor);
    }
    if (want == WANT_TEXT) {
        return read_text(line);
    }
    const Token *first = line_peek(line, 0);
    bool may_be_pace = want == WANT_PACE || want == WANT_DISTANCE || want == WANT_REGION;
    Term term = read_any(line, &wants[want], may_be_pace);
    return term_check(line, &term, want) ? term : make_broken(first);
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

bool term_check(Line *line, const Term *term, Want want)
{
    if (term_is_broken(term)) {
        return true;
    }
    const Value *value = &term->operand.value;
    if (!is_of_wanted_sort(line->compiler, term, want)) {
        line_fault(line, term->at, "expected %s, not '%s'", wants[want].description, term->name);
    } else if (term->is_group && !wants[want].takes_group) {
        line_fault(line, term->at, "'%s' stands for several; take them one by one with \"each\"",
                   term->name);
    } else if ((want == WANT_TIME || want == WANT_DISTANCE) && value->kind == VALUE_NUMBER &&
               (value->number < 0 || fmax(value->number, term->operand.high) > LIMIT_SECONDS)) {
        line_fault(line, term->at, "%s is out of range; use a number from 0 to %d", term->name,
                   LIMIT_SECONDS);
    } else {
        return true;
    }
    return false;
}
