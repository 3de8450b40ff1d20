#include "format/phrase/value.h"

#include <string.h>

static Value read_place(Compiler *compiler, const Item *item)
{
    if (!json_is_string(item->json)) {
        Vec2 point = {0};
        field_point(item, &point);
        return value_point(point);
    }
    return value_read_term(compiler, &(Scope){0}, item, WANT_POINT).operand.value;
}

Value value_read(Compiler *compiler, const Item *item, SlotKind kind)
{
    switch (kind) {
    case SLOT_POINT:
        return read_place(compiler, item);
    case SLOT_FLAG:
        return value_number(field_flag(item, false));
    case SLOT_TIME:
        if (json_is_string(item->json) && strchr(json_string_value(item->json), ':')) {
            return value_number(field_clock(item, 0));
        }
        return value_number(field_seconds(item, 0));
    case SLOT_ZONE:
        return value_zone(compiler_look_up(compiler, item, "zone", &compiler->model->zone_names));
    default:
        assert(kind == SLOT_NUMBER);
        return value_number(field_number(item, ANY_NUMBER, 0));
    }
}

static Term read_constant(Compiler *compiler, const Item *item, Want want)
{
    Term term = {.sorts = SORT_BROKEN, .name = "", .at = AT_VALUE, .type = NONE};
    static const SlotKind kinds[] = {
        [WANT_POINT] = SLOT_POINT,
        [WANT_NUMBER] = SLOT_NUMBER,
        [WANT_FLAG] = SLOT_FLAG,
        [WANT_TIME] = SLOT_TIME,
    };
    if (want < COUNT_OF(kinds) && kinds[want] != SLOT_OBJECT) {
        term.operand = operand_of_value(value_read(compiler, item, kinds[want]));
    } else {
        item_expected(item, want == WANT_TEXT ? "text in quotes" : "a name in quotes");
    }
    return term;
}

// JSON has quoted the string already, so a name or a line of speech needs no quotes of its own.
static Phrase open_operand(Compiler *compiler, const Scope *scope, const Item *item, Want want)
{
    const Model *model = compiler->model;
    const char *text = json_string_value(item->json);
    bool is_quoted = text[0] == '\'' || text[0] == '"';
    bool has_structure = is_quoted || text[0] == '[' || text[0] == '(' || strchr(text, '.');
    bool wants_name = want == WANT_OBJECT || want == WANT_POINT || want == WANT_ZONE;
    bool is_known = scope_find(scope, text) != NONE ||
                    (wants_name && (names_find(&model->object_names, text) != NONE ||
                                    names_find(&model->zone_names, text) != NONE));
    if (is_known || (want == WANT_TEXT && !is_quoted) || (wants_name && !has_structure)) {
        return phrase_open_whole(compiler, scope, item, TOKEN_QUOTED);
    }
    return phrase_open(compiler, scope, item, "an operand");
}

Term value_read_term(Compiler *compiler, const Scope *scope, const Item *item, Want want)
{
    if (!json_is_string(item->json)) {
        return read_constant(compiler, item, want);
    }
    Phrase phrase = open_operand(compiler, scope, item, want);
    phrase.is_in_tree = true;
    Term term = term_read_as(&phrase, want);
    if (scope->count == 0 && term.operand.member_kind != MEMBER_NONE) {
        phrase_fault(&phrase, term.at, "'%s' can be used only inside a tree; give a name or [x, y]",
                     term.name);
    }
    phrase_close(&phrase);
    term.name = json_string_value(item->json);
    return term;
}
