#include "direct/mind/landmarks.h"

#define SMALLEST_CELL_M 4.0f
#define LANDMARKS_PER_CELL 4.0f

static uint32_t cell_along(const Landmarks *landmarks, float metres, uint32_t cells)
{
    return (uint32_t)clamp_float(metres * landmarks->cells_per_m, 0, (float)(cells - 1));
}

static uint32_t cell_of(const Landmarks *landmarks, Vec2 point)
{
    return cell_along(landmarks, point.y, landmarks->rows) * landmarks->columns +
           cell_along(landmarks, point.x, landmarks->columns);
}

static void sort_into_cells(Landmarks *landmarks, Vec2 size)
{
    float count = (float)landmarks->unsorted.count;
    float cell_m = sqrtf(size.x * size.y * LANDMARKS_PER_CELL / fmaxf(count, 1));
    landmarks->cells_per_m = 1 / fmaxf(cell_m, SMALLEST_CELL_M);
    landmarks->columns = 1 + (uint32_t)(size.x * landmarks->cells_per_m);
    landmarks->rows = 1 + (uint32_t)(size.y * landmarks->cells_per_m);
    landmarks->starts.count = 0;
    ARRAY_RESIZE(&landmarks->starts, landmarks->columns * landmarks->rows + 1);
    ARRAY_RESIZE(&landmarks->landmarks, landmarks->unsorted.count);

    uint32_t *starts = landmarks->starts.items;
    ARRAY_EACH (const Landmark, landmark, &landmarks->unsorted) {
        starts[cell_of(landmarks, landmark->position)]++;
    }
    for (uint32_t cell = 1; cell < landmarks->starts.count; cell++) {
        starts[cell] += starts[cell - 1];
    }
    ARRAY_EACH (const Landmark, landmark, &landmarks->unsorted) {
        landmarks->landmarks.items[--starts[cell_of(landmarks, landmark->position)]] = *landmark;
    }
}

void landmarks_gather(Landmarks *landmarks, const Sieve *sieve)
{
    const Scene *scene = sieve->scene;
    landmarks->unsorted.count = 0;
    landmarks->salience = 0;
    for (ObjectId object = 0; object < sieve->salience.count; object++) {
        uint64_t salience = sieve->salience.items[object];
        if (salience && scene_has(scene, object)) {
            ARRAY_PUSH(&landmarks->unsorted,
                       (Landmark){scene_position(scene, object), salience, object});
            landmarks->salience |= salience;
        }
    }
    sort_into_cells(landmarks, scene->model->ground.size);
}

void landmarks_free(Landmarks *landmarks)
{
    ARRAY_FREE(&landmarks->starts);
    ARRAY_FREE(&landmarks->landmarks);
    ARRAY_FREE(&landmarks->unsorted);
}

uint32_t landmarks_find(const Landmarks *landmarks, const Eye *eye, uint64_t salience,
                        Percepts *found)
{
    if (!(salience & landmarks->salience)) {
        return 0;
    }
    float range_m = eye->sight.range_m;
    uint32_t west = cell_along(landmarks, eye->position.x - range_m, landmarks->columns);
    uint32_t east = cell_along(landmarks, eye->position.x + range_m, landmarks->columns);
    uint32_t south = cell_along(landmarks, eye->position.y - range_m, landmarks->rows);
    uint32_t north = cell_along(landmarks, eye->position.y + range_m, landmarks->rows);
    uint32_t looked_at = 0;
    for (uint32_t row = south; row <= north; row++) {
        const uint32_t *starts = &landmarks->starts.items[(size_t)row * landmarks->columns];
        looked_at += starts[east + 1] - starts[west];
        for (uint32_t i = starts[west]; i < starts[east + 1]; i++) {
            const Landmark *landmark = &landmarks->landmarks.items[i];
            if ((landmark->salience & salience) && sight_covers(eye, landmark->position)) {
                float distance_m = vec2_distance(eye->position, landmark->position);
                ARRAY_PUSH(found, (Percept){landmark->object, distance_m});
            }
        }
    }
    return looked_at;
}
