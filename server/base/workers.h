// A few threads that share out the items of one job at a time. Which worker gets which item is
// left to chance, so a job's result must not depend on it.
#pragma once

#include "base/ids.h"

enum {
    LIMIT_THREADS = 64
};

// Wherever one is taken, NULL stands for the calling thread alone.
typedef struct Workers Workers;

// `worker` is below workers_count, and picks scratch memory that no other thread is using.
typedef void WorkersJob(void *context, uint32_t item, uint32_t worker);

// The calling thread counts as one. There may be fewer if the system refuses threads.
Workers *workers_create(uint32_t count);
void workers_free(Workers *workers);
uint32_t workers_count(const Workers *workers);

// Returns when the job has been done for each item. One caller at a time.
void workers_run(Workers *workers, WorkersJob *job, void *context, uint32_t item_count);
