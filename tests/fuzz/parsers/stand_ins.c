#include "stand_ins.h"

#include "expect.h"

#include "base/memory.h"
#include "cluster/relay/directory.h"
#include "net/host/log.h"

struct Bus {
    BusListener listener;
    bool is_up; // not at first, or relay_open would wait for the daemons to answer
    uint32_t subscription_count;
};

struct Directory {
    uv_async_t *has_news;
};

// relay_open keeps both to itself.
static Bus *last_bus;
static Directory directory_of_relay;

Exchange *stand_in_last_exchange(void)
{
    return last_bus->listener.context;
}

void stand_in_deliver(const Exchange *exchange, const char *subject, const char *reply,
                      const Text *head, Unread body)
{
    // With no room to spare, so that ASan sees a read past its end.
    size_t size = head->count + body.size;
    char *payload = memory_alloc(size, 1);
    memcpy(payload, text_string(head), head->count);
    memcpy(payload + head->count, body.at, body.size);
    const BusListener *listener = &exchange->bus->listener;
    listener->on_mail(listener->context, &(Mail){subject, reply, {payload, size}});
    free(payload);
}

void stand_in_reconnect(const Exchange *exchange)
{
    exchange->bus->listener.on_lost(exchange->bus->listener.context);
    exchange->bus->is_up = true;
    uv_async_send(directory_of_relay.has_news);
    uv_run(directory_of_relay.has_news->loop, UV_RUN_NOWAIT);
}

Bus *bus_open(uv_loop_t *loop, const Dial *dial, const char *own_subjects, BusListener listener,
              Text *why)
{
    (void)loop, (void)dial, (void)own_subjects, (void)why;
    last_bus = MEMORY_NEW(Bus, 1);
    last_bus->listener = listener;
    return last_bus;
}

void bus_close(Bus *bus)
{
    (void)bus;
}

void bus_free(Bus *bus)
{
    EXPECT(bus->subscription_count == 0, "a subscription outlives its line");
    free(bus);
}

void bus_publish(Bus *bus, const char *subject, const char *reply, const Text *head, Unread body)
{
    (void)bus, (void)reply, (void)head;
    EXPECT(strlen(subject) < BUS_SUBJECT_BYTES && body.size <= BUS_PIECE_BYTES, subject);
}

bool bus_is_up(Bus *bus)
{
    return bus->is_up;
}

bool bus_is_congested(Bus *bus)
{
    (void)bus;
    return false;
}

uint32_t bus_subscribe(Bus *bus, const char *subject)
{
    (void)subject;
    return ++bus->subscription_count;
}

void bus_unsubscribe(Bus *bus, uint32_t subscription)
{
    EXPECT(subscription > 0 && bus->subscription_count > 0, "there is no such subscription");
    bus->subscription_count--;
}

Directory *directory_open(const Dial *dial, uv_async_t *has_news)
{
    (void)dial;
    directory_of_relay.has_news = has_news;
    return &directory_of_relay;
}

void directory_close(Directory *directory)
{
    directory->has_news = NULL;
}

Tenancies directory_take_news(Directory *directory)
{
    (void)directory;
    Tenancies tenancies = {0};
    ARRAY_PUSH(&tenancies, (Tenancy){LINK_VERSION, 1, 1, .world = "a"});
    ARRAY_PUSH(&tenancies, (Tenancy){LINK_VERSION, 2, 2, .world = "b"});
    return tenancies;
}

Server *server_create(House *house, Text *why)
{
    (void)why;
    Server *server = MEMORY_NEW(Server, 1);
    server->house = house;
    uv_loop_init(&server->loop);
    uv_async_init(&server->loop, &server->wake, NULL);
    house->wake = &server->wake;
    return server;
}

bool server_listen(Server *server, const ServerOptions *options, Text *why)
{
    (void)why;
    server->house->needs_tokens = options->needs_tokens;
    return true;
}

void server_free(Server *server)
{
    server->house->rules->close(server->house);
    uv_close((uv_handle_t *)&server->wake, NULL);
    uv_run(&server->loop, UV_RUN_DEFAULT);
    EXPECT(uv_loop_close(&server->loop) == 0, "a handle is still open");
    free(server);
}

// The words are still made, since they may come from a letter.
void log_line(const char *who, const char *format, ...)
{
    (void)who;
    Text line = {0};
    va_list arguments;
    va_start(arguments, format);
    text_vprintf(&line, format, arguments);
    va_end(arguments);
    ARRAY_FREE(&line);
}
