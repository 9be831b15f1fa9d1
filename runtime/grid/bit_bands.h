/* One bit for each cell of a rectangle, laid out so that a vector can follow a line across it.
 *
 * A band has a word for each column, which holds 32 rows, the first in the highest bit. Bands
 * overlap by half, so any 17 rows lie within one of them. The cells along 16 columns of a line that
 * is no steeper than a diagonal are therefore in 16 adjacent words. Steeper lines use a second
 * copy, in which rows and columns have changed places. */
#ifndef SKULK_GRID_BIT_BANDS_H
#define SKULK_GRID_BIT_BANDS_H

#include "grid/bit_plane.h"

/* The rows from the top of one band to the top of the next. */
enum { BAND_STEP_BITS = 4, BAND_STEP = 1 << BAND_STEP_BITS };

/* A read may stray this many cells above, below or to the right of the rectangle. */
enum { BAND_MARGIN = 3 * BAND_STEP };

/* A cell is in words[origin + y / BAND_STEP * length + x], and in the band before that. */
typedef struct bit_bands {
    uint32_t *words;
    int origin[AXES], length[AXES];
} bit_bands;

/* All zeros. */
bit_bands bands_create(memory *owner, int width, int height);
void bands_destroy(memory *owner, const bit_bands *bands);

void bands_set(bit_bands *bands, int x, int y, bool bit);

static inline bool bands_get(const bit_bands *bands, int x, int y) {
    int word = bands->origin[BY_ROW] + (y >> BAND_STEP_BITS) * bands->length[BY_ROW] + x;
    return bands->words[word] << (y & (BAND_STEP - 1)) >> 31;
}

#endif
