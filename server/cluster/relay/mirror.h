// A world as a relay has it: an audience like the daemon's own, fed by letters instead of a
// simulation. All of this is for the loop thread.
#pragma once

#include "cluster/relay/atlas.h"
#include "cluster/relay/lookout.h"
#include "net/audience/audience.h"

struct Mirror {
    Audience audience;
    Lookout lookout;
    // Of the world's model, it has just what frames are made from: the size of the ground, and the
    // names of the objects and symbols.
    Model outline;
    const char *scene; // as JSON
    Arena arena;       // for those two
    char world[LIMIT_NAME_BYTES + 1];
    uint32_t tick;     // of the last news
    bool is_at_rest;   // so that the picture stays good
    bool is_unsettled; // a viewer has come, gone or changed its watch
};

// Its first letter must be a legend.
Mirror *mirror_create(Line *line, uint64_t broadcast);
// Its viewers must have gone.
void mirror_free(Mirror *mirror);
// Takes a LETTER_LEGEND, LETTER_EDITS, LETTER_NEWS or LETTER_FRAME, after the broadcast.
void mirror_read(Mirror *mirror, LetterKind kind, Unread *letter);

// If it is unsettled: asks the owner for what the viewers want now, and gives them what it can.
void mirror_settle(Mirror *mirror);
// Now and then, for viewers who had fallen behind.
void mirror_catch_up(Mirror *mirror);
