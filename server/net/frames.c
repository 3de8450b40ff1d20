#include "net/frames.h"

#include "base/memory.h"

_Static_assert(NONE == FRAME_NONE, "ids go into frames as they are");

static void forget_encodings(Frames *frames)
{
    for (int encoding = 0; encoding < ENCODING_COUNT; encoding++) {
        ARRAY_EACH (Message *, message, &frames->encoded[encoding]) {
            message_release(*message);
        }
        ARRAY_FREE(&frames->encoded[encoding]);
    }
}

void frames_advance(Frames *frames, const Playback *playback)
{
    uint32_t tick = sim_ticks(playback->sim);
    if (frames->number > 0 && frames->epoch == playback->epoch && frames->tick == tick) {
        return;
    }
    forget_encodings(frames);
    frames->number++;
    frames->epoch = playback->epoch;
    frames->tick = tick;
}

static FrameActor pack_actor(ActorView view)
{
    FrameActor actor = frame_actor_at(view.position.x, view.position.y, view.heading);
    actor.labels[FRAME_CLIP] = view.clip;
    actor.labels[FRAME_POSTURE] = view.posture;
    actor.labels[FRAME_PROP] = view.prop;
    actor.labels[FRAME_SPEECH] = view.speech;
    actor.labels[FRAME_GAZE] = view.gaze;
    actor.labels[FRAME_LEVEL] = view.level;
    return actor;
}

static void pack(Frames *frames, const Sim *sim)
{
    uint32_t actor_count = sim_model(sim)->actor_count;
    FrameActor *spare = frames->before.actors;
    frames->before = frames->packed;
    frames->packed = (Frame){
        .epoch = frames->epoch,
        .tick = frames->tick,
        .actors = spare ? spare : MEMORY_NEW(FrameActor, actor_count),
        .actor_count = actor_count,
    };
    for (ObjectId actor = 0; actor < actor_count; actor++) {
        frames->packed.actors[actor] = pack_actor(view_actor(sim, actor));
    }
    frames->has_delta = frames->before.actors && frames->before.epoch == frames->epoch &&
                        frames->packed_number + 1 == frames->number;
    if (frames->has_delta) {
        frame_follow(&frames->packed, &frames->before);
    }
    frames->packed_number = frames->number;
}

static void encode_packed(FrameEncoder encoder, Messages *messages)
{
    uint8_t part[FRAME_MOST_BYTES];
    size_t size = 0;
    while ((size = frame_encode(&encoder, part, sizeof part)) > 0) {
        Message *message = message_create(part, size);
        message->is_binary = true;
        message->ends_frame = encoder.written.is_last_part;
        ARRAY_PUSH(messages, message);
    }
}

static void send_all(const Messages *messages, Outbox *outbox)
{
    ARRAY_EACH (Message *, message, messages) {
        outbox_put(outbox, *message);
    }
}

void frames_send_packed(Frames *frames, const Sim *sim, Outbox *outbox, uint64_t seen)
{
    assert(sim_ticks(sim) == frames->tick);
    if (frames->packed_number != frames->number) {
        pack(frames, sim);
    }
    bool is_delta = frames->has_delta && seen + 1 == frames->number;
    Messages *messages = &frames->encoded[is_delta ? ENCODING_DELTA : ENCODING_KEYFRAME];
    if (messages->count == 0) {
        encode_packed((FrameEncoder){&frames->packed, is_delta ? &frames->before : NULL}, messages);
    }
    send_all(messages, outbox);
}

void frames_send_json(Frames *frames, const Sim *sim, Outbox *outbox)
{
    assert(sim_ticks(sim) == frames->tick);
    Messages *messages = &frames->encoded[ENCODING_JSON];
    if (messages->count == 0) {
        Writer out = {0};
        message_begin_push(&out, "frame");
        writer_count(&out, "tick", frames->tick);
        writer_count(&out, "epoch", frames->epoch);
        report_actors(&out, "actors", sim);
        Message *message = message_end_push(&out);
        message->ends_frame = true;
        ARRAY_PUSH(messages, message);
    }
    send_all(messages, outbox);
}

void frames_free(Frames *frames)
{
    forget_encodings(frames);
    free(frames->packed.actors);
    free(frames->before.actors);
}
