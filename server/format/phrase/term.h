// Operands, with what the compiler knows of them.
#pragma once

#include "format/phrase/phrase.h"

// One bit each, so that a set of them says what is wanted.
typedef enum {
    SORT_OBJECT = 1 << 0,
    SORT_ZONE = 1 << 1,
    SORT_POINT = 1 << 2,
    SORT_NUMBER = 1 << 3,
    SORT_FLAG = 1 << 4,
    SORT_TIME = 1 << 5,
    SORT_DISTANCE = 1 << 6,
    SORT_TEXT = 1 << 7,
    SORT_NUMERIC = SORT_NUMBER | SORT_FLAG | SORT_TIME | SORT_DISTANCE,
    // Its fault has been reported; it passes for anything.
    SORT_BROKEN = (SORT_TEXT << 1) - 1,
} Sort;

typedef struct {
    Operand operand;
    unsigned sorts;   // what it may be: a key can be a flag on one type and a number on another
    const char *name; // its first token, for messages; lasts as long as the phrase
    uint32_t at;
    // Of the object, or of the object whose key or spot it is.
    TypeId type;   // NONE if there is none, or it is broken
    bool is_exact; // a named object, which cannot be of a narrower type
    bool is_group;
    bool is_passive; // the event does not control it
} Term;

typedef enum {
    WANT_OBJECT,  // one, or a group
    WANT_SOMEONE, // one, perhaps through a point parameter
    WANT_PLACE,
    WANT_POINT, // a place that is no group
    WANT_ZONE,
    WANT_REGION, // a zone or a crowd
    WANT_NUMBER,
    WANT_FLAG,
    WANT_TIME,
    WANT_DISTANCE,
    WANT_PACE,
    WANT_TEXT,
} Want;

// A number, range, point or name, with its `.key` or `.spot`.
Term term_read(Phrase *phrase);
// The same, with a fault unless it is what is wanted.
Term term_read_as(Phrase *phrase, Want want);
// Takes the name of a role or an object, and leaves any member.
Term term_read_object(Phrase *phrase);
// Takes the name of a key or spot of the term's object.
Term term_read_member(Phrase *phrase, Term object);
// What a name stands for; false, without a fault, if it is no slot, object or zone.
bool term_find(const Phrase *phrase, const Token *name, Term *term);
// Notes that the name was taken for what term_find gave.
void term_refer(const Phrase *phrase, const Token *name, const Term *term);
Term term_of_slot(const Scope *scope, uint32_t slot, uint32_t at);
// Reports a fault and returns false unless the term is what is wanted.
bool term_check(Phrase *phrase, const Term *term, Want want);
// The number of the pace that comes next, or NONE.
uint32_t term_peek_pace(const Phrase *phrase);

// Whether an object of this type could stand for the term.
bool term_admits(const Compiler *compiler, const Term *term, TypeId type);
bool term_could_be(const Compiler *compiler, const Term *term, TypeId type);
// SORT_FLAG, SORT_NUMBER, both or 0: what the key is on the types that the term admits.
unsigned term_key_sorts(const Compiler *compiler, const Term *term, KeyId key);
Want term_want_of_slot(const Slot *slot);

static inline bool term_is_broken(const Term *term)
{
    return term->sorts == SORT_BROKEN;
}

static inline bool term_is_crowd(const Compiler *compiler, const Term *term)
{
    return compiler_type_is(compiler, term->type, TYPE_CROWD);
}

static inline Operand operand_of_value(Value value)
{
    return (Operand){.kind = OPERAND_CONSTANT, .value = value};
}
