#include "tools/report/heat.h"

#include "tools/cli/json.h"
#include "tools/cli/program.h"

#include <math.h>
#include <stdlib.h>

/* A longer step of a route, in metres, is a teleport, and crosses nothing. */
static const double LONGEST_STEP = 10;
static const double STRIDE = 0.25, DECIMETRE = 0.1;

typedef struct heat_square {
    int x, y, storey, count;
} heat_square;

static int by_place(const void *a, const void *b) {
    const heat_square *first = a, *second = b;
    if (first->storey != second->storey) return first->storey - second->storey;
    return first->y != second->y ? first->y - second->y : first->x - second->x;
}

/* Leaves one entry for each square. */
static void merge(heat *map) {
    if (map->count == 0) return;
    qsort(map->squares, map->count, sizeof *map->squares, by_place);
    heat_square *last = map->squares;
    for (const heat_square *each = last + 1; each < map->squares + map->count; each++) {
        if (by_place(each, last) == 0)
            last->count += each->count;
        else
            *++last = *each;
    }
    map->count = (int)(last - map->squares) + 1;
}

/* Merging before growing keeps the memory in step with the area, and not with the runs. */
static void add(heat *map, double x, double y, int storey) {
    if (x < 0 || y < 0 || x > INT32_MAX || y > INT32_MAX) return;
    if (map->count == map->capacity) {
        merge(map);
        map->capacity = 2 * map->count + 256;
        map->squares = resize(map->squares, map->capacity, sizeof *map->squares);
    }
    map->squares[map->count++] = (heat_square){(int)x, (int)y, storey, 1};
}

void heat_add(heat *map, const json_t *place) {
    add(map, json_number_at(place, "x"), json_number_at(place, "y"),
        (int)json_number_at(place, "storey"));
}

void heat_add_route(heat *map, const json_t *route) {
    const json_t *steps = json_object_get(route, "steps"),
                 *storeys = json_object_get(route, "storeys");
    heat visited = {0};
    double x = 0, y = 0;
    for (size_t i = 0; i + 1 < json_array_size(steps); i += 2) {
        double across = json_number_value(json_array_get(steps, i));
        double down = json_number_value(json_array_get(steps, i + 1));
        double length = hypot(across, down) * DECIMETRE;
        int strides = i == 0 || length > LONGEST_STEP ? 1 : (int)ceil(length / STRIDE);
        x += across;
        y += down;
        int storey = (int)json_number_value(json_array_get(storeys, i / 2));
        for (int back = 0; back < strides; back++)
            add(&visited, (x - across * back / strides) * DECIMETRE,
                (y - down * back / strides) * DECIMETRE, storey);
    }
    merge(&visited);
    for (int i = 0; i < visited.count; i++)
        add(map, visited.squares[i].x, visited.squares[i].y, visited.squares[i].storey);
    heat_free(&visited);
}

json_t *heat_json(heat *map) {
    json_t *lists = json_array();
    merge(map);
    for (int i = 0; i < map->count; i++) {
        while ((int)json_array_size(lists) <= map->squares[i].storey)
            json_array_append_new(lists, json_array());
        json_t *list = json_array_get(lists, map->squares[i].storey);
        json_array_append_new(list, json_integer(map->squares[i].x));
        json_array_append_new(list, json_integer(map->squares[i].y));
        json_array_append_new(list, json_integer(map->squares[i].count));
    }
    return lists;
}

void heat_free(heat *map) {
    free(map->squares);
}
