// Records a take on a job's thread, and stores it as it grows. Whatever goes wrong fails the job.
#pragma once

#include "format/take/recorder.h"
#include "net/desk/desk.h"
#include "net/stage/job.h"
#include "store/takes.h"

typedef struct {
    Desk *desk; // which outlives its world's jobs
    char *name; // or NULL
    char *author;
    Recorder *recorder;
    TakeId take;
    uint32_t piece_count;
    uint64_t size;
    bool is_finished;
} Saving;

// On the world's thread, for the call that asks for it.
Saving saving_prepare(Desk *desk, const Call *call);
void saving_free(Saving *saving);

// The steps, in order. After one that is false, go on to the end.
bool saving_begin(Saving *saving, Job *job);
// For each moment. It empties the simulation's trace.
bool saving_add(Saving *saving, Job *job, Sim *sim);
// Once the take is on disk, this gives the job its result and tells the world.
void saving_finish(Saving *saving, Job *job, const TakeFacts *facts);
// Erases the take unless it is finished.
void saving_end(Saving *saving);
