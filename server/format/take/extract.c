#include "format/take/extract.h"

#include "base/memory.h"
#include "format/report/report.h"

static void forget_scene(Extract *extract)
{
    free(extract->is_hidden);
    free(extract->decoder.actors.items);
    free(extract->decoder.growing.items);
}

static bool read_scene(Extract *extract, const Chunk *chunk, Text *why)
{
    if (!roster_read_scene(&extract->roster, chunk, why)) {
        return false;
    }
    forget_scene(extract);
    uint32_t count = names_count(&extract->roster.actors);
    extract->decoder =
        (FrameDecoder){count, {MEMORY_NEW(FrameActor, count)}, {MEMORY_NEW(FrameActor, count)}};
    extract->is_hidden = MEMORY_NEW(bool, count);
    for (size_t i = 0; i < json_array_size(extract->hidden); i++) {
        const char *name = json_string_value(json_array_get(extract->hidden, i));
        ObjectId actor = name ? names_find(&extract->roster.actors, name) : NONE;
        if (actor != NONE) {
            extract->is_hidden[actor] = true;
        }
    }
    return true;
}

static bool read_reel(Extract *extract, const Chunk *chunk, Text *why)
{
    if (extract->reel.count > 0 && chunk->ticks.first != extract->ticks.last + 1) {
        return chunk_damaged(why, "a frame is missing");
    }
    bool is_sound = chunk_unpack(chunk, &extract->reel, why);
    extract->frames = bytes_of(&extract->reel);
    extract->ticks = chunk->ticks;
    return is_sound;
}

static bool read_for_tracks(Extract *extract, const Chunk *chunk, Text *why)
{
    switch (chunk->kind) {
    case CHUNK_SCENE:
        return read_scene(extract, chunk, why);
    case CHUNK_NEWS:
        return roster_read_news(&extract->roster, chunk, why);
    case CHUNK_FRAMES:
        return read_reel(extract, chunk, why);
    default:
        return true;
    }
}

static bool read_for_trace(const Chunk *chunk, Text *out, Text *why)
{
    Text lines = {0};
    bool is_sound = chunk->kind != CHUNK_TRACE || chunk_unpack(chunk, &lines, why);
    text_append(out, text_string(&lines), lines.count);
    ARRAY_FREE(&lines);
    return is_sound;
}

static bool decode_frame(Extract *extract, Text *why)
{
    FrameResult result = FRAME_PARTIAL;
    while (result == FRAME_PARTIAL) {
        Bytes part;
        if (!chunk_read_part(&extract->frames, &part, why)) {
            return false;
        }
        result = frame_decode(&extract->decoder, part.start, part.size);
    }
    uint32_t tick = extract->ticks.first++;
    bool is_sound = result == FRAME_COMPLETE && extract->decoder.header.tick == tick &&
                    (extract->frames.size == 0) == (tick == extract->ticks.last);
    return is_sound || chunk_damaged(why, "a frame is unreadable");
}

static bool write_rows(const Extract *extract, Text *out, Text *why)
{
    const TakeRoster *roster = &extract->roster;
    uint32_t tick = extract->decoder.header.tick;
    // As in the tracks of a run, tick 0 has no rows.
    for (uint32_t i = 0; tick > 0 && i < extract->decoder.actors.count; i++) {
        const FrameActor *actor = &extract->decoder.actors.items[i];
        if (actor->labels[FRAME_CLIP] >= roster->symbols.count) {
            return chunk_damaged(why, "a frame has an unknown clip");
        }
        if (!extract->is_hidden[actor->id]) {
            Track track = {
                .name = names_get(&roster->actors, actor->id),
                .x_m = (double)actor->x.at_cm / FRAME_CM_PER_METRE,
                .y_m = (double)actor->y.at_cm / FRAME_CM_PER_METRE,
                .heading = actor->heading,
                .clip = roster->symbols.items[actor->labels[FRAME_CLIP]],
            };
            report_track(out, tick, &track);
        }
    }
    return true;
}

bool extract_step(Extract *extract, Text *out, Text *why)
{
    if (!extract->has_begun && extract->part == PART_TRACKS) {
        report_tracks_header(out);
    }
    extract->has_begun = true;
    if (extract->frames.size > 0) {
        return decode_frame(extract, why) && write_rows(extract, out, why);
    }
    Chunk chunk;
    if (!chunk_read(&extract->input, &chunk, why)) {
        return false;
    }
    if (chunk.kind == CHUNK_NOTES) {
        extract->input.size = 0; // whatever follows is no part of the take
    }
    return extract->part == PART_TRACKS ? read_for_tracks(extract, &chunk, why)
                                        : read_for_trace(&chunk, out, why);
}

bool extract_is_hungry(const Extract *extract)
{
    return extract->input.size == 0 && extract->frames.size == 0;
}

void extract_free(Extract *extract)
{
    json_decref(extract->hidden);
    roster_free(&extract->roster);
    forget_scene(extract);
    ARRAY_FREE(&extract->reel);
}
