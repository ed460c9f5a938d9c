// A crowd in DetourCrowd, on a mesh from Recast. with_detour.rs builds it, and talks to it by
// pipes.
//
// It reads the settings, the open cells and the starts. Then `t` has it tick and `p` has it print
// the positions. Each answer is one line.

#include <DetourCrowd.h>
#include <DetourNavMeshBuilder.h>
#include <Recast.h>

#include <array>
#include <cmath>
#include <cstdlib>
#include <iostream>
#include <string>
#include <vector>

namespace {

using Point = std::array<float, 3>;

constexpr float HEIGHT = 2;

struct Course {
    int width = 0, depth = 0;
    float radius = 0, speed = 0, range = 0, dt = 0;
    std::vector<std::string> rows;
    std::vector<Point> starts;
};

void require(bool holds, const char *what) {
    if (!holds) {
        std::cerr << "detour: cannot " << what << '\n';
        std::exit(EXIT_FAILURE);
    }
}

Course read() {
    Course course;
    size_t units = 0;
    std::cin >> course.width >> course.depth >> units;
    std::cin >> course.radius >> course.speed >> course.range >> course.dt;
    course.rows.resize(course.depth);
    course.starts.resize(units);
    for (std::string &row : course.rows) {
        std::cin >> row;
    }
    for (Point &start : course.starts) {
        std::cin >> start[0] >> start[2];
    }
    require(!std::cin.fail(), "read the course");
    return course;
}

// The steps of Recast's sample of a solo mesh. The floor is flat, so it needs no detail mesh.
void bake(const Course &course, dtNavMesh &mesh) {
    constexpr int VOXELS = 3, HEADROOM = 10, CLIMB = 1, SMALLEST = 64, MERGED = 400;
    constexpr float VOXEL = 1.0F / VOXELS, RISE = HEIGHT / HEADROOM, EDGE_ERROR = 1.3F;
    constexpr int LONGEST_EDGE = 12 * VOXELS;
    const Point low{},
        high{static_cast<float>(course.width), 2 * HEIGHT, static_cast<float>(course.depth)};
    rcContext context;
    rcHeightfield solid;
    require(rcCreateHeightfield(&context, solid, course.width * VOXELS, course.depth * VOXELS,
                                low.data(), high.data(), VOXEL, RISE),
            "make the heightfield");
    for (int z = 0; z < solid.height; z++) {
        for (int x = 0; x < solid.width; x++) {
            if (course.rows[z / VOXELS][x / VOXELS] == '.') {
                rcAddSpan(&context, solid, x, z, 0, 1, RC_WALKABLE_AREA, CLIMB);
            }
        }
    }
    rcCompactHeightfield &open = *rcAllocCompactHeightfield();
    rcContourSet &contours = *rcAllocContourSet();
    rcPolyMesh &polygons = *rcAllocPolyMesh();
    const int margin = static_cast<int>(std::lround(course.radius * VOXELS));
    require(rcBuildCompactHeightfield(&context, HEADROOM, CLIMB, solid, open) &&
                rcErodeWalkableArea(&context, margin, open) &&
                rcBuildDistanceField(&context, open) &&
                rcBuildRegions(&context, open, 0, SMALLEST, MERGED) &&
                rcBuildContours(&context, open, EDGE_ERROR, LONGEST_EDGE, contours) &&
                rcBuildPolyMesh(&context, contours, DT_VERTS_PER_POLYGON, polygons),
            "bake the mesh");

    const std::vector<unsigned short> walkable(polygons.npolys, 1);
    dtNavMeshCreateParams tile{};
    tile.verts = polygons.verts;
    tile.vertCount = polygons.nverts;
    tile.polys = polygons.polys;
    tile.polyAreas = polygons.areas;
    tile.polyFlags = walkable.data();
    tile.polyCount = polygons.npolys;
    tile.nvp = polygons.nvp;
    tile.walkableHeight = HEIGHT;
    tile.walkableRadius = course.radius;
    tile.walkableClimb = CLIMB * RISE;
    rcVcopy(tile.bmin, polygons.bmin);
    rcVcopy(tile.bmax, polygons.bmax);
    tile.cs = VOXEL;
    tile.ch = RISE;
    tile.buildBvTree = true;
    unsigned char *data = nullptr;
    int size = 0;
    require(dtCreateNavMeshData(&tile, &data, &size) &&
                dtStatusSucceed(mesh.init(data, size, DT_TILE_FREE_DATA)),
            "load the mesh");
    rcFreePolyMesh(&polygons);
    rcFreeContourSet(&contours);
    rcFreeCompactHeightfield(&open);
}

// Each agent makes for the east edge. Paths come from a slow queue, so they join in batches, and
// time stands still until a batch has all of its paths.
void muster(const Course &course, dtCrowd &crowd) {
    constexpr int BATCH = 256;
    dtCrowdAgentParams body{};
    body.radius = course.radius;
    body.height = HEIGHT;
    body.maxAcceleration = 8;
    body.maxSpeed = course.speed;
    body.collisionQueryRange = course.range;
    body.pathOptimizationRange = 30 * course.radius;
    body.separationWeight = 2;
    body.updateFlags = DT_CROWD_SEPARATION;
    int waiting = 0;
    for (int count = 0; count < crowd.getAgentCount(); count++) {
        const Point &start = course.starts[count];
        const Point edge{static_cast<float>(course.width) - 0.5F, 0, start[2]};
        Point goal{};
        dtPolyRef polygon = 0;
        crowd.getNavMeshQuery()->findNearestPoly(edge.data(), crowd.getQueryExtents(),
                                                 crowd.getFilter(0), &polygon, goal.data());
        require(crowd.requestMoveTarget(crowd.addAgent(start.data(), &body), polygon, goal.data()),
                "send an agent");
        const bool is_due = (count + 1) % BATCH == 0 || count + 1 == crowd.getAgentCount();
        while (is_due && waiting <= count) {
            const unsigned char state = crowd.getAgent(waiting)->targetState;
            require(state != DT_CROWDAGENT_TARGET_FAILED, "find a path");
            if (state == DT_CROWDAGENT_TARGET_VALID) {
                waiting++;
            } else {
                crowd.update(0, nullptr);
            }
        }
    }
}

} // namespace

int main() {
    const Course course = read();
    dtNavMesh mesh;
    bake(course, mesh);
    dtCrowd crowd;
    require(crowd.init(static_cast<int>(course.starts.size()), course.radius, &mesh),
            "make the crowd");
    muster(course, crowd);
    for (char command = 0; std::cin >> command;) {
        if (command == 't') {
            crowd.update(course.dt, nullptr);
        }
        for (int agent = 0; command == 'p' && agent < crowd.getAgentCount(); agent++) {
            const float *position = crowd.getAgent(agent)->npos;
            std::cout << position[0] << ' ' << position[2] << ' ';
        }
        std::cout << '\n' << std::flush;
    }
}
