#include "net/audience.h"

#include "net/bounds.h"

// Telling everyone of every arrival would cost the square of their number.
#define HEAD_COUNT_EVERY_NS 200000000U

typedef struct {
    Writer push;
    uint32_t record_count;
    Message *message;
} TracePush;

static void refresh_bulletins(Audience *audience, const Playback *playback)
{
    uint64_t now_ns = uv_hrtime();
    uint32_t viewer_count = audience->bulletins.viewer_count;
    if (audience->bulletins.playback_version != playback->version ||
        now_ns - audience->counted_at_ns >= HEAD_COUNT_EVERY_NS) {
        viewer_count = audience->viewers.count;
        audience->counted_at_ns = now_ns;
    }
    bulletins_refresh(&audience->bulletins, playback, viewer_count);
}

void audience_add(Audience *audience, const Playback *playback, Viewer viewer)
{
    viewer.symbol_count = view_symbol_count(playback->sim);
    ARRAY_PUSH(&audience->viewers, viewer);
    refresh_bulletins(audience, playback);
    uint64_t *editions = audience->viewers.items[audience->viewers.count - 1].editions;
    editions[BULLETIN_STATUS] = audience->bulletins.latest[BULLETIN_STATUS].edition;
    editions[BULLETIN_ARCS] = audience->bulletins.latest[BULLETIN_ARCS].edition;
}

void audience_remove(Audience *audience, const Outbox *outbox)
{
    for (uint32_t i = 0; i < audience->viewers.count; i++) {
        if (audience->viewers.items[i].outbox == outbox) {
            ARRAY_SWAP_REMOVE(&audience->viewers, i);
            return;
        }
    }
}

// A reset forgets the runs, and the symbols that commands brought.
static void follow_reset(Audience *audience, const Playback *playback)
{
    audience->epoch = playback->epoch;
    story_filter_free(&audience->story);
    uint32_t lasting = names_count(&playback->model->symbols);
    ARRAY_EACH (Viewer, viewer, &audience->viewers) {
        viewer->symbol_count = min_u32(viewer->symbol_count, lasting);
    }
}

static void begin_trace_push(Writer *push, const Sim *sim)
{
    message_begin_push(push, "trace");
    writer_count(push, "tick", sim_ticks(sim));
    writer_begin_list(push, "records");
}

static void add_record(TracePush *trace, const Sim *sim, const TraceRecord *record)
{
    if (trace->record_count++ == 0) {
        begin_trace_push(&trace->push, sim);
    }
    report_record(&trace->push, sim_model(sim), record);
}

static void drain_trace(Audience *audience, const Playback *playback, TracePush *traces)
{
    bool is_wanted[TRACING_NONE + 1] = {false};
    ARRAY_EACH (const Viewer, viewer, &audience->viewers) {
        is_wanted[viewer->tracing] = true;
    }
    Trace *trace = sim_trace(playback->sim);
    ARRAY_EACH (const TraceRecord, record, &trace->records) {
        if (story_filter_passes(&audience->story, record) && is_wanted[TRACING_STORY]) {
            add_record(&traces[TRACING_STORY], playback->sim, record);
        }
        if (is_wanted[TRACING_ALL]) {
            add_record(&traces[TRACING_ALL], playback->sim, record);
        }
        if (record->kind == TRACE_WARNING) {
            report_trouble(stderr, playback->world->name, playback->model, record);
        }
    }
    trace_clear(trace);
    for (int tracing = 0; tracing < TRACING_NONE; tracing++) {
        if (traces[tracing].record_count > 0) {
            writer_end_list(&traces[tracing].push);
            traces[tracing].message = message_end_push(&traces[tracing].push);
        }
    }
}

static void send_trace(Viewer *viewer, const Sim *sim, const TracePush *trace)
{
    if (viewer->lost_record_count > 0) {
        Writer push = {0};
        begin_trace_push(&push, sim);
        writer_end_list(&push);
        writer_count(&push, "lost", viewer->lost_record_count);
        outbox_give(viewer->outbox, message_end_push(&push));
        viewer->lost_record_count = 0;
    }
    if (trace->message) {
        outbox_put(viewer->outbox, trace->message);
    }
}

static void send_bulletins(Viewer *viewer, const Bulletins *bulletins)
{
    for (int kind = 0; kind < BULLETIN_COUNT; kind++) {
        if (viewer->editions[kind] != bulletins->latest[kind].edition) {
            viewer->editions[kind] = bulletins->latest[kind].edition;
            outbox_put(viewer->outbox, bulletins->latest[kind].message);
        }
    }
}

static void send_symbols(Viewer *viewer, const Sim *sim)
{
    if (viewer->symbol_count == view_symbol_count(sim)) {
        return;
    }
    Writer push = {0};
    message_begin_push(&push, "symbols");
    writer_count(&push, "first", viewer->symbol_count);
    report_symbols(&push, "symbols", sim, viewer->symbol_count);
    outbox_give(viewer->outbox, message_end_push(&push));
    viewer->symbol_count = view_symbol_count(sim);
}

static void send_frame(Audience *audience, Viewer *viewer, const Sim *sim)
{
    Frames *frames = &audience->frames;
    if (viewer->stream == STREAM_NONE || viewer->frame_number == frames->number) {
        return;
    }
    // Skipping until none is left, not just fewer, spares a slow client a string of keyframes.
    Backlog backlog = outbox_backlog(viewer->outbox);
    if (backlog.frame_count >= (viewer->is_skipping_frames ? 1 : LIMIT_UNSENT_FRAMES) ||
        backlog.byte_count >= LIMIT_UNSENT_BYTES_FOR_FRAMES) {
        audience->fall_behind_count += !viewer->is_skipping_frames;
        viewer->is_skipping_frames = true;
        return;
    }
    if (viewer->stream == STREAM_JSON) {
        frames_send_json(frames, sim, viewer->outbox);
    } else {
        frames_send_packed(frames, sim, viewer->outbox, viewer->frame_number);
    }
    viewer->frame_number = frames->number;
    viewer->is_skipping_frames = false;
}

bool audience_publish(Audience *audience, const Playback *playback, bool with_frame)
{
    if (audience->epoch != playback->epoch) {
        follow_reset(audience, playback);
    }
    TracePush traces[TRACING_NONE + 1] = {0};
    drain_trace(audience, playback, traces);
    refresh_bulletins(audience, playback);
    if (with_frame) {
        frames_advance(&audience->frames, playback);
    }

    bool is_owing = audience->bulletins.viewer_count != audience->viewers.count;
    ARRAY_EACH (Viewer, viewer, &audience->viewers) {
        if (outbox_is_full(viewer->outbox)) {
            viewer->lost_record_count += traces[viewer->tracing].record_count;
            is_owing = true;
            continue;
        }
        send_bulletins(viewer, &audience->bulletins);
        send_symbols(viewer, playback->sim);
        send_trace(viewer, playback->sim, &traces[viewer->tracing]);
        if (with_frame) {
            send_frame(audience, viewer, playback->sim);
        }
        is_owing |= viewer->is_skipping_frames;
    }
    message_release(traces[TRACING_STORY].message);
    message_release(traces[TRACING_ALL].message);
    return is_owing;
}

void audience_free(Audience *audience)
{
    ARRAY_FREE(&audience->viewers);
    bulletins_free(&audience->bulletins);
    frames_free(&audience->frames);
    story_filter_free(&audience->story);
}
