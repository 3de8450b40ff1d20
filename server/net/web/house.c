#include "net/web/house.h"

#include "base/ticks.h"
#include "net/client/op.h"

void house_write_metrics(const House *house, Text *out)
{
    page_write_total(out, "sockets", "gauge", "Open WebSockets.", house->socket_count);
    page_write_total(out, "strangers", "gauge", "WebSockets that have yet to show a token.",
                     house->stranger_count);
    page_write_total(out, "refusals_total", "counter", "Requests that lacked a token or a role.",
                     (double)house->refusal_count);
    page_write_total(out, "requests_total", "counter", "WebSocket requests received.",
                     (double)house->request_count);
    page_write_total(out, "sent_bytes_total", "counter", "WebSocket payload sent.",
                     (double)house->sent_bytes);
}

void caller_init(Caller *caller, House *house)
{
    caller->house = house;
    outbox_init(&caller->client.outbox);
}

void caller_free(Caller *caller)
{
    for (Call *call = calls_pop(&caller->waiting); call; call = calls_pop(&caller->waiting)) {
        call_free(call);
    }
    attachments_clear(&caller->client.attachments);
    outbox_free(&caller->client.outbox);
    free(caller);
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

void caller_read(Caller *caller, Text request, bool is_binary)
{
    Call *call = call_create(&caller->client);
    call->text = request;
    uint64_t start_ns = work_done_ns();
    if (is_binary) {
        call_refuse(call, ERROR_BAD_REQUEST, "a request is a text message, not a binary one");
    } else {
        caller->house->rules->read(call, text_string(&request), request.count);
    }
    allowance_charge(&caller->rate, uv_hrtime(), cost_ns(call, work_done_ns() - start_ns));
    caller->house->request_count++;
    calls_push(&caller->waiting, call);
}

// A slow op must be over before a join leaves the room, since leaving would cancel it.
static bool can_hand_on(Caller *caller)
{
    return caller->waiting.first && !outbox_is_full(&caller->client.outbox) &&
           !allowance_is_spent(caller->rate, uv_hrtime()) &&
           !(caller->awaits_slow_op && caller->client.pending_calls > 0);
}

bool caller_hand_on(Caller *caller)
{
    uint64_t desk_ns = atomic_exchange(&caller->client.unpaid_desk_ns, 0);
    if (desk_ns > 0) {
        allowance_charge(&caller->rate, uv_hrtime(), desk_ns * LIMIT_PLAY_SHARE_DIVISOR);
    }
    if (!can_hand_on(caller)) {
        return false;
    }
    const Call *call = caller->waiting.first;
    bool is_slow = !call->is_refused && (call->op->is_slow || call->op->attend);
    if (!caller->house->rules->hand_on(caller)) {
        return false;
    }
    caller->awaits_slow_op = is_slow;
    return true;
}

bool caller_is_stranger(const Caller *caller)
{
    return caller->client.identity.grant.role == ROLE_NONE;
}
