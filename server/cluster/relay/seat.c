#include "cluster/relay/seat.h"

static Cells cells_of(const Mirror *mirror)
{
    return mirror->audience.frames.picture.cells;
}

static Viewer get_viewer(Unread *letter, Client *client, Cells cells)
{
    Viewer viewer = {client, letter_get_below(letter, TRACING_NONE + 1)};
    viewer.wants_scene = letter_get(letter);
    Watch *watch = &viewer.feed.watch;
    watch->stream = letter_get_below(letter, STREAM_NONE + 1);
    watch->rate = letter_get_below(letter, WATCH_RATE_COUNT);
    watch->area.west = letter_get_below(letter, cells.columns);
    watch->area.south = letter_get_below(letter, cells.rows);
    watch->area.east = letter_get_below(letter, cells.columns + 1);
    watch->area.north = letter_get_below(letter, cells.rows + 1);
    letter_check(letter, watch->area.west <= watch->area.east);
    return viewer;
}

Seating seat_read(Seat *seat, Client *client, Mirror *mirror, bool is_joining, Unread *letter)
{
    Seating seating = letter_get_below(letter, SEATING_COUNT);
    Viewer viewer = get_viewer(letter, client, cells_of(mirror));
    if (!letter_check(letter, seating == SEATING_JOINED ? is_joining : seat->mirror == mirror)) {
        return SEATING_COUNT;
    }
    Audience *audience = &mirror->audience;
    mirror->is_unsettled = true;
    switch (seating) {
    case SEATING_JOINED:
        seat->promised_mirror = mirror;
        seat->promised = viewer;
        seat->promised_cells = cells_of(mirror);
        break;
    case SEATING_REWATCHED:
        audience_rewatch(audience, client, viewer.feed.watch);
        break;
    case SEATING_WENT_AWAY:
        audience_update(audience, audience_find(audience, client));
        audience_send_away(audience, client);
        break;
    case SEATING_CAME_BACK:
        audience_take_back(audience, client, viewer.feed.watch);
        break;
    default:
        seat_leave(seat, client);
    }
    return seating;
}

void seat_take(Seat *seat, Client *client, uint64_t rev, bool has_been_away)
{
    Mirror *mirror = seat->promised_mirror;
    Viewer promised = seat->promised;
    Cells promised_cells = seat->promised_cells;
    seat_leave(seat, client);
    *seat = (Seat){mirror};
    if (!mirror) {
        return;
    }
    mirror->audience.rev = rev;
    mirror->is_unsettled = true;
    watch_move(&promised.feed.watch, promised_cells, cells_of(mirror));
    audience_seat(&mirror->audience, promised);
    Viewer *viewer = audience_find(&mirror->audience, client);
    if (has_been_away) {
        memset(viewer->editions, 0, sizeof viewer->editions);
        viewer->has_missed_edits = true;
    }
}

void seat_leave(Seat *seat, Client *client)
{
    if (seat->mirror) {
        audience_remove(&seat->mirror->audience, client);
        seat->mirror->is_unsettled = true;
    }
    seat->mirror = NULL;
    seat->has_own_watch = false;
}

bool seat_is_live(const Seat *seat, const Client *client)
{
    return seat->mirror && !audience_find(&seat->mirror->audience, client)->is_away;
}

void seat_watch(Seat *seat, Call *call)
{
    Watch *watch = &audience_find(&seat->mirror->audience, call->client)->feed.watch;
    watch_change(watch, &call->arguments.watch, cells_of(seat->mirror));
    watch_write(watch, cells_of(seat->mirror), call_accept(call));
    seat->has_own_watch = seat->mirror->is_unsettled = true;
}

void seat_write_watch(const Seat *seat, const Client *client, json_t *request)
{
    Watch watch = audience_find(&seat->mirror->audience, client)->feed.watch;
    Cells cells = cells_of(seat->mirror);
    Box box = cells_box(cells, watch.area);
    json_object_set_new(request, "area",
                        cells_is_all(cells, watch.area)
                            ? json_string("all")
                            : json_pack("[ffff]", box.low.x, box.low.y, box.high.x, box.high.y));
    json_object_set_new(request, "rate", json_integer(watch_rates_hz[watch.rate]));
}
