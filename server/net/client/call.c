#include "net/client/call.h"

#include "base/memory.h"
#include "format/json/hint.h"

static const char *const error_names[ERROR_COUNT] = {
    [ERROR_BAD_REQUEST] = "bad_request",
    [ERROR_UNKNOWN_OP] = "unknown_op",
    [ERROR_UNSUPPORTED] = "unsupported",
    [ERROR_UNAUTHORIZED] = "unauthorized",
    [ERROR_FORBIDDEN] = "forbidden",
    [ERROR_NOT_JOINED] = "not_joined",
    [ERROR_NOT_FOUND] = "not_found",
    [ERROR_BUSY] = "busy",
    [ERROR_NOT_PLAYING] = "not_playing",
    [ERROR_IMPOSSIBLE] = "impossible",
    [ERROR_LIMIT] = "limit",
    [ERROR_STORAGE] = "storage",
    [ERROR_INVALID] = "invalid",
    [ERROR_CONFLICT] = "conflict",
    [ERROR_UNAVAILABLE] = "unavailable",
};

Call *call_create(Client *client)
{
    Call *call = MEMORY_NEW(Call, 1);
    call->client = client;
    return call;
}

void call_free(Call *call)
{
    if (call->progress) {
        call->free_progress(call->progress);
    }
    ARRAY_FREE(&call->text);
    json_decref(call->body);
    writer_free(&call->reply);
    free(call);
}

static Writer *begin_reply(Call *call, bool is_ok)
{
    assert(call->reply.text.count == 0);
    char *id = json_dumps(json_object_get(call->body, "id"), JSON_ENCODE_ANY | JSON_COMPACT);
    writer_begin_object(&call->reply, NULL);
    writer_raw(&call->reply, "re", id);
    writer_bool(&call->reply, "ok", is_ok);
    free(id);
    call->is_refused = !is_ok;
    return &call->reply;
}

Writer *call_accept(Call *call)
{
    return begin_reply(call, true);
}

void call_withdraw_reply(Call *call)
{
    writer_free(&call->reply);
    call->is_refused = false;
}

void call_begin_error(Writer *out, ErrorCode code, const Text *message)
{
    writer_begin_object(out, "error");
    writer_string(out, "code", error_names[code]);
    writer_string(out, "message", text_string(message));
}

static Writer *begin_error(Call *call, ErrorCode code, const Text *message)
{
    Writer *reply = begin_reply(call, false);
    call->error = code;
    call_begin_error(reply, code, message);
    return reply;
}

void call_refuse(Call *call, ErrorCode code, const char *format, ...)
{
    Text message = {0};
    va_list arguments;
    va_start(arguments, format);
    text_vprintf(&message, format, arguments);
    va_end(arguments);
    writer_end_object(begin_error(call, code, &message));
    ARRAY_FREE(&message);
}

void call_write_faults(Writer *out, const char *key, const Faults *faults, bool are_warnings)
{
    writer_begin_list(out, key);
    ARRAY_EACH (const Fault, fault, &faults->list) {
        if ((fault->kind == FAULT_WARNING) != are_warnings) {
            continue;
        }
        writer_begin_object(out, NULL);
        writer_string(out, "pointer", fault->pointer ? fault->pointer : "");
        writer_string(out, "message", fault->message);
        if (fault->file) {
            writer_count(out, "line", fault->line);
            writer_count(out, "column", fault->column);
        }
        writer_end_object(out);
    }
    writer_end_list(out);
}

void call_refuse_for_faults(Call *call, ErrorCode code, const Faults *faults)
{
    Text message = {0};
    faults_summarise(faults, &message);
    Writer *reply = begin_error(call, code, &message);
    ARRAY_FREE(&message);

    call_write_faults(reply, "faults", faults, false);
    writer_end_object(reply);
}

void call_refuse_uncompiled(Call *call, const Faults *faults)
{
    ErrorCode code = faults_are_unknown_names(faults) ? ERROR_NOT_FOUND : ERROR_BAD_REQUEST;
    call_refuse_for_faults(call, code, faults);
}

void call_refuse_unknown(Call *call, const char *what, const Names *known)
{
    uint64_t work = 0;
    Hint hint = hint_start(call->arguments.name, &work);
    hint_offer_names(&hint, known);
    Text advice = {0};
    hint_describe(&hint, &advice);
    call_refuse(call, ERROR_NOT_FOUND, "unknown %s '%s'%s", what, call->arguments.name,
                text_string(&advice));
    ARRAY_FREE(&advice);
}

bool call_commit(Call *call, Database *database)
{
    Text why = {0};
    bool is_stored = database_end(database, &why) == STORE_OK;
    if (!is_stored) {
        identity_log(&call->client->identity, "storage failed: %s", text_string(&why));
        call_refuse(call, ERROR_STORAGE, "nothing was changed: %s", text_string(&why));
    }
    ARRAY_FREE(&why);
    return is_stored;
}

void call_begin(Call *call)
{
    atomic_fetch_add(&call->client->pending_calls, 1);
}

void call_finish(Call *call)
{
    Client *client = call->client;
    if (call->reply.text.count > 0) {
        writer_end_object(&call->reply);
        Message *reply = message_from_writer(&call->reply);
        reply->is_reply = true;
        outbox_give(&client->outbox, reply);
    }
    call_free(call);
    // Last, since the loop thread may free the client as soon as this reaches zero.
    atomic_fetch_sub(&client->pending_calls, 1);
}

void calls_push(Calls *calls, Call *call)
{
    call->next = NULL;
    if (calls->first) {
        calls->last->next = call;
    } else {
        calls->first = call;
    }
    calls->last = call;
}

Call *calls_pop(Calls *calls)
{
    Call *call = calls->first;
    if (call) {
        calls->first = call->next;
    }
    return call;
}

void calls_finish_all(Calls *calls)
{
    for (Call *call = calls_pop(calls); call; call = calls_pop(calls)) {
        call_finish(call);
    }
}
