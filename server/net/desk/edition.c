#include "net/desk/edition.h"

#include "base/memory.h"
#include "format/edit/patch.h"
#include "format/world_file.h"

Edition *edition_from(LoadedWorld loaded)
{
    Edition *edition = MEMORY_NEW(Edition, 1);
    atomic_init(&edition->holders, 1);
    edition->loaded = (LoadedWorld){loaded.model, loaded.terrain};
    workers_free(loaded.workers);
    return edition;
}

Edition *edition_compile(json_t *document, const Edition *earlier, Faults *faults)
{
    if (patch_weigh(document, 0) > LIMIT_DOCUMENT_BYTES) {
        faults_add(faults, FAULT_MALFORMED, "", "the world's file could exceed the limit of %d MB",
                   LIMIT_DOCUMENT_BYTES >> 20);
        return NULL;
    }
    LoadedWorld loaded = {world_compile(document, NULL, faults)};
    if (!loaded.model) {
        return NULL;
    }
    const char *why = NULL;
    const Ground *ground = &loaded.model->ground;
    loaded.terrain = earlier ? terrain_rebuild(earlier->loaded.terrain, ground, NULL, &why)
                             : terrain_build(ground, NULL, &why);
    if (!loaded.terrain) {
        faults_add(faults, FAULT_MALFORMED, "/ground", "%s", why);
        load_free(&loaded);
        return NULL;
    }
    return edition_from(loaded);
}

Edition *edition_hold(Edition *edition)
{
    if (edition) {
        atomic_fetch_add(&edition->holders, 1);
    }
    return edition;
}

void edition_release(Edition *edition)
{
    if (edition && atomic_fetch_sub(&edition->holders, 1) == 1) {
        load_free(&edition->loaded);
        free(edition);
    }
}
