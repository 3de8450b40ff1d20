// Orders things that depend on each other, and names the cycles that make that impossible.
#pragma once

#include "format/json/item.h"

typedef struct {
    uint32_t from;
    uint32_t to;
    const Item *item; // where the author wrote it; NULL if it is implied
} GraphEdge;

// Every cycle must have an edge with an item.
typedef struct {
    ARRAY(GraphEdge) edges;
    const Names *names; // of the first nodes; any after them are left out of messages
    uint32_t node_count;
    const char *problem; // comes before the cycle in a fault
    const char *advice;  // comes after it
} Graph;

// Returns the nodes, each after those that it has edges to, but for the edges that close cycles.
// Frees the edges.
IdArray graph_sort(Graph *graph);
