#include "direct/mind/targets.h"

#define SMALLEST_CELL_M 4.0f
#define TARGETS_PER_CELL 4.0f

static uint32_t cell_along(const TargetGrid *targets, float metres, uint32_t cells)
{
    return (uint32_t)clamp_float(metres * targets->cells_per_m, 0, (float)(cells - 1));
}

static uint32_t cell_of(const TargetGrid *targets, Vec2 point)
{
    return cell_along(targets, point.y, targets->rows) * targets->columns +
           cell_along(targets, point.x, targets->columns);
}

static void sort_into_cells(TargetGrid *targets, Vec2 size)
{
    float count = (float)targets->unsorted.count;
    float cell_m = sqrtf(size.x * size.y * TARGETS_PER_CELL / fmaxf(count, 1));
    targets->cells_per_m = 1 / fmaxf(cell_m, SMALLEST_CELL_M);
    targets->columns = 1 + (uint32_t)(size.x * targets->cells_per_m);
    targets->rows = 1 + (uint32_t)(size.y * targets->cells_per_m);
    targets->starts.count = 0;
    ARRAY_RESIZE(&targets->starts, targets->columns * targets->rows + 1);
    ARRAY_RESIZE(&targets->targets, targets->unsorted.count);

    uint32_t *starts = targets->starts.items;
    ARRAY_EACH (const Target, target, &targets->unsorted) {
        starts[cell_of(targets, target->position)]++;
    }
    for (uint32_t cell = 1; cell < targets->starts.count; cell++) {
        starts[cell] += starts[cell - 1];
    }
    ARRAY_EACH (const Target, target, &targets->unsorted) {
        targets->targets.items[--starts[cell_of(targets, target->position)]] = *target;
    }
}

void targets_gather(TargetGrid *targets, const Sieve *sieve)
{
    const Scene *scene = sieve->scene;
    targets->unsorted.count = 0;
    targets->salience = 0;
    for (ObjectId object = 0; object < sieve->salience.count; object++) {
        uint64_t salience = sieve->salience.items[object];
        if (salience && scene_has(scene, object)) {
            ARRAY_PUSH(&targets->unsorted,
                       (Target){scene_position(scene, object), salience, object});
            targets->salience |= salience;
        }
    }
    sort_into_cells(targets, scene->model->ground.size);
}

void targets_free(TargetGrid *targets)
{
    ARRAY_FREE(&targets->starts);
    ARRAY_FREE(&targets->targets);
    ARRAY_FREE(&targets->unsorted);
}

uint32_t targets_find(const TargetGrid *targets, const Eye *eye, uint64_t salience, Percepts *found)
{
    if (!(salience & targets->salience)) {
        return 0;
    }
    float range_m = eye->sight.range_m;
    uint32_t west = cell_along(targets, eye->position.x - range_m, targets->columns);
    uint32_t east = cell_along(targets, eye->position.x + range_m, targets->columns);
    uint32_t south = cell_along(targets, eye->position.y - range_m, targets->rows);
    uint32_t north = cell_along(targets, eye->position.y + range_m, targets->rows);
    uint32_t looked_at = 0;
    for (uint32_t row = south; row <= north; row++) {
        const uint32_t *starts = &targets->starts.items[(size_t)row * targets->columns];
        looked_at += starts[east + 1] - starts[west];
        for (uint32_t i = starts[west]; i < starts[east + 1]; i++) {
            const Target *target = &targets->targets.items[i];
            if ((target->salience & salience) && sight_covers(eye, target->position)) {
                float distance_m = vec2_distance(eye->position, target->position);
                ARRAY_PUSH(found, (Percept){target->object, distance_m});
            }
        }
    }
    return looked_at;
}
