#include "format/graph.h"

#include "base/memory.h"

enum {
    MOST_CYCLES_NAMED = 20,
    MOST_NAMES_IN_CYCLE = 12,
};

typedef struct {
    uint32_t next_edge;
    uint32_t end_edge;
    uint32_t depth; // its place on the path, while it is on it
    bool is_reached;
    bool is_done;
} Visit;

// Depth first, with its own stack: a chain may be thousands long.
typedef struct {
    const Graph *graph;
    Visit *visits;
    IdArray path;
    IdArray order;
    uint32_t cycle_count;
} Search;

static int compare_edges(const void *a, const void *b)
{
    const GraphEdge *left = a;
    const GraphEdge *right = b;
    int order = array_compare_ids(&left->from, &right->from);
    return order ? order : array_compare_ids(&left->to, &right->to);
}

// The edge by which the path leaves the node at this depth.
static const GraphEdge *edge_taken(const Search *search, uint32_t depth)
{
    return &search->graph->edges.items[search->visits[search->path.items[depth]].next_edge - 1];
}

static void report_cycle(const Search *search, uint32_t first_depth)
{
    const Graph *graph = search->graph;
    uint32_t blamed = search->path.count - 1;
    while (!edge_taken(search, blamed)->item) {
        assert(blamed > first_depth);
        blamed--;
    }
    uint32_t length = search->path.count - first_depth;
    Text cycle = {0};
    uint32_t named_count = 0;
    for (uint32_t i = 0; i < length && named_count <= MOST_NAMES_IN_CYCLE; i++) {
        uint32_t node = search->path.items[first_depth + (blamed - first_depth + i) % length];
        if (node < names_count(graph->names)) {
            bool has_room = named_count++ < MOST_NAMES_IN_CYCLE;
            text_printf(&cycle, "%s -> ", has_room ? names_get(graph->names, node) : "...");
        }
    }
    ITEM_FAULT(edge_taken(search, blamed)->item, "%s: %s%s; %s", graph->problem,
               text_string(&cycle), names_get(graph->names, search->path.items[blamed]),
               graph->advice);
    ARRAY_FREE(&cycle);
}

static void enter(Search *search, uint32_t node)
{
    search->visits[node].is_reached = true;
    search->visits[node].depth = search->path.count;
    ARRAY_PUSH(&search->path, node);
}

static void reach(Search *search, uint32_t node)
{
    const Visit *visit = &search->visits[node];
    if (!visit->is_reached) {
        enter(search, node);
    } else if (!visit->is_done && search->cycle_count++ < MOST_CYCLES_NAMED) {
        report_cycle(search, visit->depth);
    }
}

static void search_from(Search *search, uint32_t root)
{
    enter(search, root);
    while (search->path.count) {
        uint32_t node = search->path.items[search->path.count - 1];
        Visit *visit = &search->visits[node];
        if (visit->next_edge < visit->end_edge) {
            reach(search, search->graph->edges.items[visit->next_edge++].to);
        } else {
            visit->is_done = true;
            search->path.count--;
            ARRAY_PUSH(&search->order, node);
        }
    }
}

IdArray graph_sort(Graph *graph)
{
    Search search = {graph, MEMORY_NEW(Visit, graph->node_count)};
    ARRAY_SORT(&graph->edges, compare_edges);
    for (uint32_t i = 0; i < graph->edges.count; i++) {
        Visit *visit = &search.visits[graph->edges.items[i].from];
        visit->next_edge = visit->end_edge ? visit->next_edge : i;
        visit->end_edge = i + 1;
    }
    for (uint32_t node = 0; node < graph->node_count; node++) {
        if (!search.visits[node].is_reached) {
            search_from(&search, node);
        }
    }
    free(search.visits);
    ARRAY_FREE(&search.path);
    ARRAY_FREE(&graph->edges);
    return search.order;
}
