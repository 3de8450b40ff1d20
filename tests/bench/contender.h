// A way of moving a scene's wanderers.
#pragma once

#ifdef __cplusplus
extern "C" {
#endif

#include "scene.h"

typedef struct {
    const char *name;
    // Returns NULL if it cannot run here.
    void *(*create)(const Scene *scene);
    void (*destroy)(void *crowd);
    void (*send)(void *crowd, uint32_t wanderer, Vec2 goal);
    void (*step)(void *crowd, float seconds);
    Vec2 (*position)(void *crowd, uint32_t wanderer);
} Contender;

extern const Contender WHOLE_TICK;
extern const Contender WALKERS_VECTOR;
extern const Contender WALKERS_SCALAR;
extern const Contender DETOUR_CROWD;

#ifdef __cplusplus
}
#endif
