// One request, from its arrival to its reply. It belongs to one thread at a time.
#pragma once

#include "base/names.h"
#include "format/fault.h"
#include "format/json/item.h"
#include "format/map/map.h"
#include "net/client/allowance.h"
#include "net/client/attachments.h"
#include "net/client/identity.h"
#include "net/client/outbox.h"
#include "net/client/take_arguments.h"
#include "net/client/watch.h"
#include "store/history.h"
#include "store/worlds.h"

#include <jansson.h>

typedef enum {
    ERROR_BAD_REQUEST,
    ERROR_UNKNOWN_OP,
    ERROR_UNSUPPORTED,
    ERROR_UNAUTHORIZED,
    ERROR_FORBIDDEN,
    ERROR_NOT_JOINED,
    ERROR_NOT_FOUND,
    ERROR_BUSY,
    ERROR_NOT_PLAYING,
    ERROR_IMPOSSIBLE,
    ERROR_LIMIT,
    ERROR_STORAGE,
    ERROR_INVALID,
    ERROR_CONFLICT,
    ERROR_UNAVAILABLE,
    ERROR_COUNT,
} ErrorCode;

typedef enum {
    TRACING_STORY,
    TRACING_ALL,
    TRACING_NONE,
} Tracing;

// The checked fields of a request; each op uses a few. The strings belong to its JSON.
typedef struct {
    const char *name; // of a world, an object or a version
    const char *token;
    const char *own_name; // that the client wants to go by
    const char *label;    // of a new token or world
    const char *author;   // by which the client claims its earlier edits
    Role role;
    int64_t token_id;
    uint32_t protocol;
    Stream stream;
    WatchChange watch;
    Tracing tracing;
    bool wants_scene;
    bool wants_pause;
    bool wants_reset;
    bool wants_hash;
    bool wants_append;
    bool has_seed;
    uint64_t seed;
    uint32_t ticks; // that must pass before the reply
    double speed;
    uint32_t job;
    uint32_t epoch; // or NONE, as is the next
    uint32_t tick;
    const char *key;
    json_t *patch;
    const char *path;
    const char *text;
    uint64_t rev; // or NO_REV
    uint32_t count;
    TakeArguments takes;
    MapOptions map; // with no `file` if there is none
} Arguments;

typedef struct Booth Booth;

// Whoever calls, as the loop thread and a world's thread share it.
typedef struct {
    Outbox outbox;
    uint32_t player;
    Identity identity;
    atomic_uint pending_calls; // that will still answer here, and that the client must outlive
    _Atomic uint64_t unpaid_desk_ns; // of work for a client that is no author
    Attachments attachments;         // added to only while it has no other call pending
    // These are the joined world's own.
    uint32_t seat;
    Booth *booth; // while it is in the past
    bool has_held_call;
    bool may_have_grips;
    Allowance allowance;
    char undo_owner[2 * LIMIT_NAME_BYTES]; // set by `join`, and then read by the desk
} Client;

// Whether it is a relay's.
static inline bool client_is_guest(const Client *client)
{
    return client->outbox.line != NULL;
}

typedef struct Op Op;

typedef struct Call {
    struct Call *next;
    Client *client;
    Text text;    // as it came
    json_t *body; // NULL if the request is not JSON
    const Op *op;
    Arguments arguments;
    WorldId world;        // that an errand copies, and then the one that it has made
    uint64_t awaited_rev; // the newest that anyone had been told of when it arrived
    void *progress;       // of an op that takes several turns, or NULL
    void (*free_progress)(void *progress);
    bool is_relays_own; // made for a client that is not to see the reply
    bool is_refused;
    ErrorCode error; // if it is
    Writer reply;    // an open object, or empty for no reply
} Call;

// First in, first out. All zeroes is an empty queue.
typedef struct {
    Call *first;
    Call *last;
} Calls;

Call *call_create(Client *client);
void call_free(Call *call);

// Sets the body, or else refuses the call and returns false.
bool call_parse(Call *call, const char *text, size_t size);
// Reads the `token` and `name` of a request that says who its client is.
void call_read_credentials(Item *request, Arguments *arguments);

// Starts a reply that says `ok`, for the caller to add members to.
Writer *call_accept(Call *call);
void call_refuse(Call *call, ErrorCode code, const char *format, ...) PRINTF_LIKE(3);
void call_refuse_for_faults(Call *call, ErrorCode code, const Faults *faults);
// For the faults of a request that the world's compiler has read.
void call_refuse_uncompiled(Call *call, const Faults *faults);
// So that it can be given another.
void call_withdraw_reply(Call *call);
// Writes the member `error`, and leaves its object open.
void call_begin_error(Writer *out, ErrorCode code, const Text *message);
// Writes a list of the warnings, or else of the errors.
void call_write_faults(Writer *out, const char *key, const Faults *faults, bool are_warnings);
// The name in the arguments is none of `known`. `what` is the kind of thing.
void call_refuse_unknown(Call *call, const char *what, const Names *known);

// Ends a transaction that was made for the call. If it has failed, this refuses the call.
bool call_commit(Call *call, Database *database);

// From begin to finish a call counts as pending for its client. Finishing sends the reply and frees
// the call.
void call_begin(Call *call);
void call_finish(Call *call);

void calls_push(Calls *calls, Call *call);
// NULL when there is none.
Call *calls_pop(Calls *calls);
void calls_finish_all(Calls *calls);
