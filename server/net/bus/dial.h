// How to reach NATS, and with what credentials.
#pragma once

#include "base/text.h"

#include <nats/nats.h>
#include <uv.h>

enum {
    DIAL_AGAIN_MS = 250,
    DIAL_PATIENCE_MS = 2000, // for a connection, and for any answer
};

// For a row of calls to libnats, of which each is skipped once one has failed.
#define DIAL_THEN(status, step) ((status) = (status) == NATS_OK ? (step) : (status))

// All but the first may be NULL.
typedef struct {
    const char *urls; // with commas between them
    const char *user;
    const char *password;
    const char *token;
    const char *credentials; // a file with a JWT and its seed
    const char *authority;   // PEM files, as are the next two
    const char *certificate;
    const char *key;
} Dial;

// A connection that stays closed once it has failed, so that nothing is ever sent late. `on_closed`
// may be NULL. Any status but NATS_OK comes with the reason.
natsStatus dial_connect(const Dial *dial, natsConnectionHandler on_closed, void *context,
                        natsConnection **connection, Text *why);
// Whether it is the settings that are wrong, so that waiting will not help.
bool dial_is_hopeless(natsStatus status);
// Appends what libnats has to say of this thread's last failure.
void dial_explain(natsStatus status, Text *why);
// Logs a trouble unless it is the same as the last. An empty one says that all is well again.
void dial_log_trouble(Text *last, const char *trouble, const char *all_is_well);
// Once every connection is destroyed: waits for the last of libnats' callbacks.
void dial_finish(void);
// A number that no other process will pick.
uint64_t dial_random_id(void);
// For the few threads that a process starts with. It ends if it cannot have them.
void dial_start_thread(uv_thread_t *thread, uv_thread_cb run, void *argument);
