// DetourCrowd, on a navmesh of one polygon, steered by velocity so that it pays for no path.
#include <recastnavigation/DetourCommon.h>
#include <recastnavigation/DetourCrowd.h>
#include <recastnavigation/DetourNavMeshBuilder.h>

#include <cmath>
#include <memory>
#include <vector>

#include "contender.h"

namespace
{

constexpr float NEIGHBOUR_RANGE_M = 3;
constexpr float ACCELERATION_MPS2 = 8;
constexpr float HEIGHT_M = 1.8f;
// Its proximity grid numbers four entries for each agent with 16 bits.
constexpr uint32_t MOST_AGENTS = 16383;

struct Crowd {
    dtNavMesh mesh;
    dtCrowd detour;
    std::vector<Vec2> goals;
};

bool build_square(dtNavMesh &mesh, float side_m)
{
    constexpr unsigned short none = 0xffff;
    const unsigned short vertices[] = {0, 0, 0, 0, 0, 1, 1, 0, 1, 1, 0, 0};
    const unsigned short polygon[] = {0, 1, 2, 3, none, none, none, none};
    const unsigned short flags = 1;
    const unsigned char area = 0;
    dtNavMeshCreateParams square{};
    square.verts = vertices;
    square.vertCount = 4;
    square.polys = polygon;
    square.polyFlags = &flags;
    square.polyAreas = &area;
    square.polyCount = 1;
    square.nvp = 4;
    square.cs = side_m;
    square.ch = 1;
    dtVset(square.bmax, side_m, 1, side_m);
    unsigned char *data = nullptr;
    int size = 0;
    return dtCreateNavMeshData(&square, &data, &size) &&
           dtStatusSucceed(mesh.init(data, size, DT_TILE_FREE_DATA));
}

void *create(const Scene *scene)
{
    auto crowd = std::make_unique<Crowd>();
    if (scene->count > MOST_AGENTS || !build_square(crowd->mesh, scene->ground.size.x) ||
        !crowd->detour.init(int(scene->count), SCENE_RADIUS_M, &crowd->mesh)) {
        return nullptr;
    }
    dtCrowdAgentParams agent{};
    agent.radius = SCENE_RADIUS_M;
    agent.height = HEIGHT_M;
    agent.maxAcceleration = ACCELERATION_MPS2;
    agent.maxSpeed = SCENE_SPEED_MPS;
    agent.collisionQueryRange = NEIGHBOUR_RANGE_M;
    agent.updateFlags = DT_CROWD_OBSTACLE_AVOIDANCE;
    for (uint32_t i = 0; i < scene->count; i++) {
        const float at[] = {scene->starts[i].x, 0, scene->starts[i].y};
        crowd->detour.addAgent(at, &agent);
    }
    crowd->goals.resize(scene->count);
    return crowd.release();
}

void destroy(void *crowd)
{
    delete static_cast<Crowd *>(crowd);
}

void send(void *crowd, uint32_t wanderer, Vec2 goal)
{
    static_cast<Crowd *>(crowd)->goals[wanderer] = goal;
}

Vec2 position(void *crowd, uint32_t wanderer)
{
    const float *xyz = static_cast<Crowd *>(crowd)->detour.getAgent(int(wanderer))->npos;
    return {xyz[0], xyz[2]};
}

void step(void *opaque, float seconds)
{
    auto *crowd = static_cast<Crowd *>(opaque);
    for (uint32_t i = 0; i < crowd->goals.size(); i++) {
        Vec2 way = vec2_toward(position(crowd, i), crowd->goals[i], {0, 0});
        const float velocity[] = {way.x * SCENE_SPEED_MPS, 0, way.y * SCENE_SPEED_MPS};
        crowd->detour.requestMoveVelocity(int(i), velocity);
    }
    crowd->detour.update(seconds, nullptr);
}

} // namespace

const Contender DETOUR_CROWD = {"DetourCrowd", create, destroy, send, step, position};
