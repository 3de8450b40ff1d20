#include "cli/input.h"

#include "format/document.h"
#include "format/json/hint.h"
#include "net/host/file.h"
#include "store/folder.h"

#include <errno.h>
#include <string.h>

bool input_is_utf8(const char *text)
{
    json_t *string = json_string(text);
    json_decref(string);
    return string != NULL;
}

bool input_read_file(const char *path, Text *content)
{
    int error =
        cli_is_standard_stream(path) ? file_read_stream(stdin, content) : file_read(path, content);
    if (error == EFBIG) {
        cli_complain("cannot read %s: it is larger than %d MiB", path, LIMIT_DOCUMENT_BYTES >> 20);
    } else if (error) {
        cli_complain("cannot read %s: %s", path, strerror(error));
    }
    return !error;
}

bool input_load_world(const char *path, uint32_t thread_count, LoadedWorld *world)
{
    *world = (LoadedWorld){0};
    Text content = {0};
    bool is_loaded = input_read_file(path, &content) &&
                     load_world(path, text_string(&content), content.count, thread_count, world);
    ARRAY_FREE(&content);
    return is_loaded;
}

bool input_thread_count(const Invocation *invocation, uint32_t *thread_count)
{
    double count = LOAD_FITTING_THREADS;
    bool is_fit = cli_whole(invocation, "--threads", 1, LIMIT_THREADS, &count);
    *thread_count = (uint32_t)count;
    return is_fit;
}

Database *input_open_database(const Invocation *invocation)
{
    Text folder = {0};
    Text why = {0};
    Database *database = NULL;
    if (folder_prepare(cli_flag(invocation, "--data"), &folder, &why)) {
        if (database_exists(folder.items)) {
            database = database_open(folder.items, &why);
        } else {
            text_printf(&why, "%s holds no database; name the daemon's folder with --data",
                        folder.items);
        }
    }
    if (!database) {
        cli_complain("%s", text_string(&why));
    }
    ARRAY_FREE(&folder);
    ARRAY_FREE(&why);
    return database;
}

const Arc *input_find_arc(const Model *model, const char *name)
{
    uint32_t number = names_find(&model->arc_names, name);
    if (number != NONE) {
        return &model->arcs[number];
    }
    uint64_t work = 0;
    Hint hint = hint_start(name, &work);
    hint_offer_names(&hint, &model->arc_names);
    Text advice = {0};
    hint_describe(&hint, &advice);
    cli_complain("unknown arc '%s'%s", name, text_string(&advice));
    ARRAY_FREE(&advice);
    return NULL;
}

const char *input_stem(const char *path, Arena *arena)
{
    const char *slash = strrchr(path, '/');
    const char *name = slash ? slash + 1 : path;
    const char *dot = strrchr(name, '.');
    return arena_strndup(arena, name, dot && dot > name ? (size_t)(dot - name) : strlen(name));
}
