#include "link.h"

#include <libwebsockets.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <uv.h>

enum {
    FIRST_RETRY_MS = 250,
    LONGEST_RETRY_MS = 3000,
    NS_PER_MS = 1000000,
    PING_AFTER_SECONDS = 10,
    HANG_UP_AFTER_SECONDS = 25,
    // Beyond this the socket is left unread, and the daemon skips frames for us.
    MOST_UNTAKEN_NOTES = 256,
    MOST_MESSAGE_BYTES = 1 << 28,
    BUFFER_BYTES = 1 << 16,
    MOST_DESCRIPTORS = 8,
};

typedef struct {
    Note *first;
    Note *last;
    uint32_t count;
} Queue;

struct Link {
    const Endpoint *endpoint;
    struct lws_context *context;
    struct lws_vhost *vhost;
    uv_thread_t thread;

    // The caller's own.
    uint32_t heard_socket;
    uint32_t spurned_socket;

    // The thread's own.
    struct lws *wsi;
    bool is_open;
    Note *growing;
    size_t capacity;
    char why[192];

    uv_mutex_t lock; // guards the rest
    uv_cond_t changed;
    Queue inbox;
    Queue outbox; // each has LWS_PRE bytes before its text
    uint32_t socket;
    uint32_t retry_ms;
    bool hangs_up;
    bool is_stopping;
};

static Note *new_note(NoteKind kind, size_t size)
{
    Note *note = calloc(1, sizeof *note + size);
    if (note) {
        *note = (Note){.kind = kind, .size = size};
    }
    return note;
}

void link_free_note(Note *note)
{
    if (note) {
        json_decref(note->json);
        free(note);
    }
}

static void queue_push(Queue *queue, Note *note)
{
    *(queue->first ? &queue->last->next : &queue->first) = note;
    queue->last = note;
    queue->count++;
}

static Note *queue_pop(Queue *queue)
{
    Note *note = queue->first;
    if (note) {
        queue->first = note->next;
        queue->count--;
    }
    return note;
}

static void queue_clear(Queue *queue)
{
    while (queue->first) {
        link_free_note(queue_pop(queue));
    }
}

// With the lock held. Returns false once the deadline has passed.
static bool await_change(Link *link, uint64_t deadline_ns)
{
    uint64_t now_ns = uv_hrtime();
    if (now_ns >= deadline_ns) {
        return false;
    }
    uv_cond_timedwait(&link->changed, &link->lock, deadline_ns - now_ns);
    return true;
}

static bool post(Link *link, Note *note)
{
    if (!note) {
        return false;
    }
    uv_mutex_lock(&link->lock);
    while (link->inbox.count >= MOST_UNTAKEN_NOTES && !link->is_stopping) {
        uv_cond_wait(&link->changed, &link->lock);
    }
    note->socket = link->socket;
    queue_push(&link->inbox, note);
    uv_cond_broadcast(&link->changed);
    uv_mutex_unlock(&link->lock);
    return true;
}

static bool gather(Link *link, const void *piece, size_t size)
{
    size_t sofar = link->growing ? link->growing->size : 0;
    if (sofar + size > MOST_MESSAGE_BYTES) {
        return false;
    }
    if (!link->growing || sofar + size > link->capacity) {
        Note *grown = realloc(link->growing, sizeof *grown + 2 * sofar + size);
        if (!grown) {
            return false;
        }
        link->growing = grown;
        link->capacity = 2 * sofar + size;
    }
    *link->growing = (Note){.kind = NOTE_BINARY, .size = sofar + size};
    if (size > 0) {
        memcpy(link->growing->bytes + sofar, piece, size);
    }
    return true;
}

static bool receive(Link *link, struct lws *wsi, const void *piece, size_t size)
{
    if (!gather(link, piece, size)) {
        snprintf(link->why, sizeof link->why, "a message is too large");
        return false;
    }
    if (lws_is_final_fragment(wsi)) {
        Note *note = link->growing;
        link->growing = NULL;
        if (!lws_frame_is_binary(wsi)) {
            note->kind = NOTE_TEXT;
            note->json = json_loadb((const char *)note->bytes, note->size, JSON_ALLOW_NUL, NULL);
        }
        post(link, note);
    }
    lws_validity_confirmed(wsi);
    return true;
}

static bool write_next(Link *link, struct lws *wsi)
{
    uv_mutex_lock(&link->lock);
    Note *note = queue_pop(&link->outbox);
    uv_mutex_unlock(&link->lock);
    bool is_written =
        !note || lws_write(wsi, note->bytes + LWS_PRE, note->size - LWS_PRE, LWS_WRITE_TEXT) >= 0;
    link_free_note(note);
    return is_written;
}

static void explain_failure(Link *link, struct lws *wsi, const char *why)
{
    const SSL *tls = lws_get_ssl(wsi);
    long verdict = tls ? SSL_get_verify_result(tls) : X509_V_OK;
    if (verdict != X509_V_OK) {
        snprintf(link->why, sizeof link->why, "the certificate of %.64s is not trusted: %.64s",
                 link->endpoint->host, X509_verify_cert_error_string(verdict));
    } else {
        snprintf(link->why, sizeof link->why, "cannot connect to %.64s: %.64s",
                 link->endpoint->authority, why ? why : "no answer");
    }
}

static int on_socket(struct lws *wsi, enum lws_callback_reasons reason, void *user, void *in,
                     size_t size)
{
    (void)user;
    Link *link = lws_context_user(lws_get_context(wsi));
    switch (reason) {
    case LWS_CALLBACK_CLIENT_ESTABLISHED:
        link->is_open = true;
        return post(link, new_note(NOTE_OPENED, 0)) ? 0 : -1;
    case LWS_CALLBACK_CLIENT_RECEIVE:
        return receive(link, wsi, in, size) ? 0 : -1;
    case LWS_CALLBACK_CLIENT_WRITEABLE:
        return write_next(link, wsi) ? 0 : -1;
    case LWS_CALLBACK_CLIENT_CONNECTION_ERROR:
        explain_failure(link, wsi, in);
        return 0;
    case LWS_CALLBACK_WSI_DESTROY:
        link->wsi = wsi == link->wsi ? NULL : link->wsi;
        // `lws_service` ends a socket that has timed out before it sleeps, for up to 30 s.
        lws_cancel_service(link->context);
        return 0;
    default:
        return 0;
    }
}

static const struct lws_protocols PROTOCOLS[] = {
    {.name = "walkon", .callback = on_socket, .rx_buffer_size = BUFFER_BYTES},
    {0},
};

static const lws_retry_bo_t KEEP_ALIVE = {
    .secs_since_valid_ping = PING_AFTER_SECONDS,
    .secs_since_valid_hangup = HANG_UP_AFTER_SECONDS,
};

static void dial(Link *link)
{
    const Endpoint *endpoint = link->endpoint;
    snprintf(link->why, sizeof link->why, "the connection to the daemon was lost");
    link->wsi = lws_client_connect_via_info(&(struct lws_client_connect_info){
        .context = link->context,
        .vhost = link->vhost,
        .address = endpoint->host,
        .port = endpoint->port,
        .host = endpoint->authority,
        .path = endpoint->path,
        .alpn = "http/1.1",
        // A redirect would take the token to a host that nobody named.
        .ssl_connection = LCCSCF_HTTP_NO_FOLLOW_REDIRECT | (endpoint->tls ? LCCSCF_USE_SSL : 0),
        .retry_and_idle_policy = &KEEP_ALIVE,
    });
}

static void serve_socket(Link *link)
{
    while (link->wsi) {
        uv_mutex_lock(&link->lock);
        bool is_unwanted = link->hangs_up || link->is_stopping;
        bool has_mail = link->outbox.first;
        uv_mutex_unlock(&link->lock);
        if (is_unwanted) {
            // Unlike LWS_TO_KILL_SYNC, this does not wait for the peer to take what is unsent.
            lws_set_timeout(link->wsi, PENDING_TIMEOUT_USER_OK, LWS_TO_KILL_ASYNC);
        } else if (has_mail && link->is_open) {
            lws_callback_on_writable(link->wsi);
        }
        lws_service(link->context, 0);
    }
    link->is_open = false;
    link_free_note(link->growing);
    link->growing = NULL;
    Note *note = new_note(NOTE_CLOSED, sizeof link->why);
    if (note) {
        memcpy(note->bytes, link->why, sizeof link->why);
    }
    post(link, note);
}

// Returns whether to try again.
static bool back_off(Link *link)
{
    uint16_t chance = 0;
    lws_get_random(link->context, &chance, sizeof chance);
    uv_mutex_lock(&link->lock);
    link->socket++;
    link->hangs_up = false;
    queue_clear(&link->outbox);
    // At random, so that the viewers of a relay do not all come back at once.
    uint64_t wait_ms = link->retry_ms - chance % (link->retry_ms / 2);
    link->retry_ms = 2 * link->retry_ms < LONGEST_RETRY_MS ? 2 * link->retry_ms : LONGEST_RETRY_MS;
    uint64_t deadline_ns = uv_hrtime() + wait_ms * NS_PER_MS;
    while (!link->is_stopping && await_change(link, deadline_ns)) {
    }
    bool goes_on = !link->is_stopping;
    uv_mutex_unlock(&link->lock);
    return goes_on;
}

static void run(void *argument)
{
    Link *link = argument;
    do {
        dial(link);
        serve_socket(link);
    } while (back_off(link));
}

static bool create_context(Link *link)
{
    lws_set_log_level(0, NULL);
    struct lws_context_creation_info info = {
        .options = LWS_SERVER_OPTION_EXPLICIT_VHOSTS,
        .port = CONTEXT_PORT_NO_LISTEN,
        .protocols = PROTOCOLS,
        .fd_limit_per_thread = MOST_DESCRIPTORS,
        .pt_serv_buf_size = BUFFER_BYTES,
        // libwebsockets follows `http_proxy` to any host, and knows nothing of `no_proxy`.
        .http_proxy_address = link->endpoint->is_loopback ? "" : NULL,
        .provided_client_ssl_ctx = link->endpoint->tls,
        .gid = -1,
        .uid = -1,
        .user = link,
    };
    link->context = lws_create_context(&info);
    // On the vhost alone, this takes up our TLS context and leaves the library's globals be.
    info.options |= link->endpoint->tls ? LWS_SERVER_OPTION_DO_SSL_GLOBAL_INIT : 0;
    link->vhost = link->context ? lws_create_vhost(link->context, &info) : NULL;
    return link->vhost;
}

static void destroy(Link *link)
{
    if (link->context) {
        lws_context_destroy(link->context);
    }
    queue_clear(&link->inbox);
    queue_clear(&link->outbox);
    uv_cond_destroy(&link->changed);
    uv_mutex_destroy(&link->lock);
    free(link);
}

Link *link_open(const Endpoint *endpoint)
{
    Link *link = calloc(1, sizeof *link);
    if (!link || uv_mutex_init(&link->lock) != 0 || uv_cond_init(&link->changed) != 0) {
        free(link);
        return NULL;
    }
    link->endpoint = endpoint;
    link->socket = 1;
    link->retry_ms = FIRST_RETRY_MS;
    if (!create_context(link) || uv_thread_create(&link->thread, run, link) != 0) {
        destroy(link);
        return NULL;
    }
    return link;
}

void link_stop(Link *link)
{
    uv_mutex_lock(&link->lock);
    link->is_stopping = true;
    uv_cond_broadcast(&link->changed);
    uv_mutex_unlock(&link->lock);
    lws_cancel_service(link->context);
}

void link_close(Link *link)
{
    link_stop(link);
    uv_thread_join(&link->thread);
    destroy(link);
}

static Note *take_any(Link *link, uint64_t deadline_ns)
{
    uv_mutex_lock(&link->lock);
    while (!link->inbox.first && await_change(link, deadline_ns)) {
    }
    Note *note = queue_pop(&link->inbox);
    if (note) {
        uv_cond_broadcast(&link->changed);
    }
    uv_mutex_unlock(&link->lock);
    return note;
}

Note *link_take(Link *link, uint64_t deadline_ns)
{
    Note *note;
    while ((note = take_any(link, deadline_ns)) && note->socket == link->spurned_socket) {
        link_free_note(note);
    }
    link->heard_socket = note ? note->socket : link->heard_socket;
    return note;
}

// With no note, it asks for the socket to be closed.
static void hand_over(Link *link, Note *note)
{
    uv_mutex_lock(&link->lock);
    if (link->heard_socket != link->socket) {
        link_free_note(note);
    } else if (note) {
        queue_push(&link->outbox, note);
    } else {
        link->hangs_up = true;
    }
    uv_mutex_unlock(&link->lock);
    lws_cancel_service(link->context);
}

void link_send(Link *link, const json_t *message)
{
    size_t size = json_dumpb(message, NULL, 0, JSON_COMPACT);
    // Without the memory for it, hanging up is what tells the caller that it was not sent.
    Note *note = new_note(NOTE_TEXT, LWS_PRE + size);
    if (note) {
        json_dumpb(message, (char *)note->bytes + LWS_PRE, size, JSON_COMPACT);
    }
    hand_over(link, note);
}

void link_hang_up(Link *link)
{
    link->spurned_socket = link->heard_socket;
    hand_over(link, NULL);
}

void link_settle(Link *link)
{
    uv_mutex_lock(&link->lock);
    link->retry_ms = FIRST_RETRY_MS;
    uv_mutex_unlock(&link->lock);
}
