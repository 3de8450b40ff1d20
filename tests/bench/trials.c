#include "trials.h"

#include "base/memory.h"

// A walk that is not over by then counts as a deadlock.
#define LONGEST_S 600.0f

// The speed is taken on a stretch that neither end of the stream reaches in the time.
#define STREAM_M 48.0f
#define STRETCH_START_M 18.0f
#define STRETCH_END_M 28.0f
#define STREAM_WARM_UP_S 5.0f
#define STREAM_END_S 12.0f

#define ROOM_WIDTH_M 12.0f
#define BEYOND_DOOR_M 30.0f
#define CROWD_PER_M2 2.0f
#define CIRCLE_SPACING_M 0.75f
#define RING_SPACING_M 0.52f
#define FULL_TURN_RADIANS 6.2831853f

float trial_weidmann_mps(float per_m2)
{
    return 1.34f * (1 - expf(-1.913f * (1 / per_m2 - 1 / 5.4f)));
}

static Random trial_random(uint64_t seed)
{
    return random_stream(seed, "trial", "places");
}

// Everyone starts at random in a box.
static void gather(Course *course, Box box, uint64_t seed)
{
    Random random = trial_random(seed);
    course_scatter(course, (Span){0, course->count}, box, &random);
    course_settle(course);
}

Stream trial_stream(float per_m2, float width_m, uint64_t seed)
{
    uint32_t people = (uint32_t)(per_m2 * width_m * STREAM_M);
    Course *course = course_create((Vec2){3 * STREAM_M, width_m}, NULL, 0, people);
    // Evenly along the corridor, so that the density is the same on every stretch of it.
    Random random = trial_random(seed);
    for (uint32_t i = 0; i < people; i++) {
        float x = SCENE_RADIUS_M + STREAM_M * (float)i / (float)people;
        Box slice = {{x, SCENE_RADIUS_M}, {x, width_m - SCENE_RADIUS_M}};
        course_place(course, i, box_random_point(slice, &random));
    }
    course_settle(course);
    for (uint32_t i = 0; i < people; i++) {
        course_send(course, i,
                    course_goal(vec2_add(course_at(course, i), (Vec2){1.5f * STREAM_M, 0})));
    }
    double speeds_mps = 0;
    uint32_t samples = 0;
    uint32_t ticks = 0;
    while (course->outcome.seconds < STREAM_END_S) {
        course_tick(course);
        if (course->outcome.seconds < STREAM_WARM_UP_S) {
            continue;
        }
        ticks++;
        for (uint32_t i = 0; i < people; i++) {
            float x = course_at(course, i).x;
            if (x >= STRETCH_START_M && x < STRETCH_END_M) {
                speeds_mps += walkers_velocity(course->walkers, i).x;
                samples++;
            }
        }
    }
    float stretch_m2 = (STRETCH_END_M - STRETCH_START_M) * width_m;
    return (Stream){(float)samples / (float)ticks / stretch_m2, (float)(speeds_mps / samples),
                    course_finish(course, 0)};
}

// Returns the time at which so many are east of a line.
static float wait_for_passage(Course *course, float line_m, uint32_t people)
{
    for (uint32_t past = 0; past < people && course->outcome.seconds < LONGEST_S;) {
        course_tick(course);
        past = 0;
        for (uint32_t i = 0; i < course->count; i++) {
            past += course_at(course, i).x > line_m;
        }
    }
    return course->outcome.seconds;
}

Flow trial_door(Door door, uint64_t seed)
{
    float near_m = (float)door.people / CROWD_PER_M2 / ROOM_WIDTH_M + 2;
    float far_m = near_m + door.depth_m;
    float middle_m = ROOM_WIDTH_M / 2;
    const Box jambs[] = {{{near_m, -1}, {far_m, middle_m - door.width_m / 2}},
                         {{near_m, middle_m + door.width_m / 2}, {far_m, ROOM_WIDTH_M + 1}}};
    Course *course = course_create((Vec2){far_m + BEYOND_DOOR_M, ROOM_WIDTH_M}, jambs,
                                   COUNT_OF(jambs), door.people);
    gather(course, (Box){{0, 0}, {near_m - 2, ROOM_WIDTH_M}}, seed);
    for (uint32_t i = 0; i < door.people; i++) {
        Vec2 at = course_at(course, i);
        Vec2 goal = {far_m + BEYOND_DOOR_M - near_m + at.x,
                     middle_m + door.fan_m * (at.y / ROOM_WIDTH_M - 0.5f)};
        course_send(course, i, course_goal(goal));
    }
    uint32_t tenth = door.people / 10;
    float first_s = wait_for_passage(course, far_m, tenth);
    float last_s = wait_for_passage(course, far_m, door.people - tenth);
    return (Flow){(float)(door.people - 2 * tenth) / (last_s - first_s) / door.width_m,
                  course_finish(course, LONGEST_S)};
}

// The first stands at a random angle.
static void place_circle(Course *course, Span walkers, float radius_m, Random *random)
{
    Vec2 middle = vec2_scale(course->ground.size, 0.5f);
    float first = (float)random_between(random, 0, 360);
    for (uint32_t i = walkers.start; i < walkers.end; i++) {
        float part = (float)i / (float)(walkers.end - walkers.start);
        course_place(course, i,
                     vec2_along(middle, vec2_from_heading(first + 360 * part), radius_m));
    }
}

Outcome trial_circle(uint32_t people, uint64_t seed)
{
    float radius_m = (float)people * CIRCLE_SPACING_M / FULL_TURN_RADIANS;
    Vec2 size = {2 * radius_m + 10, 2 * radius_m + 10};
    Course *course = course_create(size, NULL, 0, people);
    Random random = trial_random(seed);
    place_circle(course, (Span){0, people}, radius_m, &random);
    course_settle(course);
    for (uint32_t i = 0; i < people; i++) {
        course_send(course, i, course_goal(vec2_sub(size, course_at(course, i))));
    }
    return course_finish(course, LONGEST_S);
}

Outcome trial_counter_flow(uint32_t people, float width_m, uint64_t seed)
{
    uint32_t half = people / 2;
    float group_m = (float)half / width_m;
    float swap_m = group_m + 10;
    Course *course = course_create((Vec2){swap_m + group_m, width_m}, NULL, 0, people);
    Random random = trial_random(seed);
    course_scatter(course, (Span){0, half}, (Box){{0, 0}, {group_m, width_m}}, &random);
    course_scatter(course, (Span){half, people}, (Box){{swap_m, 0}, course->ground.size}, &random);
    course_settle(course);
    for (uint32_t i = 0; i < people; i++) {
        Vec2 swap = {i < half ? swap_m : -swap_m, 0};
        course_send(course, i, course_goal(vec2_add(course_at(course, i), swap)));
    }
    return course_finish(course, LONGEST_S);
}

Outcome trial_corner(uint32_t people, float width_m, uint64_t seed)
{
    float group_m = (float)people / CROWD_PER_M2 / width_m;
    float leg_m = group_m + 5;
    Vec2 size = {leg_m + width_m, width_m + 10 + 2 * group_m};
    Box inside = {{-1, width_m}, {leg_m, size.y + 1}};
    Course *course = course_create(size, &inside, 1, people);
    gather(course, (Box){{0, 0}, {group_m, width_m}}, seed);
    for (uint32_t i = 0; i < people; i++) {
        Vec2 at = course_at(course, i);
        course_send(course, i, course_goal((Vec2){size.x - at.y, width_m + 5 + 2 * at.x}));
    }
    return course_finish(course, LONGEST_S);
}

static float ring_radius_m(uint32_t ring)
{
    return 2 + (float)ring * RING_SPACING_M;
}

static uint32_t ring_people(uint32_t ring)
{
    return (uint32_t)(ring_radius_m(ring) * FULL_TURN_RADIANS / RING_SPACING_M);
}

Outcome trial_ring(uint32_t rings, bool has_right_of_way, uint64_t seed)
{
    uint32_t people = 1;
    for (uint32_t ring = 0; ring < rings; ring++) {
        people += ring_people(ring);
    }
    Vec2 middle = {10, 10};
    Course *course = course_create(vec2_scale(middle, 2), NULL, 0, people);
    Random random = trial_random(seed);
    Span placed = {0, 1};
    place_circle(course, placed, 8, &random);
    for (uint32_t ring = 0; ring < rings; ring++) {
        placed = (Span){placed.end, placed.end + ring_people(ring)};
        place_circle(course, placed, ring_radius_m(ring), &random);
    }
    course_settle(course);
    Goal goal = course_goal(middle);
    goal.has_right_of_way = has_right_of_way;
    course_send(course, 0, goal);
    return course_finish(course, LONGEST_S);
}
