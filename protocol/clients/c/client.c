// Keeps a client joined, and turns what its link hears into events.
#include "client.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <uv.h>

enum {
    PROTOCOL = 1,
    NS_PER_MS = 1000000,
    MOST_UNANSWERED = 4096,
    // A larger request would cost the connection.
    MOST_AUTHOR_BYTES = 1 << 20,
    MOST_OTHER_BYTES = 1 << 16,
};

static const char *const LASTING_PUSHES[] = {
    "status", "arcs", "things", "players", "dropped_props", "density", NULL,
};
// Asking again would not help. A world that is missing, though, may be on its way back.
static const char *const FINAL_REFUSALS[] = {"unauthorized", "forbidden", "unsupported", NULL};
static const char *const OPS_THAT_LEAVE[] = {"join", "sign_in", NULL};

static bool is_among(const char *word, const char *const *words)
{
    while (*words && strcmp(*words, word) != 0) {
        words++;
    }
    return *words;
}

static const char *text_at(const json_t *object, const char *key)
{
    const char *text = json_string_value(json_object_get(object, key));
    return text ? text : "";
}

static int32_t integer_at(const json_t *object, const char *key)
{
    return (int32_t)json_integer_value(json_object_get(object, key));
}

int32_t client_fail(WalkonClient *client, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(client->error, sizeof client->error, format, arguments);
    va_end(arguments);
    return 0;
}

json_t *client_parse_object(WalkonClient *client, const char *text, const char *what)
{
    json_error_t error;
    json_t *object = json_loads(text ? text : "{}", JSON_REJECT_DUPLICATES, &error);
    if (!object) {
        client_fail(client, "%s:%d:%d: %s", what, error.line, error.column, error.text);
    } else if (!json_is_object(object)) {
        client_fail(client, "%s must be a JSON object", what);
        json_decref(object);
        return NULL;
    }
    return object;
}

static void tell(WalkonClient *client, WalkonEvent event, json_t *body)
{
    // A message that was cut short may end in half a character, which must not cost the event.
    json_array_append_new(client->news,
                          json_pack("{si si ss so sO?}", "kind", event.kind, "request",
                                    event.request, "name", event.name ? event.name : "", "message",
                                    json_string_nocheck(event.message ? event.message : ""), "body",
                                    body));
}

static size_t most_request_bytes(const WalkonClient *client)
{
    const json_t *you = json_object_get(json_object_get(client->known, "joined"), "you");
    return strcmp(text_at(you, "role"), "author") == 0 ? MOST_AUTHOR_BYTES : MOST_OTHER_BYTES;
}

static bool may_send(WalkonClient *client, const json_t *request)
{
    bool can_wait = json_object_get(request, "key") && client->state != CLIENT_CLOSED;
    if (is_among(text_at(request, "op"), OPS_THAT_LEAVE)) {
        return client_fail(client, "a client keeps to one world and token: open another");
    }
    if (client->state != CLIENT_LIVE && !can_wait) {
        return client_fail(client, "not joined to a world");
    }
    if (json_array_size(client->unanswered) >= MOST_UNANSWERED) {
        return client_fail(client, "%d requests are unanswered: poll first", MOST_UNANSWERED);
    }
    if (json_dumpb(request, NULL, 0, JSON_COMPACT) > most_request_bytes(client)) {
        return client_fail(client, "a request may be up to %zu bytes", most_request_bytes(client));
    }
    return true;
}

int32_t client_ask(WalkonClient *client, const char *op, json_t *fields)
{
    if (!fields) {
        return 0;
    }
    int32_t id = client->last_request % INT32_MAX + 1;
    if (json_object_set_new(fields, "op", json_string(op)) != 0 ||
        json_object_set_new(fields, "id", json_integer(id)) != 0) {
        id = client_fail(client, "the op must be UTF-8 text");
    } else if (!may_send(client, fields)) {
        id = 0;
    } else if (json_array_append(client->unanswered, fields) != 0) {
        id = client_fail(client, "out of memory");
    } else {
        client->last_request = id;
        if (client->state == CLIENT_LIVE) {
            link_send(client->link, fields);
        }
    }
    json_decref(fields);
    return id;
}

static void drop_requests(WalkonClient *client, const char *why)
{
    for (size_t index = 0; index < json_array_size(client->unanswered);) {
        const json_t *request = json_array_get(client->unanswered, index);
        if (json_object_get(request, "key") && client->state != CLIENT_CLOSED) {
            index++;
        } else {
            tell(client,
                 (WalkonEvent){WALKON_REFUSED, integer_at(request, "id"), "disconnected", why},
                 NULL);
            json_array_remove(client->unanswered, index);
        }
    }
}

static void lose(WalkonClient *client, const char *what, const char *why)
{
    client->state = CLIENT_WAITING;
    link_hang_up(client->link);
    drop_requests(client, why);
    tell(client, (WalkonEvent){WALKON_LOST, 0, what, why}, NULL);
}

static void give_up(WalkonClient *client, const char *code, const char *why, json_t *body)
{
    client->state = CLIENT_CLOSED;
    if (client->link) {
        link_stop(client->link);
    }
    drop_requests(client, why);
    tell(client, (WalkonEvent){WALKON_CLOSED, 0, code, why}, body);
}

static bool stage(WalkonClient *client, json_t *scene)
{
    int32_t actor_count = integer_at(scene, "actor_count");
    crowd_free(&client->crowd);
    json_decref(client->symbols);
    client->symbols = json_copy(json_object_get(scene, "symbols"));
    json_object_set(client->known, "scene", scene);
    if (!roster_fill(&client->roster, json_object_get(scene, "objects")) || actor_count < 0 ||
        actor_count > client->roster.count || !crowd_reset(&client->crowd, (uint32_t)actor_count)) {
        lose(client, "garbled", "the scene could not be read");
        return false;
    }
    return true;
}

static void arrive(WalkonClient *client, json_t *reply)
{
    json_object_clear(client->known);
    json_object_set(client->known, "joined", reply);
    json_object_set(client->known, "status", json_object_get(reply, "status"));
    json_object_set_new(client->known, "arcs",
                        json_pack("{sO}", "arcs", json_object_get(reply, "arcs")));
    if (!stage(client, json_object_get(reply, "scene"))) {
        return;
    }
    client->state = CLIENT_LIVE;
    client->rate = (float)integer_at(reply, "rate");
    link_settle(client->link);
    size_t index;
    const json_t *request;
    json_array_foreach (client->unanswered, index, request) {
        link_send(client->link, request);
    }
    tell(client, (WalkonEvent){WALKON_JOINED}, reply);
}

static void hear_join(WalkonClient *client, json_t *reply, const json_t *error)
{
    const char *code = text_at(error, "code");
    if (!error) {
        arrive(client, reply);
    } else if (!json_object_get(client->known, "joined") || is_among(code, FINAL_REFUSALS)) {
        give_up(client, code, text_at(error, "message"), reply);
    } else {
        lose(client, "link", text_at(error, "message"));
    }
}

static void hear_reply(WalkonClient *client, json_t *reply, const json_t *error)
{
    // Replies come in the order of their requests.
    const json_t *request = json_array_get(client->unanswered, 0);
    int32_t id = integer_at(request, "id");
    if (!request || id != integer_at(reply, "re")) {
        lose(client, "garbled", "a reply has no request");
        return;
    }
    const char *op = text_at(request, "op");
    if (!error && strcmp(op, "watch") == 0) {
        client->rate = (float)integer_at(reply, "rate");
        json_object_set(client->join, "rate", json_object_get(request, "rate"));
        json_object_set(client->join, "area", json_object_get(request, "area"));
    }
    WalkonEvent refusal = {WALKON_REFUSED, id, text_at(error, "code"), text_at(error, "message")};
    tell(client, error ? refusal : (WalkonEvent){WALKON_REPLY, id, op}, reply);
    json_array_remove(client->unanswered, 0);
}

static void hear_push(WalkonClient *client, json_t *push)
{
    const char *name = text_at(push, "push");
    if (strcmp(name, "owner") == 0 && strcmp(text_at(push, "state"), "lost") == 0) {
        // The relay would join again for us, but one way of recovering is enough.
        lose(client, "owner", text_at(push, "why"));
    } else if (strcmp(name, "deleted") == 0) {
        give_up(client, "not_found", "the world has been deleted", push);
    } else if (strcmp(name, "scene") == 0) {
        if (stage(client, json_object_get(push, "scene"))) {
            tell(client, (WalkonEvent){WALKON_SCENE}, push);
        }
    } else {
        if (strcmp(name, "symbols") == 0) {
            while (json_array_size(client->symbols) > (size_t)integer_at(push, "first")) {
                json_array_remove(client->symbols, json_array_size(client->symbols) - 1);
            }
            json_array_extend(client->symbols, json_object_get(push, "symbols"));
        } else if (is_among(name, LASTING_PUSHES)) {
            json_object_set(client->known, name, push);
        }
        tell(client, (WalkonEvent){WALKON_PUSH, 0, name}, push);
    }
}

static void hear_text(WalkonClient *client, json_t *message)
{
    const json_t *error = json_object_get(message, "error");
    if (json_object_get(message, "push")) {
        hear_push(client, message);
    } else if (!json_object_get(message, "ok")) {
        lose(client, "garbled", "what answers at that address is not a Walkon daemon");
    } else if (strcmp(text_at(error, "code"), "unavailable") == 0) {
        lose(client, "owner", text_at(error, "message"));
    } else if (client->state == CLIENT_JOINING) {
        hear_join(client, message, error);
    } else {
        hear_reply(client, message, error);
    }
}

static void hear_frame(WalkonClient *client, const Note *note)
{
    FrameResult result =
        crowd_receive(&client->crowd, note->bytes, note->size, client->symbols, client->rate);
    if (result == FRAME_COMPLETE) {
        tell(client, (WalkonEvent){WALKON_FRAME}, NULL);
    } else if (result == FRAME_MALFORMED) {
        lose(client, "garbled", "a frame could not be read");
    }
}

static void hear(WalkonClient *client, const Note *note)
{
    if (note->kind == NOTE_OPENED) {
        client->state = CLIENT_JOINING;
        link_send(client->link, client->join);
    } else if (note->kind == NOTE_CLOSED) {
        lose(client, "link", (const char *)note->bytes);
    } else if (note->kind == NOTE_TEXT) {
        hear_text(client, note->json);
    } else if (client->state == CLIENT_LIVE) {
        hear_frame(client, note);
    }
}

int32_t walkon_wait(WalkonClient *client, WalkonEvent *event, int32_t timeout_ms)
{
    uint64_t deadline_ns = uv_hrtime() + (uint64_t)(timeout_ms > 0 ? timeout_ms : 0) * NS_PER_MS;
    while (json_array_size(client->news) == 0) {
        Note *note = client->state == CLIENT_CLOSED ? NULL : link_take(client->link, deadline_ns);
        if (!note) {
            return 0;
        }
        hear(client, note);
        link_free_note(note);
    }
    json_decref(client->event);
    json_t *next = client->event = json_incref(json_array_get(client->news, 0));
    json_array_remove(client->news, 0);
    json_object_set(client->known, "event", json_object_get(next, "body"));
    *event = (WalkonEvent){integer_at(next, "kind"), integer_at(next, "request"),
                           text_at(next, "name"), text_at(next, "message")};
    return 1;
}

int32_t walkon_poll(WalkonClient *client, WalkonEvent *event)
{
    return walkon_wait(client, event, 0);
}

// Returns what is wrong, or NULL.
static const char *prepare(WalkonClient *client, const char *address, const char *world,
                           const char *token, const char *options)
{
    client->join = client_parse_object(client, options, "options");
    if (!client->join) {
        return client->error;
    }
    json_t *fixed = json_pack("{si ss ss ss* ss si sb}", "id", 0, "op", "join", "world", world,
                              "token", token, "stream", "packed", "protocol", PROTOCOL, "scene", 1);
    if (json_object_update_new(client->join, fixed) != 0) {
        return "the world must be named, and it and the token must be UTF-8 text";
    }
    if (json_dumpb(client->join, NULL, 0, JSON_COMPACT) > MOST_OTHER_BYTES) {
        return "the world, token and options may be up to 64 KiB";
    }
    const json_t *ca_file = json_object_get(client->join, "ca_file");
    if (ca_file && !json_is_string(ca_file)) {
        return "`ca_file` must be a path";
    }
    const char *fault = endpoint_init(&client->endpoint, address, json_string_value(ca_file));
    json_object_del(client->join, "ca_file");
    return fault;
}

WalkonClient *walkon_open(const char *address, const char *world, const char *token,
                          const char *options)
{
    WalkonClient *client = calloc(1, sizeof *client);
    if (!client) {
        return NULL;
    }
    client->unanswered = json_array();
    client->news = json_array();
    client->known = json_object();
    if (!client->unanswered || !client->news || !client->known) {
        walkon_close(client);
        return NULL;
    }
    const char *fault = prepare(client, address, world, token, options);
    client->link = fault ? NULL : link_open(&client->endpoint);
    if (fault) {
        give_up(client, "bad_request", fault, NULL);
    } else if (!client->link) {
        give_up(client, "limit", "the system is out of memory, descriptors or threads", NULL);
    }
    return client;
}

void walkon_close(WalkonClient *client)
{
    if (!client) {
        return;
    }
    if (client->link) {
        link_close(client->link);
    }
    endpoint_free(&client->endpoint);
    json_decref(client->join);
    json_decref(client->unanswered);
    json_decref(client->news);
    json_decref(client->event);
    json_decref(client->known);
    json_decref(client->symbols);
    roster_free(&client->roster);
    crowd_free(&client->crowd);
    free(client->dumped);
    free(client);
}

const char *walkon_error(const WalkonClient *client)
{
    return client->error;
}

int32_t walkon_abi(void)
{
    return WALKON_ABI;
}
