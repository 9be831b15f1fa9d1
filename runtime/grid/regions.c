#include "grid/regions.h"

enum { CLOSED = 0, UNLABELLED = -1, SIDES = 4 };

static int neighbor(const regions *parts, int index, int side) {
    int step = side % 2 ? parts->width + 2 : 1;
    return side < 2 ? index + step : index - step;
}

static int new_label(regions *parts) {
    if (parts->spare_labels.count) return parts->spare_labels.items[--parts->spare_labels.count];
    array_push(parts->memory, &parts->sizes, 0);
    return parts->sizes.count - 1;
}

/* Counts cells out of a region, and frees its label with the last of them. */
static void shrink(regions *parts, int label, int cells) {
    parts->sizes.items[label] -= cells;
    if (parts->sizes.items[label] == 0) array_push(parts->memory, &parts->spare_labels, label);
}

static void seed_each_run(regions *parts, int first, int last, int label) {
    const int *labels = parts->labels;
    for (int i = first; i <= last; i++)
        if (labels[i] == label && (i == first || labels[i - 1] != label))
            array_push(parts->memory, &parts->seeds, i);
}

/* Gives `label` to the patch of like cells around `seed`, a run at a time. Returns how many. */
static int paint(regions *parts, int seed, int label) {
    int *labels = parts->labels;
    int old = labels[seed], row = parts->width + 2, painted = 0;
    array_push(parts->memory, &parts->seeds, seed);
    while (parts->seeds.count) {
        int first = parts->seeds.items[--parts->seeds.count];
        if (labels[first] != old) continue;
        while (labels[first - 1] == old)
            first--;
        int end = first;
        while (labels[end] == old)
            labels[end++] = label;
        painted += end - first;
        seed_each_run(parts, first - row, end - 1 - row, old);
        seed_each_run(parts, first + row, end - 1 + row, old);
    }
    parts->sizes.items[label] += painted;
    return painted;
}

static void mark_open_runs(regions *parts, const bit_plane *closed, int y) {
    int *row = &parts->labels[regions_index(parts, (cell){0, y})], last = parts->width - 1;
    for (int x = 0; (x = plane_find(closed, x, last, y, false)) <= last;)
        for (int end = plane_find(closed, x, last, y, true); x < end; x++)
            row[x] = UNLABELLED;
}

void regions_init(regions *parts, memory *owner, const bit_plane *closed, int width, int height) {
    int count = (width + 2) * (height + 2);
    *parts = (regions){.memory = owner, .width = width, .height = height};
    parts->labels = memory_alloc(owner, (size_t)count * sizeof(int));
    array_push(owner, &parts->sizes, 0); /* CLOSED is never given out */

    for (int y = 0; y < height; y++)
        mark_open_runs(parts, closed, y);
    for (int i = 0; i < count; i++)
        if (parts->labels[i] == UNLABELLED) paint(parts, i, new_label(parts));
}

static void absorb(regions *parts, int seed, int label) {
    int old = parts->labels[seed];
    if (old != CLOSED && old != label) shrink(parts, old, paint(parts, seed, label));
}

static void open_cell(regions *parts, int index) {
    int largest = CLOSED;
    for (int side = 0; side < SIDES; side++) {
        int label = parts->labels[neighbor(parts, index, side)];
        if (parts->sizes.items[label] > parts->sizes.items[largest]) largest = label;
    }
    if (largest == CLOSED) largest = new_label(parts);

    for (int side = 0; side < SIDES; side++)
        absorb(parts, neighbor(parts, index, side), largest);
    parts->labels[index] = largest;
    parts->sizes.items[largest]++;
}

/* Two searches that take over a region from two of its cells, to learn if those still connect. */
typedef struct race {
    int contested;
    int labels[2];
} race;

static void claim(regions *parts, const race *run, int runner, int index) {
    parts->labels[index] = run->labels[runner];
    parts->sizes.items[run->labels[runner]]++;
    shrink(parts, run->contested, 1);
    array_push(parts->memory, &parts->fronts[runner], index);
}

/* Moves one runner's front on by a step. True if it has met the other runner. */
static bool advance(regions *parts, const race *run, int runner) {
    int behind = parts->fronts[runner].count;
    for (int i = 0; i < behind; i++) {
        for (int side = 0; side < SIDES; side++) {
            int next = neighbor(parts, parts->fronts[runner].items[i], side);
            if (parts->labels[next] == run->labels[!runner]) return true;
            if (parts->labels[next] == run->contested) claim(parts, run, runner, next);
        }
    }
    int *front = parts->fronts[runner].items;
    parts->fronts[runner].count -= behind;
    memmove(front, front + behind, (size_t)parts->fronts[runner].count * sizeof *front);
    return false;
}

/* The runner that has claimed less always moves next. If it runs out of room, it has found a
 * whole region, and keeps it. Everything else is handed back. */
static void split_if_parted(regions *parts, const int starts[2]) {
    race run = {.contested = parts->labels[starts[0]]};
    parts->sizes.items[run.contested]++; /* holds the label while the runners borrow its cells */
    for (int runner = 0; runner < 2; runner++) {
        run.labels[runner] = new_label(parts);
        parts->fronts[runner].count = 0;
        claim(parts, &run, runner, starts[runner]);
    }

    int runner;
    bool met;
    do {
        runner = parts->sizes.items[run.labels[1]] < parts->sizes.items[run.labels[0]];
        met = advance(parts, &run, runner);
    } while (!met && parts->fronts[runner].count > 0);

    if (met) absorb(parts, starts[runner], run.contested);
    absorb(parts, starts[!runner], run.contested);
    shrink(parts, run.contested, 1);
}

static void close_cell(regions *parts, int index) {
    shrink(parts, parts->labels[index], 1);
    parts->labels[index] = CLOSED;
    for (int a = 0; a < SIDES; a++) {
        for (int b = a + 1; b < SIDES; b++) {
            int starts[2] = {neighbor(parts, index, a), neighbor(parts, index, b)};
            int label = parts->labels[starts[0]];
            if (label != CLOSED && label == parts->labels[starts[1]])
                split_if_parted(parts, starts);
        }
    }
}

void regions_set(regions *parts, cell at, bool open) {
    int index = regions_index(parts, at);
    bool was_open = parts->labels[index] != CLOSED;
    if (open && !was_open) open_cell(parts, index);
    if (was_open && !open) close_cell(parts, index);
}

bool regions_largest(const regions *parts, cell *first) {
    int largest = 0;
    ARRAY_EACH (const int, size, &parts->sizes)
        largest = max_int(largest, *size);
    if (largest == 0) return false;

    int index = 0;
    while (parts->sizes.items[parts->labels[index]] != largest)
        index++;
    *first = (cell){index % (parts->width + 2) - 1, index / (parts->width + 2) - 1};
    return true;
}

void regions_free(regions *parts) {
    void *blocks[] = {parts->labels,      parts->sizes.items,     parts->spare_labels.items,
                      parts->seeds.items, parts->fronts[0].items, parts->fronts[1].items};
    for (int i = 0; i < COUNT_OF(blocks); i++)
        memory_free(parts->memory, blocks[i]);
}
