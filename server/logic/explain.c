#include "logic/explain.h"

#include <string.h>

typedef struct {
    Text *text;
    const Reading *reading;
    const Tree *tree;
} Explainer;

static const char *const atom_words[] = {
    [ATOM_EQUAL] = "==",
    [ATOM_LESS] = "<",
    [ATOM_LESS_OR_EQUAL] = "<=",
    [ATOM_GREATER] = ">",
    [ATOM_GREATER_OR_EQUAL] = ">=",
    [ATOM_IS] = "is",
    [ATOM_NEAR] = "near",
    [ATOM_INSIDE] = "inside",
    [ATOM_SEES] = "sees",
    [ATOM_REMEMBERS] = "remembers",
    [ATOM_DOING] = "doing",
    [ATOM_TARGETS] = "targets",
    [ATOM_CARRIES] = "carries",
    [ATOM_IDLE] = "idle",
    [ATOM_LOOSE] = "loose",
    [ATOM_POSSESSED] = "possessed",
    [ATOM_CARRIED] = "carried",
};

static void write_name(Text *text, const char *name)
{
    const char *word = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_";
    bool is_plain = name[strspn(name, word)] == '\0';
    text_printf(text, "%s", is_plain ? "" : "'");
    for (const char *at = name; *at; at++) {
        text_printf(text, *at == '\'' ? "%c'" : "%c", *at);
    }
    text_printf(text, "%s", is_plain ? "" : "'");
}

static void write_base(const Explainer *explainer, const Operand *operand)
{
    Text *text = explainer->text;
    const Scene *scene = explainer->reading->scene;
    const Value *value = reading_base(explainer->reading, operand);
    switch ((ValueKind)value->kind) {
    case VALUE_OBJECT:
        write_name(text, model_object_name(scene->model, value->id));
        break;
    case VALUE_ZONE:
        write_name(text, names_get(&scene->model->zone_names, value->id));
        break;
    case VALUE_SYMBOL:
        text_printf(text, "\"%s\"", symbols_text(&scene->world.symbols, value->id));
        break;
    case VALUE_NUMBER:
        text_printf(text, "%g", value->number);
        break;
    case VALUE_POINT:
        text_printf(text, "[%g, %g]", value->point.x, value->point.y);
        break;
    case VALUE_NONE:
    case VALUE_GROUP: {
        const Tree *tree = explainer->tree;
        write_name(text, tree && operand->slot < tree->slot_count ? tree->slots[operand->slot].name
                                                                  : "_");
        break;
    }
    }
}

static void write_operand(const Explainer *explainer, const Operand *operand)
{
    if (operand->kind == OPERAND_TIME) {
        text_printf(explainer->text, "time");
        return;
    }
    const Model *model = explainer->reading->scene->model;
    if (operand->member_kind == MEMBER_OPINION) {
        text_printf(explainer->text, "opinion(");
        write_base(explainer, operand->judge);
        text_printf(explainer->text, ", ");
        write_base(explainer, operand);
        text_printf(explainer->text, ", ");
        write_name(explainer->text, names_get(&model->key_names, operand->member));
        text_printf(explainer->text, ")");
        return;
    }
    write_base(explainer, operand);
    if (operand->member_kind != MEMBER_NONE) {
        const Names *names =
            operand->member_kind == MEMBER_KEY ? &model->key_names : &model->symbols;
        text_printf(explainer->text, ".");
        write_name(explainer->text, names_get(names, operand->member));
    }
}

static void write_argument(const Explainer *explainer, const Operand *operand)
{
    if (operand->kind != OPERAND_ABSENT) {
        text_printf(explainer->text, ", ");
        write_operand(explainer, operand);
    }
}

static void write_call(const Explainer *explainer, const char *name, const Literal *literal)
{
    const Model *model = explainer->reading->scene->model;
    const Operand *operands = literal->operands;
    write_name(explainer->text, name);
    text_printf(explainer->text, "(");
    write_operand(explainer, &operands[0]);
    write_argument(explainer, &operands[1]);
    if (literal->kind != ATOM_RELATION && literal->id != NONE) {
        text_printf(explainer->text, ", ");
        write_name(explainer->text,
                   names_get(literal->kind == ATOM_IS ? &model->type_names : &model->event_names,
                             literal->id));
    }
    write_argument(explainer, &operands[2]);
    text_printf(explainer->text, ")");
}

static void write_literal(const Explainer *explainer, const Literal *literal)
{
    if (literal->negated) {
        text_printf(explainer->text, "not ");
    }
    if (literal->kind == ATOM_FLAG) {
        write_operand(explainer, &literal->operands[0]);
    } else if (literal->kind <= ATOM_GREATER_OR_EQUAL) {
        write_operand(explainer, &literal->operands[0]);
        text_printf(explainer->text, " %s ", atom_words[literal->kind]);
        write_operand(explainer, &literal->operands[1]);
    } else if (literal->kind == ATOM_RELATION) {
        const Model *model = explainer->reading->scene->model;
        write_call(explainer, names_get(&model->relation_names, literal->id), literal);
    } else {
        write_call(explainer, atom_words[literal->kind], literal);
    }
}

void explain_clause(Text *text, const Reading *reading, const Tree *tree, const Clause *clause)
{
    Explainer explainer = {text, reading, tree};
    for (uint32_t i = 0; i < clause->literal_count; i++) {
        text_printf(text, "%s", i ? " or " : "");
        write_literal(&explainer, &clause->literals[i]);
    }
}

void explain_false(Text *text, const Reading *reading, const Tree *tree, const Clause *clause)
{
    text_printf(text, "`");
    explain_clause(text, reading, tree, clause);
    text_printf(text, "` is false");
}
