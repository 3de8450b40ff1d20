#include "space/walking/route_queue.h"

#include <string.h>

// A search costs 1, and more with the square of the distance in these, until it is cut short.
#define SEARCH_UNIT_M 25.0f
#define DEAREST_SEARCH 12.0f

// What a tick may spend on searches.
enum {
    LEAST_BUDGET = 512,
    WALKERS_PER_EXTRA_BUDGET = 64,
};

void route_queue_init(RouteQueue *queue, Ledger *ledger)
{
    LEDGER_ARRAY(ledger, &queue->urgent);
    LEDGER_ARRAY(ledger, &queue->ordinary);
}

void route_queue_join(RouteQueue *queue, const Walker *walker)
{
    Walk *walk = walker->walk;
    Urgency urgency = walker->body->has_right_of_way ? URGENCY_HIGH : URGENCY_LOW;
    if (walk->wants_route && walk->queued_with < urgency) {
        walk->queued_with = urgency;
        ARRAY_PUSH(urgency == URGENCY_HIGH ? &queue->urgent : &queue->ordinary, walker->id);
    }
}

static float search_cost(const Walker *walker)
{
    float units = vec2_distance(walker->body->position, walker->route->end) / SEARCH_UNIT_M;
    return min_float(1 + units * units, DEAREST_SEARCH);
}

// Returns what is left of the budget.
static float serve_line(IdArray *line, const Roster *roster, float budget, IdArray *served)
{
    uint32_t taken = 0;
    for (; taken < line->count && budget > 0; taken++) {
        Walker walker = roster_walker(roster, line->items[taken]);
        // One who became urgent while it waited is in both lines.
        if (walker.walk->wants_route && walker.walk->queued_with != URGENCY_NONE) {
            ARRAY_PUSH(served, walker.id);
            budget -= search_cost(&walker);
        }
        walker.walk->queued_with = URGENCY_NONE;
    }
    if (taken > 0) {
        line->count -= taken;
        memmove(line->items, line->items + taken, line->count * sizeof *line->items);
    }
    return budget;
}

void route_queue_serve(RouteQueue *queue, const Roster *roster, IdArray *served)
{
    served->count = 0;
    float budget = LEAST_BUDGET + (float)roster->bodies.count / WALKERS_PER_EXTRA_BUDGET;
    budget = serve_line(&queue->urgent, roster, budget, served);
    serve_line(&queue->ordinary, roster, budget, served);
}
