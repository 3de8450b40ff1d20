#include "net/web/stalls.h"

#include "base/ids.h"

#include <poll.h>

void stalls_open(Stalls *stalls, uv_loop_t *loop)
{
    *stalls = (Stalls){.turn.data = stalls};
    uv_prepare_init(loop, &stalls->turn);
}

void stalls_close(Stalls *stalls)
{
    uv_close((uv_handle_t *)&stalls->turn, NULL);
    ARRAY_FREE(&stalls->suspects);
}

// One that has failed is not full, so that libwebsockets gets to see that.
static bool is_full(struct lws *connection)
{
    return poll(&(struct pollfd){lws_get_socket_fd(connection), POLLOUT}, 1, 0) == 0;
}

// A paused connection still wakes the loop once it has room, and so this comes round again.
static void on_turn(uv_prepare_t *handle)
{
    Stalls *stalls = handle->data;
    for (uint32_t i = stalls->suspects.count; i-- > 0;) {
        Stall *stall = &stalls->suspects.items[i];
        if (stall->is_paused != is_full(stall->connection)) {
            stall->is_paused = !stall->is_paused;
            lws_rx_flow_control(stall->connection, !stall->is_paused);
        }
        // What libwebsockets has kept back it sends without a word, and may fill the socket again.
        if (!stall->is_paused && !lws_partial_buffered(stall->connection)) {
            ARRAY_SWAP_REMOVE(&stalls->suspects, i);
        }
    }
    if (stalls->suspects.count == 0) {
        uv_prepare_stop(handle);
    }
}

static uint32_t find(const Stalls *stalls, const struct lws *connection)
{
    for (uint32_t i = 0; i < stalls->suspects.count; i++) {
        if (stalls->suspects.items[i].connection == connection) {
            return i;
        }
    }
    return NONE;
}

void stalls_suspect(Stalls *stalls, struct lws *connection)
{
    if (find(stalls, connection) == NONE) {
        ARRAY_PUSH(&stalls->suspects, (Stall){connection});
        uv_prepare_start(&stalls->turn, on_turn);
    }
}

void stalls_forget(Stalls *stalls, const struct lws *connection)
{
    uint32_t index = find(stalls, connection);
    if (index != NONE) {
        ARRAY_SWAP_REMOVE(&stalls->suspects, index);
    }
}
