// The protocol's requests, as one table.
#pragma once

#include "format/json/item.h"
#include "net/lobby.h"
#include "net/stage.h"

// The fields of a request. `t` lets the lines of a script be sent as they are.
#define OP_FIELDS(...) WORDS("id", "t", __VA_ARGS__)

typedef enum {
    SCRIPT_REFUSES,
    SCRIPT_IGNORES, // it changes what a viewer sees, but not what happens
    SCRIPT_RUNS,
    SCRIPT_ASKS, // the answer goes into the trace
} ScriptUse;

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
    bool is_slow;     // the client's next request waits for the reply
    bool is_rationed; // it draws on the allowance even of an author
};

// The op that a request names. Else NULL, with a fault and its `code`.
const Op *ops_find(Item *request, ErrorCode *code);

// Fills in a new call from the text of a request, or refuses it.
void ops_read(Call *call, const char *text, size_t size);
// Takes a client out of its world, with no reply. No client can name it.
extern const Op ops_leave;
// Likewise, tells a world which frames a relay wants. The call's text is the rest of the letter.
extern const Op ops_want;
