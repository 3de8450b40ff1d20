// A client of a Walkon daemon, for game engines. The README beside its source has the rules.
//
// Metres, seconds and degrees: x is east, y is north, and heading 0 is along +x and grows
// anticlockwise. Text is UTF-8. One thread at a time may use a client. What a function returns
// belongs to the client, and holds until the next `walkon_poll` unless it says otherwise.
#pragma once

#include <stdint.h>

#if defined(_WIN32) && defined(WALKON_CLIENT_BUILDING)
#define WALKON_API __declspec(dllexport)
#elif defined(__GNUC__)
#define WALKON_API __attribute__((visibility("default")))
#else
#define WALKON_API
#endif

#ifdef __cplusplus
extern "C" {
#endif

enum {
    WALKON_ABI = 1, // changes with the layout of a struct, or the meaning of a function
    WALKON_NONE = -1,
};

typedef struct WalkonClient WalkonClient;

typedef enum {
    WALKON_JOINED = 1,  // also after each reconnection: the scene is new, and nobody is possessed
    WALKON_SCENE = 2,   // an edit has changed the scene, and with it the ids and symbols
    WALKON_FRAME = 3,   // `walkon_actors` has changed
    WALKON_REPLY = 4,   // `request` was granted; `name` is its op
    WALKON_REFUSED = 5, // `request` was not; `name` is the error's code, or "disconnected"
    WALKON_PUSH = 6,    // `name` is its kind
    WALKON_LOST = 7,    // it will try again; `name` is "link", "owner" or "garbled"
    WALKON_CLOSED = 8,  // it has given up; `name` is the error's code
} WalkonEventKind;

typedef struct {
    int32_t kind; // a WalkonEventKind
    int32_t request;
    const char *name; // neither is ever NULL
    const char *message;
} WalkonEvent;

typedef struct {
    int32_t id;
    float x;
    float y;
    float vx;
    float vy;
    float heading;
    float phase;  // of a gait, the share of two steps; of a gesture, the seconds since it began
    int32_t clip; // these four are symbols, or WALKON_NONE
    int32_t posture;
    int32_t prop;
    int32_t speech;
    int32_t gaze;  // an object's id, or WALKON_NONE
    int32_t level; // an index into "/scene/levels", or WALKON_NONE
} WalkonActor;

// The WALKON_ABI that the library was built with.
WALKON_API int32_t walkon_abi(void);

// Connecting

// Starts to connect to the address that a daemon or relay prints. `token` may be NULL. So may
// `options`, a JSON object of further fields of `join`, and of `ca_file`. It returns NULL only
// for want of memory: a faulty argument comes back as WALKON_CLOSED.
WALKON_API WalkonClient *walkon_open(const char *address, const char *world, const char *token,
                                     const char *options);
// Requests that have had no answer may never be sent.
WALKON_API void walkon_close(WalkonClient *client);
// Returns 1 with the next event, or 0 if there is none yet. It never waits, and nothing else
// changes what the client shows.
WALKON_API int32_t walkon_poll(WalkonClient *client, WalkonEvent *event);
// The same, but it waits for an event for up to that long, unless the client has given up.
WALKON_API int32_t walkon_wait(WalkonClient *client, WalkonEvent *event, int32_t timeout_ms);

// The crowd

// All who are in the latest frame, in no fixed order.
WALKON_API const WalkonActor *walkon_actors(const WalkonClient *client, int32_t *count);
// NULL for one who is not.
WALKON_API const WalkonActor *walkon_actor(const WalkonClient *client, int32_t id);
// Of the latest frame.
WALKON_API uint32_t walkon_tick(const WalkonClient *client);
// NULL for WALKON_NONE.
WALKON_API const char *walkon_symbol(const WalkonClient *client, int32_t symbol);

// The scene's objects. Ids count from 0, with the actors first.

WALKON_API int32_t walkon_object_count(const WalkonClient *client);
// It holds until the scene changes. NULL if there is no such object.
WALKON_API const char *walkon_object_name(const WalkonClient *client, int32_t id);
// The index in "/scene/objects" of what describes it, or WALKON_NONE.
WALKON_API int32_t walkon_object_entry(const WalkonClient *client, int32_t id);
// The id, or WALKON_NONE. It looks at every name, so keep the answer until the scene changes.
WALKON_API int32_t walkon_find(const WalkonClient *client, const char *name);

// All else that the daemon has said, by JSON Pointer. "/event" is the message behind the last
// event, "/scene" the scene and "/joined" the reply to `join`. "/status", "/arcs", "/things",
// "/players", "/dropped_props" and "/density" are the latest pushes of those names.

// True is 1 and false is 0. Anything else that is no number gives `otherwise`.
WALKON_API double walkon_number(const WalkonClient *client, const char *pointer, double otherwise);
// NULL unless it is a string.
WALKON_API const char *walkon_text(const WalkonClient *client, const char *pointer);
// 0 unless it is a list.
WALKON_API int32_t walkon_length(const WalkonClient *client, const char *pointer);
// Any value as JSON, which holds until the next call of this. NULL if there is none.
WALKON_API const char *walkon_json(WalkonClient *client, const char *pointer);

// Requests. Each returns a number above 0, which exactly one WALKON_REPLY or WALKON_REFUSED will
// carry; or else 0, and `walkon_error` says why it was not sent. NULL or NaN leaves a field out.

// Any op but `join` and `sign_in`, with its fields as a JSON object. One with a `key` is kept
// while the link is down, and sent again until it is answered.
WALKON_API int32_t walkon_request(WalkonClient *client, const char *op, const char *fields);
WALKON_API const char *walkon_error(const WalkonClient *client);

WALKON_API int32_t walkon_watch(WalkonClient *client, double west, double south, double east,
                                double north, double rate);
// The client keeps the others that it possesses.
WALKON_API int32_t walkon_possess(WalkonClient *client, const char *actor);
WALKON_API int32_t walkon_release(WalkonClient *client, const char *actor);
WALKON_API int32_t walkon_drive(WalkonClient *client, const char *actor, double x, double y,
                                double vx, double vy, double heading, const char *clip);
WALKON_API int32_t walkon_stimulus(WalkonClient *client, const char *event, const char *by,
                                   double x, double y);
// `from` names an entry of the palette. The reply's "/event/object" names the actor.
WALKON_API int32_t walkon_spawn(WalkonClient *client, const char *from, double x, double y,
                                double heading);
WALKON_API int32_t walkon_remove(WalkonClient *client, const char *actor);
// `cast` and `with` are JSON objects.
WALKON_API int32_t walkon_command(WalkonClient *client, const char *event, const char *cast,
                                  const char *with);
// For lockstep: by its reply, `walkon_actors` holds the frame of the last of those ticks.
WALKON_API int32_t walkon_step(WalkonClient *client, int32_t ticks);

#ifdef __cplusplus
}
#endif
