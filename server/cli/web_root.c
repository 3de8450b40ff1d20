#include "cli/web_root.h"

#include <limits.h>
#include <string.h>
#include <unistd.h>
#include <uv.h>

const char *web_root_find(Arena *arena)
{
    char program[PATH_MAX] = "";
    size_t length = sizeof program;
    uv_exepath(program, &length);
    const char *slash = strrchr(program, '/');
    int folder_length = slash ? (int)(slash + 1 - program) : 0;

    const char *installed =
        arena_printf(arena, "%.*s%s", folder_length, program, WALKON_WEB_FROM_BINDIR);
    const char *beside = arena_printf(arena, "%.*sweb", folder_length, program);
    bool is_beside = access(arena_printf(arena, "%s/index.html", beside), F_OK) == 0;
    return is_beside || access(installed, F_OK) != 0 ? beside : installed;
}
