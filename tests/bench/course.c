#include "course.h"

#include "base/memory.h"

#define SETTLING_S 5

static Obstacle box_obstacle(Arena *arena, Box box)
{
    const Vec2 corners[] = {box.low, {box.high.x, box.low.y}, box.high, {box.low.x, box.high.y}};
    Ring ring = {arena_copy(arena, corners, COUNT_OF(corners), sizeof(Vec2)), COUNT_OF(corners)};
    return (Obstacle){.polygon = {arena_copy(arena, &ring, 1, sizeof ring), 1, box},
                      .object = NONE};
}

Course *course_create(Vec2 size, const Box *boxes, uint32_t box_count, uint32_t count)
{
    Course *course = MEMORY_NEW(Course, 1);
    Obstacle *obstacles = ARENA_NEW(&course->arena, Obstacle, box_count);
    for (uint32_t i = 0; i < box_count; i++) {
        obstacles[i] = box_obstacle(&course->arena, boxes[i]);
    }
    course->ground = (Ground){.size = size, .obstacles = obstacles, .obstacle_count = box_count};
    const char *why = NULL;
    course->terrain = terrain_build(&course->ground, NULL, &why);
    assert(course->terrain);
    course->walkers = walkers_create(course->terrain, count, &course->ledger);
    course->count = count;
    return course;
}

void course_free(Course *course)
{
    ledger_free(&course->ledger);
    walkers_free(course->walkers);
    terrain_free(course->terrain);
    arena_free(&course->arena);
    free(course);
}

void course_place(Course *course, uint32_t walker, Vec2 at)
{
    walkers_place(course->walkers, walker, at, (Vec2){1, 0}, SCENE_RADIUS_M);
}

void course_scatter(Course *course, Span walkers, Box box, Random *random)
{
    Vec2 margin = {SCENE_RADIUS_M, SCENE_RADIUS_M};
    Box inner = {vec2_add(box.low, margin), vec2_sub(box.high, margin)};
    for (uint32_t walker = walkers.start; walker < walkers.end; walker++) {
        course_place(course, walker, box_random_point(inner, random));
    }
}

void course_settle(Course *course)
{
    walkers_refresh(course->walkers);
    for (int tick = 0; tick < SETTLING_S * TICKS_PER_SECOND; tick++) {
        walkers_step(course->walkers);
    }
}

Goal course_goal(Vec2 point)
{
    return (Goal){point, SCENE_SPEED_MPS, .within_m = 0.3f};
}

void course_send(Course *course, uint32_t walker, Goal goal)
{
    course->outcome.unfinished++;
    course->on_way += walkers_go(course->walkers, walker, &goal);
}

Vec2 course_at(const Course *course, uint32_t walker)
{
    return walkers_position(course->walkers, walker);
}

static void note_contacts(Course *course, uint32_t walker, IdArray *near)
{
    Outcome *outcome = &course->outcome;
    Vec2 at = course_at(course, walker);
    float in_wall_m = SCENE_RADIUS_M - walls_clearance(terrain_walls(course->terrain), at, NULL);
    outcome->deepest_in_wall_m = max_float(outcome->deepest_in_wall_m, in_wall_m);

    float touch_m = 2 * SCENE_RADIUS_M;
    Box to_the_north = {{at.x - touch_m, at.y}, {at.x + touch_m, at.y + touch_m}};
    near->count = 0;
    walkers_in_box(course->walkers, to_the_north, near);
    ARRAY_EACH (const uint32_t, other, near) {
        float overlap_m = touch_m - vec2_distance(at, course_at(course, *other));
        if (*other != walker && overlap_m > outcome->deepest_overlap_m) {
            outcome->deepest_overlap_m = overlap_m;
        }
    }
}

void course_tick(Course *course)
{
    WalkReports reports = walkers_step(course->walkers);
    course->on_way -= reports.count;
    for (uint32_t i = 0; i < reports.count; i++) {
        course->outcome.unfinished -= reports.items[i].news == WALK_ARRIVED;
    }
    IdArray near = {0};
    for (uint32_t walker = 0; walker < course->count; walker++) {
        note_contacts(course, walker, &near);
    }
    ARRAY_FREE(&near);
    course->outcome.seconds += TICK_SECONDS;
}

Outcome course_finish(Course *course, float most_s)
{
    while (course->on_way > 0 && course->outcome.seconds < most_s) {
        course_tick(course);
    }
    Outcome outcome = course->outcome;
    course_free(course);
    return outcome;
}
