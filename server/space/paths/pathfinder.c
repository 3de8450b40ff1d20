#include "space/paths/pathfinder.h"

#include "base/frontier.h"
#include "base/memory.h"
#include "space/paths/window.h"

// The rest of the way counts a little more than what is walked. Ways that are nearly as short are
// then left alone, and the one found is longer than the shortest by at most this factor.
#define HASTE 1.06f
// Lengths this close are a tie, which rounding must not decide.
#define TIE_M 0.002f
#define INSET_M 0.01f
// The hubs err by about their spacing, so a search is cut short only this many from either end.
#define HORIZON_SPACINGS 4.0f

// The best way found so far to a vertex, or to the start or the goal, which follow the vertices.
typedef struct {
    float walked_m; // INFINITY if there is none
    float rest_m;   // the hubs' guess at the rest; negative until the search comes near
    uint32_t previous;
} Visit;

// What can be seen from a source, as it enters a polygon by an edge. Without an edge it stands for
// the source itself, which has yet to shine.
typedef struct {
    Cone cone;
    uint32_t source;
    uint32_t edge;
    float walked_m; // to the source; a shorter way there makes the beam stale
} Beam;

struct Pathfinder {
    const Navmesh *mesh;
    Compass compass; // without hubs in a flood, which has no goal
    uint32_t start_id;
    uint32_t goal_id;
    Vec2 start;
    MeshSpot goal;
    float most_cost_m;
    uint32_t enough_corners;
    // Every vertex shines all around. Slow, but sure to get through polygons that have no area.
    bool is_thorough;

    Visit *visits;
    IdArray touched;
    ARRAY(Beam) beams;
    IdArray spare_beams;
    Frontier frontier;
    ARRAY(Vec2) corners;
};

static const Visit UNVISITED = {INFINITY, -1, NONE};

static Vec2 point_of(const Pathfinder *finder, uint32_t id)
{
    if (id < finder->start_id) {
        return finder->mesh->vertices.items[id].point;
    }
    return id == finder->start_id ? finder->start : finder->goal.point;
}

static inline Visit *visit(Pathfinder *finder, uint32_t id)
{
    Visit *known = &finder->visits[id];
    if (known->rest_m < 0) {
        bool has_guess = finder->compass.hubs && id < finder->start_id;
        known->rest_m = has_guess ? compass_rest_m(&finder->compass, id) : 0;
        ARRAY_PUSH(&finder->touched, id);
    }
    return known;
}

static float cost_of(Crossing crossing)
{
    return crossing.before_m + HASTE * crossing.after_m;
}

static inline void queue(Pathfinder *finder, float cost_m, Beam beam)
{
    if (cost_m > finder->most_cost_m) {
        return;
    }
    if (finder->spare_beams.count == 0) {
        ARRAY_PUSH(&finder->spare_beams, finder->beams.count);
        ARRAY_PUSH(&finder->beams, beam);
    }
    uint32_t slot = finder->spare_beams.items[--finder->spare_beams.count];
    finder->beams.items[slot] = beam;
    frontier_push(&finder->frontier, cost_m, slot);
}

// Which way a walk may bend at a vertex: 1 for left, -1 for right, or 0 if it casts no shadow.
static int bend_at(const MeshVertex *vertex, Vec2 heading)
{
    double first = navmesh_side(heading, vertex->first_wall);
    double last = navmesh_side(heading, vertex->last_wall);
    if (!vertex->is_corner || first * last < 0) {
        return 0;
    }
    return first + last < 0 ? -1 : 1;
}

// A beam has lit a vertex or the goal, which is `offset` from its source.
static inline void reach(Pathfinder *finder, const Beam *beam, uint32_t id, Vec2 offset)
{
    float walked_m = beam->walked_m + vec2_length(offset);
    if (walked_m >= finder->visits[id].walked_m - TIE_M) {
        return;
    }
    Visit *known = visit(finder, id);
    known->walked_m = walked_m;
    known->previous = beam->source;
    if (id == finder->goal_id || finder->is_thorough ||
        bend_at(&finder->mesh->vertices.items[id], offset)) {
        float straight_m =
            finder->compass.hubs ? vec2_distance(point_of(finder, id), finder->goal.point) : 0;
        queue(finder, cost_of((Crossing){walked_m, max_float(straight_m, known->rest_m)}),
              (Beam){.source = id, .edge = NONE, .walked_m = walked_m});
    }
}

// Queues the part of a beam that leaves by an edge. `ends` leads from the source to its ends.
static void pass_edge(Pathfinder *finder, Beam beam, const MeshEdge *edge, Cone ends)
{
    Window window = window_open(ends, beam.cone);
    const Visit *right = visit(finder, edge->vertex);
    const Visit *left = visit(finder, finder->mesh->edges.items[edge->next].vertex);
    // A beam is useless if a known way to an end of the edge, and on along it, is shorter.
    float walked_m = beam.walked_m - 2 * TIE_M;
    if (right->walked_m + window.last_m < walked_m + window_distance_m(&window, window.last_m) ||
        left->walked_m + window.length_m - window.first_m <
            walked_m + window_distance_m(&window, window.first_m)) {
        return;
    }
    float cost_m;
    if (finder->compass.hubs) {
        Vec2 goal = window_local(&window, vec2_sub(finder->goal.point, edge->start));
        cost_m = max_float(cost_of(window_pass_to(&window, goal)),
                           cost_of(window_pass_between(&window, right->rest_m, left->rest_m)));
    } else {
        cost_m = window_distance_m(&window, window_clamp(&window, window.source.x));
    }
    beam.edge = edge->twin;
    queue(finder, beam.walked_m + cost_m, beam);
}

static void look_for_goal(Pathfinder *finder, const Beam *beam, Vec2 source)
{
    Vec2 goal = vec2_sub(finder->goal.point, source);
    if (navmesh_side(beam->cone.right, goal) >= 0 && navmesh_side(goal, beam->cone.left) >= 0) {
        reach(finder, beam, finder->goal_id, goal);
    }
}

// Carries a beam across the polygon that it has entered.
static void cross_polygon(Pathfinder *finder, const Beam *beam)
{
    const MeshEdge *edges = finder->mesh->edges.items;
    Vec2 source = point_of(finder, beam->source);
    Cone cone = beam->cone;
    if (edges[beam->edge].polygon == finder->goal.polygon) {
        look_for_goal(finder, beam, source);
    }
    // Seen from the source, the other edges follow each other from right to left.
    const MeshEdge *edge = &edges[edges[beam->edge].next];
    Cone ends = {.left = vec2_sub(edge->start, source)};
    for (; edge != &edges[beam->edge]; edge = &edges[edge->next]) {
        ends = (Cone){ends.left, vec2_sub(edges[edge->next].start, source)};
        if (navmesh_side(cone.right, ends.left) < 0) {
            continue;
        }
        double room = navmesh_side(ends.left, cone.left);
        if (room >= 0) {
            reach(finder, beam, edges[edge->next].vertex, ends.left);
        }
        Beam part = *beam;
        part.cone.right = navmesh_side(cone.right, ends.right) > 0 ? ends.right : cone.right;
        part.cone.left = room > 0 ? ends.left : cone.left;
        if (edge->twin != NONE && navmesh_side(part.cone.right, part.cone.left) > 0) {
            pass_edge(finder, part, edge, ends);
        }
        if (room < 0) {
            break;
        }
    }
}

// Lights a polygon from a source in it or on it: all of it, or what lies to the `bend` side of
// `heading`.
static void light_polygon(Pathfinder *finder, Beam beam, uint32_t first, Vec2 heading, int bend)
{
    const MeshEdge *edges = finder->mesh->edges.items;
    Vec2 source = point_of(finder, beam.source);
    if (edges[first].polygon == finder->goal.polygon) {
        reach(finder, &beam, finder->goal_id, vec2_sub(finder->goal.point, source));
    }
    const MeshEdge *edge = &edges[first];
    do {
        const MeshEdge *next = &edges[edge->next];
        Cone ends = {vec2_sub(edge->start, source), vec2_sub(next->start, source)};
        double right = bend * navmesh_side(heading, ends.right);
        double left = bend * navmesh_side(heading, ends.left);
        if (left >= 0) {
            reach(finder, &beam, next->vertex, ends.left);
        }
        bool is_lit = bend == 0 || (bend > 0 ? left : right) > 0;
        if (is_lit && edge->twin != NONE && navmesh_side(ends.right, ends.left) > 0) {
            beam.cone = (Cone){right < 0 ? heading : ends.right, left < 0 ? heading : ends.left};
            pass_edge(finder, beam, edge, ends);
        }
        edge = next;
    } while (edge != &edges[first]);
}

static void shine(Pathfinder *finder, Beam beam)
{
    const MeshVertex *vertex = &finder->mesh->vertices.items[beam.source];
    uint32_t previous = finder->visits[beam.source].previous;
    Vec2 heading = {0, 0};
    int bend = 0;
    if (previous != NONE && !finder->is_thorough) {
        heading = vec2_sub(vertex->point, point_of(finder, previous));
        bend = bend_at(vertex, heading);
    }
    for (uint32_t edge = vertex->edge; edge != NONE; edge = navmesh_turn(finder->mesh, edge)) {
        light_polygon(finder, beam, edge, heading, bend);
    }
}

static uint32_t count_corners(const Pathfinder *finder, uint32_t last)
{
    uint32_t count = 0;
    for (uint32_t id = last; id != finder->start_id; id = finder->visits[id].previous) {
        count++;
    }
    return count;
}

static bool is_far_enough(const Pathfinder *finder, uint32_t corner)
{
    const Hubs *hubs = finder->compass.hubs;
    const Visit *known = &finder->visits[corner];
    return hubs && min_float(known->walked_m, known->rest_m) > HORIZON_SPACINGS * hubs->spacing_m &&
           count_corners(finder, corner) >= finder->enough_corners;
}

// Returns where it stopped: at the goal, at a corner far enough on the way, or at NONE.
static uint32_t spread(Pathfinder *finder)
{
    while (finder->frontier.count > 0) {
        uint32_t slot = frontier_pop(&finder->frontier);
        Beam beam = finder->beams.items[slot];
        ARRAY_PUSH(&finder->spare_beams, slot);
        const Visit *source = &finder->visits[beam.source];
        if (beam.walked_m > source->walked_m) {
            continue;
        }
        if (beam.edge != NONE) {
            cross_polygon(finder, &beam);
        } else if (beam.source == finder->goal_id || is_far_enough(finder, beam.source)) {
            return beam.source;
        } else {
            shine(finder, beam);
        }
    }
    return NONE;
}

static void forget(Pathfinder *finder)
{
    ARRAY_EACH (const uint32_t, id, &finder->touched) {
        finder->visits[*id] = UNVISITED;
    }
    finder->touched.count = 0;
    finder->beams.count = 0;
    finder->spare_beams.count = 0;
    finder->frontier.count = 0;
}

// From a point exactly on an edge, no beam would pass through that edge.
static Vec2 inset(const Navmesh *mesh, MeshSpot spot)
{
    uint32_t first = mesh->polygons.items[spot.polygon].edge;
    const MeshEdge *edge = &mesh->edges.items[first];
    Vec2 sum = {0, 0};
    float count = 0;
    do {
        sum = vec2_add(sum, vec2_sub(edge->start, spot.point));
        count++;
    } while (edge++->next != first);
    return vec2_along(spot.point, sum, min_float(1 / count, INSET_M / vec2_length(sum)));
}

static uint32_t search(Pathfinder *finder, uint32_t start_polygon, bool is_thorough)
{
    forget(finder);
    finder->is_thorough = is_thorough;
    visit(finder, finder->start_id)->walked_m = 0;
    light_polygon(finder, (Beam){.source = finder->start_id},
                  finder->mesh->polygons.items[start_polygon].edge, (Vec2){0, 0}, 0);
    return spread(finder);
}

Corners pathfinder_route(Pathfinder *finder, MeshSpot from, MeshSpot to, uint32_t enough)
{
    assert(from.region == to.region);
    finder->start = inset(finder->mesh, from);
    finder->goal = (MeshSpot){inset(finder->mesh, to), to.polygon, to.region};
    finder->enough_corners = enough;
    compass_aim(&finder->compass, finder->mesh, to);
    uint32_t last = search(finder, from.polygon, false);
    if (last == NONE) {
        last = search(finder, from.polygon, true);
    }
    uint32_t count = count_corners(finder, last);
    ARRAY_RESIZE(&finder->corners, count);
    for (uint32_t id = last; count > 0; id = finder->visits[id].previous) {
        finder->corners.items[--count] = point_of(finder, id);
    }
    return (Corners){finder->corners.items, finder->corners.count, last == finder->goal_id};
}

void pathfinder_flood(Pathfinder *finder, uint32_t vertex, float within_m, VertexDistances *found)
{
    assert(!finder->compass.hubs);
    forget(finder);
    finder->most_cost_m = within_m;
    visit(finder, vertex)->walked_m = 0;
    shine(finder, (Beam){.source = vertex});
    spread(finder);
    found->count = 0;
    ARRAY_EACH (const uint32_t, id, &finder->touched) {
        if (finder->visits[*id].walked_m <= within_m) {
            ARRAY_PUSH(found, (VertexDistance){*id, finder->visits[*id].walked_m});
        }
    }
}

Pathfinder *pathfinder_create(const Navmesh *mesh, const Hubs *hubs)
{
    Pathfinder *finder = MEMORY_NEW(Pathfinder, 1);
    *finder = (Pathfinder){
        .mesh = mesh,
        .compass = hubs ? compass_create(hubs) : (Compass){0},
        .start_id = mesh->vertices.count,
        .goal_id = mesh->vertices.count + 1,
        .goal.polygon = NONE,
        .most_cost_m = INFINITY,
        .visits = MEMORY_NEW(Visit, mesh->vertices.count + 2),
    };
    for (uint32_t id = 0; id <= finder->goal_id; id++) {
        finder->visits[id] = UNVISITED;
    }
    return finder;
}

void pathfinder_free(Pathfinder *finder)
{
    compass_free(&finder->compass);
    free(finder->visits);
    ARRAY_FREE(&finder->touched);
    ARRAY_FREE(&finder->beams);
    ARRAY_FREE(&finder->spare_beams);
    ARRAY_FREE(&finder->frontier);
    ARRAY_FREE(&finder->corners);
    free(finder);
}
