#include "net/stage/attendance.h"

#include "format/json/field.h"
#include "net/host/bounds.h"
#include "net/stage/booth.h"
#include "net/stage/travel.h"

#include <inttypes.h>

void attendance_read_join(Item *request, Arguments *arguments)
{
    arguments->protocol = field_whole(item_get(request, "protocol"), (Range){1, LIMIT_NUMBER}, 1);
    if (arguments->protocol > PROTOCOL_VERSION) {
        return; // its fields may be newer too
    }
    item_is_record(request, OP_FIELDS("op", "world", "stream", "protocol", "token", "name",
                                      "author", "trace", "scene", "area", "rate"));
    call_read_credentials(request, arguments);
    arguments->author = field_name(item_get(request, "author"));
    arguments->watch = watch_read(request);
    arguments->name =
        field_string(item_need(request, "world", "\"market\""), "a name", LIMIT_NAME_BYTES);
    arguments->stream = field_choice(item_get(request, "stream"), "stream",
                                     WORDS("json", "packed", "none"), STREAM_JSON);
    arguments->tracing = field_choice(item_get(request, "trace"), "trace",
                                      WORDS("story", "all", "none"), TRACING_STORY);
    arguments->wants_scene = field_flag(item_get(request, "scene"), true);
}

void attendance_read_watch(Item *request, Arguments *arguments)
{
    item_is_record(request, OP_FIELDS("op", "area", "rate"));
    arguments->watch = watch_read(request);
}

// Several may share a token, or a name. So edits are a connection's own, unless it has an `author`.
static void note_undo_owner(Client *client, const char *author)
{
    if (author) {
        snprintf(client->undo_owner, sizeof client->undo_owner, "%" PRId64 "/%s",
                 client->identity.grant.id, author);
    } else {
        snprintf(client->undo_owner, sizeof client->undo_owner, "%u@%" PRId64, client->player,
                 book_time_ms());
    }
}

CallNeed attendance_join(Stage *stage, Call *call)
{
    const Playback *playback = &stage->playback;
    const Arguments *arguments = &call->arguments;
    Cells cells = stage->audience.frames.picture.cells;
    Watch watch = watch_default(arguments->stream, playback->model, cells);
    watch_change(&watch, &arguments->watch, cells);
    audience_add(&stage->audience, playback,
                 (Viewer){call->client, arguments->tracing, {watch}, arguments->wants_scene});
    note_undo_owner(call->client, arguments->author);

    Writer *reply = call_accept(call);
    writer_count(reply, "rev", stage->audience.rev);
    writer_count(reply, "protocol", PROTOCOL_VERSION);
    writer_count(reply, "player", call->client->player);
    identity_write(&call->client->identity, reply);
    watch_write(&watch, cells, reply);
    writer_number(reply, "cell_m", cells.side_m);
    if (client_is_guest(call->client)) {
        writer_bool(reply, "relayed", true); // the relay has the scene, and puts it in
    } else if (arguments->wants_scene) {
        writer_raw(reply, "scene", text_string(&stage->scene.text));
    }
    writer_begin_object(reply, "status");
    playback_write_status(playback, audience_count(&stage->audience), reply);
    writer_end_object(reply);
    writer_raw(reply, "arcs", text_string(&stage->audience.bulletins.arcs.text));
    return CALL_NEEDS_NOTHING;
}

CallNeed attendance_watch(Stage *stage, Call *call)
{
    Booth *booth = call->client->booth;
    Audience *audience = booth ? &booth->audience : &stage->audience;
    Viewer *viewer = booth ? audience->viewers.items : audience_find(audience, call->client);
    Cells cells = audience->frames.picture.cells;
    watch_change(&viewer->feed.watch, &call->arguments.watch, cells);
    if (!booth) {
        audience_rewatch(audience, call->client, viewer->feed.watch);
    }
    watch_write(&viewer->feed.watch, cells, call_accept(call));
    return CALL_NEEDS_NOTHING;
}

CallNeed attendance_presence(Stage *stage, Call *call)
{
    presence_update(&stage->presence, call);
    return CALL_NEEDS_NOTHING;
}

static CallNeed leave(Stage *stage, Call *call)
{
    presence_remove(&stage->presence, call->client);
    jobs_forget_client(&stage->jobs, call->client);
    if (call->client->may_have_grips) {
        if (stage->playback.is_ticking) {
            return CALL_NEEDS_SIM;
        }
        playback_release(&stage->playback, call->client->player);
        call->client->may_have_grips = false;
    }
    travel_return(stage, call->client);
    audience_remove(&stage->audience, call->client);
    Calls kept = {0};
    for (Call *step = calls_pop(&stage->steps); step; step = calls_pop(&stage->steps)) {
        if (step->client == call->client) {
            call_finish(step);
        } else {
            calls_push(&kept, step);
        }
    }
    stage->steps = kept;
    return CALL_NEEDS_NOTHING;
}

static CallNeed take_wants(Stage *stage, Call *call)
{
    Unread letter = letter_unread(&call->text);
    broadcast_take_wants(&stage->audience.broadcast, call->client->outbox.line,
                         stage->audience.frames.picture.cells, &letter);
    return CALL_NEEDS_NOTHING;
}

const Op attendance_leave = {"leave", .run = leave, .is_prompt = true, .is_leave = true};
// Wants that come before a world opens can only be for an earlier one of its name. Holding them
// would mark their client, which all rooms share.
const Op attendance_want = {"want", .run = take_wants, .is_prompt = true, .is_droppable = true};
