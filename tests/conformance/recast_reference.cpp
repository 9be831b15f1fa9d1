#include "recast_reference.h"

#include "import/mesh_libraries.h"

#include <DetourCommon.h>
#include <DetourNavMeshBuilder.h>
#include <Recast.h>

#include <algorithm>
#include <cmath>
#include <fstream>
#include <memory>
#include <numeric>
#include <sstream>

namespace {

constexpr float STEEPEST = 45;

template <typename T> using owned = std::unique_ptr<T, void (*)(T *)>;

struct collector : parsing {
    std::vector<float> numbers;
};

bool collect(parsing *self, const parsed_node *node) {
    for (int i = 0; i < node->corners.count; i++) {
        const vertex v = node->corners.items[i];
        for (const double number : {v.x, v.y, v.z})
            static_cast<collector *>(self)->numbers.push_back(static_cast<float>(number));
    }
    return true;
}

int voxels(float metres, float voxel) {
    return static_cast<int>(std::lround(metres / voxel));
}

bool find_floor(rcContext *context, const std::vector<float> &triangles,
                const recast_settings &body, rcCompactHeightfield &floor) {
    const int corners = static_cast<int>(triangles.size() / 3), count = corners / 3;
    const int height = voxels(body.height, body.layer), climb = voxels(body.climb, body.layer);
    float min[3], max[3];
    int width, depth;
    rcCalcBounds(triangles.data(), corners, min, max);
    rcCalcGridSize(min, max, body.cell, &width, &depth);
    std::vector<int> indices(corners);
    std::iota(indices.begin(), indices.end(), 0);
    std::vector<unsigned char> areas(count);
    rcMarkWalkableTriangles(context, STEEPEST, triangles.data(), corners, indices.data(), count,
                            areas.data());
    rcHeightfield field;
    if (!rcCreateHeightfield(context, field, width, depth, min, max, body.cell, body.layer) ||
        !rcRasterizeTriangles(context, triangles.data(), areas.data(), count, field, climb))
        return false;

    /* A body of no width can stand at the very edge. */
    rcFilterLowHangingWalkableObstacles(context, climb, field);
    if (body.radius > 0) rcFilterLedgeSpans(context, height, climb, field);
    rcFilterWalkableLowHeightSpans(context, height, field);
    return rcBuildCompactHeightfield(context, height, climb, field, floor) &&
           rcErodeWalkableArea(context, voxels(body.radius, body.cell), floor);
}

} // namespace

std::vector<float> read_triangles(const char *path) {
    std::ostringstream file;
    file << std::ifstream(path, std::ios::binary).rdbuf();
    const std::string bytes = file.str();
    collector work = {{{bytes.data(), bytes.size()}, nullptr, 0, collect, {}}, {}};
    const bool read = bytes.rfind("glTF", 0) == 0 ? parse_gltf(&work, true) : parse_obj(&work);
    return read ? work.numbers : std::vector<float>();
}

bool build_navmesh(const std::vector<float> &triangles, const recast_settings &body,
                   dtNavMesh &mesh) {
    rcContext context(false);
    const owned<rcCompactHeightfield> floor(rcAllocCompactHeightfield(), rcFreeCompactHeightfield);
    const owned<rcContourSet> contours(rcAllocContourSet(), rcFreeContourSet);
    const owned<rcPolyMesh> polygons(rcAllocPolyMesh(), rcFreePolyMesh);
    const owned<rcPolyMeshDetail> detail(rcAllocPolyMeshDetail(), rcFreePolyMeshDetail);
    if (!find_floor(&context, triangles, body, *floor) || !rcBuildDistanceField(&context, *floor) ||
        !rcBuildRegions(&context, *floor, 0, 8 * 8, 20 * 20) ||
        !rcBuildContours(&context, *floor, 1.3F, voxels(12, body.cell), *contours) ||
        !rcBuildPolyMesh(&context, *contours, DT_VERTS_PER_POLYGON, *polygons) ||
        !rcBuildPolyMeshDetail(&context, *polygons, *floor, 1.8F, 0.2F, *detail))
        return false;
    std::fill_n(polygons->flags, polygons->npolys, 1);

    dtNavMeshCreateParams params = {};
    params.verts = polygons->verts;
    params.vertCount = polygons->nverts;
    params.polys = polygons->polys;
    params.polyAreas = polygons->areas;
    params.polyFlags = polygons->flags;
    params.polyCount = polygons->npolys;
    params.nvp = polygons->nvp;
    params.detailMeshes = detail->meshes;
    params.detailVerts = detail->verts;
    params.detailVertsCount = detail->nverts;
    params.detailTris = detail->tris;
    params.detailTriCount = detail->ntris;
    dtVcopy(params.bmin, polygons->bmin);
    dtVcopy(params.bmax, polygons->bmax);
    params.buildBvTree = true;
    params.cs = body.cell;
    params.ch = body.layer;
    params.walkableHeight = body.height;
    params.walkableClimb = body.climb;
    params.walkableRadius = body.radius;
    unsigned char *data;
    int size;
    return dtCreateNavMeshData(&params, &data, &size) &&
           dtStatusSucceed(mesh.init(data, size, DT_TILE_FREE_DATA));
}

bool recast_builds(const char *path, double cell) {
    const std::vector<float> triangles = read_triangles(path);
    dtNavMesh mesh;
    return !triangles.empty() &&
           build_navmesh(triangles, {static_cast<float>(cell), 0.05F, 0.3F, 1.8F, 0.5F}, mesh);
}
