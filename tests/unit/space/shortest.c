#include "shortest.h"

#include "base/array.h"
#include "base/memory.h"

#define SQUARE_M 4.0f
#define SLACK_M 0.002f
#define ARC_STEP_DEGREES 45.0f

enum {
    SECTORS = 64
};

typedef struct {
    Vec2 a;
    Vec2 b;
} Segment;

// A corner of the polygon that is drawn around an arc.
typedef struct {
    Vec2 point;
    Vec2 outward;
} Post;

typedef struct {
    IdArray in_sight;
    bool has_looked;
    float walked_m;
    float estimate_m;
} Progress;

struct Shortest {
    const Ground *ground;
    float radius_m;
    ARRAY(Segment) walls;
    uint32_t side; // in squares
    IdArray *squares;
    // The wall that last blocked a line in each direction will most likely block the next.
    uint32_t blockers[SECTORS];
    ARRAY(Post) posts;
    Progress *progress; // by post
};

static float distance_to(Segment segment, Vec2 point)
{
    Vec2 span = vec2_sub(segment.b, segment.a);
    Vec2 offset = vec2_sub(point, segment.a);
    float part = vec2_dot(offset, span) / (vec2_dot(span, span) + 1e-12f);
    return vec2_distance(offset, vec2_scale(span, part < 0 ? 0 : part > 1 ? 1 : part));
}

static bool straddles(Segment line, Segment other)
{
    Vec2 span = vec2_sub(line.b, line.a);
    return vec2_cross(span, vec2_sub(other.a, line.a)) *
               vec2_cross(span, vec2_sub(other.b, line.a)) <
           -1e-3f;
}

static bool blocks(const Shortest *graph, Segment wall, Segment line)
{
    float least_m = graph->radius_m - SLACK_M;
    return (straddles(wall, line) && straddles(line, wall)) ||
           distance_to(line, wall.a) < least_m || distance_to(line, wall.b) < least_m ||
           distance_to(wall, line.a) < least_m || distance_to(wall, line.b) < least_m;
}

static uint32_t square_of(const Shortest *graph, float metres)
{
    return metres < 0 ? 0 : min_u32((uint32_t)(metres / SQUARE_M), graph->side - 1);
}

static bool is_clear(Shortest *graph, Segment line)
{
    Vec2 direction = vec2_toward(line.a, line.b, (Vec2){1, 0});
    uint32_t sector = (uint32_t)((direction.x + 1) * (SECTORS / 4.0f - 1)) * 2 + (direction.y > 0);
    if (blocks(graph, graph->walls.items[graph->blockers[sector]], line)) {
        return false;
    }
    uint32_t steps = (uint32_t)(vec2_distance(line.a, line.b) / SQUARE_M + 1.5f);
    for (uint32_t step = 0; step < steps; step++) {
        Vec2 at = vec2_along(line.a, direction, (float)step * SQUARE_M);
        ARRAY_EACH (
            const uint32_t, wall,
            &graph->squares[square_of(graph, at.y) * graph->side + square_of(graph, at.x)]) {
            if (blocks(graph, graph->walls.items[*wall], line)) {
                graph->blockers[sector] = *wall;
                return false;
            }
        }
    }
    return true;
}

// A square lists the walls that a disc could touch within half a step of it.
static void add_wall(Shortest *graph, Segment wall)
{
    float reach_m = SQUARE_M / 2 + graph->radius_m;
    Box box = ring_bounds((Ring){(Vec2[]){wall.a, wall.b}, 2});
    for (uint32_t row = square_of(graph, box.low.y - reach_m);
         row <= square_of(graph, box.high.y + reach_m); row++) {
        for (uint32_t column = square_of(graph, box.low.x - reach_m);
             column <= square_of(graph, box.high.x + reach_m); column++) {
            ARRAY_PUSH(&graph->squares[row * graph->side + column], graph->walls.count);
        }
    }
    ARRAY_PUSH(&graph->walls, wall);
}

// On the outer side of the turn. Posts inside obstacles do no harm: no line reaches them.
static void add_posts(Shortest *graph, Vec2 before, Vec2 corner, Vec2 after)
{
    Vec2 in = vec2_toward(before, corner, (Vec2){1, 0});
    Vec2 out = vec2_toward(corner, after, in);
    float turn = vec2_heading((Vec2){vec2_dot(in, out), vec2_cross(in, out)});
    turn = turn > 180 ? turn - 360 : turn;
    Vec2 normal = turn > 0 ? (Vec2){in.y, -in.x} : (Vec2){-in.y, in.x};
    int count = (int)ceilf(fabsf(turn) / ARC_STEP_DEGREES);
    for (int i = 0; i < count; i++) {
        float half_step = turn / (float)(2 * count);
        Vec2 outward = vec2_rotate(normal, vec2_from_heading(half_step * (float)(2 * i + 1)));
        Vec2 point = vec2_along(corner, outward, graph->radius_m / vec2_from_heading(half_step).x);
        if (box_contains((Box){{0, 0}, graph->ground->size}, point)) {
            ARRAY_PUSH(&graph->posts, (Post){point, outward});
        }
    }
}

static void add_ring(Shortest *graph, Ring ring)
{
    for (uint32_t i = 0; i < ring.count; i++) {
        Vec2 corner = ring.points[(i + 1) % ring.count];
        add_wall(graph, (Segment){ring.points[i], corner});
        add_posts(graph, ring.points[i], corner, ring.points[(i + 2) % ring.count]);
    }
}

Shortest *shortest_create(const Ground *ground, float radius_m)
{
    Shortest *graph = MEMORY_NEW(Shortest, 1);
    Vec2 size = ground->size;
    graph->ground = ground;
    graph->radius_m = radius_m;
    graph->side = (uint32_t)(fmaxf(size.x, size.y) / SQUARE_M) + 1;
    graph->squares = MEMORY_NEW(IdArray, graph->side * graph->side);
    add_ring(graph, (Ring){(Vec2[]){{0, 0}, {size.x, 0}, size, {0, size.y}}, 4});
    for (uint32_t i = 0; i < ground->obstacle_count; i++) {
        for (uint32_t ring = 0; ring < ground->obstacles[i].polygon.ring_count; ring++) {
            add_ring(graph, ground->obstacles[i].polygon.rings[ring]);
        }
    }
    graph->progress = MEMORY_NEW(Progress, graph->posts.count);
    return graph;
}

void shortest_free(Shortest *graph)
{
    for (uint32_t i = 0; i < graph->side * graph->side; i++) {
        ARRAY_FREE(&graph->squares[i]);
    }
    for (uint32_t i = 0; i < graph->posts.count; i++) {
        ARRAY_FREE(&graph->progress[i].in_sight);
    }
    free(graph->squares);
    free(graph->progress);
    ARRAY_FREE(&graph->walls);
    ARRAY_FREE(&graph->posts);
    free(graph);
}

// A shortest way only ever touches an arc: it meets a post within half a step of sideways.
static bool grazes(Post post, Vec2 other)
{
    const float sine_squared = 0.15f;
    Vec2 line = vec2_sub(other, post.point);
    float outward = vec2_dot(line, post.outward);
    return outward * outward <= sine_squared * vec2_dot(line, line);
}

static const IdArray *posts_in_sight(Shortest *graph, uint32_t id)
{
    Progress *progress = &graph->progress[id];
    Post post = graph->posts.items[id];
    for (uint32_t i = 0; i < graph->posts.count && !progress->has_looked; i++) {
        Post other = graph->posts.items[i];
        if (grazes(post, other.point) && grazes(other, post.point) &&
            is_clear(graph, (Segment){post.point, other.point})) {
            ARRAY_PUSH(&progress->in_sight, i);
        }
    }
    progress->has_looked = true;
    return &progress->in_sight;
}

static void offer(Shortest *graph, IdArray *open, uint32_t id, float walked_m, Vec2 to)
{
    Progress *progress = &graph->progress[id];
    if (walked_m < progress->walked_m) {
        if (isinf(progress->walked_m)) {
            ARRAY_PUSH(open, id);
        }
        progress->walked_m = walked_m;
        progress->estimate_m = walked_m + vec2_distance(graph->posts.items[id].point, to);
    }
}

static uint32_t take_best(const Shortest *graph, IdArray *open)
{
    uint32_t best = 0;
    for (uint32_t i = 1; i < open->count; i++) {
        if (graph->progress[open->items[i]].estimate_m <
            graph->progress[open->items[best]].estimate_m) {
            best = i;
        }
    }
    uint32_t id = open->items[best];
    ARRAY_SWAP_REMOVE(open, best);
    return id;
}

// A*. The estimate of a post that sees the goal is exact, so the first such post ends it.
float shortest_way_m(Shortest *graph, Vec2 from, Vec2 to)
{
    if (is_clear(graph, (Segment){from, to})) {
        return vec2_distance(from, to);
    }
    IdArray open = {0};
    for (uint32_t i = 0; i < graph->posts.count; i++) {
        Vec2 point = graph->posts.items[i].point;
        graph->progress[i].walked_m = INFINITY;
        if (is_clear(graph, (Segment){from, point})) {
            offer(graph, &open, i, vec2_distance(from, point), to);
        }
    }
    float length_m = INFINITY;
    while (open.count > 0) {
        uint32_t id = take_best(graph, &open);
        Vec2 point = graph->posts.items[id].point;
        if (is_clear(graph, (Segment){point, to})) {
            length_m = graph->progress[id].estimate_m;
            break;
        }
        const IdArray *in_sight = posts_in_sight(graph, id);
        ARRAY_EACH (const uint32_t, next, in_sight) {
            float leg_m = vec2_distance(point, graph->posts.items[*next].point);
            offer(graph, &open, *next, graph->progress[id].walked_m + leg_m, to);
        }
    }
    ARRAY_FREE(&open);
    return length_m;
}
