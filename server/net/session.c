#include "net/session.h"

#include "base/memory.h"
#include "base/ticks.h"
#include "net/bounds.h"
#include "net/ops.h"
#include "net/usher.h"

#include <netinet/in.h>
#include <netinet/tcp.h>
#include <string.h>

enum {
    // Keeps proxies from closing a quiet socket, and gives TCP something to find a dead peer with.
    PING_EVERY_SECONDS = 20,
    // Left alone, the kernel swallows many seconds of frames for a reader that has stalled.
    KERNEL_UNSENT_BYTES = 16384,
    MESSAGES_PER_TURN = 32,
};

struct Session {
    struct lws *socket; // NULL once closed
    Usher usher;
    Text incoming;
    uint64_t opened_ns;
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

static void note_address(struct lws *socket, Identity *identity)
{
    struct sockaddr_storage peer = {0};
    getpeername(lws_get_socket_fd(socket), (struct sockaddr *)&peer, &(socklen_t){sizeof peer});
    uv_ip_name((struct sockaddr *)&peer, identity->address, sizeof identity->address);
}

Session *session_open(Lobby *lobby, struct lws *socket, uint32_t player)
{
    Session *session = MEMORY_NEW(Session, 1);
    *session = (Session){socket, {lobby, .client.player = player}};
    session->opened_ns = uv_hrtime();
    session->usher.client.identity.grant = gate_grant(&lobby->gate, NULL);
    note_address(socket, &session->usher.client.identity);
    outbox_init(&session->usher.client.outbox);
    set_tcp_option(socket, TCP_NOTSENT_LOWAT, KERNEL_UNSENT_BYTES);
    set_tcp_option(socket, TCP_USER_TIMEOUT, LIMIT_STALL_SECONDS * 1000);
    arm_ping(session);
    lobby->socket_count++;
    lobby->stranger_count += usher_has_stranger(&session->usher);
    return session;
}

static bool write_message(Session *session, Message *message)
{
    int written = lws_write(session->socket, message_payload(message), message->size,
                            message->is_binary ? LWS_WRITE_BINARY : LWS_WRITE_TEXT);
    session->usher.lobby->sent_bytes += message->size;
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
    return session->owes_ping || outbox_backlog(&session->usher.client.outbox).byte_count > 0;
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
        if (!(session->owes_ping
                  ? write_ping(session)
                  : write_message(session, outbox_take(&session->usher.client.outbox)))) {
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
    } while (usher_hand_on(&session->usher));
    // Reading stops while requests wait, so a flood backs up in the sender and not here.
    lws_rx_flow_control(session->socket, !session->usher.waiting.first);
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

int session_receive(Session *session, const char *bytes, size_t size)
{
    if (session->is_dismissed) {
        return 0;
    }
    bool is_short = session->usher.client.identity.grant.role < ROLE_AUTHOR;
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
    Call *call = call_create(&session->usher.client);
    uint64_t start_ns = work_done_ns();
    if (lws_frame_is_binary(session->socket)) {
        call_refuse(call, ERROR_BAD_REQUEST, "a request is a text message, not a binary one");
    } else {
        ops_read(call, text_string(&session->incoming), session->incoming.count);
    }
    usher_take(&session->usher, call, work_done_ns() - start_ns);
    ARRAY_FREE(&session->incoming);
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
    session->usher.lobby->socket_count--;
    session->usher.lobby->stranger_count -= usher_has_stranger(&session->usher);
    usher_leave_room(&session->usher);
}

static void hang_up(Session *session, enum lws_close_status status, const char *reason)
{
    session->is_dismissed = true;
    set_close_reason(session, status, reason);
    lws_set_timeout(session->socket, PENDING_TIMEOUT_USER_OK, LWS_TO_KILL_SYNC);
}

static void expel(Session *session, const char *reason)
{
    identity_log(&session->usher.client.identity, "was sent away: %s", reason);
    usher_leave_room(&session->usher);
    hang_up(session, LWS_CLOSE_STATUS_POLICY_VIOLATION, reason);
}

void session_patrol(Session *session, bool has_revocations)
{
    if (!session->socket || session->is_dismissed) {
        return;
    }
    if (usher_has_stranger(&session->usher) &&
        uv_hrtime() - session->opened_ns > LIMIT_STRANGER_SECONDS * NS_PER_SECOND) {
        expel(session, "no valid token came in time");
    } else if (has_revocations && gate_has_revoked(&session->usher.lobby->gate,
                                                   &session->usher.client.identity.grant)) {
        expel(session, "the token has been revoked");
    } else if (session->usher.waiting.first) {
        session_nudge(session);
    }
}

void session_dismiss(Session *session)
{
    session->usher.room = NULL;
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
    return !session->socket && session->usher.client.pending_calls == 0;
}

void session_free(Session *session)
{
    Calls *waiting = &session->usher.waiting;
    for (Call *call = calls_pop(waiting); call; call = calls_pop(waiting)) {
        call_free(call);
    }
    attachments_clear(&session->usher.client.attachments);
    outbox_free(&session->usher.client.outbox);
    ARRAY_FREE(&session->incoming);
    free(session);
}
