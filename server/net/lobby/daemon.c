#include "net/lobby/daemon.h"

#include "base/memory.h"
#include "net/lobby/ops.h"
#include "net/lobby/routes.h"
#include "net/lobby/shelf.h"
#include "net/lobby/usher.h"

static Caller *admit(House *house)
{
    Lobby *lobby = (Lobby *)house;
    Usher *usher = MEMORY_NEW(Usher, 1);
    usher_init(usher, lobby, &lobby->gate, NULL);
    return &usher->caller;
}

static Page find_page(House *house, const char *token, const char *path)
{
    Lobby *lobby = (Lobby *)house;
    return routes_follow(lobby, &lobby->gate, token, path);
}

static void tidy(House *house)
{
    lobby_sweep((Lobby *)house);
}

static void patrol(House *house)
{
    gate_look_for_news(&((Lobby *)house)->gate);
}

static void close_rooms(House *house)
{
    lobby_close((Lobby *)house);
}

static const HouseRules rules = {
    .admit = admit,
    .read = ops_read,
    .hand_on = usher_hand_on,
    .check_on = usher_check_token,
    .see_off = usher_leave_room,
    .find_page = find_page,
    .tidy = tidy,
    .patrol = patrol,
    .close = close_rooms,
};

static bool open_databases(Lobby *lobby, const DaemonOptions *options, Text *why)
{
    lobby->database = database_open(options->data_folder, why);
    if (lobby->database && options->server.needs_tokens) {
        lobby->gate.tokens = database_open(options->data_folder, why);
        return lobby->gate.tokens != NULL;
    }
    return lobby->database != NULL;
}

bool daemon_open(Daemon *daemon, const DaemonOptions *options, Text *why)
{
    Lobby *lobby = &daemon->lobby;
    *lobby = (Lobby){{&rules, .most_sockets = LIMIT_SOCKETS}, .options = options->stage};
    daemon->server = server_create(&lobby->house, why);
    return daemon->server && open_databases(lobby, options, why) &&
           server_listen(daemon->server, &options->server, why) &&
           shelf_stock(lobby, options->files, options->file_count, why);
}

void daemon_free(Daemon *daemon)
{
    server_free(daemon->server);
    database_close(daemon->lobby.gate.tokens);
    database_close(daemon->lobby.database);
}
