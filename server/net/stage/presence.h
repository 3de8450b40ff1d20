// Who is at work in a world, what they have selected and where they point. Only those who have said
// so are listed, and only they are told, so that a thousand viewers cost nothing here.
#pragma once

#include "format/json/item.h"
#include "net/client/call.h"

typedef struct {
    Client *client;
    json_t *selection;
    json_t *pointer;  // or NULL
    uint64_t edition; // of the list that it has been sent
} Colleague;

// All zeroes is nobody.
typedef struct {
    ARRAY(Colleague) colleagues;
    bool has_changed;
    Message *push;
    uint64_t edition;
    uint64_t made_ns;
} Presence;

void presence_read(Item *request, Arguments *arguments);
// Answers a `presence` request.
void presence_update(Presence *presence, Call *call);
// Does nothing for a client that is not listed.
void presence_remove(Presence *presence, const Client *client);
// Sends the list to those who lack it. Returns whether it has kept some back for later.
bool presence_send(Presence *presence);
void presence_free(Presence *presence);
