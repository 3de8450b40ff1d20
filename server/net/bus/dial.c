#include "net/bus/dial.h"

#include "base/arena.h"
#include "net/host/log.h"

enum {
    PING_EVERY_MS = 2000,
    MOST_UNANSWERED_PINGS = 3,
    LONGEST_WRITE_MS = 5000,
};

static void on_error(natsConnection *connection, natsSubscription *subscription, natsStatus status,
                     void *context)
{
    (void)subscription, (void)context;
    const char *text = "";
    natsConnection_GetLastError(connection, &text);
    log_line("nats", "%s", text && *text ? text : natsStatus_GetText(status));
}

static natsStatus set_servers(natsOptions *options, const char *urls)
{
    Arena arena = {0};
    ARRAY(const char *) servers = {0};
    for (const char *at = urls; *at; at += strspn(at, ", ")) {
        size_t length = strcspn(at, ", ");
        ARRAY_PUSH(&servers, arena_strndup(&arena, at, length));
        at += length;
    }
    natsStatus status = natsOptions_SetServers(options, servers.items, (int)servers.count);
    ARRAY_FREE(&servers);
    arena_free(&arena);
    return status;
}

static natsStatus set_credentials(natsOptions *options, const Dial *dial)
{
    natsStatus status = natsOptions_SetUserInfo(options, dial->user, dial->password);
    DIAL_THEN(status, natsOptions_SetToken(options, dial->token));
    if (dial->credentials) {
        DIAL_THEN(status,
                  natsOptions_SetUserCredentialsFromFiles(options, dial->credentials, NULL));
    }
    if (dial->authority || dial->certificate || strstr(dial->urls, "tls://")) {
        DIAL_THEN(status, natsOptions_SetSecure(options, true));
    }
    if (dial->authority) {
        DIAL_THEN(status, natsOptions_LoadCATrustedCertificates(options, dial->authority));
    }
    if (dial->certificate) {
        DIAL_THEN(status, natsOptions_LoadCertificatesChain(options, dial->certificate, dial->key));
    }
    return status;
}

static natsStatus set_manners(natsOptions *options)
{
    natsStatus status = natsOptions_SetName(options, "walkon");
    DIAL_THEN(status, natsOptions_SetAllowReconnect(options, false));
    DIAL_THEN(status, natsOptions_SetTimeout(options, DIAL_PATIENCE_MS));
    DIAL_THEN(status, natsOptions_SetPingInterval(options, PING_EVERY_MS));
    DIAL_THEN(status, natsOptions_SetMaxPingsOut(options, MOST_UNANSWERED_PINGS));
    DIAL_THEN(status, natsOptions_SetWriteDeadline(options, LONGEST_WRITE_MS));
    DIAL_THEN(status, natsOptions_SetErrorHandler(options, on_error, NULL));
    // One thread for all subscriptions, which keeps the order of a sender's messages across them.
    return DIAL_THEN(status, natsOptions_UseGlobalMessageDelivery(options, true));
}

natsStatus dial_connect(const Dial *dial, natsConnectionHandler on_closed, void *context,
                        natsConnection **connection, Text *why)
{
    *connection = NULL;
    natsOptions *options = NULL;
    natsStatus status = natsOptions_Create(&options);
    DIAL_THEN(status, set_servers(options, dial->urls));
    DIAL_THEN(status, set_credentials(options, dial));
    DIAL_THEN(status, set_manners(options));
    DIAL_THEN(status, natsOptions_SetClosedCB(options, on_closed, context));
    DIAL_THEN(status, natsConnection_Connect(connection, options));
    if (status != NATS_OK) {
        text_printf(why, "cannot connect to NATS: ");
        dial_explain(status, why);
    }
    natsOptions_Destroy(options);
    return status;
}

bool dial_is_hopeless(natsStatus status)
{
    return status == NATS_CONNECTION_AUTH_FAILED || status == NATS_SSL_ERROR ||
           status == NATS_SECURE_CONNECTION_WANTED || status == NATS_INVALID_ARG;
}

void dial_explain(natsStatus status, Text *why)
{
    natsStatus last = NATS_OK;
    const char *text = nats_GetLastError(&last);
    // It starts with a place in the library's source, as in "(conn.c:12): ". One about a URL would
    // quote the password.
    const char *words = text && last == status ? strstr(text, "): ") : NULL;
    bool is_fit = words && !strchr(words, '@');
    text_printf(why, "%s", is_fit ? words + strlen("): ") : natsStatus_GetText(status));
}

void dial_log_trouble(Text *last, const char *trouble, const char *all_is_well)
{
    if (strcmp(text_string(last), trouble) != 0) {
        log_line("nats", "%s%s", *trouble ? trouble : all_is_well, *trouble ? "; trying on" : "");
        last->count = 0;
        text_printf(last, "%s", trouble);
    }
}

void dial_finish(void)
{
    nats_CloseAndWait(DIAL_PATIENCE_MS);
}

uint64_t dial_random_id(void)
{
    uint64_t id = 0;
    if (uv_random(NULL, NULL, &id, sizeof id, 0, NULL) != 0) {
        abort();
    }
    return id;
}

void dial_start_thread(uv_thread_t *thread, uv_thread_cb run, void *argument)
{
    if (uv_thread_create(thread, run, argument) != 0) {
        log_line("nats", "cannot start a thread");
        abort();
    }
}
