// Long work for a request, on a thread of its own that gives way to the worlds. The request is
// answered at once with the job's number, and `job` pushes tell its client the rest.
#pragma once

#include "net/client/op.h"
#include "net/host/bell.h"

typedef struct Job Job;

typedef struct {
    // On the job's thread, with nothing of the stage's: the task holds all that it needs.
    void (*work)(Job *job, void *task);
    // May be NULL. On the world's thread between ticks, unless the work has failed or stopped.
    void (*conclude)(Stage *stage, Job *job, void *task);
    void (*free_task)(void *task);
    bool outlives_client; // or else it is cancelled when its client leaves
} JobKind;

// Set `bell`, and zero the rest.
typedef struct {
    Bell bell;
    ARRAY(Job *) list;
    uint32_t last_number;
} Jobs;

// Takes over the task, and accepts or refuses the call.
void jobs_start(Jobs *jobs, Call *call, JobKind kind, void *task);
// False if the client has no such job.
bool jobs_cancel(Jobs *jobs, const Client *client, uint32_t number);
void jobs_cancel_all(Jobs *jobs);
void jobs_forget_client(Jobs *jobs, const Client *client);
// Between ticks: tells of progress, and ends the jobs whose work is over.
void jobs_attend(Jobs *jobs, Stage *stage);
// Cancels them, and waits.
void jobs_free(Jobs *jobs);

// From any thread. False if the job has been cancelled: the work must then stop, and leave nothing.
bool job_advance(Job *job, uint32_t done, uint32_t total);
// For the work and its conclusion. The result is an open object.
Writer *job_result(Job *job);
void job_fail(Job *job, ErrorCode code, const char *format, ...) PRINTF_LIKE(3);
// For its conclusion. NULL if the client has left.
Client *job_client(const Job *job);
