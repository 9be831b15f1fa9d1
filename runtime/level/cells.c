#include "level/cells.h"

#include "grid/surfaces.h"
#include "level/lines.h"
#include "world/rules.h"

#include <string.h>

/* Enough to hide a crouching head, and too little to hide a standing chest. */
#define COVER_HEIGHT 1.1

static const char *const STANDARD_WORDS[] = {"floor", "wall",      "low", "window", "grass",
                                             "door",  "open_door", "air", NULL};
static const char STANDARD_SYMBOLS[] = ".#=o\"+/_";
static const terrain STANDARD[] = {
    {.known = true},
    {.known = true, .blocks_movement = true, .stops_shots = true, .height = FULL_HEIGHT},
    {.known = true, .blocks_movement = true, .stops_shots = true, .height = COVER_HEIGHT},
    {.known = true, .blocks_movement = true},
    {.known = true, .height = COVER_HEIGHT},
    {.known = true, .stops_shots = true, .height = FULL_HEIGHT, .opens_to = '/'},
    {.known = true, .shuts_to = '+'},
    {.known = true, .blocks_movement = true, .open_air = true},
};

typedef struct written_terrain {
    terrain terrain;
    name opens_to, shuts_to;
    const value *needs; /* world/locks.h reads it */
} written_terrain;

static const field LOOK_FIELDS[] = {
    COLOR_FIELD(struct terrain_look),
    FIELD(struct terrain_look, pattern, FIELD_ENUM, .words = PATTERN_WORDS),
    END_OF_FIELDS,
};

const field LEGEND_FIELDS[] = {
    FIELD_AS("look", written_terrain, terrain.look, FIELD_RECORD, .fields = LOOK_FIELDS),
    FIELD_AS("blocks_movement", written_terrain, terrain.blocks_movement, FIELD_BOOL),
    FIELD_AS("stops_shots", written_terrain, terrain.stops_shots, FIELD_BOOL),
    FIELD_AS("height", written_terrain, terrain.height, FIELD_NUMBER, .min = 0, .max = FULL_HEIGHT),
    FIELD_AS("borrowed", written_terrain, terrain.borrowed, FIELD_BOOL),
    FIELD_AS("noise", written_terrain, terrain.surface.noise, FIELD_NUMBER, .min = 0,
             .max = LOUDEST_SURFACE, .fallback = 1),
    FIELD_AS("pace", written_terrain, terrain.surface.pace, FIELD_NUMBER, .min = SLOWEST_SURFACE,
             .max = 1, .fallback = 1),
    FIELD_AS("crawl", written_terrain, terrain.surface.crawl, FIELD_BOOL),
    FIELD(written_terrain, opens_to, FIELD_NAME),
    FIELD(written_terrain, shuts_to, FIELD_NAME),
    FIELD(written_terrain, needs, FIELD_VALUE),
    END_OF_FIELDS,
};

bool cells_is_standard(int symbol) {
    return symbol == ' ' || (symbol && strchr(STANDARD_SYMBOLS, symbol));
}

const terrain *cells_standard(int symbol) {
    const char *found = symbol ? strchr(STANDARD_SYMBOLS, symbol) : NULL;
    return &STANDARD[found ? found - STANDARD_SYMBOLS : 0];
}

/* Text of several characters gives one that no legend has. */
static int symbol_in(name text) {
    return !text ? 0 : text[1] ? '\n' : (uint8_t)text[0];
}

static bool read_properties(const reader *in, const value *entry, terrain *out) {
    written_terrain given = {.terrain.known = true};
    if (!record_read(in, entry, LEGEND_FIELDS, &given)) return false;
    *out = given.terrain;
    if (surface_equal(out->surface, PLAIN_SURFACE)) out->surface = (surface){0};
    if (out->blocks_movement && out->surface.crawl)
        return value_fail(
            entry, in->problem,
            "nobody could crawl into a cell that blocks movement. Leave out blocks_movement.");
    out->opens_to = symbol_in(given.opens_to);
    out->shuts_to = symbol_in(given.shuts_to);
    return true;
}

static bool read_terrain(const reader *in, const value *entry, terrain *out) {
    if (entry->type == VALUE_TABLE) return read_properties(in, entry, out);
    int standard = 0;
    if (!field_read(in, entry, &(field){.kind = FIELD_ENUM, .words = STANDARD_WORDS}, &standard))
        return false;
    *out = STANDARD[standard];
    return true;
}

/* An entry with `needs` is a shut door. What it leaves out is as for the standard one, and it opens
 * to the character that shuts to it, or else to one of its own that no map can have. */
static bool complete_door(const reader *in, const value *entry, terrain *legend) {
    int symbol = (uint8_t)entry->name[0];
    terrain *door = &legend[symbol];
    if (door->shuts_to)
        return value_fail(entry, in->problem,
                          "this door is open. Give \"needs\" to the character that it shuts to.");
    if (door->opens_to)
        return !legend[door->opens_to].shuts_to || legend[door->opens_to].shuts_to == symbol ||
               value_fail(
                   entry, in->problem,
                   "this door would shut as another, and lose its lock. Leave out opens_to.");
    if (!value_get(entry, "height")) door->height = FULL_HEIGHT;
    if (!value_get(entry, "stops_shots")) door->stops_shots = true;
    door->opens_to = symbol + 128;
    for (int other = ' '; other <= '~'; other++)
        if (legend[other].shuts_to == symbol) door->opens_to = other;
    if (door->opens_to > '~')
        legend[door->opens_to] =
            (terrain){.known = true, .surface = door->surface, .shuts_to = symbol};
    return true;
}

bool cells_read_legend(const reader *in, const value *added, terrain *legend) {
    for (int i = 0; i < COUNT_OF(STANDARD); i++)
        legend[(uint8_t)STANDARD_SYMBOLS[i]] = STANDARD[i];
    legend[' '] = legend['.'];
    if (!expect_map(in, added)) return false;
    VALUE_EACH (entry, added) {
        uint8_t symbol = (uint8_t)entry->name[0];
        if (symbol < ' ' || symbol > '~' || entry->name[1])
            return value_fail(entry, in->problem,
                              "a key of the legend is one ASCII character, not \"%s\"",
                              entry->name);
        if (!read_terrain(in, entry, &legend[symbol])) return false;
    }
    VALUE_EACH (entry, added)
        if (value_get(entry, "needs") && !complete_door(in, entry, legend)) return false;
    VALUE_EACH (entry, added)
        if (terrain_is_door(&legend[(uint8_t)entry->name[0]]) &&
            !terrain_swings_freely(legend, (uint8_t)entry->name[0]))
            return value_fail(entry, in->problem,
                              "a door opens or shuts to one character of the legend, and neither "
                              "of the two may block movement. To lock a door, give it \"needs\".");
    /* A level may have taken either of the standard door's characters for something else. */
    if (!value_get(added, "+") && !legend['/'].shuts_to) legend['+'] = (terrain){0};
    if (!value_get(added, "/") && !legend['+'].opens_to) legend['/'].shuts_to = 0;
    return true;
}

static lines lines_of(const value *map) {
    return (lines){.next = map->text, .end = map->text + map->size};
}

/* Says which row as well, since a map may have been built by code. */
static problem *fail_at_row(const reader *in, const value *map, const lines *row, int first) {
    problem_set(in->problem, map->file, map->line + (map->line_for_line ? row->number - 1 : 0),
                "row %d of the map ", row->number - first + 1);
    return in->problem;
}

/* Blank lines round the map, and spaces past its right edge, are not part of it. Spaces at the end
 * of the first row are floor as far as another row shows the map to go. Returns the number of the
 * first row's line. */
static int measure(const value *map, grid_def *out) {
    int first = 0;
    size_t widest = 0;
    out->height = 0;
    for (lines row = lines_of(map); lines_advance(&row);) {
        if (row.trimmed_size == 0) continue;
        if (!first) first = row.number;
        if (!widest || (row.trimmed_size > widest && row.trimmed_size <= (size_t)out->width))
            widest = row.trimmed_size;
        if (row.number == first) out->width = (int)row.size;
        out->height = row.number - first + 1;
    }
    out->width = (int)widest;
    return first;
}

static bool read_row(const reader *in, const value *map, const lines *row, int first,
                     grid_def *out) {
    for (size_t x = 0; x < row->size && (x < row->trimmed_size || x < (size_t)out->width); x++) {
        uint8_t symbol = (uint8_t)row->text[x];
        if (out->legend[symbol].known) continue;
        if (symbol < ' ' || symbol > '~')
            return problem_append(
                fail_at_row(in, map, row, first),
                "has %s in column %zu. Maps are plain ASCII, one character a cell.",
                symbol == '\t' ? "a tab" : "a special character", x + 1);
        return problem_append(
            fail_at_row(in, map, row, first),
            "has '%c' in column %zu. Use one of . # = o \" + / _ or add it to the legend.", symbol,
            x + 1);
    }
    if (row->size < (size_t)out->width || row->trimmed_size > (size_t)out->width)
        return problem_append(
            fail_at_row(in, map, row, first),
            "is %zu cells wide, but the first is %d. Make all rows the same width.",
            row->trimmed_size, out->width);
    return true;
}

bool cells_read_map(const reader *in, arena *pool, const value *map, grid_def *out) {
    if (map->type != VALUE_STRING)
        return value_fail(map, in->problem, "\"map\" must be a string, with a line for each row");
    int first = measure(map, out);
    if (!first) return value_fail(map, in->problem, "the map is empty");
    if (out->width > GRID_LARGEST_SIDE || out->height > GRID_LARGEST_SIDE)
        return value_fail(map, in->problem, "the map is %d by %d cells, but the limit is %d a side",
                          out->width, out->height, GRID_LARGEST_SIDE);
    size_t width = (size_t)out->width;
    uint8_t *symbols = arena_alloc(pool, width * (size_t)out->height);
    out->symbols = symbols;
    for (lines row = lines_of(map); lines_advance(&row) && row.number < first + out->height;) {
        if (row.number < first) continue;
        if (!read_row(in, map, &row, first, out)) return false;
        memcpy(symbols + width * (size_t)(row.number - first), row.text, width);
    }
    return true;
}
