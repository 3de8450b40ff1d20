// One relay's clients, as guests of this daemon. Each has an usher as any client has, so the daemon
// checks its token, its role and its share of time. All of this is for the loop thread.
#pragma once

#include "net/lobby/usher.h"

typedef struct Guest Guest;

typedef struct {
    Lobby *lobby;
    Gate *gate;
    Line *line;
    Client relay;            // for what the relay itself asks of a world
    ARRAY(Guest *) guests;   // by number, with gaps
    ARRAY(Guest *) restless; // who have calls waiting, or are leaving
} Party;

// The party must stay at its address.
void party_init(Party *party, Lobby *lobby, Gate *gate, Line *line);
// Takes a letter about a guest, or a LETTER_WANT.
void party_read(Party *party, LetterKind kind, Unread *letter);
// Moves on whatever was waiting.
void party_nudge(Party *party);
// Sends away those whose tokens the gate has news of.
void party_check_tokens(Party *party);
// Once the line has ended.
void party_break_up(Party *party);
// Whether, after that, no room knows of it any more, so that it can be freed.
bool party_is_over(const Party *party);
void party_free(Party *party);
