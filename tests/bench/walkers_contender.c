#include "contender.h"

#include "course.h"

static void destroy(void *course)
{
    course_free(course);
}

static void *create(const Scene *scene, bool with_vectors)
{
    Course *course = course_create(scene->ground.size, NULL, 0, scene->count);
    for (uint32_t i = 0; i < scene->count; i++) {
        course_place(course, i, scene->starts[i]);
    }
    walkers_refresh(course->walkers);
    if (walkers_use_vectors(course->walkers, with_vectors) != with_vectors) {
        course_free(course);
        return NULL;
    }
    return course;
}

static void *create_vector(const Scene *scene)
{
    return create(scene, true);
}

static void *create_scalar(const Scene *scene)
{
    return create(scene, false);
}

static void send(void *course, uint32_t wanderer, Vec2 point)
{
    course_send(course, wanderer, course_goal(point));
}

static void step(void *course, float seconds)
{
    assert(seconds == TICK_SECONDS);
    walkers_step(((Course *)course)->walkers);
}

static Vec2 position(void *course, uint32_t wanderer)
{
    return course_at(course, wanderer);
}

const Contender WALKERS_VECTOR = {"Walkon, AVX2", create_vector, destroy, send, step, position};
const Contender WALKERS_SCALAR = {"Walkon, scalar", create_scalar, destroy, send, step, position};
