/* mesh-answers MESH PAIRS CELL RADIUS HEIGHT CLIMB EYE: prints seeded pairs of standing points,
 * with what Detour and rays against the triangles say of them. A line begins with "path" or
 * "sight", and the X, Y and Z of two points. Then a path has its length, and that of a path for a
 * body of no width (or -1); and a sight has 1 if the eyes meet, or 0. */
#include "recast_reference.h"

#include <DetourCommon.h>
#include <DetourNavMeshQuery.h>

#include <array>
#include <cmath>
#include <cstdint>
#include <cstdio>
#include <cstdlib>

namespace {

using point = std::array<float, 3>;

constexpr int LONGEST_PATH = 4096, SIGHTS_FOR_EACH_PATH = 5, TRIES_FOR_EACH = 1000;
constexpr float LAYER = 0.05F, NEAR_THE_SURFACE = 0.6F;

/* The first share of the way from one point to another at which a triangle is met; or 2. */
double first_hit(const std::vector<float> &triangles, point from, point to) {
    double first = 2;
    float way[3], one[3], other[3], offset[3], p[3], q[3];
    dtVsub(way, to.data(), from.data());
    for (size_t i = 0; i < triangles.size(); i += 9) {
        dtVsub(one, &triangles[i + 3], &triangles[i]);
        dtVsub(other, &triangles[i + 6], &triangles[i]);
        dtVsub(offset, from.data(), &triangles[i]);
        dtVcross(p, way, other);
        dtVcross(q, offset, one);
        const double whole = dtVdot(one, p);
        if (whole == 0) continue;
        const double u = dtVdot(offset, p) / whole, v = dtVdot(way, q) / whole;
        const double share = dtVdot(other, q) / whole;
        if (u >= 0 && v >= 0 && u + v <= 1 && share >= 0 && share <= 1 && share < first)
            first = share;
    }
    return first;
}

point raised(point at, float by) {
    return {at[0], at[1] + by, at[2]};
}

float next_random() {
    static uint32_t state = 1;
    state = state * 1664525 + 1013904223;
    return static_cast<float>(state >> 8) / (1 << 24);
}

/* Detour, for bodies of one size. */
struct navigator {
    dtNavMesh mesh;
    dtNavMeshQuery query;
    dtQueryFilter filter;

    bool build(const std::vector<float> &triangles, const recast_settings &body) {
        return build_navmesh(triangles, body, mesh) &&
               dtStatusSucceed(query.init(&mesh, UINT16_MAX));
    }

    /* Anywhere on the navigation mesh, brought onto the triangles that it only approximates. */
    point pick(const std::vector<float> &triangles) const {
        dtPolyRef polygon;
        point at = {};
        query.findRandomPoint(&filter, next_random, &polygon, at.data());
        const double share =
            first_hit(triangles, raised(at, NEAR_THE_SURFACE), raised(at, -NEAR_THE_SURFACE));
        return share > 1 ? at : raised(at, NEAR_THE_SURFACE * static_cast<float>(1 - 2 * share));
    }

    dtPolyRef polygon_at(point at) const {
        const point within = {LAYER, NEAR_THE_SURFACE, LAYER};
        dtPolyRef found = 0;
        query.findNearestPoly(at.data(), within.data(), &filter, &found, nullptr);
        return found;
    }

    /* Negative if it does not connect them. */
    float distance(point from, point to) const {
        static dtPolyRef corridor[LONGEST_PATH];
        static point corners[LONGEST_PATH];
        const dtPolyRef last = polygon_at(to);
        int count = 0, turns = 0;
        query.findPath(polygon_at(from), last, from.data(), to.data(), &filter, corridor, &count,
                       LONGEST_PATH);
        if (count == 0 || corridor[count - 1] != last) return -1;
        query.findStraightPath(from.data(), to.data(), corridor, count, corners[0].data(), nullptr,
                               nullptr, &turns, LONGEST_PATH);
        float length = 0;
        for (int i = 1; i < turns; i++)
            length += dtVdist(corners[i - 1].data(), corners[i].data());
        return length;
    }
};

void print(const char *what, point from, point to) {
    printf("%s %.3f %.3f %.3f %.3f %.3f %.3f", what, from[0], from[1], from[2], to[0], to[1],
           to[2]);
}

} // namespace

int main(int argc, char **argv) {
    if (argc != 8) return fputs("usage: see the top of mesh_answers.cpp\n", stderr), EXIT_FAILURE;
    const auto number = [&](int index) { return strtof(argv[index], nullptr); };
    const int pairs = static_cast<int>(number(2));
    const std::vector<float> triangles = read_triangles(argv[1]);
    navigator body, speck;
    if (triangles.empty() ||
        !body.build(triangles, {number(3), LAYER, number(4), number(5), number(6)}) ||
        !speck.build(triangles, {number(3), LAYER, 0, number(5), number(6)}))
        return fprintf(stderr, "%s: Recast makes nothing of it\n", argv[1]), EXIT_FAILURE;

    for (int found = 0, tries = 0; found < pairs && tries < pairs * TRIES_FOR_EACH; tries++) {
        const point from = body.pick(triangles), to = body.pick(triangles);
        const float length = body.distance(from, to);
        if (length < 0) continue;
        print("path", from, to);
        printf(" %.3f %.3f\n", length, speck.distance(from, to));
        found++;
    }
    for (int i = 0; i < pairs * SIGHTS_FOR_EACH_PATH; i++) {
        const point from = body.pick(triangles), to = body.pick(triangles);
        print("sight", from, to);
        printf(" %d\n", first_hit(triangles, raised(from, number(7)), raised(to, number(7))) > 1);
    }
    return EXIT_SUCCESS;
}
