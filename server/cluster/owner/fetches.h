// The HTTP requests that one relay has passed on. All of this is for the loop thread.
#pragma once

#include "net/lobby/lobby.h"

typedef struct Fetch Fetch;

// Set all but the last.
typedef struct {
    Lobby *lobby;
    Gate *gate;
    Line *line;
    ARRAY(Fetch *) open; // that have more helpings to give
} Fetches;

// Takes a LETTER_FETCH or a LETTER_MORE.
void fetches_read(Fetches *fetches, LetterKind kind, Unread *letter);
void fetches_drop_all(Fetches *fetches);
