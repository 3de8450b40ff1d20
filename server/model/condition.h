// Compiled conditions and effects: the one language of preconditions, guards, mixes and goals.
#pragma once

#include "model/value.h"

typedef enum {
    OPERAND_ABSENT, // an optional argument that was left out
    OPERAND_CONSTANT,
    OPERAND_SLOT,
    OPERAND_RANGE, // `2s..5s`: drawn anew at each use; in trees only
    OPERAND_TIME,  // `time`: seconds since midnight on the world's clock
} OperandKind;

typedef enum {
    MEMBER_NONE,
    MEMBER_KEY,     // `who.has_purse`
    MEMBER_SPOT,    // `stall.counter`, `who.behind`, or `who.wallet` for a dropped prop
    MEMBER_OPINION, // `opinion(judge, who, trust)`
} MemberKind;

typedef struct Operand {
    OperandKind kind;
    uint32_t slot;
    Value value; // a constant, or the low end of a range
    double high;
    MemberKind member_kind;
    uint32_t member;             // KeyId or SymbolId
    const struct Operand *judge; // whose opinion it is
} Operand;

typedef enum {
    ATOM_FLAG,  // the operand is not zero
    ATOM_EQUAL, // numbers, objects or symbols; `!=` is its negation
    ATOM_LESS,
    ATOM_LESS_OR_EQUAL,
    ATOM_GREATER,
    ATOM_GREATER_OR_EQUAL,
    ATOM_RELATION,  // `id` is the relation
    ATOM_IS,        // `is(who, thief)`; `id` is the type
    ATOM_NEAR,      // `near(place, place, metres?)`
    ATOM_INSIDE,    // `inside(place, zone)`, or `inside(object, crowd)` for membership
    ATOM_SEES,      // `sees(actor, place)`
    ATOM_REMEMBERS, // `remembers(self, other, Event?, time?)`; `id` is the event, or NONE
    ATOM_DOING,     // `doing(who, Event)`; `id` is the event
    ATOM_TARGETS,   // `targets(a, b)`: b is in the cast of the event that holds a
    ATOM_CARRIES,   // `carries(actor, thing)`
    ATOM_IDLE,
    ATOM_LOOSE,
    ATOM_POSSESSED,
    ATOM_CARRIED, // by an actor or by a player's hand
} AtomKind;

typedef struct {
    AtomKind kind;
    bool negated;
    uint32_t id;
    Operand operands[3];
} Literal;

static inline uint64_t slot_bit(uint32_t slot)
{
    return (uint64_t)1 << slot;
}

// One bit for each slot that is read.
static inline uint64_t operand_slots(const Operand *operand)
{
    uint64_t own = operand->kind == OPERAND_SLOT ? slot_bit(operand->slot) : 0;
    return operand->judge ? own | operand_slots(operand->judge) : own;
}

static inline uint64_t literal_slots(const Literal *literal)
{
    const Operand *operands = literal->operands;
    return operand_slots(&operands[0]) | operand_slots(&operands[1]) | operand_slots(&operands[2]);
}

static inline bool operand_is_circumstance(const Operand *operand)
{
    return operand->kind == OPERAND_TIME || operand->member_kind == MEMBER_SPOT ||
           operand->member_kind == MEMBER_OPINION;
}

// A circumstance changes as the world goes on, and not by postconditions, so no plan can bring it
// about: places, sight, the time, opinions, and what someone is doing.
static inline bool literal_is_circumstance(const Literal *literal)
{
    return literal->kind >= ATOM_NEAR || operand_is_circumstance(&literal->operands[0]) ||
           operand_is_circumstance(&literal->operands[1]);
}

// Whether it compares a state key with a constant, as `who.coins >= 5` does, or only tests it.
static inline bool literal_is_bound(const Literal *literal)
{
    const Operand *limit = &literal->operands[1];
    return literal->operands[0].member_kind == MEMBER_KEY &&
           (literal->kind == ATOM_FLAG ||
            (literal->kind <= ATOM_GREATER_OR_EQUAL && limit->kind == OPERAND_CONSTANT &&
             limit->value.kind == VALUE_NUMBER));
}

// Literals joined by `or`. A clause about a group must hold for each of its members.
typedef struct {
    const Literal *literals;
    uint32_t literal_count;
    uint64_t slots_read; // one bit per slot
} Clause;

// Clauses joined by `and`. With none it is true.
typedef struct {
    const Clause *clauses;
    uint32_t clause_count;
} Condition;

typedef enum {
    EFFECT_ASSIGN,   // `a.key = amount`; a flag gets a constant 0 or 1
    EFFECT_ADD,      // `a.key += amount`
    EFFECT_SUBTRACT, // `a.key -= amount`
    EFFECT_RELATE,   // `relation(a, b)`
    EFFECT_UNRELATE, // `not relation(a, b)`
} EffectKind;

// An effect on a group applies to each of its members.
typedef struct {
    EffectKind kind;
    uint32_t id;     // KeyId or RelationId
    Operand subject; // the object itself, without a member
    Operand other;   // the amount, or the relation's second object
} Effect;

static inline bool effect_is_relation(const Effect *effect)
{
    return effect->kind == EFFECT_RELATE || effect->kind == EFFECT_UNRELATE;
}

// What is true after an effect, unless it only adds to a number.
static inline bool effect_as_literal(const Effect *effect, Literal *literal)
{
    Operand key = effect->subject;
    key.member_kind = MEMBER_KEY;
    key.member = effect->id;
    double amount = effect->other.value.number;
    if (effect_is_relation(effect)) {
        *literal = (Literal){ATOM_RELATION,
                             effect->kind == EFFECT_UNRELATE,
                             effect->id,
                             {effect->subject, effect->other}};
    } else if (effect->other.kind == OPERAND_CONSTANT && (amount == 0 || amount == 1)) {
        *literal = (Literal){ATOM_FLAG, amount == 0, NONE, {key}};
    } else {
        *literal = (Literal){ATOM_EQUAL, false, NONE, {key, effect->other}};
    }
    return effect->kind != EFFECT_ADD && effect->kind != EFFECT_SUBTRACT;
}
