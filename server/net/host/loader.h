// Loads a world on a thread of its own. A load cannot be interrupted, so nobody waits for one:
// whoever no longer wants it lets go, and the thread tidies up after itself.
#pragma once

#include "net/host/load.h"

typedef struct Loader Loader;
typedef void LoaderDone(void *context);

// Copies the strings. `on_done` is called once, on any thread, and never after loader_release.
Loader *loader_start(const char *name, const char *text, uint32_t thread_count, LoaderDone *on_done,
                     void *context);
// After `on_done`: hands over the world, as load_stored_world leaves it.
LoadedWorld loader_take(Loader *loader);
// Returns at once, even if the load is under way.
void loader_release(Loader *loader);
