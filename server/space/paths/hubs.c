#include "space/paths/hubs.h"

#include "base/memory.h"

#include <string.h>

// Near the goal a guess that is too long would hide the shortest way. Further off that matters
// less, and a guess from the middle of the bracket leads there with less searching. Both are in
// spacings.
#define CAUTION_WITHIN 3.0f
#define CAUTION_FADES_OVER 8.0f
#define MOST_BOLDNESS 0.7f
// The table's walks go by way of vertices and hubs, so they are a little too long. That matters
// only to a short walk, whose length is a small difference between large figures.
#define TABLE_ERROR_PART 0.04f
#define MOST_TABLE_ERROR_M 4.0f

Compass compass_create(const Hubs *hubs)
{
    return (Compass){.hubs = hubs, .rests = MEMORY_NEW(Bracket, hubs->count)};
}

void compass_free(Compass *compass)
{
    ARRAY_FREE(&compass->spokes);
    free(compass->rests);
}

static void add_goal_spoke(Compass *compass, Spoke spoke)
{
    ARRAY_EACH (Spoke, known, &compass->spokes) {
        if (known->hub == spoke.hub) {
            known->length_m = min_float(known->length_m, spoke.length_m);
            return;
        }
    }
    ARRAY_PUSH(&compass->spokes, spoke);
}

void compass_aim(Compass *compass, const Navmesh *mesh, MeshSpot goal)
{
    const Hubs *hubs = compass->hubs;
    memset(compass->rests, 0, hubs->count * sizeof(Bracket));
    compass->spokes.count = 0;
    uint32_t first = mesh->polygons.items[goal.polygon].edge;
    const MeshEdge *edge = &mesh->edges.items[first];
    do {
        float apart_m = vec2_distance(edge->start, goal.point);
        const uint32_t *starts = &hubs->spoke_starts[edge->vertex];
        for (uint32_t i = starts[0]; i < starts[1]; i++) {
            Spoke spoke = hubs->spokes[i];
            add_goal_spoke(compass, (Spoke){spoke.hub, spoke.length_m + apart_m});
        }
    } while (edge++->next != first);
}

// The triangle inequality, for a walk that begins or ends a spoke away from a known one.
static Bracket narrow(Bracket bracket, Bracket known, float spoke_m)
{
    return (Bracket){max_float(bracket.least_m, known.least_m - spoke_m),
                     min_float(bracket.most_m, known.most_m + spoke_m)};
}

static Bracket hub_rest(Compass *compass, uint32_t hub)
{
    if (compass->rests[hub].most_m == 0) {
        const Hubs *hubs = compass->hubs;
        Bracket rest = {0, INFINITY};
        ARRAY_EACH (const Spoke, last, &compass->spokes) {
            float between_m = hubs->between_m[last->hub * hubs->count + hub];
            float least_m = between_m - min_float(TABLE_ERROR_PART * between_m, MOST_TABLE_ERROR_M);
            rest = narrow(rest, (Bracket){least_m, between_m}, last->length_m);
        }
        compass->rests[hub] = rest;
    }
    return compass->rests[hub];
}

float compass_rest_m(Compass *compass, uint32_t vertex)
{
    const Hubs *hubs = compass->hubs;
    Bracket rest = {0, INFINITY};
    for (uint32_t i = hubs->spoke_starts[vertex]; i < hubs->spoke_starts[vertex + 1]; i++) {
        rest = narrow(rest, hub_rest(compass, hubs->spokes[i].hub), hubs->spokes[i].length_m);
    }
    if (rest.most_m == INFINITY) {
        return 0;
    }
    float boldness = (rest.least_m / hubs->spacing_m - CAUTION_WITHIN) / CAUTION_FADES_OVER;
    return rest.least_m + clamp_float(boldness, 0, MOST_BOLDNESS) * (rest.most_m - rest.least_m);
}
