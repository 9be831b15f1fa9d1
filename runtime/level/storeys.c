#include "level/storeys.h"

#include "level/cells.h"
#include "level/lines.h"

#include <stdlib.h>

/* Of all the storeys together, which bounds the memory that a level can ask for. */
enum { MOST_CELLS = 2 * GRID_LARGEST_SIDE * GRID_LARGEST_SIDE };

/* In metres: what centimetres in 16 bits can hold. */
static const double LARGEST_OFFSET = 327;

typedef struct written_storey {
    grid_def cells;
    const value *map, *heights, *depths;
} written_storey;

const field WRITTEN_STOREY_FIELDS[] = {
    FIELD_AS("name", written_storey, cells.name, FIELD_NAME),
    FIELD_AS("z", written_storey, cells.relief.z, FIELD_NUMBER, .min = -1e6, .max = 1e6),
    FIELD(written_storey, map, FIELD_VALUE, .required = true),
    FIELD(written_storey, heights, FIELD_VALUE),
    FIELD(written_storey, depths, FIELD_VALUE),
    END_OF_FIELDS,
};

/* ---- Heights and depths ---- */

/* Reads a row such as "0 0.25 3*0.5". Gives how many numbers it stands for, counting no further
 * than one too many; or -1 at anything else. */
static int read_row(const lines *row, int16_t *out, int width) {
    const char *at = row->text, *end = row->text + row->trimmed_size;
    int count = 0;
    while (at < end && count <= width) {
        char *after;
        double times = 1, metres = strtod(at, &after);
        if (after > at && *after == '*') {
            times = metres;
            metres = strtod(at = after + 1, &after);
        }
        bool ends = after == end || *after == ' ' || *after == '\t';
        if (after == at || after > end || !ends || !(fabs(metres) <= LARGEST_OFFSET) ||
            !(times >= 1) || times != floor(times))
            return -1;
        for (int i = 0; i < times && count++ < width; i++)
            out[count - 1] = (int16_t)floor(metres * 100 + 0.5);
        at = after;
    }
    return count;
}

static problem *fail_at_row(const reader *in, const value *text, const lines *row, int index) {
    problem_set(in->problem, text->file, text->line + (text->line_for_line ? row->number - 1 : 0),
                "row %d of \"%s\" ", index + 1, text->name);
    return in->problem;
}

static bool read_offsets(const reader *in, arena *pool, const value *text, const grid_def *size,
                         const int16_t **out) {
    *out = NULL;
    if (!text) return true;
    if (text->type != VALUE_STRING)
        return value_fail(text, in->problem,
                          "\"%s\" must be a string, with a line of numbers for each row",
                          text->name);
    int16_t *list = ARENA_NEW(pool, int16_t, size->width * size->height);
    int rows = 0;
    for (lines row = {.next = text->text, .end = text->text + text->size}; lines_advance(&row);) {
        if (row.trimmed_size == 0 || rows++ >= size->height) continue;
        int count = read_row(&row, list + (size_t)(rows - 1) * (size_t)size->width, size->width);
        if (count < 0)
            return problem_append(
                fail_at_row(in, text, &row, rows - 1),
                "must be metres from %g to %g with spaces between, such as 0 0.25 3*0.5",
                -LARGEST_OFFSET, LARGEST_OFFSET);
        if (count != size->width)
            return problem_append(fail_at_row(in, text, &row, rows - 1),
                                  "has too %s numbers: the map is %d cells wide",
                                  count < size->width ? "few" : "many", size->width);
    }
    *out = list;
    return rows == size->height ||
           value_fail(text, in->problem, "\"%s\" has %d rows, but the map has %d", text->name, rows,
                      size->height);
}

/* ---- Storeys ---- */

static bool suits_those_below(const reader *in, const value *entry, const map_def *all,
                              const grid_def *next) {
    if (all->count == 0) return true;
    const grid_def *below = &all->storeys[all->count - 1];
    if (next->width != below->width || next->height != below->height)
        return value_fail(
            value_get(entry, "map"), in->problem,
            "this map is %d by %d cells, but the first is %d by %d. Make all storeys the "
            "same size, with _ where there is no floor.",
            next->width, next->height, below->width, below->height);
    if ((int64_t)next->width * next->height * (all->count + 1) > MOST_CELLS)
        return value_fail(entry, in->problem, "the storeys can have at most %d cells in all",
                          MOST_CELLS);
    for (int i = 0; next->name && i < all->count; i++)
        if (all->storeys[i].name == next->name)
            return value_fail(entry, in->problem, "there is already a storey named \"%s\"",
                              next->name);
    bool is_above = next->relief.z > below->relief.z ||
                    (next->relief.z == below->relief.z && value_get(entry, "heights"));
    return is_above ||
           value_fail(entry, in->problem,
                      "this storey has z = %g, but the one before it has %g. List them from "
                      "the lowest up, each with a greater z.",
                      next->relief.z, below->relief.z);
}

static bool read_storey(const reader *in, arena *pool, const value *entry, grid_def common,
                        map_def *all) {
    written_storey given = {.cells = common};
    grid_def *next = &given.cells;
    if (!record_read(in, entry, WRITTEN_STOREY_FIELDS, &given) ||
        !cells_read_map(in, pool, given.map, next) || !suits_those_below(in, entry, all, next) ||
        !read_offsets(in, pool, given.heights, next, &next->relief.heights) ||
        !read_offsets(in, pool, given.depths, next, &next->relief.depths))
        return false;
    all->has_height |= all->count > 0 || next->relief.z != 0 || given.heights || given.depths;
    all->storeys[all->count++] = *next;
    return true;
}

bool storeys_read(const reader *in, arena *pool, const value *tree, grid_def common, map_def *out) {
    const value *map = value_get(tree, "map"), *listed = value_get(tree, "storeys");
    *out = (map_def){.storeys = {common}};
    if (map && listed)
        return value_fail(listed, in->problem,
                          "give a level either \"map\" or \"storeys\", not both");
    if (!map && !listed) return value_fail(tree, in->problem, "\"map\" is missing");
    if (map) return cells_read_map(in, pool, map, &out->storeys[out->count++]);
    if (!expect_list(in, listed)) return false;
    if (listed->count < 1 || listed->count > MOST_STOREYS)
        return value_fail(listed, in->problem, "a level has from 1 to %d storeys, not %d",
                          MOST_STOREYS, listed->count);
    VALUE_EACH (entry, listed)
        if (!read_storey(in, pool, entry, common, out)) return false;
    return true;
}

/* ---- Places in a level that has no grids yet ---- */

/* NULL where a storey has no floor of its own. */
static const terrain *floor_of(const grid_def *storey, vec2 at, double *z) {
    cell under = {cell_index(at.x / storey->cell_size, storey->width),
                  cell_index(at.y / storey->cell_size, storey->height)};
    if (under.x < 0 || under.y < 0 || under.x >= storey->width || under.y >= storey->height)
        return NULL;
    int index = under.y * storey->width + under.x;
    const terrain *ground = &storey->legend[storey->symbols[index]];
    *z = storey->relief.z + (storey->relief.heights ? storey->relief.heights[index] * 0.01 : 0);
    return ground->open_air || ground->borrowed ? NULL : ground;
}

static double lowest_floor(const void *ground, double x, double y) {
    const map_def *map = ground;
    double lowest = INFINITY, z;
    for (int i = 0; i < map->count; i++)
        if (floor_of(&map->storeys[i], (vec2){x, y}, &z)) lowest = min_of(lowest, z);
    return isinf(lowest) ? map->storeys->relief.z : lowest;
}

reader storeys_reader(const reader *in, const map_def *map) {
    return (reader){in->memory, in->names, in->problem, lowest_floor, map};
}

const terrain *storeys_underfoot(const map_def *map, place at) {
    const terrain *found = NULL;
    for (int i = 0; i < map->count; i++) {
        double z;
        const terrain *ground = floor_of(&map->storeys[i], place_xy(at), &z);
        if (ground && fabs(z - at.z) <= map->storeys->relief.step) found = ground;
    }
    return found;
}
