#include "timeline/keyframes.h"

#include "base/memory.h"

#include <zstd.h>

enum {
    // A keyframe is saved in the time of a tick.
    COMPRESSION_LEVEL = -1
};

Keyframe *keyframe_save(const Sim *sim)
{
    Snapshot state = sim_save(sim);
    size_t room = ZSTD_compressBound(state.size);
    Keyframe *keyframe = memory_resize(NULL, sizeof *keyframe + room, 1);
    *keyframe = (Keyframe){1, sim_ticks(sim), .state_size = state.size};
    keyframe->size =
        ZSTD_compress(keyframe->bytes, room, state.bytes, state.size, COMPRESSION_LEVEL);
    assert(!ZSTD_isError(keyframe->size));
    free(state.bytes);
    return memory_resize(keyframe, sizeof *keyframe + keyframe->size, 1);
}

void keyframe_restore(const Keyframe *keyframe, Sim *sim)
{
    Snapshot state = {memory_resize(NULL, keyframe->state_size, 1)};
    state.size =
        ZSTD_decompress(state.bytes, keyframe->state_size, keyframe->bytes, keyframe->size);
    assert(state.size == keyframe->state_size);
    sim_restore(sim, state);
    free(state.bytes);
}

Keyframe *keyframe_hold(Keyframe *keyframe)
{
    atomic_fetch_add(&keyframe->holders, 1);
    return keyframe;
}

void keyframe_release(Keyframe *keyframe)
{
    if (keyframe && atomic_fetch_sub(&keyframe->holders, 1) == 1) {
        ARRAY_FREE(&keyframe->seam);
        free(keyframe);
    }
}

uint32_t keyframes_count_before(const Keyframes *keyframes, uint32_t tick)
{
    uint32_t count = keyframes->count;
    while (count > 0 && keyframes->items[count - 1]->tick >= tick) {
        count--;
    }
    return count;
}

size_t keyframes_weigh(const Keyframes *keyframes)
{
    size_t bytes = 0;
    ARRAY_EACH (Keyframe *const, keyframe, keyframes) {
        bytes += ((*keyframe)->size + (*keyframe)->seam.capacity) / (*keyframe)->holders;
    }
    return bytes;
}

// Taking the least each time leaves gaps that grow with the square root of their age.
Sparing keyframes_find_spare(const Keyframes *keyframes, uint64_t now_tick)
{
    Sparing best = {NONE};
    Keyframe *const *all = keyframes->items;
    for (uint32_t i = 1; i + 1 < keyframes->count; i++) {
        double gap = all[i + 1]->tick - all[i - 1]->tick;
        double loss = gap * gap / (double)(now_tick - all[i]->tick);
        if (!all[i]->is_vital && (best.index == NONE || loss < best.loss)) {
            best = (Sparing){i, loss};
        }
    }
    return best;
}

void keyframes_remove(Keyframes *keyframes, uint32_t index)
{
    keyframe_release(keyframes->items[index]);
    ARRAY_REMOVE(keyframes, index);
}

void keyframes_free(Keyframes *keyframes)
{
    ARRAY_EACH (Keyframe *, keyframe, keyframes) {
        keyframe_release(*keyframe);
    }
    ARRAY_FREE(keyframes);
}
