// The members of a family are named after it and numbered: `extra_7`.
#pragma once

#include <string.h>

// The `_7` at the end of such a name, or NULL.
static inline const char *family_suffix(const char *name)
{
    const char *bar = strrchr(name, '_');
    return bar && bar[1] && !bar[1 + strspn(bar + 1, "0123456789")] ? bar : NULL;
}

// The same, but only if the name is that of a member of this family.
static inline const char *family_suffix_within(const char *name, const char *family)
{
    const char *suffix = family_suffix(name);
    size_t length = strlen(family);
    return suffix && (size_t)(suffix - name) == length && strncmp(name, family, length) == 0
               ? suffix
               : NULL;
}
