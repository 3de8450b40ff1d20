#include "direct/mind/sieve.h"

#include "base/memory.h"
#include "logic/evaluate.h"

static uint32_t status_key(const Model *model)
{
    return names_count(&model->key_names);
}

static bool is_slot(const Operand *operand, uint32_t slot)
{
    return operand->kind == OPERAND_SLOT && operand->slot == slot;
}

// A stranger's opinion of someone is just that person's trait.
static bool is_own_number(const Operand *operand, uint32_t slot)
{
    if (operand->member_kind == MEMBER_OPINION) {
        return slot == RULE_OTHER && is_slot(operand, slot) && is_slot(operand->judge, RULE_SELF);
    }
    bool is_fixed = operand->kind == OPERAND_ABSENT || operand->kind == OPERAND_CONSTANT;
    return is_fixed ? operand->member_kind == MEMBER_NONE
                    : is_slot(operand, slot) && operand->member_kind != MEMBER_SPOT;
}

// Whether only a stir of the object in the slot can change the literal, between strangers.
static bool is_about(const Literal *literal, uint32_t slot)
{
    const Operand *operands = literal->operands;
    bool is_toward = is_slot(&operands[0], RULE_SELF) && is_slot(&operands[1], RULE_OTHER);
    bool is_back = is_slot(&operands[0], RULE_OTHER) && is_slot(&operands[1], RULE_SELF);
    switch (literal->kind) {
    case ATOM_IS:
    case ATOM_DOING:
    case ATOM_POSSESSED:
    case ATOM_CARRIED:
        return is_slot(&operands[0], slot);
    case ATOM_RELATION:
        return slot == RULE_OTHER && (is_toward || is_back);
    case ATOM_REMEMBERS:
        return slot == RULE_OTHER && is_toward;
    default:
        return literal->kind <= ATOM_GREATER_OR_EQUAL && is_own_number(&operands[0], slot) &&
               is_own_number(&operands[1], slot);
    }
}

static void add_reader(IdArray *readers, RuleId rule)
{
    if (readers->count == 0 || readers->items[readers->count - 1] != rule) {
        ARRAY_PUSH(readers, rule);
    }
}

static void note_reads(Sieve *sieve, RuleId rule, const Literal *literal)
{
    for (size_t i = 0; i < COUNT_OF(literal->operands); i++) {
        MemberKind kind = literal->operands[i].member_kind;
        if (kind == MEMBER_KEY || kind == MEMBER_OPINION) {
            add_reader(&sieve->readers[literal->operands[i].member], rule);
        }
    }
    if (literal->kind >= ATOM_DOING) {
        add_reader(&sieve->readers[status_key(sieve->scene->model)], rule);
    }
}

// The clauses that are about one slot; or with NONE, those that read none.
static Condition select_clauses(Sieve *sieve, RuleId rule, const Condition *all, uint32_t slot)
{
    Clause *clauses = ARENA_NEW(&sieve->arena, Clause, all->clause_count);
    uint32_t count = 0;
    for (const Clause *clause = all->clauses; clause < all->clauses + all->clause_count; clause++) {
        bool fits = (slot == NONE) == (clause->slots_read == 0);
        for (uint32_t i = 0; fits && slot != NONE && i < clause->literal_count; i++) {
            fits = is_about(&clause->literals[i], slot);
        }
        for (uint32_t i = 0; fits && slot != NONE && i < clause->literal_count; i++) {
            note_reads(sieve, rule, &clause->literals[i]);
        }
        if (fits) {
            clauses[count++] = *clause;
        }
    }
    return (Condition){clauses, count};
}

static float find_reach_m(const Condition *pair)
{
    float reach_m = INFINITY;
    for (uint32_t i = 0; i < pair->clause_count; i++) {
        const Clause *clause = &pair->clauses[i];
        const Literal *literal = clause->literals;
        const Operand *operands = literal->operands;
        if (clause->literal_count == 1 && literal->kind == ATOM_NEAR && !literal->negated &&
            operands[0].kind == OPERAND_SLOT && operands[1].kind == OPERAND_SLOT &&
            operands[0].slot + operands[1].slot == RULE_SELF + RULE_OTHER &&
            operands[0].member_kind == MEMBER_NONE && operands[1].member_kind == MEMBER_NONE &&
            operands[2].kind == OPERAND_CONSTANT && operands[2].member_kind == MEMBER_NONE) {
            reach_m = fminf(reach_m, (float)operands[2].value.number);
        }
    }
    return reach_m;
}

static bool could_own(const Sieve *sieve, ObjectId object, RuleId id)
{
    const Model *model = sieve->scene->model;
    Value slots[RULE_FIRST_RECRUIT] = {[RULE_SELF] = value_object(object)};
    return model_has_rule(model, object, id) &&
           evaluate_condition(&(Reading){sieve->scene, slots}, &sieve->filters[id].of_self);
}

static bool could_be_other(const Sieve *sieve, ObjectId object, RuleId id)
{
    const Model *model = sieve->scene->model;
    const Rule *rule = &model->rules[id];
    Value slots[RULE_FIRST_RECRUIT] = {[RULE_OTHER] = value_object(object)};
    return rule_looks_around(rule) && !model_is_crowd(model, object) &&
           model_object_is(model, object, rule->other_type) &&
           evaluate_condition(&(Reading){sieve->scene, slots}, &sieve->filters[id].of_stranger);
}

static void update_bits(Sieve *sieve, ObjectId object, RuleId rule)
{
    size_t first = (size_t)object * sieve->word_count;
    bitset_put(sieve->as_self.items + first, rule, could_own(sieve, object, rule));
    bitset_put(sieve->as_other.items + first, rule, could_be_other(sieve, object, rule));
}

static void update_salience(Sieve *sieve, ObjectId object)
{
    sieve->salience.items[object] = 0;
    for (uint32_t i = 0; i < sieve->word_count; i++) {
        sieve->salience.items[object] |= sieve_as_other(sieve, object)[i];
    }
}

static void update_object(Sieve *sieve, ObjectId object)
{
    for (RuleId rule = 0; rule < sieve->scene->model->rule_count; rule++) {
        update_bits(sieve, object, rule);
    }
    update_salience(sieve, object);
}

static void make_filters(Sieve *sieve)
{
    const Model *model = sieve->scene->model;
    RuleFilter *filters = ARENA_NEW(&sieve->arena, RuleFilter, model->rule_count);
    for (RuleId id = 0; id < model->rule_count; id++) {
        const Rule *rule = &model->rules[id];
        filters[id] = (RuleFilter){
            .of_world = select_clauses(sieve, id, &rule->own, NONE),
            .reach_m = find_reach_m(&rule->pair),
        };
        filters[id].of_self = select_clauses(sieve, id, &rule->own, RULE_SELF);
        filters[id].of_stranger = select_clauses(sieve, id, &rule->pair, RULE_OTHER);
        bitset_put(sieve->in_season, id, true);
        if (filters[id].of_world.clause_count) {
            ARRAY_PUSH(&sieve->world_readers, id);
        }
    }
    sieve->filters = filters;
}

void sieve_init(Sieve *sieve, const Scene *scene, Ledger *ledger)
{
    const Model *model = scene->model;
    sieve->scene = scene;
    sieve->word_count = (model->rule_count + RULE_SET_BITS - 1) / RULE_SET_BITS;
    sieve->readers = MEMORY_NEW(IdArray, status_key(model) + 1);
    sieve->in_season = ARENA_NEW(&sieve->arena, uint64_t, sieve->word_count);
    make_filters(sieve);

    uint32_t object_count = model->rule_count ? model_object_count(model) : 0;
    ARRAY_RESIZE(&sieve->as_self, object_count * sieve->word_count);
    ARRAY_RESIZE(&sieve->as_other, object_count * sieve->word_count);
    ARRAY_RESIZE(&sieve->salience, object_count);
    for (ObjectId object = 0; object < object_count; object++) {
        update_object(sieve, object);
    }
    LEDGER_ARRAY(ledger, &sieve->as_self);
    LEDGER_ARRAY(ledger, &sieve->as_other);
    LEDGER_ARRAY(ledger, &sieve->salience);
}

void sieve_free(Sieve *sieve)
{
    for (uint32_t key = 0; key <= status_key(sieve->scene->model); key++) {
        ARRAY_FREE(&sieve->readers[key]);
    }
    free(sieve->readers);
    ARRAY_FREE(&sieve->world_readers);
    arena_free(&sieve->arena);
}

void sieve_carry_over(Sieve *next, const Sieve *old, const Mapping *mapping)
{
    size_t set_size = next->word_count * sizeof *next->as_self.items;
    for (ObjectId id = 0; id < next->salience.count; id++) {
        ObjectId origin = mapping->origins.items[id];
        if (!mapping->keeps_rule_sets || origin == NONE || mapping_upsets(mapping, origin) ||
            mapping->changes.items[origin].is_retyped) {
            update_object(next, id);
            continue;
        }
        size_t first = (size_t)id * next->word_count;
        memcpy(next->as_self.items + first, sieve_as_self(old, origin), set_size);
        memcpy(next->as_other.items + first, sieve_as_other(old, origin), set_size);
        next->salience.items[id] = old->salience.items[origin];
    }
}

void sieve_begin_tick(Sieve *sieve)
{
    ARRAY_EACH (const RuleId, rule, &sieve->world_readers) {
        bitset_put(sieve->in_season, *rule,
                   evaluate_condition(&(Reading){sieve->scene}, &sieve->filters[*rule].of_world));
    }
}

SieveNews sieve_stir(Sieve *sieve, Stir stir)
{
    const Model *model = sieve->scene->model;
    const IdArray *readers = &sieve->readers[min_u32(stir.key, status_key(model))];
    const uint64_t *as_self = sieve_as_self(sieve, stir.object);
    const uint64_t *as_other = sieve_as_other(sieve, stir.object);
    SieveNews news = {0};
    ARRAY_EACH (const RuleId, rule, readers) {
        bool was_own = bitset_has(as_self, *rule);
        bool was_other = bitset_has(as_other, *rule);
        update_bits(sieve, stir.object, *rule);
        news.has_new_rule |= !was_own && bitset_has(as_self, *rule);
        news.is_alarming |=
            !was_other && bitset_has(as_other, *rule) && model->rules[*rule].level == LEVEL_REFLEX;
    }
    if (readers->count) {
        update_salience(sieve, stir.object);
    }
    return news;
}

bool sieve_is_sound(const Sieve *sieve, ObjectId object)
{
    ARRAY_EACH (const Stir, stir, &sieve->scene->world.stirs) {
        if (stir->object == object) {
            return true;
        }
    }
    for (RuleId rule = 0; rule < sieve->scene->model->rule_count; rule++) {
        if (bitset_has(sieve_as_self(sieve, object), rule) != could_own(sieve, object, rule) ||
            bitset_has(sieve_as_other(sieve, object), rule) !=
                could_be_other(sieve, object, rule)) {
            return false;
        }
    }
    return true;
}
