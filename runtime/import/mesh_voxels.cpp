/* Triangles to spans of voxels, by Recast. */
#include "import/mesh_libraries.h"

#include <Recast.h>

#include <algorithm>

namespace {

/* Tops that are within this many voxels of each other are one surface. */
constexpr int SAME_SURFACE = 2;

bool rasterise(rcContext *context, const triangle &t, rcHeightfield &field) {
    const auto depth = std::minmax({t.corners[0][2], t.corners[1][2], t.corners[2][2]});
    return depth.second < field.bmin[2] || depth.first > field.bmax[2] ||
           rcRasterizeTriangle(context, t.corners[0], t.corners[1], t.corners[2], t.face, field,
                               SAME_SURFACE);
}

} // namespace

int voxelise(const triangle *triangles, int count, const voxel_strip *out) {
    /* Recast heaps all that lies before its first row into that row, so there is one to spare. */
    const float min[] = {0, 0, static_cast<float>(out->first_row - 1)};
    const float max[] = {static_cast<float>(out->width), RC_SPAN_MAX_HEIGHT,
                         static_cast<float>(out->first_row + out->rows)};
    rcContext context(false);
    rcHeightfield field;
    if (!rcCreateHeightfield(&context, field, out->width, out->rows + 1, min, max, 1, 1)) return -1;
    for (const triangle *each = triangles; each < triangles + count; each++)
        if (!rasterise(&context, *each, field)) return -1;

    const int columns = out->width * out->rows;
    int found = 0;
    for (int column = 0; column < columns; column++) {
        out->starts[column] = found;
        for (const rcSpan *span = field.spans[out->width + column]; span; span = span->next) {
            if (found++ >= out->capacity) continue;
            out->spans[found - 1] = {static_cast<uint16_t>(span->smin),
                                     static_cast<uint16_t>(span->smax - 1),
                                     static_cast<uint8_t>(span->area)};
        }
    }
    return out->starts[columns] = found;
}
