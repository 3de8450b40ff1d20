#include "format/take/recorder.h"

#include "base/memory.h"
#include "base/ticks.h"
#include "format/report/report.h"
#include "format/take/news.h"

// A reel starts with a keyframe, so these bound the work of a seek and the size of a chunk.
enum {
    REEL_TICKS = 5 * TICKS_PER_SECOND,
    REEL_BYTES = 4 << 20,
};

typedef ARRAY(FrameActor) PackedActors;

struct Recorder {
    const char *world;
    Text output;
    TickSpan ticks;
    Writer scene; // empty before the first moment
    bool is_edited;
    TakeNews news;
    PackedActors now;
    PackedActors before; // empty at the start of a scene

    // The reel that is being filled.
    uint32_t frame_count;
    Text frames;
    Writer trace;
    TickSpan trace_ticks;
};

Recorder *recorder_create(const char *world)
{
    Recorder *recorder = MEMORY_NEW(Recorder, 1);
    recorder->world = world;
    chunk_write_prologue(&recorder->output);
    return recorder;
}

void recorder_free(Recorder *recorder)
{
    if (!recorder) {
        return;
    }
    ARRAY_FREE(&recorder->output);
    writer_free(&recorder->scene);
    news_free(&recorder->news);
    ARRAY_FREE(&recorder->now);
    ARRAY_FREE(&recorder->before);
    ARRAY_FREE(&recorder->frames);
    writer_free(&recorder->trace);
    free(recorder);
}

static void write_unless_empty(Recorder *recorder, ChunkKind kind, TickSpan ticks, Text *content)
{
    if (content->count > 0) {
        chunk_write(&recorder->output, kind, ticks, content);
        content->count = 0;
    }
}

static void end_reel(Recorder *recorder)
{
    TickSpan ticks = {recorder->ticks.last + 1 - recorder->frame_count, recorder->ticks.last};
    write_unless_empty(recorder, CHUNK_NEWS, ticks, &recorder->news.lines.text);
    write_unless_empty(recorder, CHUNK_FRAMES, ticks, &recorder->frames);
    write_unless_empty(recorder, CHUNK_TRACE, recorder->trace_ticks, &recorder->trace.text);
    recorder->frame_count = 0;
}

static bool is_reel_full(const Recorder *recorder)
{
    uint64_t size = (uint64_t)recorder->frames.count + recorder->trace.text.count +
                    recorder->news.lines.text.count;
    return recorder->frame_count == REEL_TICKS || size >= REEL_BYTES;
}

// Before a record of that tick is added.
static void widen_trace(Recorder *recorder, uint32_t tick)
{
    TickSpan span = recorder->trace.text.count > 0 ? recorder->trace_ticks : (TickSpan){tick, tick};
    recorder->trace_ticks = (TickSpan){min_u32(span.first, tick), max_u32(span.last, tick)};
}

static void add_trace(Recorder *recorder, Sim *sim)
{
    ARRAY_EACH (const TraceRecord, record, &sim_trace(sim)->records) {
        widen_trace(recorder, record->tick);
        report_record(&recorder->trace, sim_model(sim), record);
        writer_end_line(&recorder->trace);
    }
}

// Many edits show in no scene. Symbols that commands have added start over at each, though.
static void follow_scene(Recorder *recorder, const Sim *sim)
{
    Writer scene = {0};
    report_scene(&scene, NULL, recorder->world, sim_model(sim));
    if (strcmp(scene.text.items, text_string(&recorder->scene.text)) != 0 ||
        recorder->news.added_symbol_count > 0) {
        end_reel(recorder);
        chunk_write(&recorder->output, CHUNK_SCENE, (TickSpan){sim_ticks(sim), sim_ticks(sim)},
                    &scene.text);
        recorder->now.count = 0;
    }
    writer_free(&recorder->scene);
    recorder->scene = scene;
    news_start_over(&recorder->news);
}

static FrameActors all_of(PackedActors actors)
{
    return (FrameActors){actors.items, actors.count};
}

// Everyone is in cell 0, since a take is never watched by area.
static void follow_actors(Recorder *recorder, const Sim *sim)
{
    MEMORY_SWAP(&recorder->now, &recorder->before);
    recorder->now.count = 0;
    for (ObjectId id = 0; id < sim_model(sim)->actor_count; id++) {
        ActorView view = view_actor(sim, id);
        if (view_is_somewhere(view.position)) {
            ARRAY_PUSH(&recorder->now, report_packed_actor(&view, id, 0, TICK_SECONDS));
        }
    }
    frame_follow(all_of(recorder->now), all_of(recorder->before));
}

static void add_frame(Recorder *recorder, uint32_t tick)
{
    FrameHeader header = {
        .is_keyframe = recorder->frame_count++ == 0, .sequence = (uint16_t)tick, .tick = tick};
    FrameEncoder encoder = {all_of(recorder->now),
                            header.is_keyframe ? (FrameActors){0} : all_of(recorder->before)};
    for (; !header.is_last_part; header.part++) {
        uint8_t part[FRAME_MOST_BYTES];
        size_t size = frame_encode_block(&encoder, part + FRAME_HEADER_BYTES,
                                         sizeof part - FRAME_HEADER_BYTES);
        header.is_last_part = encoder.now.count == 0;
        frame_encode_header(&header, part);
        chunk_add_part(&recorder->frames, (Bytes){part, FRAME_HEADER_BYTES + size});
    }
}

void recorder_add(Recorder *recorder, Sim *sim)
{
    uint32_t tick = sim_ticks(sim);
    bool is_first = recorder->scene.text.count == 0;
    assert(is_first || tick == recorder->ticks.last + 1);
    if (is_first || recorder->is_edited) {
        follow_scene(recorder, sim);
        recorder->is_edited = false;
    }
    recorder->ticks = (TickSpan){is_first ? tick : recorder->ticks.first, tick};
    news_add(&recorder->news, sim);
    follow_actors(recorder, sim);
    add_frame(recorder, tick);
    add_trace(recorder, sim);
    if (is_reel_full(recorder)) {
        end_reel(recorder);
    }
}

void recorder_note_edit(Recorder *recorder, const char *seam)
{
    // What happens between two ticks may be dated by either.
    widen_trace(recorder, recorder->ticks.last);
    text_append(&recorder->trace.text, seam, strlen(seam));
    widen_trace(recorder, recorder->ticks.last + 1);
    recorder->is_edited = true;
}

void recorder_finish(Recorder *recorder, const TakeFacts *facts)
{
    end_reel(recorder);
    Writer out = {0};
    writer_begin_object(&out, NULL);
    writer_string(&out, "world", recorder->world);
    writer_string(&out, "arc", facts->arc);
    writer_count(&out, "seed", facts->seed);
    report_marks(&out, "marks", facts->marks);
    writer_end_object(&out);
    chunk_write(&recorder->output, CHUNK_FACTS, recorder->ticks, &out.text);
    writer_free(&out);
}

Text *recorder_output(Recorder *recorder)
{
    return &recorder->output;
}

TickSpan recorder_ticks(const Recorder *recorder)
{
    return recorder->ticks;
}
