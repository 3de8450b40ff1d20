#include "net/host/load.h"

#include "format/world_file.h"

#include <uv.h>

enum {
    // With fewer, waking the other threads costs a tick more than they save.
    FEWEST_ACTORS_FOR_THREADS = 2000,
    // Only part of a tick is shared out, so more would add little but wake-ups.
    MOST_FITTING_THREADS = 8,
};

static uint32_t count_threads(uint32_t thread_count)
{
    return thread_count == LOAD_FITTING_THREADS
               ? min_u32(uv_available_parallelism(), MOST_FITTING_THREADS)
               : thread_count;
}

Workers *load_create_workers(const Model *model, uint32_t thread_count)
{
    bool is_small = model->actor_count < FEWEST_ACTORS_FOR_THREADS;
    return thread_count == LOAD_FITTING_THREADS && is_small
               ? NULL
               : workers_create(count_threads(thread_count));
}

static void build_terrain(LoadedWorld *world, uint32_t thread_count, const char **why)
{
    Workers *builders = workers_create(count_threads(thread_count));
    world->terrain = terrain_build(&world->model->ground, builders, why);
    workers_free(builders);
    world->workers = load_create_workers(world->model, thread_count);
}

static bool load_with(DocumentReader *read, const char *file_name, const char *bytes, size_t size,
                      uint32_t thread_count, LoadedWorld *world)
{
    Faults faults = {0};
    *world = (LoadedWorld){.model = world_load_with(read, file_name, bytes, size, &faults)};
    if (world->model) {
        const char *why = NULL;
        build_terrain(world, thread_count, &why);
        if (!world->terrain) {
            uint32_t first = faults.list.count;
            faults_add(&faults, FAULT_MALFORMED, "/ground", "%s", why);
            document_locate_in(file_name, bytes, size, &faults, first);
        }
    }
    world->warning_count = faults.list.count + faults.unlisted_count - faults.error_count;
    faults_print(&faults, stderr);
    faults_free(&faults);
    return world->terrain != NULL;
}

bool load_world(const char *file_name, const char *bytes, size_t size, uint32_t thread_count,
                LoadedWorld *world)
{
    return load_with(document_read, file_name, bytes, size, thread_count, world);
}

bool load_stored_world(const char *name, const char *text, uint32_t thread_count,
                       LoadedWorld *world)
{
    return load_with(document_read_again, name, text, strlen(text), thread_count, world);
}

void load_free(LoadedWorld *world)
{
    if (world->terrain) {
        terrain_free(world->terrain);
    }
    if (world->model) {
        model_free(world->model);
    }
    workers_free(world->workers);
    *world = (LoadedWorld){0};
}

Sim *load_create_sim(const LoadedWorld *world, uint64_t seed)
{
    Sim *sim = sim_create(world->model, world->terrain, seed, true);
    sim_use_workers(sim, world->workers);
    return sim;
}
