#include "net/web/server.h"

#include "base/memory.h"
#include "net/web/http.h"
#include "net/web/session.h"
#include "net/web/stalls.h"

#include <signal.h>
#include <string.h>
#include <sys/resource.h>

enum {
    // Connections beyond the WebSockets, so that pages and /healthz still answer at the limit.
    SPARE_CONNECTIONS = 64,
    SPARE_DESCRIPTORS = 32,
    HTTP_SECONDS = 60,
    // A browser sends the cookies of every port of a host, which the library's 4 KiB cannot hold.
    REQUEST_HEAD_BYTES = 32 << 10,
    FAREWELL_MS = 2000, // for clients to take their last message and acknowledge the close
    FAREWELL_RETRY_MS = 10,
    PATROL_MS = 100,
    TRIM_MS = 10000,
    SUBPROTOCOL_BYTES = 64,
};

static const int stop_signals[] = {SIGINT, SIGTERM};

struct Server {
    uv_loop_t loop;
    uv_async_t wake;
    uv_timer_t patrol; // which runs while there are sessions
    uv_timer_t trim;   // likewise, and once more after the last
    uv_timer_t farewell;
    uint64_t farewell_end_ms;
    uv_signal_t signals[COUNT_OF(stop_signals)];
    bool is_stopping;

    struct lws_context *context;
    struct lws_vhost *vhost;
    struct lws_protocols protocols[2];
    char subprotocol[SUBPROTOCOL_BYTES];

    House *house;
    HttpSite site;
    Stalls stalls;
    ARRAY(Session *) sessions;
};

// What libwebsockets keeps for each connection.
typedef struct {
    HttpResponse response;
    Session *session;
} Connection;

// libwebsockets refuses a subprotocol that it has no handler of that name for. So the one handler
// takes the name that the client offers, for the length of the handshake.
static void adopt_subprotocol(Server *server, struct lws *socket)
{
    char offered[2 * SUBPROTOCOL_BYTES] = "";
    lws_hdr_copy(socket, offered, sizeof offered, WSI_TOKEN_PROTOCOL);
    snprintf(server->subprotocol, sizeof server->subprotocol, "%.*s", (int)strcspn(offered, ", "),
             offered);
}

static void on_trim(uv_timer_t *timer)
{
    (void)timer;
    memory_trim();
}

static void on_patrol(uv_timer_t *timer)
{
    Server *server = timer->loop->data;
    server->house->rules->patrol(server->house);
    ARRAY_EACH (Session *, session, &server->sessions) {
        session_patrol(*session);
    }
    if (!uv_is_active((uv_handle_t *)&server->trim)) {
        uv_timer_start(&server->trim, on_trim, TRIM_MS, 0);
    }
    if (server->sessions.count == 0) {
        uv_timer_stop(timer);
    }
}

static Session *admit(Server *server, struct lws *socket)
{
    Session *session = session_open(server->house, socket);
    ARRAY_PUSH(&server->sessions, session);
    if (!uv_is_active((uv_handle_t *)&server->patrol)) {
        uv_timer_start(&server->patrol, on_patrol, PATROL_MS, PATROL_MS);
    }
    return session;
}

static int on_session_event(Session *session, enum lws_callback_reasons reason, const char *bytes,
                            size_t size)
{
    switch (reason) {
    case LWS_CALLBACK_RECEIVE:
        return session_receive(session, bytes, size);
    case LWS_CALLBACK_SERVER_WRITEABLE:
        session_nudge(session);
        return 0;
    case LWS_CALLBACK_WS_PEER_INITIATED_CLOSE:
        session_on_closing(session);
        return 0;
    case LWS_CALLBACK_TIMER:
        session_on_timer(session);
        return 0;
    default:
        return 0;
    }
}

static void watch_for_stall(Server *server, struct lws *socket, enum lws_callback_reasons reason)
{
    if (reason == LWS_CALLBACK_HTTP || reason == LWS_CALLBACK_HTTP_WRITEABLE) {
        stalls_suspect(&server->stalls, socket);
    } else if (reason == LWS_CALLBACK_CLOSED_HTTP || reason == LWS_CALLBACK_WSI_DESTROY) {
        stalls_forget(&server->stalls, socket);
    }
}

static int on_event(struct lws *socket, enum lws_callback_reasons reason, void *user, void *in,
                    size_t size)
{
    Server *server = lws_context_user(lws_get_context(socket));
    Connection *connection = user;
    if (reason == LWS_CALLBACK_HTTP_CONFIRM_UPGRADE) {
        adopt_subprotocol(server, socket);
        return server->is_stopping ? -1 : http_confirm_upgrade(&server->site, socket);
    }
    // That is what libwebsockets makes of CONNECT, and it would keep the connection for ever.
    if (reason == LWS_CALLBACK_RAW_ADOPT) {
        return -1;
    }
    watch_for_stall(server, socket, reason);
    if (!connection) {
        return 0;
    }
    switch (reason) {
    case LWS_CALLBACK_HTTP:
        return http_answer(&server->site, socket, &connection->response);
    case LWS_CALLBACK_HTTP_WRITEABLE:
        return http_write(socket, &connection->response);
    case LWS_CALLBACK_CLOSED_HTTP:
    case LWS_CALLBACK_HTTP_DROP_PROTOCOL:
        http_response_free(&connection->response);
        return 0;
    case LWS_CALLBACK_ESTABLISHED:
        connection->session = admit(server, socket);
        return 0;
    case LWS_CALLBACK_CLOSED:
        if (connection->session) {
            session_on_closed(connection->session);
            connection->session = NULL;
            uv_async_send(&server->wake);
        }
        return 0;
    default:
        return connection->session ? on_session_event(connection->session, reason, in, size) : 0;
    }
}

static void on_wake(uv_async_t *wake)
{
    Server *server = wake->loop->data;
    server->house->rules->tidy(server->house);
    for (uint32_t i = server->sessions.count; i-- > 0;) {
        Session *session = server->sessions.items[i];
        if (session_is_over(session)) {
            session_free(session);
            ARRAY_SWAP_REMOVE(&server->sessions, i);
        } else {
            session_nudge(session);
        }
    }
    if (server->is_stopping && server->sessions.count == 0) {
        uv_stop(&server->loop);
    }
}

static void dismiss_all(Server *server)
{
    ARRAY_EACH (Session *, session, &server->sessions) {
        session_dismiss(*session);
    }
}

static void on_farewell_timer(uv_timer_t *timer)
{
    Server *server = timer->loop->data;
    dismiss_all(server);
    if (uv_now(timer->loop) >= server->farewell_end_ms) {
        uv_stop(timer->loop);
    }
}

static void on_stop_signal(uv_signal_t *handle, int number)
{
    (void)number;
    Server *server = handle->loop->data;
    if (server->is_stopping) {
        return;
    }
    server->is_stopping = true;
    server->house->rules->close(server->house);
    dismiss_all(server);
    // Closing the rooms has waited for their ticks, and that time is not the clients'.
    uv_update_time(&server->loop);
    server->farewell_end_ms = uv_now(&server->loop) + FAREWELL_MS;
    uv_timer_start(&server->farewell, on_farewell_timer, FAREWELL_RETRY_MS, FAREWELL_RETRY_MS);
    uv_async_send(&server->wake);
}

Server *server_create(House *house, Text *why)
{
    Server *server = MEMORY_NEW(Server, 1);
    server->house = house;
    house->wake = &server->wake;
    int error = uv_loop_init(&server->loop);
    error = error ? error : uv_async_init(&server->loop, &server->wake, on_wake);
    if (error) {
        text_printf(why, "cannot start an event loop: %s", uv_strerror(error));
        free(server);
        return NULL;
    }
    server->loop.data = server;
    uv_timer_init(&server->loop, &server->patrol);
    uv_timer_init(&server->loop, &server->trim);
    uv_timer_init(&server->loop, &server->farewell);
    stalls_open(&server->stalls, &server->loop);
    for (size_t i = 0; i < COUNT_OF(stop_signals); i++) {
        uv_signal_init(&server->loop, &server->signals[i]);
        uv_signal_start(&server->signals[i], on_stop_signal, stop_signals[i]);
    }
    return server;
}

// At the limit of descriptors libwebsockets spins, so it is told to stop short of it.
static uint32_t claim_connections(uint32_t socket_count)
{
    rlim_t wanted = socket_count + SPARE_CONNECTIONS + SPARE_DESCRIPTORS;
    struct rlimit limit = {wanted, wanted};
    getrlimit(RLIMIT_NOFILE, &limit);
    limit.rlim_cur = limit.rlim_max < wanted ? limit.rlim_max : wanted;
    setrlimit(RLIMIT_NOFILE, &limit);
    return max_u32((uint32_t)limit.rlim_cur, 2 * SPARE_DESCRIPTORS) - SPARE_DESCRIPTORS;
}

bool server_listen(Server *server, const ServerOptions *options, Text *why)
{
    // No hang-up for a missed pong: a client need send nothing. TCP finds the dead ones.
    static const lws_retry_bo_t no_idle_checks = {0};
    House *house = server->house;
    server->site = (HttpSite){house, options->web_root, options->trusted_origin};
    house->needs_tokens = options->needs_tokens;
    uint32_t most_connections = claim_connections(house->most_sockets);
    house->most_sockets = most_connections - min_u32(SPARE_CONNECTIONS, most_connections / 2);
    server->protocols[0] = (struct lws_protocols){
        .name = server->subprotocol,
        .callback = on_event,
        .per_session_data_size = sizeof(Connection),
        .tx_packet_size = HTTP_CHUNK_BYTES,
    };
    void *loops[] = {&server->loop};
    struct lws_context_creation_info info = {
        .options = LWS_SERVER_OPTION_LIBUV | LWS_SERVER_OPTION_VALIDATE_UTF8,
        .protocols = server->protocols,
        .foreign_loops = loops,
        .pcontext = &server->context,
        .user = server,
        .gid = -1,
        .uid = -1,
        .fd_limit_per_thread = most_connections,
        .timeout_secs = HTTP_SECONDS,
        .max_http_header_data = REQUEST_HEAD_BYTES,
        .retry_and_idle_policy = &no_idle_checks,
    };
    listener_configure(&options->listener, &info);
    lws_set_log_level(0, NULL);
    server->context = lws_create_context(&info);
    if (!server->context) {
        text_printf(why, "libwebsockets cannot start; is libwebsockets-evlib-uv installed?");
        return false;
    }
    server->vhost = listener_open(&options->listener, server->context, &info, why);
    return server->vhost != NULL;
}

uint16_t server_port(const Server *server)
{
    return (uint16_t)lws_get_vhost_listen_port(server->vhost);
}

void server_run(Server *server)
{
    uv_run(&server->loop, UV_RUN_DEFAULT);
}

void server_free(Server *server)
{
    if (!server) {
        return;
    }
    server->house->rules->close(server->house);
    server->is_stopping = false;
    // A second signal must not cut the rest short.
    for (size_t i = 0; i < COUNT_OF(stop_signals); i++) {
        uv_close((uv_handle_t *)&server->signals[i], NULL);
        signal(stop_signals[i], SIG_IGN);
    }
    uv_close((uv_handle_t *)&server->patrol, NULL);
    uv_close((uv_handle_t *)&server->trim, NULL);
    uv_close((uv_handle_t *)&server->farewell, NULL);
    uv_unref((uv_handle_t *)&server->wake);

    // On a loop that is not its own, a context goes in two stages.
    lws_context_destroy(server->context);
    uv_run(&server->loop, UV_RUN_DEFAULT);
    lws_context_destroy(server->context);

    stalls_close(&server->stalls);
    uv_close((uv_handle_t *)&server->wake, NULL);
    uv_run(&server->loop, UV_RUN_DEFAULT);
    uv_loop_close(&server->loop);
    ARRAY_EACH (Session *, session, &server->sessions) {
        session_free(*session);
    }
    ARRAY_FREE(&server->sessions);
    free(server);
}
