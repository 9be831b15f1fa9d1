/* The things in a level that an editor can take hold of. */
#ifndef SKULK_LEVEL_PIECES_H
#define SKULK_LEVEL_PIECES_H

#include "base/array.h"
#include "skulk/tools.h"
#include "source/edit.h"
#include "world/world.h"

typedef ARRAY(skulk_piece) piece_list;

bool pieces_exist(skulk_piece_kind kind);

/* Whether a kind has a `from` and a `to`, in place of one position. */
bool pieces_join(skulk_piece_kind kind);

/* The x, y or z (0, 1 or 2) of a piece, an end or a corner, whether that has keys or is a list.
 * NULL if it gives none; and in a place, that z is NaN. */
const value *pieces_coordinate(const value *entry, int axis);
place pieces_place(const value *entry);

/* The storey that such a place is on. */
int pieces_storey(const world *w, place written);

/* The same for a group: that of the highest floor within its bounds that it could stand on. */
int pieces_area_storey(const world *w, const skulk_point *corners, int count, double z);

/* Of a level that has been checked, and laid out as `w`. Spawns come last, and so lie on top. What
 * the pieces point to lasts as long as `pool`. */
void pieces_list(arena *pool, const world *w, const value *tree, piece_list *out);

/* False if the level has no such piece. */
bool pieces_address(const value *tree, skulk_piece_id id, address *out);

#endif
