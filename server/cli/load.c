#include "cli/load.h"

#include "cli/cli.h"
#include "format/world_file.h"
#include "net/file.h"

#include <errno.h>
#include <string.h>

bool load_file(const char *path, Text *content)
{
    int error = file_read(path, content);
    if (error == EFBIG) {
        cli_complain("cannot read %s: it is larger than %d MiB", path, LIMIT_DOCUMENT_BYTES >> 20);
    } else if (error) {
        cli_complain("cannot read %s: %s", path, strerror(error));
    }
    return !error;
}

static void build_terrain(LoadedWorld *world, Faults *faults)
{
    const char *why = NULL;
    world->terrain = terrain_build(&world->model->ground, NULL, &why);
    if (!world->terrain) {
        uint32_t first = faults->list.count;
        faults_add(faults, FAULT_MALFORMED, "/ground", "%s", why);
        document_locate(&world->document, faults, first);
    }
}

bool load_world_from_bytes(const char *file_name, const char *bytes, size_t size,
                           LoadedWorld *world)
{
    Faults faults = {0};
    *world = (LoadedWorld){.model = world_load(file_name, bytes, size, &faults)};
    if (world->model && document_read(file_name, bytes, size, &world->document, &faults)) {
        build_terrain(world, &faults);
    }
    world->warning_count = faults.list.count + faults.unlisted_count - faults.error_count;
    faults_print(&faults, stderr);
    faults_free(&faults);
    return world->terrain != NULL;
}

bool load_world(const char *path, LoadedWorld *world)
{
    *world = (LoadedWorld){0};
    Text content = {0};
    bool is_loaded = load_file(path, &content) &&
                     load_world_from_bytes(path, text_string(&content), content.count, world);
    ARRAY_FREE(&content);
    return is_loaded;
}

void load_free(LoadedWorld *world)
{
    if (world->terrain) {
        terrain_free(world->terrain);
    }
    if (world->model) {
        model_free(world->model);
        document_free(&world->document);
    }
}
