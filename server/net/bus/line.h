// Lines between relays and daemons, over the bus. A line carries letters of any size both ways, in
// order and with none missing, or else it ends: on a gap, after a silence, or when NATS finds
// nobody at the other end. So there is one way to recover from anything, which is to call again.
#pragma once

#include "net/bus/bus.h"

#include <stdatomic.h>

typedef struct Exchange Exchange;

typedef struct {
    Exchange *exchange;
    void *user;
    char near[BUS_SUBJECT_BYTES];
    char far[BUS_SUBJECT_BYTES];
    atomic_bool has_ended;

    uv_mutex_t sending; // guards the count, and keeps the pieces of a letter together
    uint64_t sent_count;

    // The loop thread's own.
    uint64_t received_count;
    uint32_t silent_beats;
    Text gathered; // the pieces of a letter so far
} Line;

// These are called on the loop thread.
typedef struct {
    // On a line that someone else has opened, the first letter finds no `user`. One that the
    // listener leaves spoilt ends the line.
    void (*on_letter)(void *context, Line *line, Unread *letter);
    // From now on the line is the listener's to free.
    void (*on_end)(void *context, Line *line);
    // Of a subject that the listener has subscribed to on the bus. NULL if it never does.
    void (*on_notice)(void *context, Unread *notice);
    void *context;
} ExchangeListener;

// One process's end of all its lines.
struct Exchange {
    uint64_t address;
    Bus *bus;
    ExchangeListener listener;
    uv_timer_t beat;
    ARRAY(Line *) lines;
};

// False, with the reason, if the dial is hopeless. Otherwise the exchange must stay at its address.
bool exchange_open(Exchange *exchange, uv_loop_t *loop, const Dial *dial, ExchangeListener listener,
                   Text *why);
Line *exchange_call(Exchange *exchange, uint64_t address, void *user);
void exchange_hang_up_all(Exchange *exchange);
// These two are as for the bus.
void exchange_close(Exchange *exchange);
void exchange_free(Exchange *exchange);

// For any thread. It frees the letter, which is dropped if the line has ended.
void line_send(Line *line, Text *letter);
void line_free(Line *line);
