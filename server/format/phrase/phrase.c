#include "format/phrase/phrase.h"

#include <string.h>

uint32_t scope_find(const Scope *scope, const char *name)
{
    for (uint32_t i = scope->count; i-- > 0;) {
        if (strcmp(scope->slots[i].name, name) == 0) {
            return i;
        }
    }
    return NONE;
}

// Each scanner fills in the token and returns its length in the source.
static size_t scan_quoted(Phrase *phrase, const char *source, Token *token)
{
    char quote = source[0];
    Text text = {0};
    size_t at = 1;
    for (; source[at] && (source[at] != quote || source[at + 1] == quote); at++) {
        bool is_escape = source[at] == '\\' && source[at + 1] && strchr("\\'\"", source[at + 1]);
        at += is_escape || source[at] == quote;
        text_append(&text, source + at, 1);
    }
    if (!source[at]) {
        PHRASE_FAIL(phrase, token->at,
                    "this quote never closes; end it with %c, and double any inside", quote);
    } else if (text.count > LIMIT_TEXT_BYTES) {
        PHRASE_FAIL(phrase, token->at, "%u bytes are over the limit of %d; shorten it", text.count,
                    LIMIT_TEXT_BYTES);
    }
    token->kind = quote == '"' ? TOKEN_SPEECH : TOKEN_QUOTED;
    token->text = arena_strdup(&phrase->arena, text_string(&text));
    ARRAY_FREE(&text);
    return at + 1;
}

static size_t scan_word(const char *source, Token *token)
{
    size_t length = 0;
    while (quantity_is_word_byte(source[length]) ||
           (length && source[length] == '-' && quantity_is_word_byte(source[length + 1]))) {
        length++;
    }
    token->kind = TOKEN_WORD;
    return length;
}

static size_t scan_sign(const char *source, Token *token)
{
    token->kind = TOKEN_SIGN;
    bool is_double = (source[1] == '=' && strchr("<>=!+-", source[0])) ||
                     (source[1] == source[0] && strchr(".&|", source[0]));
    return is_double ? 2 : 1;
}

static size_t scan_bare(Phrase *phrase, const char *source, bool is_after_dot, Token *token)
{
    size_t length = is_after_dot ? 0 : quantity_scan(source, &token->quantity);
    if (length) {
        token->kind = TOKEN_QUANTITY;
    } else {
        length = scan_word(source, token);
        length = length ? length : scan_sign(source, token);
    }
    token->text = arena_strndup(&phrase->arena, source, length);
    return length;
}

// Text that is pasted from a page may have no-break spaces. Each becomes as many plain ones as it
// has bytes, so that offsets stay.
static const char *with_plain_spaces(Arena *arena, const char *source)
{
    static const char no_break[] = "\u00a0";
    char *plain = arena_strdup(arena, source);
    for (char *at = plain; (at = strstr(at, no_break));) {
        memset(at, ' ', strlen(no_break));
    }
    return plain;
}

Phrase phrase_open(Compiler *compiler, const Scope *scope, const Item *item, const char *wanted)
{
    static const char spaces[] = " \t\r\n";
    const char *source = field_string(item, wanted, LIMIT_LINE_BYTES);
    Phrase phrase = {compiler, scope, item, .has_failed = !source};
    const char *plain = with_plain_spaces(&phrase.arena, source ? source : "");
    size_t at = strspn(plain, spaces);
    bool is_after_dot = false;
    while (source && !phrase.has_failed && source[at]) {
        Token token = {.at = (uint32_t)at};
        bool is_quoted = source[at] == '\'' || source[at] == '"';
        at += is_quoted ? scan_quoted(&phrase, source + at, &token)
                        : scan_bare(&phrase, plain + at, is_after_dot, &token);
        token.length = (uint32_t)at - token.at;
        at += phrase.has_failed ? 0 : strspn(plain + at, spaces);
        is_after_dot = token_is(&token, ".");
        ARRAY_PUSH(&phrase.tokens, token);
    }
    ARRAY_PUSH(&phrase.tokens, (Token){TOKEN_END, (uint32_t)at, ""});
    return phrase;
}

Phrase phrase_open_whole(Compiler *compiler, const Scope *scope, const Item *item, TokenKind kind)
{
    const char *source = field_string(item, "text in quotes", LIMIT_TEXT_BYTES);
    Phrase phrase = {compiler, scope, item, .has_failed = !source};
    ARRAY_PUSH(&phrase.tokens, (Token){kind, 0, source});
    ARRAY_PUSH(&phrase.tokens, (Token){TOKEN_END, 0, ""});
    return phrase;
}

bool phrase_close(Phrase *phrase)
{
    if (!phrase_has_ended(phrase)) {
        phrase_expected(phrase, "the end of the line");
    }
    ARRAY_FREE(&phrase->tokens);
    arena_free(&phrase->arena);
    return !phrase->has_failed;
}

const Token *phrase_peek(const Phrase *phrase, uint32_t ahead)
{
    uint32_t last = phrase->tokens.count - 1;
    return &phrase->tokens.items[phrase->has_failed ? last : min_u32(phrase->next + ahead, last)];
}

const Token *phrase_take(Phrase *phrase)
{
    const Token *token = phrase_peek(phrase, 0);
    phrase->next++;
    return token;
}

bool token_is(const Token *token, const char *text)
{
    return (token->kind == TOKEN_WORD || token->kind == TOKEN_SIGN) && !strcmp(token->text, text);
}

bool phrase_accept(Phrase *phrase, const char *text)
{
    bool is_next = token_is(phrase_peek(phrase, 0), text);
    phrase->next += is_next;
    return is_next;
}

void phrase_expect(Phrase *phrase, const char *text)
{
    if (!phrase_accept(phrase, text)) {
        phrase_expected(phrase, arena_printf(&phrase->arena, "'%s'", text));
    }
}

const Token *phrase_take_name(Phrase *phrase, const char *wanted)
{
    if (token_is_name(phrase_peek(phrase, 0))) {
        return phrase_take(phrase);
    }
    phrase_expected(phrase, wanted);
    return NULL;
}

static const char *advise(const Token *token)
{
    if (token_is(token, "&&") || token_is(token, "||") || token_is(token, "!")) {
        return "; write 'and', 'or' and 'not' as words";
    }
    return token->kind == TOKEN_QUANTITY || token->kind == TOKEN_WORD
               ? "; a name that is not one plain word goes in single quotes"
               : "";
}

void phrase_expected(Phrase *phrase, const char *wanted)
{
    const Token *token = phrase_peek(phrase, 0);
    if (token->kind == TOKEN_END) {
        PHRASE_FAIL(phrase, token->at, "the line ends too soon; add %s", wanted);
    } else {
        PHRASE_FAIL(phrase, token->at, "expected %s, not '%s'%s", wanted, token->text,
                    advise(token));
    }
}

void phrase_refer(const Phrase *phrase, const Token *name, const char *kind)
{
    item_refer(phrase->item, (Reference){kind, name->text, .at = name->at, .length = name->length,
                                         .form = name->length ? REFERENCE_TOKEN : REFERENCE_TEXT});
}

void phrase_fault(Phrase *phrase, uint32_t at, const char *format, ...)
{
    if (phrase->has_failed) {
        return;
    }
    Text message = {0};
    va_list arguments;
    va_start(arguments, format);
    text_vprintf(&message, format, arguments);
    va_end(arguments);
    item_report(phrase->item, at, FAULT_MALFORMED, "%s", text_string(&message));
    ARRAY_FREE(&message);
}
