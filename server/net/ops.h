// The protocol's requests, as one table.
#pragma once

#include "format/json/item.h"
#include "net/stage.h"

typedef enum {
    SCRIPT_REFUSES,
    SCRIPT_IGNORES, // it changes what a viewer sees, but not what happens
    SCRIPT_RUNS,
    SCRIPT_ASKS, // the answer goes into the trace
} ScriptUse;

struct Op {
    const char *name;
    // Checks the fields, on the loop thread and without the world.
    void (*read)(Item *request, Arguments *arguments);
    // On the world's thread, maybe while a tick is under way.
    CallNeed (*run)(Stage *stage, Call *call);
    ScriptUse script_use;
    bool is_join;
    bool is_slow;        // the client's next request waits for the reply
    bool is_rationed;    // it draws on the client's allowance
    const char *feature; // instead of `run`: what this version lacks
};

// The op that a request names, if this version has it. Else NULL, with a fault and its `code`.
const Op *ops_find(Item *request, ErrorCode *code);

// Fills in a new call from the text of a request, or refuses it.
void ops_read(Call *call, const char *text, size_t size);
// Takes a client out of its world, with no reply. No client can name it.
extern const Op ops_leave;
