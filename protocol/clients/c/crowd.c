#include "crowd.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#define TICK_SECONDS 0.05f
#define WALKING_STRIDE_M 1.3f
#define RUNNING_STRIDE_M 2.5f
#define RUNNING_FROM_M_PER_S 2.4f

// What is the same for everyone in a frame.
typedef struct {
    const json_t *symbols;
    float seconds; // since the frame before
    bool is_keyframe;
} Passage;

bool crowd_reset(Crowd *crowd, uint32_t actor_count)
{
    crowd_free(crowd);
    size_t room = (size_t)actor_count + 1;
    FrameDecoder *decoder = &crowd->decoder;
    decoder->actors.items = calloc(room, sizeof(FrameActor));
    decoder->growing.items = calloc(room, sizeof(FrameActor));
    crowd->actors.items = calloc(room, sizeof(WalkonActor));
    crowd->spare = calloc(room, sizeof(WalkonActor));
    crowd->rows = calloc(room, sizeof *crowd->rows);
    bool has_room = decoder->actors.items && decoder->growing.items && crowd->actors.items &&
                    crowd->spare && crowd->rows;
    decoder->actor_count = has_room ? actor_count : 0;
    return has_room;
}

void crowd_free(Crowd *crowd)
{
    free(crowd->decoder.actors.items);
    free(crowd->decoder.growing.items);
    free(crowd->actors.items);
    free(crowd->spare);
    free(crowd->rows);
    *crowd = (Crowd){.tick = crowd->tick};
}

const WalkonActor *crowd_find(const Crowd *crowd, uint32_t id)
{
    if (id >= crowd->decoder.actor_count || crowd->rows[id] >= crowd->actors.count) {
        return NULL;
    }
    const WalkonActor *actor = &crowd->actors.items[crowd->rows[id]];
    return (uint32_t)actor->id == id ? actor : NULL;
}

static const char *clip_of(const WalkonActor *actor, const Passage *passage)
{
    const char *name = json_string_value(json_array_get(passage->symbols, (size_t)actor->clip));
    return name ? name : "idle";
}

static bool is_gait(const char *clip)
{
    return strcmp(clip, "walk") == 0 || strcmp(clip, "run") == 0 || strcmp(clip, "back_away") == 0;
}

static float length_of(float x, float y)
{
    return sqrtf(x * x + y * y);
}

static void follow(WalkonActor *now, const WalkonActor *before, const Passage *passage)
{
    float east_m = now->x - before->x;
    float north_m = now->y - before->y;
    bool is_repeat = passage->seconds == 0 && east_m == 0 && north_m == 0;
    if (!passage->is_keyframe || is_repeat) {
        now->vx = passage->seconds > 0 ? east_m / passage->seconds : before->vx;
        now->vy = passage->seconds > 0 ? north_m / passage->seconds : before->vy;
    }
    const char *clip = clip_of(now, passage);
    if (is_gait(clip)) {
        bool is_running = length_of(now->vx, now->vy) >= RUNNING_FROM_M_PER_S;
        float cycles = is_gait(clip_of(before, passage)) ? before->phase : 0;
        cycles += length_of(east_m, north_m) / (is_running ? RUNNING_STRIDE_M : WALKING_STRIDE_M);
        now->phase = cycles - floorf(cycles);
    } else if (now->clip == before->clip && now->clip != now->posture &&
               strcmp(clip, "idle") != 0) {
        now->phase = before->phase + passage->seconds;
    }
}

static WalkonActor unpack(const FrameActor *packed, float rate)
{
    return (WalkonActor){
        .id = (int32_t)packed->id,
        .x = (float)packed->x.at_cm / FRAME_CM_PER_METRE,
        .y = (float)packed->y.at_cm / FRAME_CM_PER_METRE,
        .vx = (float)packed->x.step_cm / FRAME_CM_PER_METRE * rate,
        .vy = (float)packed->y.step_cm / FRAME_CM_PER_METRE * rate,
        .heading = packed->heading,
        .clip = (int32_t)packed->labels[FRAME_CLIP],
        .posture = (int32_t)packed->labels[FRAME_POSTURE],
        .prop = (int32_t)packed->labels[FRAME_PROP],
        .speech = (int32_t)packed->labels[FRAME_SPEECH],
        .gaze = (int32_t)packed->labels[FRAME_GAZE],
        .level = (int32_t)packed->labels[FRAME_LEVEL],
    };
}

FrameResult crowd_receive(Crowd *crowd, const uint8_t *message, size_t size, const json_t *symbols,
                          float rate)
{
    FrameResult result = frame_decode(&crowd->decoder, message, size);
    if (result != FRAME_COMPLETE) {
        return result;
    }
    const FrameHeader *header = &crowd->decoder.header;
    bool goes_on = header->epoch == crowd->epoch && header->tick >= crowd->tick;
    Passage passage = {symbols, (float)(header->tick - crowd->tick) * TICK_SECONDS,
                       header->is_keyframe};
    CrowdActors next = {crowd->spare, crowd->decoder.actors.count};
    for (uint32_t row = 0; row < next.count; row++) {
        const FrameActor *packed = &crowd->decoder.actors.items[row];
        const WalkonActor *before = goes_on ? crowd_find(crowd, packed->id) : NULL;
        next.items[row] = unpack(packed, rate);
        if (before) {
            follow(&next.items[row], before, &passage);
        }
        crowd->rows[packed->id] = row;
    }
    crowd->spare = crowd->actors.items;
    crowd->actors = next;
    crowd->tick = header->tick;
    crowd->epoch = header->epoch;
    return result;
}
