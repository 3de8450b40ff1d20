#include "net/stage/job.h"

#include "base/memory.h"
#include "base/ticks.h"
#include "net/host/bounds.h"
#include "net/host/courtesy.h"

#define PROGRESS_EVERY_NS (NS_PER_SECOND / 10)

struct Job {
    uint32_t number;
    JobKind kind;
    void *task;
    Client *client;
    Bell bell;
    uv_thread_t thread;
    uint32_t told_done;

    atomic_uint done;
    atomic_uint total;
    _Atomic uint64_t rung_ns;
    atomic_bool is_cancelled;
    // A cancel that comes too late for the work to notice counts for nothing.
    atomic_bool has_stopped;
    atomic_bool is_over;

    // The work's own, until it is over.
    Writer result;
    ErrorCode error;
    Text failure;
};

static void run(void *argument)
{
    Job *job = argument;
    courtesy_give_way();
    job->kind.work(job, job->task);
    job->is_over = true;
    bell_ring(job->bell);
}

static void job_free(Job *job)
{
    job->kind.free_task(job->task);
    writer_free(&job->result);
    ARRAY_FREE(&job->failure);
    free(job);
}

void jobs_start(Jobs *jobs, Call *call, JobKind kind, void *task)
{
    Job *job = MEMORY_NEW(Job, 1);
    *job = (Job){jobs->last_number + 1, kind, task, call->client, jobs->bell, .told_done = NONE};
    writer_begin_object(&job->result, NULL);
    if (jobs->list.count >= LIMIT_JOBS || uv_thread_create(&job->thread, run, job) != 0) {
        call_refuse(call, ERROR_LIMIT, "a world runs at most %d jobs at once; wait for one to end",
                    LIMIT_JOBS);
        job_free(job);
        return;
    }
    ARRAY_PUSH(&jobs->list, job);
    writer_count(call_accept(call), "job", ++jobs->last_number);
}

bool jobs_cancel(Jobs *jobs, const Client *client, uint32_t number)
{
    ARRAY_EACH (Job *, job, &jobs->list) {
        if ((*job)->client == client && (*job)->number == number) {
            (*job)->is_cancelled = true;
            return true;
        }
    }
    return false;
}

void jobs_cancel_all(Jobs *jobs)
{
    ARRAY_EACH (Job *, job, &jobs->list) {
        (*job)->is_cancelled = true;
    }
}

void jobs_forget_client(Jobs *jobs, const Client *client)
{
    ARRAY_EACH (Job *, job, &jobs->list) {
        if ((*job)->client == client) {
            (*job)->client = NULL;
            (*job)->is_cancelled = (*job)->is_cancelled || !(*job)->kind.outlives_client;
        }
    }
}

static Writer begin_push(const Job *job, const char *state)
{
    Writer push = {0};
    message_begin_push(&push, "job");
    writer_count(&push, "job", job->number);
    writer_string(&push, "state", state);
    return push;
}

static void tell_progress(Job *job)
{
    uint32_t done = job->done;
    if (job->total > 0 && done != job->told_done && !outbox_is_full(&job->client->outbox)) {
        job->told_done = done;
        Writer push = begin_push(job, "running");
        writer_count(&push, "done", done);
        writer_count(&push, "total", job->total);
        outbox_give(&job->client->outbox, message_end_push(&push));
    }
}

static void tell_end(Job *job)
{
    bool has_failed = job->failure.count > 0;
    Writer push = begin_push(job, job->has_stopped ? "cancelled" : has_failed ? "failed" : "done");
    if (has_failed && !job->has_stopped) {
        call_begin_error(&push, job->error, &job->failure);
        writer_end_object(&push);
    } else if (!job->has_stopped) {
        writer_end_object(&job->result);
        writer_raw(&push, "result", text_string(&job->result.text));
    }
    outbox_give(&job->client->outbox, message_end_push(&push));
}

static void finish(Job *job, Stage *stage)
{
    uv_thread_join(&job->thread);
    if (job->kind.conclude && !job->has_stopped && job->failure.count == 0) {
        job->kind.conclude(stage, job, job->task);
    }
    if (job->client) {
        tell_end(job);
    }
    job_free(job);
}

void jobs_attend(Jobs *jobs, Stage *stage)
{
    for (uint32_t i = jobs->list.count; i-- > 0;) {
        Job *job = jobs->list.items[i];
        if (job->is_over) {
            ARRAY_REMOVE(&jobs->list, i);
            finish(job, stage);
        } else if (job->client) {
            tell_progress(job);
        }
    }
}

void jobs_free(Jobs *jobs)
{
    jobs_cancel_all(jobs);
    ARRAY_EACH (Job *, job, &jobs->list) {
        uv_thread_join(&(*job)->thread);
        job_free(*job);
    }
    ARRAY_FREE(&jobs->list);
}

bool job_advance(Job *job, uint32_t done, uint32_t total)
{
    job->done = done;
    job->total = total;
    uint64_t now_ns = uv_hrtime();
    if (now_ns >= job->rung_ns + PROGRESS_EVERY_NS) {
        job->rung_ns = now_ns;
        bell_ring(job->bell);
    }
    if (job->is_cancelled) {
        job->has_stopped = true;
    }
    return !job->has_stopped;
}

Writer *job_result(Job *job)
{
    return &job->result;
}

void job_fail(Job *job, ErrorCode code, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    text_vprintf(&job->failure, format, arguments);
    va_end(arguments);
    job->error = code;
}

Client *job_client(const Job *job)
{
    return job->client;
}
