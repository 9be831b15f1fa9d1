#include "grid/bit_plane.h"

enum { MARGIN_BYTES = 16 }; /* 64 cells, and a whole load beyond them */

bit_plane plane_create(memory *owner, int width, int height) {
    size_t stride = (size_t)(width + 7) / 8 + MARGIN_BYTES; /* two rows share the margin between */
    size_t size = MARGIN_BYTES + stride * (size_t)(height + 2);
    uint8_t *bytes = memset(memory_resize(owner, NULL, size), 0xff, size);

    bit_plane plane = {bytes + MARGIN_BYTES + stride, (ptrdiff_t)stride};
    for (int y = 0; y < height; y++) {
        uint8_t *row = plane.origin + y * plane.stride;
        memset(row, 0, (size_t)width / 8);
        row[width / 8] = (uint8_t)(0xff << width % 8);
    }
    return plane;
}

void plane_destroy(memory *owner, const bit_plane *plane) {
    memory_free(owner, plane->origin - plane->stride - MARGIN_BYTES);
}

void plane_set(bit_plane *plane, int x, int y, bool bit) {
    uint8_t *byte = plane->origin + y * plane->stride + x / 8;
    *byte = (uint8_t)((*byte & ~(1 << x % 8)) | bit << x % 8);
}

void plane_write(bit_plane *plane, int x, int y, uint32_t bits) {
    uint8_t *bytes = plane->origin + y * plane->stride + x / 8;
    for (int i = 0; i < 4; i++)
        bytes[i] = (uint8_t)(bits >> 8 * i);
}
