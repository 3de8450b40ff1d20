#include "format/pddl/forms.h"

#include "format/json/encoding.h"

#define DIGITS "0123456789"

typedef struct {
    Arena *arena;
    Faults *faults;
    const char *at;
    Form here; // only its place
    uint32_t most_decimals;
} Parser;

static void report(Faults *faults, FaultKind kind, const Form *form, const char *format,
                   va_list arguments) __attribute__((format(printf, 4, 0)));

static void report(Faults *faults, FaultKind kind, const Form *form, const char *format,
                   va_list arguments)
{
    Text message = {0};
    text_vprintf(&message, format, arguments);
    faults_push(faults, (Fault){kind, NULL, text_string(&message), .offset = NONE,
                                .file = form->path, .line = form->line, .column = form->column});
    ARRAY_FREE(&message);
}

bool forms_refuse(Faults *faults, const Form *form, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    report(faults, FAULT_MALFORMED, form, format, arguments);
    va_end(arguments);
    return false;
}

void forms_warn(Faults *faults, const Form *form, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    report(faults, FAULT_WARNING, form, format, arguments);
    va_end(arguments);
}

uint32_t forms_count(const Form *from)
{
    uint32_t count = 0;
    FORMS_EACH (form, from) {
        count++;
    }
    return count;
}

bool forms_is_number(const Form *form)
{
    if (!form || !form->word || !strpbrk(form->word, DIGITS)) {
        return false;
    }
    const char *rest = form->word + strspn(form->word, DIGITS);
    rest += *rest == '.';
    return !rest[strspn(rest, DIGITS)];
}

static void advance(Parser *parser, size_t length)
{
    for (; length; length--, parser->at++) {
        parser->here.line += *parser->at == '\n';
        parser->here.column =
            *parser->at == '\n' ? 1 : parser->here.column + encoding_starts_character(*parser->at);
    }
}

// Text copied from a page may have no-break spaces, zero-width spaces and byte-order marks in it.
static size_t space_length(const char *at)
{
    static const char *const wide_spaces[] = {"\xc2\xa0", "\xe2\x80\x8b", "\xef\xbb\xbf"};
    for (size_t i = 0; *at & 0x80 && i < COUNT_OF(wide_spaces); i++) {
        if (strncmp(at, wide_spaces[i], strlen(wide_spaces[i])) == 0) {
            return strlen(wide_spaces[i]);
        }
    }
    return *at == ' ' || (*at >= '\t' && *at <= '\r') || *at == '\x1a';
}

static void skip_space(Parser *parser)
{
    for (size_t length = 1; length; advance(parser, length)) {
        length = *parser->at == ';' ? strcspn(parser->at, "\n") : space_length(parser->at);
    }
}

// People leave out the space in `(aircraft?a)` and in `?a -aircraft`.
static size_t word_length(const char *word)
{
    if (word[0] == '-' && !encoding_is_digit(word[1])) {
        return 1;
    }
    size_t length = 1;
    while ((unsigned char)word[length] > ' ' && !strchr("();?\x7f", word[length]) &&
           !space_length(word + length)) {
        length++;
    }
    return length;
}

// As a word it would be one more name, and leave those before it without their type.
static bool is_typeset_dash(const char *at)
{
    static const char *const dashes[] = {"\u2010", "\u2011", "\u2012",
                                         "\u2013", "\u2014", "\u2212"};
    for (size_t i = 0; *at & 0x80 && i < COUNT_OF(dashes); i++) {
        if (strncmp(at, dashes[i], strlen(dashes[i])) == 0) {
            return true;
        }
    }
    return false;
}

static bool parse_word(Parser *parser, Form *form)
{
    if ((unsigned char)*parser->at < ' ' || *parser->at == '\x7f') {
        return forms_refuse(parser->faults, form, "a control character; is this a text file?");
    }
    if (is_typeset_dash(parser->at)) {
        return forms_refuse(parser->faults, form, "'%.3s' is a dash of print; write a plain '-'",
                            parser->at);
    }
    size_t length = word_length(parser->at);
    char *word = arena_strndup(parser->arena, parser->at, length);
    for (char *letter = word; *letter; letter++) {
        *letter += *letter >= 'A' && *letter <= 'Z' ? 'a' - 'A' : 0;
    }
    form->word = word;
    const char *point = strchr(word, '.');
    if (point && forms_is_number(form)) {
        parser->most_decimals = max_u32(parser->most_decimals, (uint32_t)strlen(point + 1));
    }
    advance(parser, length);
    return true;
}

// Sections do not nest, so one that holds another is where a ')' went missing.
static const Form *find_unclosed(const Form *list)
{
    FORMS_EACH (section, list->first) {
        FORMS_EACH (part, section->first) {
            if (forms_head(part)[0] == ':') {
                return section;
            }
        }
    }
    return list;
}

static bool parse_list(Parser *parser, Form *list, uint32_t depth)
{
    if (depth > LIMIT_PDDL_DEPTH) {
        return forms_refuse(parser->faults, list, "lists are nested more than %d deep",
                            LIMIT_PDDL_DEPTH);
    }
    const Form **tail = &list->first;
    for (skip_space(parser); *parser->at && *parser->at != ')'; skip_space(parser)) {
        Form *form = arena_copy(parser->arena, &parser->here, 1, sizeof(Form));
        *tail = form;
        tail = &form->next;
        bool is_list = *parser->at == '(';
        advance(parser, is_list);
        if (!(is_list ? parse_list(parser, form, depth + 1) : parse_word(parser, form))) {
            return false;
        }
    }
    if (depth && !*parser->at) {
        return forms_refuse(parser->faults, find_unclosed(list),
                            "this '(' is never closed; a ')' is missing in it");
    }
    if (!depth && *parser->at) {
        return forms_refuse(parser->faults, &parser->here,
                            "this ')' closes nothing; there is one too many, here or earlier");
    }
    advance(parser, depth > 0);
    return true;
}

const Form *forms_parse(PddlFile file, Arena *arena, Faults *faults, uint32_t *most_decimals)
{
    Text text = {0};
    const char *trouble = encoding_to_utf8(file.bytes, file.size, &text);
    Parser parser = {
        arena, faults, text_string(&text), {.path = file.path, .line = 1, .column = 1}};
    Form *all = arena_copy(arena, &parser.here, 1, sizeof(Form));
    if (trouble) {
        advance(&parser, text.count);
        forms_refuse(faults, &parser.here, "%s", trouble);
    }
    bool is_parsed = !trouble && parse_list(&parser, all, 0);
    *most_decimals = max_u32(*most_decimals, parser.most_decimals);
    ARRAY_FREE(&text);
    return is_parsed ? all : NULL;
}
