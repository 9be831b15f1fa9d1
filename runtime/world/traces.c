#include "world/traces.h"

#include <string.h>

int traces_kept(void *items, int count, size_t item_size, int tick) {
    char *bytes = items;
    int kept = 0;
    for (int i = 0; i < count; i++) {
        const void *each = bytes + (size_t)i * item_size;
        if (*(const int *)each > tick) memmove(bytes + (size_t)kept++ * item_size, each, item_size);
    }
    return kept;
}
