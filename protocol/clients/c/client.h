// The inside of a client, which its files share.
#pragma once

#include "crowd.h"
#include "link.h"
#include "roster.h"
#include "walkon_client.h"

typedef enum {
    CLIENT_WAITING, // for a socket
    CLIENT_JOINING,
    CLIENT_LIVE,
    CLIENT_CLOSED,
} ClientState;

struct WalkonClient {
    ClientState state;
    Endpoint endpoint;
    Link *link;
    json_t *join;       // the request, as the next socket will send it
    json_t *unanswered; // requests, oldest first
    int32_t last_request;
    json_t *news;  // events that have yet to be polled: kind, request, name, message and body
    json_t *event; // the last that was, which its strings point into

    json_t *known; // what JSON Pointers lead into
    json_t *symbols;
    Roster roster;
    Crowd crowd;
    float rate;

    char *dumped;
    char error[256];
};

// Each of these returns 0 or NULL after noting the error.
int32_t client_fail(WalkonClient *client, const char *format, ...);
// NULL for `text` gives an empty object. `what` names it in the error.
json_t *client_parse_object(WalkonClient *client, const char *text, const char *what);
// It takes over the fields. NULL stands for an error that has been noted.
int32_t client_ask(WalkonClient *client, const char *op, json_t *fields);
