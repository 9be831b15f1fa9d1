/* The numbers in a layer's cells, from each of the ways in which editors write them. */
#ifndef SKULK_IMPORT_TILE_DATA_H
#define SKULK_IMPORT_TILE_DATA_H

#include "import/tree.h"

typedef ARRAY(uint32_t) cell_numbers;

typedef struct tile_data {
    const value *owner;                 /* the layer or chunk */
    const value *text;                  /* NULL is empty */
    const char *encoding, *compression; /* as Tiled names them; empty for plain CSV */
    int width, height;
} tile_data;

/* Replaces the contents of `out` with exactly width x height numbers. */
void tile_data_decode(job *j, const tile_data *data, cell_numbers *out);

/* Makes what has been written the text of `string`, and leaves the writer empty. */
void tile_data_adopt(value *string, writer *written);

/* These refuse what is larger than any map. */
void tile_data_check_size(job *j, const value *place, double width, double height);
void tile_data_check_count(job *j, const value *place, int64_t count);

#endif
