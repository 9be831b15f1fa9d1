/* The glance at one ray. grid/ray_leg.h explains the method. */
#include "grid/ray_glance.h"

#if VECTORS_BUILT

#include "grid/ray_leg.h"

#include <stdlib.h>

typedef struct course {
    int start, band_length; /* the word for the first column in band 0; and from band to band */
    int crossings;
    int y, slope; /* at the first crossing, in points; and the change at each */
    bool exact;
} course;

/* Which way a ray points is a coin toss, so this swaps by arithmetic and not by a branch. */
VECTOR_INLINE void swap_if(bool wanted, int *a, int *b) {
    int difference = (*a ^ *b) & -(int)wanted;
    *a ^= difference;
    *b ^= difference;
}

VECTOR_INLINE bool joins_centres(cell from, cell to) {
    int centre = LATTICE / 2;
    return ((from.x ^ centre) | (from.y ^ centre) | (to.x ^ centre) | (to.y ^ centre)) % LATTICE ==
           0;
}

VECTOR_INLINE course set_out(const bit_bands *bands, cell from, cell to) {
    bool steep = abs(to.y - from.y) > abs(to.x - from.x);
    swap_if(steep, &from.x, &from.y);
    swap_if(steep, &to.x, &to.y);
    int slope = (int)((float)(to.y - from.y) * LATTICE / (float)(to.x - from.x + (to.x == from.x)));
    bool leftward = to.x < from.x;
    swap_if(leftward, &from.x, &to.x);
    swap_if(leftward, &from.y, &to.y);

    int column = from.x >> LATTICE_BITS, crossings = (to.x >> LATTICE_BITS) - column;
    int64_t lead = LATTICE - (from.x & (LATTICE - 1));
    return (course){.start = bands->origin[steep] + column,
                    .band_length = bands->length[steep],
                    .crossings = crossings,
                    .y = from.y + (int)(slope * lead >> LATTICE_BITS),
                    .slope = slope,
                    .exact = joins_centres(from, to) & (crossings <= LONGEST_EXACT)};
}

/* Looks along the leg that comes after `done` crossings. */
VECTOR_INLINE uint32_t take_leg(const bit_bands *bands, const course *way, int done) {
    int slack = SLACK_FOR(way->crossings), y = way->y - slack + done * way->slope;
    int band = min_int(y, y + (LEG - 1) * way->slope) >> (LATTICE_BITS + BAND_STEP_BITS);
    return (uint32_t)look_along_leg(bands->words + way->start + done + band * way->band_length,
                                    y - band * BAND_STEP * LATTICE, way->slope, slack);
}

VECTOR_INLINE uint32_t cells_at(const bit_bands *bands, cell point) {
    return bands_get(bands, point.x >> LATTICE_BITS, point.y >> LATTICE_BITS);
}

/* Takes two legs at a time, which is enough for most rays. A leg too many costs less than a branch
 * that the processor guesses wrong. */
VECTOR_CODE verdict ray_glance(const bit_bands *bands, cell from, cell to) {
    course way = set_out(bands, from, to);
    uint32_t sure = cells_at(bands, from) | cells_at(bands, to), possible = 0;
    int done = 0;
    do {
        uint32_t near = take_leg(bands, &way, done), far = take_leg(bands, &way, done + LEG);
        uint32_t on_ray = _bzhi_u32(~0U, (unsigned)min_int(way.crossings - done, 2 * LEG));
        uint32_t above = ((near & 0xffff) | far << LEG) & on_ray;
        uint32_t below = (near >> LEG | (far & ~0xffffU)) & on_ray;
        possible |= above | below;
        sure |= (above & below) | (possible & -(uint32_t)way.exact);
        done += 2 * LEG;
    } while (done < (way.crossings & -(int)!sure));
    return (verdict)(((sure | possible) != 0) + (sure != 0));
}

#endif
