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

// What is stored must be fit to be read as a file.
static bool fits_in_a_file(json_t *document, Faults *faults)
{
    Text why = {0};
    if (patch_weigh(document, 0) > LIMIT_DOCUMENT_BYTES) {
        text_printf(&why, "the world's file could exceed the limit of %d MB",
                    LIMIT_DOCUMENT_BYTES >> 20);
    }
    bool fits = why.count == 0 && census_add_json(&CENSUS_STRICT, document, &why);
    if (!fits) {
        faults_add(faults, FAULT_MALFORMED, "", "%s", why.items);
    }
    ARRAY_FREE(&why);
    return fits;
}

Edition *edition_compile(json_t *document, Faults *faults)
{
    Model *model = fits_in_a_file(document, faults) ? world_compile(document, NULL, faults) : NULL;
    return model ? edition_from((LoadedWorld){model}) : NULL;
}

bool edition_build(Edition *edition, const Edition *earlier, Faults *faults)
{
    LoadedWorld *loaded = &edition->loaded;
    const Ground *ground = &loaded->model->ground;
    const char *why = NULL;
    loaded->terrain = earlier ? terrain_rebuild(earlier->loaded.terrain, ground, NULL, &why)
                              : terrain_build(ground, NULL, &why);
    if (!loaded->terrain) {
        faults_add(faults, FAULT_MALFORMED, "/ground", "%s", why);
    }
    return loaded->terrain != NULL;
}

void edition_check(json_t *document, const Edition *earlier, Faults *faults)
{
    Edition *edition = edition_compile(document, faults);
    if (edition) {
        edition_build(edition, earlier, faults);
    }
    edition_release(edition);
}

size_t edition_weigh(const Edition *edition)
{
    return arena_weigh(&edition->loaded.model->arena) + terrain_weigh(edition->loaded.terrain);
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
