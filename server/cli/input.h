// What the subcommands read. Every failure is told on stderr.
#pragma once

#include "cli/cli.h"
#include "net/host/load.h"
#include "store/database.h"

#define INPUT_THREADS_FLAG                                               \
    {                                                                    \
        "--threads", "N",                                                \
            "Threads for a world. By default a large one gets one for\n" \
            "each core, up to 8. The result is the same."                \
    }

#define INPUT_DATA_FLAG                                                                           \
    {                                                                                             \
        "--data", "DIR",                                                                          \
            "The folder for stored data. By default it is walkon in\n$XDG_DATA_HOME, or else in " \
            "~/.local/share."                                                                     \
    }

bool input_is_utf8(const char *text);
bool input_read_file(const char *path, Text *content);
// Whether it succeeds or not, release the world with load_free.
bool input_load_world(const char *path, uint32_t thread_count, LoadedWorld *world);
// The value of INPUT_THREADS_FLAG, for load_world.
bool input_thread_count(const Invocation *invocation, uint32_t *thread_count);
// The one that INPUT_DATA_FLAG leads to, or NULL. It makes none.
Database *input_open_database(const Invocation *invocation);
const Arc *input_find_arc(const Model *model, const char *name);
// A file's name without its folder and extension, which is what a world goes by.
const char *input_stem(const char *path, Arena *arena);
