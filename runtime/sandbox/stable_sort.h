/* A merge sort that keeps ties in order, allocates nothing, and ends whatever the comparison says.
 */
#ifndef SKULK_SANDBOX_STABLE_SORT_H
#define SKULK_SANDBOX_STABLE_SORT_H

#include <stdbool.h>

typedef bool sort_before(void *items, int a, int b);

/* Fills `order` with the numbers 0 to `count` - 1, sorted by the items that they stand for. It must
 * have room for twice `count`. */
void stable_sort(void *items, int count, sort_before *before, int *order);

#endif
