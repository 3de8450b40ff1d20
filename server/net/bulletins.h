// The pushes that give a whole state, so that the latest stands in for any that a client missed.
#pragma once

#include "net/message.h"
#include "net/playback.h"

typedef enum {
    BULLETIN_STATUS,
    BULLETIN_ARCS,
    BULLETIN_DROPPED_PROPS,
    BULLETIN_COUNT,
} BulletinKind;

typedef struct {
    Message *message;
    uint64_t edition; // counts from 1
} Bulletin;

// All zeroes is ready for bulletins_refresh.
typedef struct {
    Bulletin latest[BULLETIN_COUNT];
    // What they were made from.
    uint32_t playback_version;
    uint32_t viewer_count;
    uint32_t epoch;
    uint32_t arcs_version;
    Writer arcs;
    Writer props;
} Bulletins;

// Makes a new edition of each that is out of date. During a tick, only the status can be.
void bulletins_refresh(Bulletins *bulletins, const Playback *playback, uint32_t viewer_count);
void bulletins_free(Bulletins *bulletins);
