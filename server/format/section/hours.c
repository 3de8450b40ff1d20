// The `from` and `until` of a shift or a daily episode.
#include "format/section/sections.h"

static Literal compare_clock(AtomKind kind, double seconds)
{
    return (Literal){
        kind, .operands = {{OPERAND_TIME}, {OPERAND_CONSTANT, .value = value_number(seconds)}}};
}

// Hours that run over midnight are one clause, `from or until`; others are two.
Condition hours_add(Arena *arena, Hours hours, Condition when)
{
    if (!hours.are_given) {
        return when;
    }
    Literal ends[] = {compare_clock(ATOM_GREATER_OR_EQUAL, hours.from_s),
                      compare_clock(ATOM_LESS, hours.until_s)};
    const Literal *literals = arena_copy(arena, ends, COUNT_OF(ends), sizeof *ends);
    Clause *clauses = ARENA_NEW(arena, Clause, when.clause_count + COUNT_OF(ends));
    bool is_within_day = hours.from_s < hours.until_s;
    uint32_t count = 0;
    clauses[count++] = (Clause){literals, is_within_day ? 1 : 2};
    if (is_within_day) {
        clauses[count++] = (Clause){literals + 1, 1};
    }
    for (uint32_t i = 0; i < when.clause_count; i++) {
        clauses[count++] = when.clauses[i];
    }
    return (Condition){clauses, count};
}

// With no `until`, they last to midnight.
Hours hours_read(const Item *record)
{
    const Item *from = item_get(record, "from");
    const Item *until = item_get(record, "until");
    return (Hours){from->json || until->json, field_clock(from, 0), field_clock(until, 0)};
}
