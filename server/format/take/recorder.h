// Writes down what a simulation shows, tick by tick, as a take.
#pragma once

#include "format/take/chunk.h"
#include "timeline/marks.h"

typedef struct Recorder Recorder;

typedef struct {
    const char *arc; // that it is a run of, or NULL
    uint64_t seed;
    const Marks *marks;
} TakeFacts;

// `world` is the world's name, and must outlive the recorder.
Recorder *recorder_create(const char *world);
// Takes NULL too.
void recorder_free(Recorder *recorder);

// Call at the first moment and after every tick, before the trace is cleared.
void recorder_add(Recorder *recorder, Sim *sim);
// Between two of those, when the world has been edited. `seam` is the trace of what the edit has
// stopped, as JSON Lines.
void recorder_note_edit(Recorder *recorder, const char *seam);
// After this, the take lacks only its notes.
void recorder_finish(Recorder *recorder, const TakeFacts *facts);

// The next bytes of the take, which end between two chunks. The caller empties it when it likes.
Text *recorder_output(Recorder *recorder);
TickSpan recorder_ticks(const Recorder *recorder);
