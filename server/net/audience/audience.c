#include "net/audience/audience.h"

#include "net/stream/pushes.h"

void audience_free(Audience *audience)
{
    ARRAY_FREE(&audience->viewers);
    ARRAY_FREE(&audience->guests);
    bulletins_free(&audience->bulletins);
    frames_free(&audience->frames);
    broadcast_free(&audience->broadcast);
    story_filter_free(&audience->story);
}

uint32_t audience_count(const Audience *audience)
{
    return audience->viewers.count + audience->guests.count;
}

static Viewers *row_of(Audience *audience, const Client *client)
{
    return client_is_guest(client) ? &audience->guests : &audience->viewers;
}

Viewer *audience_find(const Audience *audience, const Client *client)
{
    const Viewers *row = client_is_guest(client) ? &audience->guests : &audience->viewers;
    bool has_seat = client->seat < row->count && row->items[client->seat].client == client;
    return has_seat ? &row->items[client->seat] : NULL;
}

static void tell_relay(Audience *audience, const Viewer *viewer, Seating seating)
{
    if (client_is_guest(viewer->client)) {
        broadcast_send_seat(&audience->broadcast, viewer, seating);
    }
}

void audience_seat(Audience *audience, Viewer viewer)
{
    static const BulletinKind known[] = {BULLETIN_SCENE, BULLETIN_SCENE_NOTICE, BULLETIN_STATUS,
                                         BULLETIN_ARCS};
    for (size_t i = 0; i < COUNT_OF(known); i++) {
        viewer.editions[known[i]] = audience->bulletins.latest[known[i]].edition;
    }
    Viewers *row = row_of(audience, viewer.client);
    viewer.client->seat = row->count;
    ARRAY_PUSH(row, viewer);
    tell_relay(audience, &viewer, SEATING_JOINED);
}

void audience_remove(Audience *audience, const Client *client)
{
    const Viewer *viewer = audience_find(audience, client);
    if (!viewer) {
        return; // the world was deleted before it could join
    }
    tell_relay(audience, viewer, SEATING_LEFT);
    Viewers *row = row_of(audience, client);
    uint32_t seat = client->seat;
    row->items[row->count - 1].client->seat = seat;
    ARRAY_SWAP_REMOVE(row, seat);
}

void audience_rewatch(Audience *audience, const Client *client, Watch watch)
{
    Viewer *viewer = audience_find(audience, client);
    viewer->feed.watch = watch;
    tell_relay(audience, viewer, SEATING_REWATCHED);
}

void audience_send_away(Audience *audience, const Client *client)
{
    Viewer *viewer = audience_find(audience, client);
    viewer->is_away = true;
    tell_relay(audience, viewer, SEATING_WENT_AWAY);
}

static BulletinKind scene_kind(const Viewer *viewer)
{
    return viewer->wants_scene ? BULLETIN_SCENE : BULLETIN_SCENE_NOTICE;
}

void audience_take_back(Audience *audience, const Client *client, Watch watch)
{
    Viewer *viewer = audience_find(audience, client);
    viewer->is_away = false;
    viewer->feed = (Feed){watch};
    viewer->editions[scene_kind(viewer)] = audience->bulletins.latest[scene_kind(viewer)].edition;
    for (int kind = BULLETIN_STATUS; kind < BULLETIN_COUNT; kind++) {
        viewer->editions[kind] = 0;
    }
    tell_relay(audience, viewer, SEATING_CAME_BACK);
}

static bool lacks(const Viewer *viewer, const Bulletins *bulletins, BulletinKind kind)
{
    bool is_for_it = kind > BULLETIN_SCENE_NOTICE || kind == scene_kind(viewer);
    bool is_timeless = kind == BULLETIN_FILE || kind == BULLETIN_TAKES;
    return is_for_it && (!viewer->is_away || is_timeless) &&
           viewer->editions[kind] != bulletins->latest[kind].edition;
}

bool audience_has_scene(const Audience *audience, const Viewer *viewer)
{
    return !lacks(viewer, &audience->bulletins, scene_kind(viewer));
}

void audience_update(const Audience *audience, Viewer *viewer)
{
    if (viewer->has_missed_edits) {
        Writer push = {0};
        message_begin_push(&push, "behind");
        writer_count(&push, "rev", audience->rev);
        outbox_give(&viewer->client->outbox, message_end_push(&push));
        viewer->has_missed_edits = false;
    }
    const Bulletins *bulletins = &audience->bulletins;
    for (int kind = 0; kind < BULLETIN_COUNT; kind++) {
        if (lacks(viewer, bulletins, kind)) {
            viewer->editions[kind] = bulletins->latest[kind].edition;
            outbox_put(&viewer->client->outbox, bulletins->latest[kind].message);
        }
    }
}

static void send_trace(Viewer *viewer, uint32_t tick, const TracePush *trace)
{
    Outbox *outbox = &viewer->client->outbox;
    if (viewer->lost_record_count > 0) {
        outbox_give(outbox, pushes_trace(tick, &(Writer){0}, viewer->lost_record_count));
        viewer->lost_record_count = 0;
    }
    if (trace->message) {
        outbox_put(outbox, trace->message);
    }
}

void audience_deliver(Audience *audience, TracePushes *traces)
{
    audience->owes_news = false;
    ARRAY_EACH (Viewer, viewer, &audience->viewers) {
        const TracePush *trace =
            &traces->by_tracing[viewer->is_away ? TRACING_NONE : viewer->tracing];
        if (outbox_is_full(&viewer->client->outbox)) {
            viewer->lost_record_count += trace->record_count;
            audience->owes_news = true;
        } else {
            audience_update(audience, viewer);
            send_trace(viewer, traces->tick, trace);
        }
    }
    broadcast_send_news(&audience->broadcast, &audience->bulletins, traces);
    message_release(traces->by_tracing[TRACING_STORY].message);
    message_release(traces->by_tracing[TRACING_ALL].message);
}

void audience_send_edits(Audience *audience, const Messages *edits, uint64_t rev)
{
    audience->rev = rev;
    ARRAY_EACH (Viewer, viewer, &audience->viewers) {
        viewer->has_missed_edits |= edits->count > 0 && outbox_is_full(&viewer->client->outbox);
        for (uint32_t i = 0; !viewer->has_missed_edits && i < edits->count; i++) {
            outbox_put(&viewer->client->outbox, edits->items[i]);
        }
    }
    broadcast_send_edits(&audience->broadcast, edits, rev);
}

static void move_areas(Viewers *row, Cells from, Cells to)
{
    ARRAY_EACH (Viewer, viewer, row) {
        viewer->feed = (Feed){viewer->feed.watch, .is_skipping = viewer->feed.is_skipping};
        watch_move(&viewer->feed.watch, from, to);
    }
}

void audience_refit(Audience *audience, const Model *model)
{
    Frames *frames = &audience->frames;
    Cells old_cells = frames->picture.cells;
    frames_remodel(frames, model);
    move_areas(&audience->viewers, old_cells, frames->picture.cells);
    move_areas(&audience->guests, old_cells, frames->picture.cells);
}

bool audience_offer(Audience *audience, Viewer *viewer, Moment moment, bool is_at_rest)
{
    // A frame's ids are those of the scene.
    if (viewer->is_away || !audience_has_scene(audience, viewer)) {
        return false;
    }
    bool is_due =
        frames_offer(&audience->frames, &viewer->feed, &viewer->client->outbox, moment, is_at_rest);
    audience->owes_frames |= viewer->feed.is_skipping;
    return is_due;
}

void audience_send_due(Audience *audience)
{
    frames_begin_sending(&audience->frames);
    ARRAY_EACH (Viewer, viewer, &audience->viewers) {
        if (viewer->feed.is_due) {
            frames_send(&audience->frames, &viewer->feed, &viewer->client->outbox);
        }
    }
}
