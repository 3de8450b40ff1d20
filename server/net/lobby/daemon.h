// The daemon: a server in front of a lobby, with a thread for each world.
#pragma once

#include "net/desk/link.h"
#include "net/lobby/lobby.h"
#include "net/web/server.h"

// What it points to must outlive the daemon.
typedef struct {
    ServerOptions server;
    const char *data_folder; // which the caller has claimed
    WorldFile *files;        // with different names
    uint32_t file_count;
    StageOptions stage; // for each world
} DaemonOptions;

typedef struct {
    Server *server;
    Lobby lobby;
} Daemon;

// Starts listening. False, with the reason in `why`, if it cannot; or with none, if that is the
// faults of a file. Either way the daemon must stay at its address until it is freed.
bool daemon_open(Daemon *daemon, const DaemonOptions *options, Text *why);
void daemon_free(Daemon *daemon);
