#include "net/host/loader.h"

#include "base/arena.h"
#include "base/memory.h"

#include <pthread.h>

struct Loader {
    Arena arena;
    const char *name;
    const char *text;
    uint32_t thread_count;
    LoaderDone *on_done;
    void *context;
    LoadedWorld world;

    pthread_mutex_t lock; // guards these two; whoever sets the second frees the loader
    bool is_done;
    bool is_released;
};

static void loader_free(Loader *loader)
{
    load_free(&loader->world);
    arena_free(&loader->arena);
    pthread_mutex_destroy(&loader->lock);
    free(loader);
}

// Returns whether the loader has been released meanwhile.
static bool load(Loader *loader)
{
    load_stored_world(loader->name, loader->text, loader->thread_count, &loader->world);
    pthread_mutex_lock(&loader->lock);
    loader->is_done = true;
    bool is_released = loader->is_released;
    if (!is_released) {
        loader->on_done(loader->context);
    }
    pthread_mutex_unlock(&loader->lock);
    return is_released;
}

static void *run(void *loader)
{
    if (load(loader)) {
        loader_free(loader);
    }
    return NULL;
}

Loader *loader_start(const char *name, const char *text, uint32_t thread_count, LoaderDone *on_done,
                     void *context)
{
    Loader *loader = MEMORY_NEW(Loader, 1);
    *loader = (Loader){.thread_count = thread_count, .on_done = on_done, .context = context};
    loader->name = arena_strdup(&loader->arena, name);
    loader->text = arena_strdup(&loader->arena, text);
    pthread_mutex_init(&loader->lock, NULL);
    pthread_t thread;
    if (pthread_create(&thread, NULL, run, loader) == 0) {
        pthread_detach(thread);
    } else {
        load(loader); // better to hold up the caller than to refuse the world
    }
    return loader;
}

LoadedWorld loader_take(Loader *loader)
{
    LoadedWorld world = loader->world;
    loader->world = (LoadedWorld){0};
    return world;
}

void loader_release(Loader *loader)
{
    if (!loader) {
        return;
    }
    pthread_mutex_lock(&loader->lock);
    loader->is_released = true;
    bool is_done = loader->is_done;
    pthread_mutex_unlock(&loader->lock);
    if (is_done) {
        loader_free(loader);
    }
}
