/* Draws the light of a level that has lamps or a `light`, cell by cell as the senses measure it. */
#ifndef SKULK_SENSES_LIGHTS_DRAW_H
#define SKULK_SENSES_LIGHTS_DRAW_H

#include "senses/lights.h"

void lights_draw_cells(const lights *all, const world *w, canvas *out);

#endif
