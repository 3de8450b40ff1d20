// PDDL's words and lists, each with its place.
#pragma once

#include "format/fault.h"

enum {
    LIMIT_PDDL_DEPTH = 256
};

typedef struct {
    const char *path;
    const char *bytes;
    size_t size;
} PddlFile;

typedef struct Form Form;

struct Form {
    const char *word; // in lower case; NULL for a list
    const Form *first;
    const Form *next;
    const char *path;
    uint32_t line;
    uint32_t column;
};

// NOLINTNEXTLINE(bugprone-macro-parentheses): a declaration cannot be put in parentheses
#define FORMS_EACH(form, from) for (const Form *form = (from); form; form = form->next)

// Returns a list of all that the file holds, or NULL with a fault. Raises `most_decimals` to the
// number of places of any number in it.
const Form *forms_parse(PddlFile file, Arena *arena, Faults *faults, uint32_t *most_decimals);
// Returns false.
bool forms_refuse(Faults *faults, const Form *form, const char *format, ...) PRINTF_LIKE(3);
void forms_warn(Faults *faults, const Form *form, const char *format, ...) PRINTF_LIKE(3);

uint32_t forms_count(const Form *from);
// Whether it is digits, with at most one point among them. `form` may be NULL.
bool forms_is_number(const Form *form);

// `form` may be NULL.
static inline bool forms_is(const Form *form, const char *word)
{
    return form && form->word && strcmp(form->word, word) == 0;
}

// The word that a list starts with, or "".
static inline const char *forms_head(const Form *form)
{
    return form->first && form->first->word ? form->first->word : "";
}
