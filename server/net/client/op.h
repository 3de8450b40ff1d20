// What one kind of request needs, and where it is answered. lobby/ops.c has the table of them.
#pragma once

#include "format/json/item.h"
#include "net/client/call.h"

typedef struct Desk Desk;
typedef struct Lobby Lobby;
typedef struct Stage Stage;

typedef enum {
    SCRIPT_REFUSES,
    SCRIPT_IGNORES, // it changes what a viewer sees, but not what happens
    SCRIPT_RUNS,
    SCRIPT_ASKS, // the answer goes into the trace
} ScriptUse;

typedef enum {
    CALL_NEEDS_NOTHING, // it has been accepted or refused
    CALL_NEEDS_SIM,     // nothing has changed; run it again between ticks
    CALL_NEEDS_TICKS,
} CallNeed;

struct Op {
    const char *name;
    Role role; // the least that may ask for it
    // Checks the fields, on the loop thread and without the world.
    void (*read)(Item *request, Arguments *arguments);
    // On the world's thread, maybe while a tick is under way.
    CallNeed (*run)(Stage *stage, Call *call);
    ScriptUse script_use;
    // Instead of `run`, for an op that needs no world: on the loop thread, with no other call of
    // the client's pending. It finishes the call, or starts an errand that will.
    void (*attend)(Lobby *lobby, Call *call);
    // Instead of `run`, for an op on the world's document: on its desk's thread.
    void (*write)(Desk *desk, Call *call);
    bool is_batched;       // it works on the draft, and shares a commit with its neighbours
    bool is_prompt;        // it need not wait for the simulation to follow the latest edit
    bool needs_all_worlds; // so that a token for one world will not do
    bool takes_token;      // it leaves any world, and says who the client is from now on
    bool is_join;
    bool is_leave;
    bool is_droppable; // it is dropped, rather than held, while the world has yet to open
    bool is_slow;      // the client's next request waits for the reply
    bool is_rationed;  // it draws on the allowance even of an author
};
