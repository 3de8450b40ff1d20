// A thread that does nothing but run ticks, so that whoever asks for one is free meanwhile.
#pragma once

#include "sim/sim.h"

#include <stdatomic.h>
#include <uv.h>

typedef void TickerDone(void *context);

typedef struct {
    uv_thread_t thread;
    uv_sem_t has_work;
    atomic_bool is_closing;
    Sim *sim;
    TickerDone *on_done;
    void *context;
} Ticker;

// `on_done` is called on the ticker's thread after each tick. False if no thread can be started.
bool ticker_open(Ticker *ticker, TickerDone *on_done, void *context);
// Waits for a tick that is under way.
void ticker_close(Ticker *ticker);
// The simulation is the ticker's until `on_done`.
void ticker_start(Ticker *ticker, Sim *sim);
