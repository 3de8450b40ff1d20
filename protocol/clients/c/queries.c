// Reading what a client knows.
#include "client.h"

#include <stdlib.h>
#include <string.h>

const WalkonActor *walkon_actors(const WalkonClient *client, int32_t *count)
{
    *count = (int32_t)client->crowd.actors.count;
    return client->crowd.actors.items;
}

const WalkonActor *walkon_actor(const WalkonClient *client, int32_t id)
{
    return crowd_find(&client->crowd, (uint32_t)id);
}

uint32_t walkon_tick(const WalkonClient *client)
{
    return client->crowd.tick;
}

const char *walkon_symbol(const WalkonClient *client, int32_t symbol)
{
    return json_string_value(json_array_get(client->symbols, (size_t)symbol));
}

int32_t walkon_object_count(const WalkonClient *client)
{
    return client->roster.count;
}

static RosterObject object_of(const WalkonClient *client, int32_t id)
{
    bool is_there = id >= 0 && id < client->roster.count;
    return is_there ? client->roster.objects[id] : (RosterObject){NULL, WALKON_NONE};
}

const char *walkon_object_name(const WalkonClient *client, int32_t id)
{
    return object_of(client, id).name;
}

int32_t walkon_object_entry(const WalkonClient *client, int32_t id)
{
    return object_of(client, id).entry;
}

int32_t walkon_find(const WalkonClient *client, const char *name)
{
    for (int32_t id = 0; name && id < client->roster.count; id++) {
        if (strcmp(client->roster.objects[id].name, name) == 0) {
            return id;
        }
    }
    return WALKON_NONE;
}

// Copies one step of a pointer with its escapes undone, and returns the rest.
static const char *read_step(const char *pointer, char *step)
{
    for (; *pointer && *pointer != '/'; pointer++) {
        if (pointer[0] == '~' && (pointer[1] == '0' || pointer[1] == '1')) {
            *step++ = *++pointer == '0' ? '~' : '/';
        } else {
            *step++ = *pointer;
        }
    }
    *step = '\0';
    return pointer;
}

static const json_t *value_at(const WalkonClient *client, const char *pointer)
{
    char *step = pointer && *pointer == '/' ? malloc(strlen(pointer)) : NULL;
    const json_t *value = step ? client->known : NULL;
    while (value && *pointer) {
        pointer = read_step(pointer + 1, step);
        bool is_index = json_is_array(value) && *step && !step[strspn(step, "0123456789")];
        value = is_index ? json_array_get(value, strtoul(step, NULL, 10))
                         : json_object_get(value, step);
    }
    free(step);
    return value;
}

double walkon_number(const WalkonClient *client, const char *pointer, double otherwise)
{
    const json_t *value = value_at(client, pointer);
    if (json_is_boolean(value)) {
        return json_is_true(value);
    }
    return json_is_number(value) ? json_number_value(value) : otherwise;
}

const char *walkon_text(const WalkonClient *client, const char *pointer)
{
    return json_string_value(value_at(client, pointer));
}

int32_t walkon_length(const WalkonClient *client, const char *pointer)
{
    return (int32_t)json_array_size(value_at(client, pointer));
}

const char *walkon_json(WalkonClient *client, const char *pointer)
{
    const json_t *value = value_at(client, pointer);
    free(client->dumped);
    client->dumped = value ? json_dumps(value, JSON_COMPACT | JSON_ENCODE_ANY) : NULL;
    return client->dumped;
}
