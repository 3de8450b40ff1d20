#include "base/workers.h"

#include "base/memory.h"

#include <pthread.h>
#include <stdatomic.h>
#include <stdlib.h>

typedef struct {
    Workers *workers;
    pthread_t thread;
    uint32_t number;
} Helper;

struct Workers {
    Helper helpers[LIMIT_THREADS - 1];
    uint32_t helper_count;

    pthread_mutex_t lock;
    pthread_cond_t job_posted;
    pthread_cond_t helpers_idle;
    WorkersJob *job; // NULL between jobs
    void *context;
    uint32_t item_count;
    uint32_t busy_count;
    bool is_closing;
    atomic_uint next_item;
};

static void take_items(Workers *workers, uint32_t worker)
{
    for (uint32_t item; (item = atomic_fetch_add(&workers->next_item, 1)) < workers->item_count;) {
        workers->job(workers->context, item, worker);
    }
}

static bool has_items_left(Workers *workers)
{
    return workers->job && atomic_load(&workers->next_item) < workers->item_count;
}

static void *help(void *argument)
{
    const Helper *helper = argument;
    Workers *workers = helper->workers;
    pthread_mutex_lock(&workers->lock);
    while (!workers->is_closing) {
        if (!has_items_left(workers)) {
            pthread_cond_wait(&workers->job_posted, &workers->lock);
            continue;
        }
        workers->busy_count++;
        pthread_mutex_unlock(&workers->lock);
        take_items(workers, helper->number);
        pthread_mutex_lock(&workers->lock);
        if (--workers->busy_count == 0) {
            pthread_cond_signal(&workers->helpers_idle);
        }
    }
    pthread_mutex_unlock(&workers->lock);
    return NULL;
}

Workers *workers_create(uint32_t count)
{
    Workers *workers = MEMORY_NEW(Workers, 1);
    pthread_mutex_init(&workers->lock, NULL);
    pthread_cond_init(&workers->job_posted, NULL);
    pthread_cond_init(&workers->helpers_idle, NULL);
    while (workers->helper_count + 1 < min_u32(count, LIMIT_THREADS)) {
        Helper *helper = &workers->helpers[workers->helper_count];
        *helper = (Helper){.workers = workers, .number = workers->helper_count + 1};
        if (pthread_create(&helper->thread, NULL, help, helper) != 0) {
            break;
        }
        workers->helper_count++;
    }
    return workers;
}

void workers_free(Workers *workers)
{
    if (!workers) {
        return;
    }
    pthread_mutex_lock(&workers->lock);
    workers->is_closing = true;
    pthread_cond_broadcast(&workers->job_posted);
    pthread_mutex_unlock(&workers->lock);
    for (uint32_t i = 0; i < workers->helper_count; i++) {
        pthread_join(workers->helpers[i].thread, NULL);
    }
    pthread_cond_destroy(&workers->helpers_idle);
    pthread_cond_destroy(&workers->job_posted);
    pthread_mutex_destroy(&workers->lock);
    free(workers);
}

uint32_t workers_count(const Workers *workers)
{
    return workers ? workers->helper_count + 1 : 1;
}

void workers_run(Workers *workers, WorkersJob *job, void *context, uint32_t item_count)
{
    if (workers_count(workers) == 1 || item_count < 2) {
        for (uint32_t item = 0; item < item_count; item++) {
            job(context, item, 0);
        }
        return;
    }
    pthread_mutex_lock(&workers->lock);
    workers->job = job;
    workers->context = context;
    workers->item_count = item_count;
    atomic_store(&workers->next_item, 0);
    pthread_cond_broadcast(&workers->job_posted);
    pthread_mutex_unlock(&workers->lock);

    take_items(workers, 0);

    // A helper that the system never got round to waking holds nobody up.
    pthread_mutex_lock(&workers->lock);
    while (workers->busy_count) {
        pthread_cond_wait(&workers->helpers_idle, &workers->lock);
    }
    workers->job = NULL;
    pthread_mutex_unlock(&workers->lock);
}
