// One string of the little language: a leaf, a condition, an effect or an operand, as tokens.
#pragma once

#include "format/compiler.h"
#include "format/json/quantity.h"

typedef enum {
    TOKEN_END,
    TOKEN_WORD,
    TOKEN_QUOTED, // 'a name', never a keyword
    TOKEN_SPEECH, // "words"
    TOKEN_QUANTITY,
    TOKEN_SIGN, // punctuation, or an operator
} TokenKind;

typedef struct {
    TokenKind kind;
    uint32_t at;
    const char *text; // without quotes and escapes
    Quantity quantity;
    uint32_t length; // in the source; 0 if it is the whole of it
} Token;

// The roles, parameters and `each` names in reach. A slot with the type NONE is broken.
typedef struct {
    Slot slots[LIMIT_SLOTS];
    uint32_t count;
    bool is_broken;    // names are missing from it
    const Item *entry; // that they belong to, or NULL
} Scope;

typedef struct {
    Compiler *compiler;
    const Scope *scope;
    const Item *item;
    ARRAY(Token) tokens; // the last is TOKEN_END
    uint32_t next;
    bool is_in_tree; // where ranges are allowed
    // After a fault of syntax the phrase reads as ended, and reports nothing more.
    bool has_failed;
    Arena arena;
} Phrase;

// The innermost slot of that name, or NONE.
uint32_t scope_find(const Scope *scope, const char *name);

// An item that is no string gives a phrase that has failed. `wanted` describes what it should be.
Phrase phrase_open(Compiler *compiler, const Scope *scope, const Item *item, const char *wanted);
// A phrase of one token: the whole of the item's string, as it stands.
Phrase phrase_open_whole(Compiler *compiler, const Scope *scope, const Item *item, TokenKind kind);
// Reports anything left over, and frees the phrase. False if it has failed.
bool phrase_close(Phrase *phrase);

const Token *phrase_peek(const Phrase *phrase, uint32_t ahead) __attribute__((returns_nonnull));
const Token *phrase_take(Phrase *phrase) __attribute__((returns_nonnull));
// Takes the next token if it is this sign or bare word.
bool phrase_accept(Phrase *phrase, const char *text);
// The same, or else fails.
void phrase_expect(Phrase *phrase, const char *text);
// Takes a word or something in quotes; or fails and returns NULL.
const Token *phrase_take_name(Phrase *phrase, const char *wanted);
// Fails with "expected <wanted>, not <the next token>".
void phrase_expected(Phrase *phrase, const char *wanted);

// Notes that the token names something of this kind.
void phrase_refer(const Phrase *phrase, const Token *name, const char *kind);
// A fault after which the rest of the phrase still makes sense.
void phrase_fault(Phrase *phrase, uint32_t at, const char *format, ...) PRINTF_LIKE(3);
// A fault after which it does not.
#define PHRASE_FAIL(phrase, at, ...) \
    (phrase_fault((phrase), (at), __VA_ARGS__), (void)((phrase)->has_failed = true))

bool token_is(const Token *token, const char *text);

static inline bool token_is_name(const Token *token)
{
    return token->kind == TOKEN_WORD || token->kind == TOKEN_QUOTED || token->kind == TOKEN_SPEECH;
}

static inline bool phrase_has_ended(const Phrase *phrase)
{
    return phrase_peek(phrase, 0)->kind == TOKEN_END;
}
