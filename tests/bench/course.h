// A ground of boxes with walkers of the usual size and speed on it, judged by positions alone.
#pragma once

#include "scene.h"

#include "base/arena.h"
#include "base/ticks.h"
#include "space/avoidance/grid.h"
#include "space/walking/walkers.h"

// How a run went.
typedef struct {
    float seconds;
    uint32_t unfinished; // walks that have not ended in an arrival
    float deepest_overlap_m;
    float deepest_in_wall_m;
} Outcome;

typedef struct {
    Arena arena;
    Ground ground;
    Terrain *terrain;
    Ledger ledger;
    Walkers *walkers;
    uint32_t count;
    uint32_t on_way;
    Outcome outcome;
} Course;

Course *course_create(Vec2 size, const Box *boxes, uint32_t box_count, uint32_t count);
void course_free(Course *course);

// Call walkers_refresh, or course_settle, when all are placed.
void course_place(Course *course, uint32_t walker, Vec2 at);
// Places some walkers at random.
void course_scatter(Course *course, Span walkers, Box box, Random *random);
// Lets those who overlap ease apart, off the record.
void course_settle(Course *course);

// As go_to asks for it.
Goal course_goal(Vec2 point);
void course_send(Course *course, uint32_t walker, Goal goal);
Vec2 course_at(const Course *course, uint32_t walker);

// Takes a step and brings the outcome up to date.
void course_tick(Course *course);
// Runs until every walk has ended or the time is up, and frees the course.
Outcome course_finish(Course *course, float most_s);
