/* Scripts share one heap, so one that only ever adds to its data would starve all the others. When
 * the heap is nearly full, those who keep the most lose what takes the room, and are reported. */
#ifndef SKULK_SCRIPT_HOARDS_H
#define SKULK_SCRIPT_HOARDS_H

#include "script/scripts.h"

/* To call before a callback that is not inside another. Costs nothing while there is room. */
void hoards_make_room(scripts *s);

#endif
