/* What Recast and Detour make of a mesh, by the steps of their own demo. y is up. */
#ifndef SKULK_CONFORMANCE_RECAST_REFERENCE_H
#define SKULK_CONFORMANCE_RECAST_REFERENCE_H

#include <stdbool.h>

#ifdef __cplusplus
#include <DetourNavMesh.h>

#include <vector>

/* Metres. */
struct recast_settings {
    float cell, layer, radius, height, climb;
};

/* Nine numbers for each triangle of an OBJ or .glb file; none if it cannot be read. */
std::vector<float> read_triangles(const char *path);

bool build_navmesh(const std::vector<float> &triangles, const recast_settings &body,
                   dtNavMesh &mesh);

extern "C" {
#endif

/* Both of those, for a body of the usual size, keeping nothing. */
bool recast_builds(const char *path, double cell);

#ifdef __cplusplus
}
#endif

#endif
