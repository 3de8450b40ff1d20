#include "format/world_file.h"

#include "base/memory.h"
#include "format/bounds.h"
#include "format/library.h"
#include "format/phrase/atom.h"
#include "format/phrase/named.h"
#include "format/section/sections.h"
#include "format/tree/trees.h"

enum {
    FORMAT_VERSION = 1,
    DEFAULT_SEED = 1,
    NOON_S = 12 * 60 * 60,
    FASTEST_CLOCK = 100000,
};

// False if the rest of the file cannot be judged by this version's rules.
static bool check_version(Item *world)
{
    if (!json_is_object(world->json)) {
        item_expected(world, "a world: {\"walkon\": 1, \"ground\": {\"size\": [30, 20]}}");
        return false;
    }
    const Item *version = item_get(world, "walkon");
    if (json_number_value(version->json) >= FORMAT_VERSION + 1) {
        ITEM_FAULT(version,
                   "this world is in format version %g, but this Walkon reads only version %d; "
                   "use a newer Walkon",
                   json_number_value(version->json), FORMAT_VERSION);
        return false;
    }
    item_is_record(world, WORDS("walkon", "title", "seed", "use", "clock", "ground", "layouts",
                                "zones", "types", "objects", "relations", "trees", "events",
                                "crowds", "reactions", "episodes", "arcs", "conditions", "feelings",
                                "palette", "cameras", "shots", "$schema"));
    version = item_need(world, "walkon", "1");
    if (version->json && json_number_value(version->json) != FORMAT_VERSION) {
        item_expected(version, "the format's version, which is the number 1");
    }
    return true;
}

static void read_settings(Compiler *compiler)
{
    Model *model = compiler->draft;
    const Item *world = compiler->world;
    model->title = field_text(item_get(world, "title"), compiler->arena);
    model->about = field_about(world, compiler->arena);
    model->seed =
        (uint64_t)field_whole(item_get(world, "seed"), (Range){0, LARGEST_WHOLE}, DEFAULT_SEED);

    Item *clock = item_get(world, "clock");
    if (clock->json) {
        item_is_record(clock, WORDS("start", "rate"));
    }
    model->clock_start_s = field_clock(item_get(clock, "start"), NOON_S);
    model->clock_rate = field_number(item_get(clock, "rate"), (Range){0, FASTEST_CLOCK}, 1);
}

// Each stage uses the names that those before it have declared.
static void read_sections(Compiler *compiler)
{
    for (SymbolId symbol = 0; symbol < SYMBOL_BUILT_IN_COUNT; symbol++) {
        compiler_symbol(compiler, model_built_in_symbols[symbol]);
    }
    read_settings(compiler);
    ground_read(compiler);
    layouts_read(compiler);
    obstacles_read(compiler);
    zones_read(compiler);
    events_declare(compiler);
    senses_declare_motives(compiler);
    types_read(compiler);
    contexts_read(compiler);
    objects_read(compiler);
    relations_read(compiler);
    named_declare(compiler);
    trees_read(compiler);
    events_read(compiler);
    body_check_routines(compiler);
    crowds_read(compiler);
    uses_add(compiler);
    rules_read(compiler);
    feelings_read(compiler);
    arcs_read(compiler);
    cameras_read(compiler);
    shots_read(compiler);
    named_finish(compiler);
    atom_check_relations(compiler);
}

// The model may be incomplete, and is sound only if neither document got an error.
static Model *compile(const Item *world, Library *library)
{
    Model *model = MEMORY_NEW(Model, 1);
    Compiler compiler = {model, model, &model->arena, .omissions = library->omissions};
    References *references = world->source->references;
    Source own = {world->source->faults, &compiler.scratch,
                  .has_lost_names = library->is_incomplete, .references = references};
    Source shared = {&library->faults, &compiler.scratch, .is_library = true,
                     .references = references};
    if (references) {
        references_free(references);
    }
    compiler.world = &(Item){&own, .json = world->json, .misspellings = world->misspellings};
    compiler.library = item_root(&shared, library->json);
    read_sections(&compiler);
    compiler_free(&compiler);
    return model;
}

// Whether an entry of the library fits the world shows only in compiling it. Leaving it out may
// unseat others, so compiling starts over until all that is left fits.
static Model *compile_with_library(const Item *world)
{
    Faults *faults = world->source->faults;
    Library library = library_open(item_get(world, "use"));
    const Faults before = *faults;
    Model *model = compile(world, &library);
    while (library_omit_misfits(&library)) {
        model_free(model);
        faults->list.count = before.list.count;
        faults->error_count = before.error_count;
        faults->unlisted_count = before.unlisted_count;
        model = compile(world, &library);
    }
    library_free(&library);
    return model;
}

Model *world_compile(json_t *json, References *references, Faults *faults)
{
    uint32_t earlier_errors = faults->error_count;
    Arena arena = {0};
    Source source = {faults, &arena, .references = references};
    Item *world = item_root(&source, json);
    Model *model = check_version(world) ? compile_with_library(world) : NULL;
    arena_free(&arena);
    if (faults->error_count > earlier_errors) {
        model_free(model);
        return NULL;
    }
    return model;
}

Model *world_load_with(DocumentReader *read, const char *file_name, const char *bytes, size_t size,
                       Faults *faults)
{
    uint32_t first_fault = faults->list.count;
    uint32_t earlier_errors = faults->error_count;
    Document document;
    if (!read(file_name, bytes, size, &document, faults)) {
        return NULL;
    }
    Model *model = world_compile(document.root, NULL, faults);
    if (faults->error_count > earlier_errors) {
        model_free(model);
        model = NULL;
    }
    document_locate(&document, faults, first_fault);
    document_free(&document);
    return model;
}

Model *world_load(const char *file_name, const char *bytes, size_t size, Faults *faults)
{
    return world_load_with(document_read, file_name, bytes, size, faults);
}
