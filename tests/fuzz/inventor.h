// Invents worlds and requests from a random stream, as JSON with single quotes.
//
// Every cleanup in them is marked: its `before` says "in N" and its `after` says "out N".
#pragma once

#include "base/random.h"
#include "base/text.h"

enum {
    INVENTED_EVENTS = 14
};

typedef struct {
    Random random;
    Text text;
    uint32_t people_count;
    uint32_t cleanup_count;
} Inventor;

// Each replaces `text`.
void inventor_world(Inventor *inventor);
void inventor_request(Inventor *inventor);
