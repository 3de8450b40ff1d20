#include "net/ticker.h"

static void run(void *argument)
{
    Ticker *ticker = argument;
    for (uv_sem_wait(&ticker->has_work); !ticker->is_closing; uv_sem_wait(&ticker->has_work)) {
        sim_tick(ticker->sim);
        ticker->on_done(ticker->context);
    }
}

bool ticker_open(Ticker *ticker, TickerDone *on_done, void *context)
{
    *ticker = (Ticker){.on_done = on_done, .context = context};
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

void ticker_start(Ticker *ticker, Sim *sim)
{
    ticker->sim = sim;
    uv_sem_post(&ticker->has_work);
}
