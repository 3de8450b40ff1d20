#include "format/phrase/line.h"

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
static size_t scan_quoted(Line *line, const char *source, Token *token)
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
        LINE_FAIL(line, token->at, "this quote never closes; end it with %c, and double any inside",
                  quote);
    } else if (text.count > LIMIT_TEXT_BYTES) {
        LINE_FAIL(line, token->at, "%u bytes are over the limit of %d; shorten it", text.count,
                  LIMIT_TEXT_BYTES);
    }
    token->kind = quote == '"' ? TOKEN_SPEECH : TOKEN_QUOTED;
    token->text = arena_strdup(&line->arena, text_string(&text));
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

static size_t scan_bare(Line *line, const char *source, bool is_after_dot, Token *token)
{
    size_t length = is_after_dot ? 0 : quantity_scan(source, &token->quantity);
    if (length) {
        token->kind = TOKEN_QUANTITY;
    } else {
        length = scan_word(source, token);
        length = length ? length : scan_sign(source, token);
    }
    token->text = arena_strndup(&line->arena, source, length);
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

Line line_open(Compiler *compiler, const Scope *scope, const Item *item, const char *wanted)
{
    static const char spaces[] = " \t\r\n";
    const char *source = field_string(item, wanted, LIMIT_LINE_BYTES);
    Line line = {compiler, scope, item, .has_failed = !source};
    const char *plain = with_plain_spaces(&line.arena, source ? source : "");
    size_t at = strspn(plain, spaces);
    bool is_after_dot = false;
    while (source && !line.has_failed && source[at]) {
        Token token = {.at = (uint32_t)at};
        bool is_quoted = source[at] == '\'' || source[at] == '"';
        at += is_quoted ? scan_quoted(&line, source + at, &token)
                        : scan_bare(&line, plain + at, is_after_dot, &token);
        token.length = (uint32_t)at - token.at;
        at += line.has_failed ? 0 : strspn(plain + at, spaces);
        is_after_dot = token_is(&token, ".");
        ARRAY_PUSH(&line.tokens, token);
    }
    ARRAY_PUSH(&line.tokens, (Token){TOKEN_END, (uint32_t)at, ""});
    return line;
}

Line line_open_whole(Compiler *compiler, const Scope *scope, const Item *item, TokenKind kind)
{
    const char *source = field_string(item, "text in quotes", LIMIT_TEXT_BYTES);
    Line line = {compiler, scope, item, .has_failed = !source};
    ARRAY_PUSH(&line.tokens, (Token){kind, 0, source});
    ARRAY_PUSH(&line.tokens, (Token){TOKEN_END, 0, ""});
    return line;
}

bool line_close(Line *line)
{
    if (!line_has_ended(line)) {
        line_expected(line, "the end of the line");
    }
    ARRAY_FREE(&line->tokens);
    arena_free(&line->arena);
    return !line->has_failed;
}

const Token *line_peek(const Line *line, uint32_t ahead)
{
    uint32_t last = line->tokens.count - 1;
    return &line->tokens.items[line->has_failed ? last : min_u32(line->next + ahead, last)];
}

const Token *line_take(Line *line)
{
    const Token *token = line_peek(line, 0);
    line->next++;
    return token;
}

bool token_is(const Token *token, const char *text)
{
    return (token->kind == TOKEN_WORD || token->kind == TOKEN_SIGN) && !strcmp(token->text, text);
}

bool line_accept(Line *line, const char *text)
{
    bool is_next = token_is(line_peek(line, 0), text);
    line->next += is_next;
    return is_next;
}

void line_expect(Line *line, const char *text)
{
    if (!line_accept(line, text)) {
        line_expected(line, arena_printf(&line->arena, "'%s'", text));
    }
}

const Token *line_take_name(Line *line, const char *wanted)
{
    if (token_is_name(line_peek(line, 0))) {
        return line_take(line);
    }
    line_expected(line, wanted);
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

void line_expected(Line *line, const char *wanted)
{
    const Token *token = line_peek(line, 0);
    if (token->kind == TOKEN_END) {
        LINE_FAIL(line, token->at, "the line ends too soon; add %s", wanted);
    } else {
        LINE_FAIL(line, token->at, "expected %s, not '%s'%s", wanted, token->text, advise(token));
    }
}

void line_refer(const Line *line, const Token *name, const char *kind)
{
    item_refer(line->item, (Reference){kind, name->text, .at = name->at, .length = name->length,
                                       .form = name->length ? REFERENCE_TOKEN : REFERENCE_TEXT});
}

void line_fault(Line *line, uint32_t at, const char *format, ...)
{
    if (line->has_failed) {
        return;
    }
    Text message = {0};
    va_list arguments;
    va_start(arguments, format);
    text_vprintf(&message, format, arguments);
    va_end(arguments);
    item_report(line->item, at, FAULT_MALFORMED, "%s", text_string(&message));
    ARRAY_FREE(&message);
}
