#include "net/stream/picture.h"

#include "base/memory.h"

#define SMALLEST_CELL_M 16.0f

enum {
    // On average. With fewer, the heads of blocks would be much of a packed frame.
    FEWEST_ACTORS_PER_CELL = 32,
    ACTORS_PER_JOB = 4096,
};

_Static_assert(LIMIT_OBJECTS / FEWEST_ACTORS_PER_CELL <= UINT16_MAX, "a cell's number has 16 bits");

void picture_init(Picture *picture, const Model *model)
{
    Cells cells = cells_over(model->ground.size, SMALLEST_CELL_M,
                             model->actor_count / FEWEST_ACTORS_PER_CELL);
    *picture = (Picture){
        .model = model,
        .cells = cells,
        .is_watched = MEMORY_NEW(bool, cells_count(cells)),
        .members = MEMORY_NEW(IdArray, cells_count(cells)),
        .positions = MEMORY_NEW(Vec2, model->actor_count),
        .actors = MEMORY_NEW(ActorView, model->actor_count),
    };
}

void picture_free(Picture *picture)
{
    for (uint32_t cell = 0; cell < cells_count(picture->cells); cell++) {
        ARRAY_FREE(&picture->members[cell]);
    }
    free(picture->is_watched);
    free(picture->members);
    free(picture->positions);
    free(picture->actors);
    ARRAY_FREE(&picture->symbols);
    arena_free(&picture->symbol_arena);
}

void picture_clear(Picture *picture)
{
    memset(picture->is_watched, false, cells_count(picture->cells));
}

void picture_watch(Picture *picture, Area area)
{
    for (uint32_t row = area.south; row < area.north; row++) {
        memset(&picture->is_watched[row * picture->cells.columns + area.west], true,
               area.east - area.west);
    }
}

typedef struct {
    Picture *picture;
    const Sim *sim;
} Sitting;

static void copy_actors(void *context, uint32_t job, uint32_t worker)
{
    (void)worker;
    const Sitting *sitting = context;
    Picture *picture = sitting->picture;
    ObjectId first = job * ACTORS_PER_JOB;
    ObjectId end = min_u32(first + ACTORS_PER_JOB, picture->model->actor_count);
    view_positions(sitting->sim, first, end, picture->positions);
    for (ObjectId actor = first; actor < end; actor++) {
        if (picture->is_watched[cells_at(picture->cells, picture->positions[actor])]) {
            picture->actors[actor] = view_actor(sitting->sim, actor);
        }
    }
}

void picture_take(Picture *picture, const Playback *playback)
{
    const Sim *sim = playback_sim(playback);
    if (picture->moment.epoch != playback->moment.epoch) {
        picture->symbols.count = 0;
        arena_reset(&picture->symbol_arena);
    }
    for (SymbolId symbol = picture->symbols.count; symbol < view_symbol_count(sim); symbol++) {
        ARRAY_PUSH(&picture->symbols,
                   arena_strdup(&picture->symbol_arena, view_symbol(sim, symbol)));
    }
    picture->moment = playback->moment;
    workers_run(playback->workers, copy_actors, &(Sitting){picture, sim},
                (picture->model->actor_count + ACTORS_PER_JOB - 1) / ACTORS_PER_JOB);
}

void picture_sort(Picture *picture)
{
    for (uint32_t cell = 0; cell < cells_count(picture->cells); cell++) {
        picture->members[cell].count = 0;
    }
    for (ObjectId actor = 0; actor < picture->model->actor_count; actor++) {
        uint32_t cell = cells_at(picture->cells, picture->positions[actor]);
        if (picture->is_watched[cell] && view_is_somewhere(picture->positions[actor])) {
            ARRAY_PUSH(&picture->members[cell], actor);
        }
    }
}

void picture_blank(Picture *picture)
{
    for (uint32_t cell = 0; cell < cells_count(picture->cells); cell++) {
        picture->members[cell].count = 0;
    }
    for (ObjectId actor = 0; actor < picture->model->actor_count; actor++) {
        picture->positions[actor] = VIEW_NOWHERE;
    }
}
