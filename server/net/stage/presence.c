#include "net/stage/presence.h"

#include "base/ticks.h"
#include "format/json/field.h"
#include "net/client/op.h"
#include "net/host/bounds.h"

#define PUSH_EVERY_NS TICK_NS

void presence_read(Item *request, Arguments *arguments)
{
    (void)arguments;
    item_is_record(request, OP_FIELDS("op", "selection", "pointer"));
    const Item *selection = item_get(request, "selection");
    if (selection->json && !json_is_array(selection->json)) {
        item_expected(selection, "a list such as [\"/objects/ann\"]");
    }
    Items selected = item_elements(selection);
    ARRAY_EACH (const Item, item, &selected) {
        field_string(item, "text in quotes", LIMIT_PRESENCE_BYTES);
    }
    if (json_dumpb(request->json, NULL, 0, JSON_COMPACT) > LIMIT_PRESENCE_BYTES) {
        ITEM_FAULT(request, "this is over the limit of %d bytes; send less of the selection",
                   LIMIT_PRESENCE_BYTES);
    }
}

static uint32_t find(const Presence *presence, const Client *client)
{
    uint32_t index = 0;
    while (index < presence->colleagues.count &&
           presence->colleagues.items[index].client != client) {
        index++;
    }
    return index;
}

// A field that is left out stays as it was.
static void update_field(json_t **field, const Call *call, const char *key)
{
    json_t *value = json_object_get(call->body, key);
    if (value) {
        json_decref(*field);
        *field = json_is_null(value) ? NULL : json_incref(value);
    }
}

void presence_update(Presence *presence, Call *call)
{
    uint32_t index = find(presence, call->client);
    if (index == LIMIT_COLLEAGUES) {
        call_refuse(call, ERROR_LIMIT, "%d are present, which is the limit", LIMIT_COLLEAGUES);
        return;
    }
    if (index == presence->colleagues.count) {
        ARRAY_PUSH(&presence->colleagues, (Colleague){call->client});
    }
    update_field(&presence->colleagues.items[index].selection, call, "selection");
    update_field(&presence->colleagues.items[index].pointer, call, "pointer");
    presence->has_changed = true;
    call_accept(call);
}

static void colleague_free(Colleague *colleague)
{
    json_decref(colleague->selection);
    json_decref(colleague->pointer);
}

void presence_remove(Presence *presence, const Client *client)
{
    uint32_t index = find(presence, client);
    if (index < presence->colleagues.count) {
        colleague_free(&presence->colleagues.items[index]);
        ARRAY_REMOVE(&presence->colleagues, index);
        presence->has_changed = true;
    }
}

static Message *make_push(const Presence *presence)
{
    Writer push = {0};
    message_begin_push(&push, "presence");
    writer_begin_list(&push, "present");
    ARRAY_EACH (const Colleague, colleague, &presence->colleagues) {
        writer_begin_object(&push, NULL);
        writer_count(&push, "player", colleague->client->player);
        writer_string(&push, "name", colleague->client->identity.name);
        if (colleague->selection) {
            writer_json(&push, "selection", colleague->selection);
        } else {
            writer_raw(&push, "selection", "[]");
        }
        writer_json(&push, "pointer", colleague->pointer);
        writer_end_object(&push);
    }
    writer_end_list(&push);
    return message_end_push(&push);
}

bool presence_send(Presence *presence)
{
    if (presence->has_changed && uv_hrtime() - presence->made_ns >= PUSH_EVERY_NS) {
        message_release(presence->push);
        presence->push = make_push(presence);
        presence->edition++;
        presence->made_ns = uv_hrtime();
        presence->has_changed = false;
    }
    bool is_owing = presence->has_changed;
    ARRAY_EACH (Colleague, colleague, &presence->colleagues) {
        if (presence->has_changed || colleague->edition == presence->edition) {
            continue;
        }
        if (outbox_is_full(&colleague->client->outbox)) {
            is_owing = true;
        } else {
            colleague->edition = presence->edition;
            outbox_put(&colleague->client->outbox, presence->push);
        }
    }
    return is_owing;
}

void presence_free(Presence *presence)
{
    ARRAY_EACH (Colleague, colleague, &presence->colleagues) {
        colleague_free(colleague);
    }
    ARRAY_FREE(&presence->colleagues);
    message_release(presence->push);
}
