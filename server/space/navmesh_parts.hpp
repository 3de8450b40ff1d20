// What building and querying a navmesh share. Detour's y is up, and its z is our y.
#pragma once

#include <recastnavigation/DetourNavMesh.h>

#include <cmath>
#include <vector>

#include "space/navmesh.h"

struct Navmesh {
    dtNavMesh detour;
    std::vector<uint32_t> tile_starts; // the number of each tile's first polygon
    std::vector<uint32_t> regions;     // by polygon number

    // Polygons are numbered from 0 without gaps, which Detour's references are not.
    uint32_t number(dtPolyRef polygon) const
    {
        return tile_starts[detour.decodePolyIdTile(polygon)] + detour.decodePolyIdPoly(polygon);
    }

    // Calls visit(neighbour, a, b) with the ends of the edge that leads to each neighbour.
    template <typename Visit> void each_neighbour(dtPolyRef polygon, Visit visit) const
    {
        const dtMeshTile *tile = nullptr;
        const dtPoly *poly = nullptr;
        detour.getTileAndPolyByRefUnsafe(polygon, &tile, &poly);
        auto vertex = [&](int nth) {
            const float *xyz = &tile->verts[size_t{3} * poly->verts[nth % poly->vertCount]];
            return Vec2{xyz[0], xyz[2]};
        };
        for (unsigned i = poly->firstLink; i != DT_NULL_LINK; i = tile->links[i].next) {
            const dtLink &link = tile->links[i];
            visit(link.ref, vertex(link.edge), vertex(link.edge + 1));
        }
    }
};
