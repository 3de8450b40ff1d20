#include "net/desk/handover.h"

#include "base/memory.h"
#include "format/report/report.h"

Mapping *handover_map(const Model *old, const Model *next, const json_t *renamed, size_t first)
{
    static const char *const kinds[] = {
        [NAME_OBJECT] = "object",
        [NAME_TYPE] = "type",
        [NAME_KEY] = "state key",
        [NAME_RELATION] = "relation",
        [NAME_AFFORDANCE] = "affordance",
        [NAME_EVENT] = "event",
        [NAME_ZONE] = "zone",
        [NAME_ARC] = "arc",
        [NAME_REACTION] = "reaction",
        [NAME_EPISODE] = "episode",
        [NAME_SUBTREE] = "tree",
    };
    ARRAY(Renaming) renamings = {0};
    for (size_t i = first; i < json_array_size(renamed); i++) {
        const char *kind = NULL;
        Renaming renaming = {0};
        json_unpack(json_array_get(renamed, i), "[sss]", &kind, &renaming.from, &renaming.to);
        for (; renaming.kind < COUNT_OF(kinds); renaming.kind++) {
            if (kinds[renaming.kind] && strcmp(kinds[renaming.kind], kind) == 0) {
                ARRAY_PUSH(&renamings, renaming);
            }
        }
    }
    Mapping *mapping = mapping_create(old, next, renamings.items, renamings.count);
    ARRAY_FREE(&renamings);
    return mapping;
}

uint64_t handover_seed(const Edition *staged, const Edition *next, uint64_t seed)
{
    uint64_t own = next->loaded.model->seed;
    return staged && staged->loaded.model->seed == own ? seed : own;
}

Handover *handover_create(Book *book, const Edition *staged, uint64_t seed)
{
    Version *durable = &book->durable;
    const LoadedWorld *loaded = &durable->edition->loaded;
    Handover *handover = MEMORY_NEW(Handover, 1);
    handover->rev = durable->rev;
    handover->edition = edition_hold(durable->edition);
    handover->mapping =
        staged ? handover_map(staged->loaded.model, loaded->model, durable->renamings, 0) : NULL;
    handover->renamings = json_deep_copy(durable->renamings);
    handover->seed = handover_seed(staged, durable->edition, seed);
    handover->sim = load_create_sim(loaded, handover->seed);
    report_scene(&handover->scene, NULL, book->name, loaded->model);
    json_array_clear(durable->renamings);
    json_array_clear(book->draft.renamings);
    return handover;
}

void handover_free(Handover *handover)
{
    if (!handover) {
        return;
    }
    sim_free(handover->sim);
    if (handover->mapping) {
        mapping_free(handover->mapping);
    }
    edition_release(handover->edition);
    json_decref(handover->renamings);
    writer_free(&handover->scene);
    free(handover);
}
