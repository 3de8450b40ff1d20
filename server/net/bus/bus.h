// A connection to NATS that never holds up its user, and is made again whenever it is lost. A
// thread of its own does all that could block, in the order that it was asked. Nothing is kept for
// later while NATS is away, so whoever needs every message must count them.
#pragma once

#include "net/bus/dial.h"
#include "net/bus/letter.h"

#include <uv.h>

enum {
    BUS_SUBJECT_BYTES = 64,
    // Well under the 1 MB that a server allows by default.
    BUS_PIECE_BYTES = 256 << 10,
};

typedef struct Bus Bus;

typedef struct {
    const char *subject;
    const char *reply; // or ""
    Unread payload;
} Mail;

// These are called on the loop thread.
typedef struct {
    void (*on_mail)(void *context, Mail *mail);
    // The subscriptions that bus_subscribe has made are gone too.
    void (*on_lost)(void *context);
    void *context;
} BusListener;

// It is always subscribed to `own_subjects`. NULL, with the reason, if the dial is hopeless.
Bus *bus_open(uv_loop_t *loop, const Dial *dial, const char *own_subjects, BusListener listener,
              Text *why);
// Sends what is left, and ends all use of libnats. It may still be sent to until it is freed, which
// must wait until the loop has run.
void bus_close(Bus *bus);
void bus_free(Bus *bus);

// For any thread. The payload is the head and then the body.
void bus_publish(Bus *bus, const char *subject, const char *reply, const Text *head, Unread body);
bool bus_is_up(Bus *bus);
// Whether so much is unsent that whatever can wait should.
bool bus_is_congested(Bus *bus);

// For the loop thread. Returns a number for the second.
uint32_t bus_subscribe(Bus *bus, const char *subject);
void bus_unsubscribe(Bus *bus, uint32_t subscription);
