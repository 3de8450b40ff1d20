#include "format/edit/comments.h"

#include "format/edit/parts.h"
#include "format/json/scanner.h"

#include <inttypes.h>
#include <xxhash.h>

json_t *comments_list(const char *text)
{
    json_t *comments = json_object();
    for (const char *at = strpbrk(text, "\"/"); at; at = strpbrk(text, "\"/")) {
        text = *at == '"' ? parts_skip_value(at) : scanner_skip_comment(at);
        if (*at == '/') {
            // A hash, since a comment need not be UTF-8.
            char key[sizeof "0123456789abcdef"];
            snprintf(key, sizeof key, "%" PRIx64, XXH3_64bits(at, (size_t)(text - at)));
            json_object_set_new(comments, key, json_true());
        }
    }
    return comments;
}

bool comments_include(const json_t *all, json_t *some)
{
    for (void *at = json_object_iter(some); at; at = json_object_iter_next(some, at)) {
        if (!json_object_get(all, json_object_iter_key(at))) {
            return false;
        }
    }
    return true;
}

bool comments_are_kept(const char *before, const char *after)
{
    json_t *some = comments_list(before);
    json_t *all = comments_list(after);
    bool are_kept = comments_include(all, some);
    json_decref(some);
    json_decref(all);
    return are_kept;
}
