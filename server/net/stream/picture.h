// The actors at one moment, copied out of the simulation so that it can tick on while frames are
// encoded. It has everyone's position, and the rest only for those in cells that are watched.
#pragma once

#include "net/client/cells.h"
#include "net/past/playback.h"

typedef struct {
    const Model *model;
    Cells cells;
    Moment moment;
    bool *is_watched;  // by cell
    IdArray *members;  // by watched cell, ascending
    Vec2 *positions;   // by actor
    ActorView *actors; // by actor
    ARRAY(const char *) symbols;
    Arena symbol_arena;
} Picture;

void picture_init(Picture *picture, const Model *model);
void picture_free(Picture *picture);

// The steps, in order. Only taking needs the simulation, and so holds up the next tick.
void picture_clear(Picture *picture);
void picture_watch(Picture *picture, Area area);
void picture_take(Picture *picture, const Playback *playback);
void picture_sort(Picture *picture);
// Instead, for one that is pieced together from postcards: has nobody anywhere.
void picture_blank(Picture *picture);
