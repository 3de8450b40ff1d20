#include "net/host/ticker.h"

static void run(void *argument)
{
    Ticker *ticker = argument;
    for (uv_sem_wait(&ticker->has_work); !ticker->is_closing; uv_sem_wait(&ticker->has_work)) {
        ticker->work(ticker->context);
    }
}

bool ticker_open(Ticker *ticker, TickerWork *work, void *context)
{
    *ticker = (Ticker){.work = work, .context = context};
    uv_sem_init(&ticker->has_work, 0);
    bool is_started = uv_thread_create(&ticker->thread, run, ticker) == 0;
    if (!is_started) {
        uv_sem_destroy(&ticker->has_work);
    }
    return is_started;
}

void ticker_close(Ticker *ticker)
{
    ticker->is_closing = true;
    uv_sem_post(&ticker->has_work);
    uv_thread_join(&ticker->thread);
    uv_sem_destroy(&ticker->has_work);
}

void ticker_start(Ticker *ticker)
{
    uv_sem_post(&ticker->has_work);
}
