/* mesh-answers MESH PAIRS CELL RADIUS HEIGHT CLIMB EYE: prints seeded pairs of standing points,
 * with what Detour and rays against the triangles say of them. A line is "path" or "sight", the X,
 * Y and Z of two points, and the length of the path or whether the eyes meet. */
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

struct standing {
    dtPolyRef polygon;
    point at;
};

struct referee {
    std::vector<float> triangles;
    dtNavMesh mesh;
    dtNavMeshQuery query;
    dtQueryFilter filter;

    /* Anywhere on the navigation mesh, brought onto the triangles that it only approximates. */
    standing pick() const {
        standing found = {};
        query.findRandomPoint(&filter, next_random, &found.polygon, found.at.data());
        const double share = first_hit(triangles, raised(found.at, NEAR_THE_SURFACE),
                                       raised(found.at, -NEAR_THE_SURFACE));
        if (share <= 1) found.at[1] += NEAR_THE_SURFACE * static_cast<float>(1 - 2 * share);
        return found;
    }

    /* Negative if Detour does not connect them. */
    float distance(const standing &from, const standing &to) const {
        static dtPolyRef corridor[LONGEST_PATH];
        static point corners[LONGEST_PATH];
        int count = 0, turns = 0;
        query.findPath(from.polygon, to.polygon, from.at.data(), to.at.data(), &filter, corridor,
                       &count, LONGEST_PATH);
        if (count == 0 || corridor[count - 1] != to.polygon) return -1;
        query.findStraightPath(from.at.data(), to.at.data(), corridor, count, corners[0].data(),
                               nullptr, nullptr, &turns, LONGEST_PATH);
        float length = 0;
        for (int i = 1; i < turns; i++)
            length += dtVdist(corners[i - 1].data(), corners[i].data());
        return length;
    }
};

void print(const char *what, point from, point to, double answer) {
    printf("%s %.3f %.3f %.3f %.3f %.3f %.3f %.3f\n", what, from[0], from[1], from[2], to[0], to[1],
           to[2], answer);
}

} // namespace

int main(int argc, char **argv) {
    if (argc != 8) return fputs("usage: see the top of mesh_answers.cpp\n", stderr), EXIT_FAILURE;
    const auto number = [&](int index) { return strtof(argv[index], nullptr); };
    const int pairs = static_cast<int>(number(2));
    referee judge = {read_triangles(argv[1]), {}, {}, {}};
    if (judge.triangles.empty() ||
        !build_navmesh(judge.triangles, {number(3), LAYER, number(4), number(5), number(6)},
                       judge.mesh) ||
        dtStatusFailed(judge.query.init(&judge.mesh, UINT16_MAX)))
        return fprintf(stderr, "%s: Recast makes nothing of it\n", argv[1]), EXIT_FAILURE;

    for (int found = 0, tries = 0; found < pairs && tries < pairs * TRIES_FOR_EACH; tries++) {
        const standing from = judge.pick(), to = judge.pick();
        const float length = judge.distance(from, to);
        if (length < 0) continue;
        print("path", from.at, to.at, length);
        found++;
    }
    for (int i = 0; i < pairs * SIGHTS_FOR_EACH_PATH; i++) {
        const point from = judge.pick().at, to = judge.pick().at;
        print("sight", from, to,
              first_hit(judge.triangles, raised(from, number(7)), raised(to, number(7))) > 1);
    }
    return EXIT_SUCCESS;
}
