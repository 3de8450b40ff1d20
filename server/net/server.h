// The daemon: HTTP and WebSocket on one libuv loop, and a thread for each world.
#pragma once

#include "net/desk/link.h"
#include "net/listener.h"
#include "net/stage.h"

typedef struct Server Server;

// What it points to must outlive the server.
typedef struct {
    Listener listener;
    const char *data_folder; // which the caller has claimed
    bool needs_tokens;
    const char *web_root;
    const char *trusted_origin; // or NULL
    WorldFile *files;           // with different names
    uint32_t file_count;
    StageOptions stage; // for each world
} ServerOptions;

// Starts listening. NULL, with the reason in `why`, if it cannot; or with none, if that is the
// faults of a file.
Server *server_open(const ServerOptions *options, Text *why);
uint16_t server_port(const Server *server);
// Serves until SIGINT or SIGTERM, and says goodbye to the clients.
void server_run(Server *server);
void server_free(Server *server);
