#include "sandbox/stable_sort.h"

#include <string.h>

typedef struct sorter {
    void *items;
    sort_before *before;
    int *spare;
} sorter;

static void sort_range(const sorter *job, int *order, int count) {
    if (count < 2) return;
    int half = count / 2;
    sort_range(job, order, half);
    sort_range(job, order + half, count - half);
    if (count > 2 && !job->before(job->items, order[half], order[half - 1])) return;

    memcpy(job->spare, order, (size_t)half * sizeof *order);
    for (int left = 0, right = half, out = 0; left < half; out++) {
        bool overtakes = right < count && job->before(job->items, order[right], job->spare[left]);
        order[out] = overtakes ? order[right++] : job->spare[left++];
    }
}

void stable_sort(void *items, int count, sort_before *before, int *order) {
    for (int i = 0; i < count; i++)
        order[i] = i;
    sort_range(&(sorter){items, before, order + count}, order, count);
}
