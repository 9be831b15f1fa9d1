#include "grid/bit_bands.h"

static int words_for(int length, int rows) {
    return length * ((rows + 2 * BAND_MARGIN) / BAND_STEP + 1) + BAND_MARGIN;
}

bit_bands bands_create(memory *owner, int width, int height) {
    int by_row = words_for(width, height), by_column = words_for(height, width);
    int above = BAND_MARGIN / BAND_STEP;
    return (bit_bands){.words =
                           memory_alloc(owner, (size_t)(by_row + by_column) * sizeof(uint32_t)),
                       .origin = {above * width, by_row + above * height},
                       .length = {width, height}};
}

void bands_destroy(memory *owner, const bit_bands *bands) {
    memory_free(owner, bands->words);
}

static void set_row(uint32_t *word, int row, bool bit) {
    uint32_t mask = 0x80000000U >> row;
    *word = bit ? *word | mask : *word & ~mask;
}

static void set_on_axis(bit_bands *bands, int axis, int x, int y, bool bit) {
    uint32_t *word = &bands->words[bands->origin[axis] + y / BAND_STEP * bands->length[axis] + x];
    set_row(word, y % BAND_STEP, bit);
    set_row(word - bands->length[axis], y % BAND_STEP + BAND_STEP, bit);
}

void bands_set(bit_bands *bands, int x, int y, bool bit) {
    set_on_axis(bands, BY_ROW, x, y, bit);
    set_on_axis(bands, BY_COLUMN, y, x, bit);
}
