// Conditions and sums that are no mere flags, spelt out for every choice of their parameters.
#include "logic/effects.h"
#include "logic/evaluate.h"
#include "plan/story/poser.h"

enum {
    MOST_COLUMNS = 8,
    MOST_ROWS = 100000,
    ROWS_PER_EFFORT = 16,
};

// A parameter of the schema, and where the evaluator looks for its value.
typedef struct {
    ClaimTerm parameter;
    Value *value;
    uint32_t first; // entity
    uint32_t count;
} Column;

typedef struct {
    Drafter *drafter;
    Value slots[LIMIT_SLOTS];
    Reading reading;
    Column columns[MOST_COLUMNS];
    uint32_t column_count;
    ClaimTerm row[MOST_COLUMNS + 1];
    bool is_beyond; // the row has an amount that is off its scale
    uint64_t next_row;
    uint64_t row_count;
} Table;

static void table_begin(Table *table, Drafter *drafter)
{
    const Poser *poser = drafter->poser;
    *table = (Table){drafter, .row_count = 1};
    memcpy(table->slots, drafter->cast.slots, drafter->cast.tree->slot_count * sizeof(Value));
    table->reading = (Reading){poser->storyline->scene, table->slots, .supposition = &poser->start};
}

static Domain domain_of(const Table *table, ClaimTerm parameter)
{
    return table->drafter->parameters[parameter & ~TERM_PARAMETER];
}

static void add_column(Table *table, ClaimTerm parameter, Value *value)
{
    const Poser *poser = table->drafter->poser;
    for (uint32_t i = 0; i < table->column_count; i++) {
        if (table->columns[i].value == value) {
            return;
        }
    }
    Column column = {parameter, value, 0, poser->object_count};
    Domain domain = domain_of(table, parameter);
    if (domain.type == NONE) {
        column.first = poser->scales[domain.key].first_entity;
        column.count = poser->scales[domain.key].values.count + poser->breadth.is_lenient;
    }
    table->columns[table->column_count++] = column;
    table->row_count *= column.count;
    if (table->row_count > MOST_ROWS) {
        table->drafter->is_too_large = true;
        table->row_count = 0;
    }
}

static void add_role(Table *table, const Operand *operand)
{
    const Drafter *drafter = table->drafter;
    if (operand->kind != OPERAND_SLOT ||
        drafter->cast.tree->slots[operand->slot].kind != SLOT_OBJECT) {
        return;
    }
    ClaimTerm term = drafter->chosen[operand->slot];
    if (term & TERM_PARAMETER) {
        add_column(table, term, &table->slots[operand->slot]);
    } else {
        table->slots[operand->slot] = value_object(drafter->poser->problem->entities.items[term]);
    }
}

// A counted number becomes a constant, which each row sets.
static void add_operand(Table *table, Operand *operand, uint32_t sense)
{
    Drafter *drafter = table->drafter;
    if (operand->member_kind == MEMBER_KEY &&
        repertoire_counts(&drafter->poser->repertoire, operand->member)) {
        ClaimTerm before = drafter_fluent(drafter, operand, operand->member, sense)->before;
        *operand = (Operand){OPERAND_CONSTANT};
        add_column(table, before, &operand->value);
        return;
    }
    add_role(table, operand);
    if (operand->judge) {
        add_role(table, operand->judge);
    }
}

// Returns false if the entity is not of the column's type.
static bool set_cell(Table *table, const Column *column, uint32_t entity)
{
    const Poser *poser = table->drafter->poser;
    Domain domain = domain_of(table, column->parameter);
    if (domain.type != NONE) {
        *column->value = value_object(poser->problem->entities.items[entity]);
        return model_object_is(poser->model, column->value->id, domain.type);
    }
    const Scale *scale = &poser->scales[domain.key];
    bool is_beyond = entity == scale_beyond(scale);
    table->is_beyond |= is_beyond;
    *column->value = value_number(is_beyond ? 0 : scale->values.items[entity - column->first]);
    return true;
}

static bool table_next(Table *table)
{
    while (table->next_row < table->row_count && !table->drafter->is_too_large) {
        table->drafter->poser->storyline->effort += table->next_row % ROWS_PER_EFFORT == 0;
        uint64_t rest = table->next_row++;
        bool fits = true;
        table->is_beyond = false;
        for (uint32_t i = 0; fits && i < table->column_count; i++) {
            const Column *column = &table->columns[i];
            table->row[i] = column->first + (uint32_t)(rest % column->count);
            rest /= column->count;
            fits = set_cell(table, column, table->row[i]);
        }
        if (fits) {
            return true;
        }
    }
    return false;
}

// Uses the row for the columns' parameters.
static Claim table_claim(Table *table, uint32_t predicate)
{
    for (uint32_t i = 0; i < table->column_count; i++) {
        table->row[i] = table->columns[i].parameter;
    }
    return problem_make_claim(table->drafter->poser->problem, predicate, table->row, false);
}

Claim tables_test(Drafter *drafter, const Literal *literal, uint32_t sense)
{
    Table table;
    table_begin(&table, drafter);
    Literal test = *literal;
    for (size_t i = 0; i < COUNT_OF(test.operands); i++) {
        add_operand(&table, &test.operands[i], sense);
    }
    uint32_t predicate = poser_add_predicate(drafter->poser, table.column_count);
    while (table_next(&table)) {
        if (table.is_beyond || evaluate_literal(&table.reading, &test)) {
            poser_add_fact(drafter->poser, predicate, table.row);
        }
    }
    return table_claim(&table, predicate);
}

void tables_count(Drafter *drafter, const Effect *effect)
{
    Poser *poser = drafter->poser;
    const Scale *scale = &poser->scales[effect->id];
    Table table;
    table_begin(&table, drafter);
    Operand amount = effect->other;
    add_operand(&table, &amount, SENSE_OTHER);
    Fluent *fluent = drafter_fluent(drafter, &effect->subject, effect->id, SENSE_OTHER);
    Value before = {0};
    add_column(&table, fluent->after, &before);

    uint32_t predicate = poser_add_predicate(poser, table.column_count + 1);
    while (table_next(&table)) {
        FactChange change = effect_change(effect, reading_number(&table.reading, &amount, 0));
        ClaimTerm result = scale_entity(scale, change_result(change, before.number));
        poser->formulation->coverage.lacks_amounts |= result == NONE;
        if (result != NONE || poser->breadth.is_lenient) {
            table.row[table.column_count] =
                result == NONE || table.is_beyond ? scale_beyond(scale) : result;
            poser_add_fact(poser, predicate, table.row);
        }
    }
    fluent->after = drafter_add_parameter(drafter, (Domain){NONE, effect->id});
    table.row[table.column_count] = fluent->after;
    ARRAY_PUSH(&drafter->pre, (SensedClaim){table_claim(&table, predicate), SENSE_OTHER});
}
