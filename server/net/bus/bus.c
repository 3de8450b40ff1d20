#include "net/bus/bus.h"

#include "base/memory.h"
#include "base/ticks.h"
#include "net/host/mailbox.h"

#include <stdatomic.h>

enum {
    CONGESTED_BYTES = 16 << 20,
    MOST_QUEUED_BYTES = 256 << 20, // each way; more is dropped
    KEPT_BUFFER_BYTES = 8 << 20,
    LAST_FLUSH_MS = 500,
    ENDED_BATCH = 256,
};

// Each queue is one buffer of records: the kind, a number, two subjects and a payload.
typedef enum {
    RECORD_MAIL,
    RECORD_SUBSCRIBE,
    RECORD_UNSUBSCRIBE,
    RECORD_LOST,
} RecordKind;

typedef struct {
    RecordKind kind;
    uint32_t number;
    Mail mail;
} Record;

typedef ARRAY(natsSubscription *) Subscriptions;

struct Bus {
    const Dial *dial;
    char own_subjects[BUS_SUBJECT_BYTES];
    BusListener listener;
    uv_thread_t thread;
    uv_async_t has_incoming;
    atomic_bool is_up;

    // The loop thread's own.
    uint32_t subscription_count;
    IdArray spare_numbers;
    Text received;

    Mailbox mailbox; // guards this group
    Text outgoing;
    Text incoming;
    bool is_closing;

    // The thread's own. The first subscription is to its own subjects.
    natsConnection *connection;
    Subscriptions subscriptions;
    Subscriptions ended;
    Text trouble;
};

static void put_record(Text *queue, Record record, const Text *head)
{
    Unread body = record.mail.payload;
    if (record.kind == RECORD_MAIL && queue->count > MOST_QUEUED_BYTES) {
        return;
    }
    letter_put(queue, record.kind);
    letter_put(queue, record.number);
    letter_put_string(queue, record.mail.subject);
    letter_put_string(queue, record.mail.reply);
    letter_put(queue, head->count + body.size);
    text_append(queue, text_string(head), head->count);
    text_append(queue, body.size > 0 ? body.at : "", body.size);
}

static Record get_record(Unread *queue)
{
    Record record = {letter_get_below(queue, NONE)};
    record.number = letter_get_below(queue, NONE);
    record.mail.subject = letter_get_string(queue);
    record.mail.reply = letter_get_string(queue);
    record.mail.payload = letter_get_bytes(queue);
    return record;
}

// A burst must not keep its memory for ever.
static void empty(Text *queue)
{
    if (queue->capacity > KEPT_BUFFER_BYTES) {
        ARRAY_FREE(queue);
    }
    queue->count = 0;
}

static void send_to_thread(Bus *bus, Record record, const Text *head)
{
    mailbox_lock(&bus->mailbox);
    put_record(&bus->outgoing, record, head);
    mailbox_send(&bus->mailbox);
}

static void send_to_loop(Bus *bus, Record record)
{
    mailbox_lock(&bus->mailbox);
    if (!bus->is_closing) {
        put_record(&bus->incoming, record, &(Text){0});
        uv_async_send(&bus->has_incoming);
    }
    mailbox_unlock(&bus->mailbox);
}

static void on_incoming(uv_async_t *handle)
{
    Bus *bus = handle->data;
    mailbox_lock(&bus->mailbox);
    MEMORY_SWAP(&bus->incoming, &bus->received);
    mailbox_unlock(&bus->mailbox);
    for (Unread queue = letter_unread(&bus->received); queue.size > 0;) {
        Record record = get_record(&queue);
        if (record.kind == RECORD_LOST) {
            bus->listener.on_lost(bus->listener.context);
        } else {
            bus->listener.on_mail(bus->listener.context, &record.mail);
        }
    }
    empty(&bus->received);
}

static void on_message(natsConnection *connection, natsSubscription *subscription, natsMsg *message,
                       void *context)
{
    (void)connection, (void)subscription;
    Mail mail = {natsMsg_GetSubject(message),
                 natsMsg_GetReply(message),
                 {natsMsg_GetData(message), (size_t)natsMsg_GetDataLength(message)}};
    send_to_loop(context, (Record){RECORD_MAIL, .mail = mail});
    natsMsg_Destroy(message);
}

static void on_closed(natsConnection *connection, void *context)
{
    (void)connection;
    Bus *bus = context;
    mailbox_lock(&bus->mailbox);
    mailbox_send(&bus->mailbox);
}

static void destroy_all(Subscriptions *subscriptions)
{
    ARRAY_EACH (natsSubscription *, subscription, subscriptions) {
        natsSubscription_Destroy(*subscription);
    }
    ARRAY_FREE(subscriptions);
}

// The thread of libnats 3.4 that reads may still be handing it a message, and holds no reference.
// So it is freed only once that thread has gone on to the answer to a flush.
static void end_subscription(Bus *bus, natsSubscription *subscription)
{
    natsSubscription_Unsubscribe(subscription);
    ARRAY_PUSH(&bus->ended, subscription);
    if (bus->ended.count % ENDED_BATCH == 0 &&
        natsConnection_FlushTimeout(bus->connection, DIAL_PATIENCE_MS) == NATS_OK) {
        destroy_all(&bus->ended);
    }
}

// With no subject, it only ends the subscription that has this number.
static natsStatus subscribe(Bus *bus, uint32_t number, const char *subject)
{
    ARRAY_RESIZE(&bus->subscriptions, max_u32(bus->subscriptions.count, number + 1));
    natsSubscription **subscription = &bus->subscriptions.items[number];
    if (*subscription) {
        end_subscription(bus, *subscription);
        *subscription = NULL;
    }
    return *subject
               ? natsConnection_Subscribe(subscription, bus->connection, subject, on_message, bus)
               : NATS_OK;
}

static void disconnect(Bus *bus)
{
    bus->is_up = false;
    natsConnection_Close(bus->connection);
    destroy_all(&bus->subscriptions);
    destroy_all(&bus->ended);
    natsConnection_Destroy(bus->connection);
    bus->connection = NULL;
}

static natsStatus try_to_connect(Bus *bus, Text *why)
{
    natsStatus status = dial_connect(bus->dial, on_closed, bus, &bus->connection, why);
    if (status != NATS_OK) {
        return status;
    }
    // Once the flush is answered, the server knows of the subscription.
    bus->is_up = subscribe(bus, 0, bus->own_subjects) == NATS_OK &&
                 natsConnection_FlushTimeout(bus->connection, DIAL_PATIENCE_MS) == NATS_OK;
    if (!bus->is_up) {
        text_printf(why, "NATS does not answer");
        disconnect(bus);
    }
    return bus->is_up ? NATS_OK : NATS_TIMEOUT;
}

static natsStatus carry_out(Bus *bus, Record record)
{
    const Mail *mail = &record.mail;
    if (record.kind != RECORD_MAIL) {
        return subscribe(bus, record.number, mail->subject);
    }
    int size = (int)mail->payload.size;
    return *mail->reply
               ? natsConnection_PublishRequest(bus->connection, mail->subject, mail->reply,
                                               mail->payload.at, size)
               : natsConnection_Publish(bus->connection, mail->subject, mail->payload.at, size);
}

static void send_all(Bus *bus, Unread queue, Text *why)
{
    natsStatus status = NATS_OK;
    while (queue.size > 0 && status == NATS_OK) {
        status = carry_out(bus, get_record(&queue));
    }
    if (natsConnection_IsClosed(bus->connection)) {
        text_printf(why, "the connection to NATS is lost");
    } else if (status != NATS_OK) {
        text_printf(why, "cannot send to NATS: ");
        dial_explain(status, why);
    }
    if (why->count > 0) {
        disconnect(bus);
        send_to_loop(bus, (Record){RECORD_LOST});
    }
}

static void run(void *argument)
{
    Bus *bus = argument;
    Text queue = {0};
    uint64_t dial_ns = 0;
    for (bool is_closing = false; !is_closing; empty(&queue)) {
        mailbox_wait(&bus->mailbox, bus->connection ? MAILBOX_NEVER : dial_ns);
        MEMORY_SWAP(&queue, &bus->outgoing);
        is_closing = bus->is_closing;
        mailbox_unlock(&bus->mailbox);
        Text why = {0};
        if (bus->connection) {
            send_all(bus, letter_unread(&queue), &why);
        } else if (!is_closing && uv_hrtime() >= dial_ns) {
            try_to_connect(bus, &why);
            dial_ns = uv_hrtime() + DIAL_AGAIN_MS * NS_PER_MS;
        } else {
            continue;
        }
        dial_log_trouble(&bus->trouble, text_string(&why), "connected");
        ARRAY_FREE(&why);
    }
    if (bus->connection) {
        natsConnection_FlushTimeout(bus->connection, LAST_FLUSH_MS);
        disconnect(bus);
    }
    ARRAY_FREE(&queue);
    nats_ReleaseThreadMemory();
}

Bus *bus_open(uv_loop_t *loop, const Dial *dial, const char *own_subjects, BusListener listener,
              Text *why)
{
    Bus *bus = MEMORY_NEW(Bus, 1);
    *bus = (Bus){dial, .listener = listener, .has_incoming.data = bus, .subscription_count = 1};
    text_copy_fitting(bus->own_subjects, sizeof bus->own_subjects, own_subjects);
    mailbox_init(&bus->mailbox);
    if (dial_is_hopeless(try_to_connect(bus, why))) {
        dial_finish();
        bus_free(bus);
        return NULL;
    }
    dial_log_trouble(&bus->trouble, text_string(why), "");
    why->count = 0;
    // No mail can have come yet, since nobody knows its subjects.
    uv_async_init(loop, &bus->has_incoming, on_incoming);
    dial_start_thread(&bus->thread, run, bus);
    return bus;
}

void bus_close(Bus *bus)
{
    mailbox_raise(&bus->mailbox, &bus->is_closing);
    uv_thread_join(&bus->thread);
    dial_finish();
    uv_close((uv_handle_t *)&bus->has_incoming, NULL);
}

void bus_free(Bus *bus)
{
    mailbox_free(&bus->mailbox);
    ARRAY_FREE(&bus->spare_numbers);
    ARRAY_FREE(&bus->received);
    ARRAY_FREE(&bus->outgoing);
    ARRAY_FREE(&bus->incoming);
    ARRAY_FREE(&bus->trouble);
    free(bus);
}

void bus_publish(Bus *bus, const char *subject, const char *reply, const Text *head, Unread body)
{
    send_to_thread(bus, (Record){RECORD_MAIL, .mail = {subject, reply, body}}, head);
}

bool bus_is_up(Bus *bus)
{
    return bus->is_up;
}

bool bus_is_congested(Bus *bus)
{
    mailbox_lock(&bus->mailbox);
    bool is_congested = bus->outgoing.count > CONGESTED_BYTES;
    mailbox_unlock(&bus->mailbox);
    return is_congested;
}

uint32_t bus_subscribe(Bus *bus, const char *subject)
{
    IdArray *spare = &bus->spare_numbers;
    uint32_t number = spare->count > 0 ? spare->items[--spare->count] : bus->subscription_count++;
    send_to_thread(bus, (Record){RECORD_SUBSCRIBE, number, {subject}}, &(Text){0});
    return number;
}

void bus_unsubscribe(Bus *bus, uint32_t subscription)
{
    send_to_thread(bus, (Record){RECORD_UNSUBSCRIBE, subscription}, &(Text){0});
    ARRAY_PUSH(&bus->spare_numbers, subscription);
}
