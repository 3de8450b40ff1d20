#include "cluster/bucket.h"

#include "base/ticks.h"
#include "format/report/writer.h"

#include <ctype.h>
#include <inttypes.h>

#define BUCKET_NAME "walkon"
#define WORLD_PREFIX "world."
#define LEASE_NS (LEASE_MS * (int64_t)NS_PER_MS)

static natsStatus find_or_create(LeaseBucket *bucket)
{
    // Whoever wants replicas makes the bucket beforehand.
    natsStatus status = js_KeyValue(&bucket->store, bucket->jetstream, BUCKET_NAME);
    if (status != NATS_NOT_FOUND) {
        return status;
    }
    kvConfig config;
    kvConfig_Init(&config);
    config.Bucket = BUCKET_NAME;
    config.Description = "Which Walkon daemon owns which world";
    config.TTL = LEASE_NS;
    return js_CreateKeyValue(&bucket->store, bucket->jetstream, &config);
}

bool bucket_open(LeaseBucket *bucket, const Dial *dial, Text *why)
{
    if (dial_connect(dial, NULL, NULL, &bucket->connection, why) != NATS_OK) {
        why->count = 0;
        return false;
    }
    jsOptions options;
    jsOptions_Init(&options);
    options.Wait = DIAL_PATIENCE_MS;
    kvStatus *state = NULL;
    natsStatus status = natsConnection_JetStream(&bucket->jetstream, bucket->connection, &options);
    DIAL_THEN(status, find_or_create(bucket));
    DIAL_THEN(status, kvStore_Status(&state, bucket->store));
    if (status != NATS_OK) {
        bucket_give_up(bucket, status, why);
    } else if (kvStatus_TTL(state) != LEASE_NS) {
        text_printf(why, "the bucket '" BUCKET_NAME "' must have a TTL of %d s", LEASE_MS / 1000);
        bucket_close(bucket);
    }
    kvStatus_Destroy(state);
    return bucket->store != NULL;
}

void bucket_close(LeaseBucket *bucket)
{
    kvStore_Destroy(bucket->store);
    jsCtx_Destroy(bucket->jetstream);
    natsConnection_Destroy(bucket->connection);
    *bucket = (LeaseBucket){0};
}

void bucket_give_up(LeaseBucket *bucket, natsStatus status, Text *why)
{
    if (status == NATS_NO_RESPONDERS) {
        text_printf(why, "JetStream does not answer; nats-server needs its option -js");
    } else if (!natsConnection_IsClosed(bucket->connection)) {
        text_printf(why, "cannot use the JetStream bucket '" BUCKET_NAME "': ");
        dial_explain(status, why);
    }
    bucket_close(bucket);
}

void tenancy_write_key(const Tenancy *tenancy, Text *key)
{
    if (!*tenancy->world) {
        text_printf(key, "daemon.%016" PRIx64, tenancy->daemon);
        return;
    }
    // A key may hold few characters, and a world's name any.
    text_printf(key, WORLD_PREFIX);
    for (const unsigned char *at = (const unsigned char *)tenancy->world; *at; at++) {
        text_printf(key, isalnum(*at) || strchr("-_", *at) ? "%c" : "=%02X", *at);
    }
}

void tenancy_write_value(const Tenancy *tenancy, Text *value)
{
    Writer out = {*value};
    writer_begin_object(&out, NULL);
    writer_count(&out, "version", tenancy->version);
    writer_hash(&out, "daemon", tenancy->daemon);
    writer_hash(&out, "home", tenancy->home);
    writer_string(&out, "host", tenancy->host);
    writer_string(&out, "world", tenancy->world);
    writer_end_object(&out);
    *value = out.text;
}

static const char *string_in(const json_t *value, const char *key)
{
    const char *string = json_string_value(json_object_get(value, key));
    return string ? string : "";
}

static Tenancy read_key(const char *key)
{
    Tenancy tenancy = {0};
    if (strncmp(key, WORLD_PREFIX, strlen(WORLD_PREFIX)) != 0) {
        return tenancy;
    }
    const char *at = key + strlen(WORLD_PREFIX);
    for (size_t length = 0; *at && length < LIMIT_NAME_BYTES; length++) {
        bool is_escape = at[0] == '=' && at[1] && at[2];
        tenancy.world[length] =
            (char)(is_escape ? strtol((char[]){at[1], at[2], 0}, NULL, 16) : *at);
        at += is_escape ? strlen("=XX") : 1;
    }
    return tenancy;
}

Tenancy tenancy_read(kvEntry *entry)
{
    if (kvEntry_Operation(entry) != kvOp_Put) {
        return read_key(kvEntry_Key(entry));
    }
    json_t *value = json_loadb(kvEntry_Value(entry), (size_t)kvEntry_ValueLen(entry), 0, NULL);
    Tenancy tenancy = {
        .version = (uint32_t)json_integer_value(json_object_get(value, "version")),
        .daemon = strtoull(string_in(value, "daemon"), NULL, 16),
        .home = strtoull(string_in(value, "home"), NULL, 16),
    };
    text_copy_fitting(tenancy.host, sizeof tenancy.host, string_in(value, "host"));
    text_copy_fitting(tenancy.world, sizeof tenancy.world, string_in(value, "world"));
    json_decref(value);
    return tenancy;
}
