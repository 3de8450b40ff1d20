#include "net/web/session.h"

#include "base/memory.h"
#include "base/ticks.h"
#include "net/host/bounds.h"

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
    Caller *caller;
    Text incoming;
    uint64_t opened_ns;
    bool is_stranger; // as the house has counted it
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

static void count_as_stranger(Session *session, bool is_stranger)
{
    session->caller->house->stranger_count += is_stranger - session->is_stranger;
    session->is_stranger = is_stranger;
}

Session *session_open(House *house, struct lws *socket)
{
    Session *session = MEMORY_NEW(Session, 1);
    *session = (Session){socket, house->rules->admit(house), .opened_ns = uv_hrtime()};
    note_address(socket, &session->caller->client.identity);
    set_tcp_option(socket, TCP_NOTSENT_LOWAT, KERNEL_UNSENT_BYTES);
    set_tcp_option(socket, TCP_USER_TIMEOUT, LIMIT_STALL_SECONDS * 1000);
    arm_ping(session);
    house->socket_count++;
    count_as_stranger(session, caller_is_stranger(session->caller));
    return session;
}

static bool write_message(Session *session, Message *message)
{
    int written = lws_write(session->socket, message_payload(message), message->size,
                            message->is_binary ? LWS_WRITE_BINARY : LWS_WRITE_TEXT);
    session->caller->house->sent_bytes += message->size;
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
    return session->owes_ping || outbox_backlog(&session->caller->client.outbox).byte_count > 0;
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
                  : write_message(session, outbox_take(&session->caller->client.outbox)))) {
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
    } while (caller_hand_on(session->caller));
    count_as_stranger(session, caller_is_stranger(session->caller));
    // Reading stops while requests wait, so a flood backs up in the sender and not here.
    lws_rx_flow_control(session->socket, !session->caller->waiting.first);
}

static void set_close_reason(Session *session, enum lws_close_status status, const char *reason)
{
    lws_close_reason(session->socket, status, (unsigned char *)reason, strlen(reason));
}

int session_receive(Session *session, const char *bytes, size_t size)
{
    if (session->is_dismissed) {
        return 0;
    }
    bool is_short = session->caller->client.identity.grant.role < ROLE_AUTHOR;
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
    caller_read(session->caller, session->incoming, lws_frame_is_binary(session->socket));
    session->incoming = (Text){0};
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
    session->caller->house->socket_count--;
    count_as_stranger(session, false);
    session->caller->house->rules->see_off(session->caller);
}

static void hang_up(Session *session, enum lws_close_status status, const char *reason)
{
    session->is_dismissed = true;
    set_close_reason(session, status, reason);
    lws_set_timeout(session->socket, PENDING_TIMEOUT_USER_OK, LWS_TO_KILL_SYNC);
}

static void expel(Session *session, const char *reason)
{
    identity_log(&session->caller->client.identity, "was sent away: %s", reason);
    session->caller->house->rules->see_off(session->caller);
    hang_up(session, LWS_CLOSE_STATUS_POLICY_VIOLATION, reason);
}

static const char *why_unwelcome(Session *session)
{
    if (session->is_stranger &&
        uv_hrtime() - session->opened_ns > LIMIT_STRANGER_SECONDS * NS_PER_SECOND) {
        return "no valid token came in time";
    }
    return session->caller->house->rules->check_on(session->caller);
}

void session_patrol(Session *session)
{
    if (!session->socket || session->is_dismissed) {
        return;
    }
    const char *reason = why_unwelcome(session);
    if (reason) {
        expel(session, reason);
    } else if (session->caller->waiting.first) {
        session_nudge(session);
    }
}

void session_dismiss(Session *session)
{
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
    return !session->socket && session->caller->client.pending_calls == 0;
}

void session_free(Session *session)
{
    caller_free(session->caller);
    ARRAY_FREE(&session->incoming);
    free(session);
}
