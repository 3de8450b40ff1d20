// A thread that does nothing but run ticks, so that whoever asks for them is free meanwhile.
#pragma once

#include <stdatomic.h>
#include <stdbool.h>
#include <uv.h>

typedef void TickerWork(void *context);

typedef struct {
    uv_thread_t thread;
    uv_sem_t has_work;
    atomic_bool is_closing;
    TickerWork *work;
    void *context;
} Ticker;

// False if no thread can be started.
bool ticker_open(Ticker *ticker, TickerWork *work, void *context);
// Waits for work that is under way.
void ticker_close(Ticker *ticker);
// Has the work done once.
void ticker_start(Ticker *ticker);
