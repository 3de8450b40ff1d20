#include "net/session.h"

#include "base/memory.h"
#include "net/bounds.h"
#include "net/ops.h"

#include <netinet/in.h>
#include <netinet/tcp.h>
#include <string.h>

#define NS_PER_SECOND 1000000000ULL

enum {
    // Keeps proxies from closing a quiet socket, and gives TCP something to find a dead peer with.
    PING_EVERY_SECONDS = 20,
    // Left alone, the kernel swallows many seconds of frames for a reader that has stalled.
    KERNEL_UNSENT_BYTES = 16384,
    MESSAGES_PER_TURN = 32,
};

struct Session {
    Lobby *lobby;
    struct lws *socket; // NULL once closed
    Room *room;         // NULL until it joins
    Client client;
    Text incoming;
    Calls waiting; // read, but not yet handed on
    Allowance rate;
    uint64_t opened_ns;
    bool has_been_refused;
    bool awaits_slow_op;
    bool is_at_desk; // where its last call went
    bool owes_ping;
    bool owes_goodbye;
    bool is_dismissed; // the socket is closing, so nothing more is read or written
};

static void set_tcp_option(struct lws *socket, int option, int value)
{
    setsockopt(lws_get_socket_fd(socket), IPPROTO_TCP, option, &value, sizeof value);
}

static void arm_ping(Session *session)
{
    lws_set_timer_usecs(session->socket, PING_EVERY_SECONDS * LWS_USEC_PER_SEC);
}

static bool is_stranger(const Session *session)
{
    return session->client.identity.grant.role == ROLE_NONE;
}

static void note_address(struct lws *socket, Identity *identity)
{
    struct sockaddr_storage peer = {0};
    getpeername(lws_get_socket_fd(socket), (struct sockaddr *)&peer, &(socklen_t){sizeof peer});
    uv_ip_name((struct sockaddr *)&peer, identity->address, sizeof identity->address);
}

Session *session_open(Lobby *lobby, struct lws *socket, uint32_t player)
{
    Session *session = MEMORY_NEW(Session, 1);
    *session = (Session){.lobby = lobby, .socket = socket, .client.player = player};
    session->opened_ns = uv_hrtime();
    session->client.identity.grant = gate_grant(&lobby->gate, NULL);
    note_address(socket, &session->client.identity);
    outbox_init(&session->client.outbox);
    set_tcp_option(socket, TCP_NOTSENT_LOWAT, KERNEL_UNSENT_BYTES);
    set_tcp_option(socket, TCP_USER_TIMEOUT, LIMIT_STALL_SECONDS * 1000);
    arm_ping(session);
    lobby->socket_count++;
    lobby->stranger_count += is_stranger(session);
    return session;
}

static void leave_room(Session *session)
{
    if (session->room) {
        identity_log(&session->client.identity, "left");
        room_leave(session->room, &session->client);
        session->room = NULL;
    }
}

// The room that the call is for, if any. One that needs a room and has none is refused.
static Room *find_room(Session *session, const Grant *grant, Call *call)
{
    if (call->is_refused || call->op->attend) {
        return NULL;
    }
    if (call->op->is_join) {
        Room *room = lobby_find(session->lobby, call->arguments.name);
        if (!room) {
            lobby_refuse_unknown(session->lobby, grant, call);
        }
        return room;
    }
    if (!session->room) {
        call_refuse(call, ERROR_NOT_JOINED, "'%s' needs a world: send a 'join' first",
                    call->op->name);
    }
    return session->room;
}

static void take_identity(Session *session, const Identity *identity, const Call *call)
{
    session->lobby->stranger_count -= is_stranger(session);
    session->client.identity = *identity;
    const char *role = role_name(identity->grant.role);
    if (call->op->is_join) {
        identity_log(identity, "joined %s as %s", call->arguments.name, role);
    } else {
        identity_log(identity, "signed in as %s", role);
    }
}

// The log gets one line for a client, however often it tries.
static void answer_refusal(Session *session, Call *call)
{
    if (call->error == ERROR_UNAUTHORIZED || call->error == ERROR_FORBIDDEN) {
        session->lobby->refusal_count++;
        if (!session->has_been_refused) {
            identity_log(&session->client.identity, "was refused '%s'", call->op->name);
        }
        session->has_been_refused = true;
    }
    call_begin(call);
    call_finish(call);
}

// Replies keep the order of requests. So a call that will be answered elsewhere than the one before
// (here, by another room, or by a room's desk and not the room) waits for all that came before.
static bool hand_on_first(Session *session)
{
    Call *call = session->waiting.first;
    Identity identity = gate_admit(&session->lobby->gate, call);
    Room *room = find_room(session, &identity.grant, call);
    bool starts_afresh = !call->is_refused && call->op->takes_token;
    if (starts_afresh) {
        leave_room(session);
    }
    bool is_for_desk = room && call->op->write;
    bool must_be_alone = !room || starts_afresh || is_for_desk != session->is_at_desk;
    if (session->client.pending_calls >= (must_be_alone ? 1 : LIMIT_PENDING_REQUESTS)) {
        return false;
    }
    calls_pop(&session->waiting);
    session->is_at_desk = is_for_desk;
    if (starts_afresh) {
        take_identity(session, &identity, call);
    }
    session->awaits_slow_op = !call->is_refused && (call->op->is_slow || call->op->attend);
    if (call->is_refused) {
        answer_refusal(session, call);
    } else if (room) {
        if (!session->room) {
            room_enter(room);
        }
        session->room = room;
        room_post(room, call);
    } else {
        call_begin(call);
        call->op->attend(session->lobby, call);
    }
    return true;
}

// A slow op must be over before a join leaves the room, since leaving would cancel it.
static bool can_hand_on(Session *session)
{
    return session->waiting.first && !outbox_is_full(&session->client.outbox) &&
           !allowance_is_spent(session->rate, uv_hrtime()) &&
           !(session->awaits_slow_op && session->client.pending_calls > 0);
}

static bool write_message(Session *session, Message *message)
{
    int written = lws_write(session->socket, message_payload(message), message->size,
                            message->is_binary ? LWS_WRITE_BINARY : LWS_WRITE_TEXT);
    session->lobby->sent_bytes += message->size;
    message_release(message);
    return written >= 0;
}

static bool write_ping(Session *session)
{
    unsigned char room[LWS_PRE + 1];
    session->owes_ping = false;
    return lws_write(session->socket, room + LWS_PRE, 0, LWS_WRITE_PING) >= 0;
}

static bool has_unsent(Session *session)
{
    return session->owes_ping || outbox_backlog(&session->client.outbox).byte_count > 0;
}

// Waiting to be told that the socket is writable costs more system calls than the write. So that is
// left for when libwebsockets has had to keep back part of a message.
static bool write_some(Session *session)
{
    for (int count = 0; has_unsent(session); count++) {
        if (count == MESSAGES_PER_TURN || lws_partial_buffered(session->socket)) {
            lws_callback_on_writable(session->socket);
            break;
        }
        if (!(session->owes_ping ? write_ping(session)
                                 : write_message(session, outbox_take(&session->client.outbox)))) {
            return false;
        }
    }
    return true;
}

void session_nudge(Session *session)
{
    if (!session->socket || session->is_dismissed) {
        return;
    }
    // Writing may make room for a request, and a request may be answered here.
    do {
        if (!write_some(session)) {
            session->is_dismissed = true;
            lws_set_timeout(session->socket, PENDING_TIMEOUT_USER_OK, LWS_TO_KILL_ASYNC);
            return;
        }
    } while (can_hand_on(session) && hand_on_first(session));
    // Reading stops while requests wait, so a flood backs up in the sender and not here.
    lws_rx_flow_control(session->socket, !session->waiting.first);
}

static void set_close_reason(Session *session, enum lws_close_status status, const char *reason)
{
    lws_close_reason(session->socket, status, (unsigned char *)reason, strlen(reason));
}

// Unlike the wall clock, this stands still while the thread is kept off the processor.
static uint64_t work_done_ns(void)
{
    struct timespec time = {0};
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &time);
    return (uint64_t)time.tv_sec * NS_PER_SECOND + (uint64_t)time.tv_nsec;
}

static uint64_t cost_ns(const Call *call, uint64_t reading_ns)
{
    bool is_entry = call->op && call->op->takes_token;
    uint64_t least_ns =
        NS_PER_SECOND / (is_entry ? LIMIT_JOINS_PER_SECOND : LIMIT_REQUESTS_PER_SECOND);
    uint64_t share_ns = reading_ns * LIMIT_READING_SHARE_DIVISOR;
    return share_ns > least_ns ? share_ns : least_ns;
}

int session_receive(Session *session, const char *bytes, size_t size)
{
    if (session->is_dismissed) {
        return 0;
    }
    bool is_short = session->client.identity.grant.role < ROLE_AUTHOR;
    if (session->incoming.count + size >
        (is_short ? LIMIT_SHORT_REQUEST_BYTES : LIMIT_REQUEST_BYTES)) {
        set_close_reason(session, LWS_CLOSE_STATUS_MESSAGE_TOO_LARGE,
                         is_short ? "only an author's request may be over 64 KiB"
                                  : "a request is at most 1 MiB");
        session->is_dismissed = true;
        return -1;
    }
    if (size > 0) {
        text_append(&session->incoming, bytes, size);
    }
    if (!lws_is_final_fragment(session->socket)) {
        return 0;
    }
    Call *call = call_create(&session->client);
    uint64_t start_ns = work_done_ns();
    if (lws_frame_is_binary(session->socket)) {
        call_refuse(call, ERROR_BAD_REQUEST, "a request is a text message, not a binary one");
    } else {
        ops_read(call, text_string(&session->incoming), session->incoming.count);
    }
    allowance_charge(&session->rate, uv_hrtime(), cost_ns(call, work_done_ns() - start_ns));
    ARRAY_FREE(&session->incoming);
    session->lobby->request_count++;
    calls_push(&session->waiting, call);
    session_nudge(session);
    return 0;
}

void session_on_timer(Session *session)
{
    session->owes_ping = true;
    arm_ping(session);
    session_nudge(session);
}

void session_on_closing(Session *session)
{
    session->is_dismissed = true;
}

void session_on_closed(Session *session)
{
    session->socket = NULL;
    session->lobby->socket_count--;
    session->lobby->stranger_count -= is_stranger(session);
    leave_room(session);
}

static void hang_up(Session *session, enum lws_close_status status, const char *reason)
{
    session->is_dismissed = true;
    set_close_reason(session, status, reason);
    lws_set_timeout(session->socket, PENDING_TIMEOUT_USER_OK, LWS_TO_KILL_SYNC);
}

static void expel(Session *session, const char *reason)
{
    identity_log(&session->client.identity, "was sent away: %s", reason);
    leave_room(session);
    hang_up(session, LWS_CLOSE_STATUS_POLICY_VIOLATION, reason);
}

void session_patrol(Session *session, bool has_revocations)
{
    if (!session->socket || session->is_dismissed) {
        return;
    }
    if (is_stranger(session) &&
        uv_hrtime() - session->opened_ns > LIMIT_STRANGER_SECONDS * NS_PER_SECOND) {
        expel(session, "no valid token came in time");
    } else if (has_revocations &&
               gate_has_revoked(&session->lobby->gate, &session->client.identity.grant)) {
        expel(session, "the token has been revoked");
    } else if (session->waiting.first) {
        session_nudge(session);
    }
}

void session_dismiss(Session *session)
{
    session->room = NULL;
    session->owes_goodbye |= !session->is_dismissed;
    session->is_dismissed = true;
    // Behind a message that is partly sent, libwebsockets would hang up without a close frame.
    if (session->socket && session->owes_goodbye && !lws_partial_buffered(session->socket)) {
        session->owes_goodbye = false;
        hang_up(session, LWS_CLOSE_STATUS_GOINGAWAY, "the daemon is stopping");
    }
}

bool session_is_over(const Session *session)
{
    return !session->socket && session->client.pending_calls == 0;
}

void session_free(Session *session)
{
    for (Call *call = calls_pop(&session->waiting); call; call = calls_pop(&session->waiting)) {
        call_free(call);
    }
    outbox_free(&session->client.outbox);
    ARRAY_FREE(&session->incoming);
    free(session);
}
