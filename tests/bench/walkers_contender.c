#include "contender.h"

#include "base/memory.h"
#include "base/ticks.h"
#include "space/walkers.h"

typedef struct {
    Terrain *terrain;
    Ledger ledger;
    Walkers *walkers;
} Crowd;

static void destroy(void *opaque)
{
    Crowd *crowd = opaque;
    ledger_free(&crowd->ledger);
    walkers_free(crowd->walkers);
    terrain_free(crowd->terrain);
    free(crowd);
}

static void *create(const Scene *scene, bool with_vectors)
{
    Crowd *crowd = MEMORY_NEW(Crowd, 1);
    const char *why = NULL;
    crowd->terrain = terrain_build(&scene->ground, NULL, &why);
    assert(crowd->terrain);
    crowd->walkers = walkers_create(crowd->terrain, scene->count, &crowd->ledger);
    for (uint32_t i = 0; i < scene->count; i++) {
        walkers_place(crowd->walkers, i, scene->starts[i], (Vec2){1, 0}, SCENE_RADIUS_M);
    }
    walkers_refresh(crowd->walkers);
    if (walkers_use_vectors(crowd->walkers, with_vectors) != with_vectors) {
        destroy(crowd);
        return NULL;
    }
    return crowd;
}

static void *create_vector(const Scene *scene)
{
    return create(scene, true);
}

static void *create_scalar(const Scene *scene)
{
    return create(scene, false);
}

static void send(void *opaque, uint32_t wanderer, Vec2 point)
{
    const Crowd *crowd = opaque;
    walkers_go(crowd->walkers, wanderer, &(Goal){point, SCENE_SPEED_MPS, .within_m = 0.3f});
}

static void step(void *opaque, float seconds)
{
    assert(seconds == TICK_SECONDS);
    const Crowd *crowd = opaque;
    walkers_step(crowd->walkers);
}

static Vec2 position(void *opaque, uint32_t wanderer)
{
    const Crowd *crowd = opaque;
    return walkers_position(crowd->walkers, wanderer);
}

const Contender WALKERS_VECTOR = {"Walkon, AVX2", create_vector, destroy, send, step, position};
const Contender WALKERS_SCALAR = {"Walkon, scalar", create_scalar, destroy, send, step, position};
