// The pushes that give a whole state, so that the latest stands in for any that a client missed.
#pragma once

#include "net/client/message.h"
#include "net/past/playback.h"

typedef enum {
    BULLETIN_SCENE,
    BULLETIN_SCENE_NOTICE, // instead, for those who have asked for no scene
    BULLETIN_FILE,
    BULLETIN_TAKES,
    BULLETIN_STATUS,
    BULLETIN_ARCS,
    BULLETIN_DROPPED_PROPS,
    BULLETIN_PLAYERS,
    BULLETIN_THINGS,
    BULLETIN_COUNT,
} BulletinKind;

typedef struct {
    Message *message;
    uint64_t edition; // counts from 1
    // Of those that have a version in the simulation: what it was made from, and when.
    uint32_t version;
    Moment moment;
    uint64_t made_ns;
} Bulletin;

// What a `scene` push says.
typedef struct {
    uint32_t tick;
    uint64_t rev;
    float cell_m;
    const char *scene; // as JSON, or NULL
} Legend;

// All zeroes is ready for bulletins_refresh.
typedef struct {
    Bulletin latest[BULLETIN_COUNT];
    // What they were made from.
    uint32_t playback_version;
    uint32_t viewer_count;
    Writer arcs;
    Writer props;
    bool is_behind; // a change has been kept back for a later refresh
} Bulletins;

// Makes a new edition of each that is out of date. During a tick, only the status can be.
void bulletins_refresh(Bulletins *bulletins, const Playback *playback, uint32_t viewer_count);
// After an edit. The legend has no scene if that is as it was.
void bulletins_remodel(Bulletins *bulletins, Legend legend);
// With no scene, it is only a notice.
Message *bulletins_scene_push(Legend legend);
// Takes over the message.
void bulletins_post(Bulletins *bulletins, BulletinKind kind, Message *message);
void bulletins_free(Bulletins *bulletins);
