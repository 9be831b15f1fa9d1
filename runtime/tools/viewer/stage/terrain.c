#include "tools/viewer/stage/terrain.h"

#include <math.h>

#include "tools/viewer/stage/patterns.h"
#include "tools/viewer/ui/palette.h"

/* The side of a cell, in points, from which each kind of detail is drawn. */
static const double BLOCK_SIDE = 2.5, EDGE_SIDE = 6, PATTERN_SIDE = 9, GRID_SIDE = 14;

/* The walls of a mesh are often one small cell thick. */
static const double SCULPTED_BLOCK_SIDE = 1.6;

static const color CLEAR = {0, 0, 0, 0};

enum { BANDS = 16 };       /* shades of floor */
enum { MOST_SAMPLES = 6 }; /* cells that decide the colour of a block */

/* The cells in view, taken in square blocks of `step` cells when one is too small to see. */
typedef struct survey {
    painter *out;
    const camera *eye;
    const skulk_map *map;
    relief shades;
    color bands[BANDS + 1];
    double side;
    int step;
    int samples, sampled[MOST_SAMPLES]; /* how far along its diagonal a block is looked at */
    int left, top, right, bottom;
} survey;

static int cell_index(double metres, const skulk_map *map, int limit) {
    return (int)fmin(fmax(floor(metres / map->cell_size), 0), limit);
}

static survey survey_view(painter *out, const camera *eye, const skulk_map *map) {
    survey view = {.out = out, .eye = eye, .map = map, .side = eye->zoom * map->cell_size};
    view.step = (int)fmin(ceil((map->sculpted ? SCULPTED_BLOCK_SIDE : BLOCK_SIDE) / view.side),
                          SDL_max(map->width, map->height));
    view.samples = SDL_min(view.step, MOST_SAMPLES);
    for (int i = 0; i < view.samples; i++)
        view.sampled[i] = i * view.step / view.samples;
    skulk_point min, max;
    camera_bounds(eye, 0, &min, &max);
    view.left = cell_index(min.x, map, map->width) / view.step * view.step;
    view.top = cell_index(min.y, map, map->height) / view.step * view.step;
    view.right = cell_index(max.x + map->cell_size, map, map->width);
    view.bottom = cell_index(max.y + map->cell_size, map, map->height);
    return view;
}

static skulk_cell_kind kind_at(const skulk_map *map, int x, int y) {
    if (x < 0 || y < 0 || x >= map->width || y >= map->height) return SKULK_WALL;
    return skulk_map_kind(map, (size_t)y * (size_t)map->width + (size_t)x);
}

static bool is_door(skulk_cell_kind kind) {
    return kind == SKULK_DOOR || kind == SKULK_OPEN_DOOR;
}

static bool is_air(const skulk_map *map, int x, int y) {
    return kind_at(map, x, y) == SKULK_AIR;
}

/* 0 off the map. */
static uint8_t symbol_at(const skulk_map *map, int x, int y) {
    if (x < 0 || y < 0 || x >= map->width || y >= map->height) return 0;
    return map->cells[(size_t)y * (size_t)map->width + (size_t)x];
}

static bool is_borrowed(const skulk_map *map, int x, int y) {
    return map->borrowed[symbol_at(map, x, y)];
}

static skulk_cell_look look_at(const skulk_map *map, int x, int y) {
    return map->looks[map->has_looks ? symbol_at(map, x, y) : 0];
}

/* ---- Measuring ---- */

/* Whether a row or a column is wall or air from end to end. */
static bool is_blank(const skulk_map *map, int x, int y, int across, int down) {
    for (; x < map->width && y < map->height; x += across, y += down)
        if (kind_at(map, x, y) != SKULK_WALL && !is_air(map, x, y)) return false;
    return true;
}

/* Works in from the edges, so that it looks at little of a large map. False if all is blank. */
static bool find_extent(const skulk_map *map, extent *found) {
    int left = 0, top = 0, right = map->width, bottom = map->height;
    double side = map->cell_size;
    while (top < bottom && is_blank(map, 0, top, 1, 0))
        top++;
    if (top == bottom) return false;
    while (is_blank(map, 0, bottom - 1, 1, 0))
        bottom--;
    while (is_blank(map, left, top, 0, 1))
        left++;
    while (is_blank(map, right - 1, top, 0, 1))
        right--;
    *found =
        (extent){{SDL_max(left - 1, 0) * side, SDL_max(top - 1, 0) * side},
                 {SDL_min(right + 1, map->width) * side, SDL_min(bottom + 1, map->height) * side}};
    return true;
}

extent terrain_extent(const skulk_map *map) {
    extent found = {.max = {map->width * map->cell_size, map->height * map->cell_size}};
    find_extent(map, &found);
    return found;
}

extent terrain_widen(const skulk_map *map, extent others) {
    extent own = others;
    find_extent(map, &own);
    return (extent){{fmin(own.min.x, others.min.x), fmin(own.min.y, others.min.y)},
                    {fmax(own.max.x, others.max.x), fmax(own.max.y, others.max.y)}};
}

static bool is_walkable(skulk_cell_kind kind) {
    return kind == SKULK_FLOOR || kind == SKULK_GRASS || is_door(kind);
}

relief terrain_relief(const skulk_map *map) {
    enum { LEAST_RANGE = 200 }; /* so that a kerb does not look like a cliff */
    relief found = {INT16_MAX, INT16_MIN};
    for (int i = 0; map->heights && i < map->width * map->height; i++)
        if (is_walkable(map->kinds[map->cells[i]]))
            found = (relief){SDL_min(found.lowest, map->heights[i]),
                             SDL_max(found.highest, map->heights[i])};
    found.highest = SDL_max(found.highest, found.lowest + LEAST_RANGE);
    return found;
}

static int height_at(const skulk_map *map, int x, int y) {
    return map->heights ? map->heights[(size_t)y * (size_t)map->width + (size_t)x] : 0;
}

bool terrain_floor(const skulk_map *map, skulk_point at, double *z) {
    double x = at.x / map->cell_size, y = at.y / map->cell_size;
    if (!(x >= 0 && y >= 0 && x < map->width && y < map->height) || is_air(map, (int)x, (int)y))
        return false;
    *z = map->z + height_at(map, (int)x, (int)y) * 0.01;
    return true;
}

bool terrain_can_walk(const skulk_map *map, skulk_point at) {
    double z;
    return terrain_floor(map, at, &z) &&
           is_walkable(kind_at(map, (int)(at.x / map->cell_size), (int)(at.y / map->cell_size)));
}

/* ---- Colours ---- */

/* Corners land on whole pixels before they become floats, so that neighbours always agree. */
static point corner_at(const survey *view, int x, int y) {
    double scale = view->out->scale;
    return (point){(float)(round((x * view->side + view->eye->shift.x) * scale) / scale),
                   (float)(round((y * view->side + view->eye->shift.y) * scale) / scale)};
}

static rect cells_area(const survey *view, int left, int top, int right, int bottom) {
    point from = corner_at(view, left, top);
    point to =
        corner_at(view, SDL_min(right, view->map->width), SDL_min(bottom, view->map->height));
    return (rect){from.x, from.y, to.x - from.x, to.y - from.y};
}

static color fill_of(skulk_cell_kind kind, bool patterned) {
    switch (kind) {
    case SKULK_WALL: return INK_WALL;
    case SKULK_LOW: return patterned ? INK_LOW : INK_LOW_EDGE;
    case SKULK_WINDOW: return patterned ? INK_WINDOW : INK_GLASS;
    case SKULK_GRASS: return patterned ? INK_GRASS : color_mixed(INK_GRASS, INK_BLADE, 0.4F);
    case SKULK_DOOR: return patterned ? INK_FLOOR : INK_DOOR;
    case SKULK_OPEN_DOOR: return patterned ? INK_FLOOR : color_mixed(INK_FLOOR, INK_DOOR, 0.3F);
    case SKULK_STEEP: return INK_STEEP;
    case SKULK_AIR: return INK_VOID;
    default: return INK_FLOOR;
    }
}

/* How much of a look's colour there is in its fill. A floor stays dark, so that what is drawn on it
 * can be read. */
static float tint_of(skulk_cell_kind kind, bool patterned) {
    if (kind == SKULK_DOOR) return patterned ? 0 : 1;
    if (kind == SKULK_OPEN_DOOR) return patterned ? 0 : 0.3F;
    return (is_walkable(kind) ? 0.16F : 0.42F) + (patterned ? 0 : 0.1F);
}

static color own_fill(skulk_cell_look look, skulk_cell_kind kind, bool patterned) {
    return color_mixed(INK_FLOOR, chosen_ink(look.color, INK_FLOOR), tint_of(kind, patterned));
}

/* Higher is lighter, in bands whose edges serve as contour lines. */
static color floor_color(const survey *view, int x, int y) {
    if (!view->map->heights) return INK_FLOOR;
    int range = SDL_max(view->shades.highest - view->shades.lowest, 1);
    int band = (height_at(view->map, x, y) - view->shades.lowest) * BANDS / range;
    return view->bands[SDL_clamp(band, 0, BANDS)];
}

/* Open air is clear. A borrowed floor is half so, which softens the seam between two storeys. */
static color ground_color(const survey *view, int x, int y) {
    if (!is_air(view->map, x, y)) return floor_color(view, x, y);
    return is_borrowed(view->map, x, y) ? color_faded(floor_color(view, x, y), 0.5F) : CLEAR;
}

/* ---- From afar ---- */

/* The mean colour of some cells along a block's diagonal. Unless the block is very large that is
 * all of them, so no wall across it can slip past. It is clear if they are all open air. */
static color block_color(const survey *view, const color *fills, int x, int y) {
    const skulk_map *map = view->map;
    int red = 0, green = 0, blue = 0, count = 0;
    for (int sample = 0; sample < view->samples; sample++) {
        int i = view->sampled[sample];
        int column = SDL_min(x + i, map->width - 1), row = SDL_min(y + i, map->height - 1);
        skulk_cell_kind kind =
            skulk_map_kind(map, (size_t)row * (size_t)map->width + (size_t)column);
        if (kind == SKULK_AIR && map->has_height) continue;
        color ink =
            kind == SKULK_FLOOR && map->heights ? floor_color(view, column, row) : fills[kind];
        skulk_cell_look look = look_at(map, column, row);
        if (look.color) ink = own_fill(look, kind, false);
        count++;
        red += ink.r;
        green += ink.g;
        blue += ink.b;
    }
    if (count == 0) return ground_color(view, x, y);
    return (color){(Uint8)(red / count), (Uint8)(green / count), (Uint8)(blue / count), 255};
}

static bool same_color(color a, color b) {
    return a.r == b.r && a.g == b.g && a.b == b.b && a.a == b.a;
}

static void draw_blocks(const survey *view) {
    color fills[SKULK_CELL_KINDS], beneath = view->map->has_height ? CLEAR : INK_FLOOR;
    for (skulk_cell_kind kind = 0; kind < SKULK_CELL_KINDS; kind++)
        fills[kind] = fill_of(kind, false);
    if (view->map->sculpted) {
        fills[SKULK_WALL] = color_mixed(INK_WALL, INK_WALL_EDGE, 0.6F);
        fills[SKULK_LOW] = color_mixed(INK_LOW, INK_LOW_EDGE, 0.6F);
    }
    for (int y = view->top; y < view->bottom; y += view->step) {
        int start = view->left;
        color run = beneath;
        for (int x = start; start < view->right; x += view->step) {
            color ink = x < view->right ? block_color(view, fills, x, y) : INK_VOID;
            if (x < view->right && same_color(ink, run)) continue;
            if (!same_color(run, beneath))
                paint_box(view->out, cells_area(view, start, y, x, y + view->step), run);
            start = x;
            run = ink;
        }
    }
}

/* ---- Close up ---- */

static point within(rect cell, float across, float down) {
    return (point){cell.x + cell.w * across, cell.y + cell.h * down};
}

static float line_width(const survey *view) {
    float scale = view->out->scale;
    return fmaxf(floorf(fminf((float)view->side / 20 + 0.5F, 2) * scale), 1) / scale;
}

/* Outlines a cell on the sides where its kind ends, or its look. */
static void draw_edges(const survey *view, int x, int y, rect cell, color ink) {
    const skulk_map *map = view->map;
    skulk_cell_kind kind = kind_at(map, x, y);
    int own = look_at(map, x, y).color;
    float width = line_width(view);
    for (int dy = -1; dy <= 1; dy++) {
        for (int dx = -1; dx <= 1; dx++) {
            if (kind_at(map, x + dx, y + dy) == kind &&
                (!own || look_at(map, x + dx, y + dy).color == own))
                continue;
            rect edge = {dx > 0 ? cell.x + cell.w - width : cell.x,
                         dy > 0 ? cell.y + cell.h - width : cell.y, dx ? width : cell.w,
                         dy ? width : cell.h};
            paint_box(view->out, edge, ink);
        }
    }
}

static void draw_hatching(const survey *view, rect cell, color ink) {
    pen with = {ink, line_width(view), 0};
    paint_line(view->out, within(cell, 0, 0.5F), within(cell, 0.5F, 0), with);
    paint_line(view->out, within(cell, 0, 1), within(cell, 1, 0), with);
    paint_line(view->out, within(cell, 0.5F, 1), within(cell, 1, 0.5F), with);
}

static int is_frame(const skulk_map *map, int x, int y) {
    skulk_cell_kind kind = kind_at(map, x, y);
    return kind == SKULK_WALL || kind == SKULK_WINDOW || is_door(kind);
}

/* Whether the wall that a cell is set in runs down the map. */
static bool is_upright(const skulk_map *map, int x, int y) {
    return is_frame(map, x, y - 1) + is_frame(map, x, y + 1) >
           is_frame(map, x - 1, y) + is_frame(map, x + 1, y);
}

/* A slab across the doorway; or, when it is open, the two ends of one. */
static void draw_door(const survey *view, int x, int y, rect cell, bool shut) {
    color ink = chosen_ink(look_at(view->map, x, y).color, INK_DOOR);
    bool upright = is_upright(view->map, x, y);
    rect slab = upright ? (rect){cell.x + cell.w * 0.3F, cell.y, cell.w * 0.4F, cell.h}
                        : (rect){cell.x, cell.y + cell.h * 0.3F, cell.w, cell.h * 0.4F};
    paint_box(view->out, slab, color_faded(ink, shut ? 1 : 0.12F));
    for (int side = -1; !shut && side <= 1; side += 2) {
        if (kind_at(view->map, upright ? x : x + side, upright ? y + side : y) == SKULK_OPEN_DOOR)
            continue;
        float start = side > 0 ? 0.86F : 0;
        rect end = upright ? (rect){slab.x, slab.y + slab.h * start, slab.w, slab.h * 0.14F}
                           : (rect){slab.x + slab.w * start, slab.y, slab.w * 0.14F, slab.h};
        paint_box(view->out, end, ink);
    }
}

/* Two panes, along the wall. */
static void draw_panes(const survey *view, int x, int y, rect cell) {
    bool upright = is_upright(view->map, x, y);
    float width = line_width(view);
    for (int i = 0; i < 2; i++) {
        point at = within(cell, i ? 0.62F : 0.38F, i ? 0.62F : 0.38F);
        rect pane = upright ? (rect){at.x - width / 2, cell.y, width, cell.h}
                            : (rect){cell.x, at.y - width / 2, cell.w, width};
        paint_box(view->out, pane, INK_GLASS);
    }
}

/* Tufts are nudged about by their cell's position, so that a field does not look tiled. */
static void draw_tuft(const survey *view, int x, int y, rect cell) {
    float across = 0.36F + 0.07F * (float)((x * 7 + y * 13) % 5);
    float down = 0.62F + 0.08F * (float)((x * 11 + y * 5) % 4);
    pen with = {INK_BLADE, line_width(view), 0};
    for (int blade = -1; blade <= 1; blade++) {
        float lean = (float)blade;
        paint_line(view->out, within(cell, across + lean * 0.08F, down),
                   within(cell, across + lean * 0.22F, down - (blade ? 0.3F : 0.42F)), with);
    }
}

/* A floor lets the grid and the shading of its height show through. */
static void draw_own_look(const survey *view, skulk_cell_kind kind, int x, int y, rect cell) {
    skulk_cell_look look = look_at(view->map, x, y);
    bool patterned = view->side >= PATTERN_SIDE;
    color ink = chosen_ink(look.color, INK_TEXT);
    paint_box(view->out, cell,
              kind == SKULK_FLOOR ? color_faded(ink, tint_of(kind, patterned))
                                  : own_fill(look, kind, patterned));
    if (!is_walkable(kind)) draw_edges(view, x, y, cell, ink);
    if (!patterned) return;
    if (kind == SKULK_WINDOW) draw_panes(view, x, y, cell);
    if (kind == SKULK_LOW) draw_hatching(view, cell, color_faded(ink, 0.4F));
    if (is_door(kind)) draw_door(view, x, y, cell, kind == SKULK_DOOR);
    if (kind == SKULK_DOOR) ink = INK_TEXT;
    /* Where there is room, the middle of a door is left to the sign of its lock. */
    if (kind == SKULK_DOOR && look.pattern == SKULK_PATTERN_LETTER && view->side >= 2 * GRID_SIDE)
        cell = (rect){cell.x, cell.y, cell.w * 0.36F, cell.h * 0.4F};
    pen with = {color_faded(ink, kind == SKULK_FLOOR ? 0.55F : 1), line_width(view), 0};
    pattern_draw(view->out, cell, look.pattern, (char)symbol_at(view->map, x, y), with);
}

static void draw_detail(const survey *view, skulk_cell_kind kind, int x, int y) {
    rect cell = cells_area(view, x, y, x + 1, y + 1);
    bool patterned = view->side >= PATTERN_SIDE;
    if (look_at(view->map, x, y).color) {
        draw_own_look(view, kind, x, y, cell);
        return;
    }
    if (kind == SKULK_WALL) draw_edges(view, x, y, cell, INK_WALL_EDGE);
    if (kind == SKULK_LOW && patterned) draw_hatching(view, cell, color_faded(INK_LOW_EDGE, 0.6F));
    if (kind == SKULK_LOW) draw_edges(view, x, y, cell, INK_LOW_EDGE);
    if (kind == SKULK_WINDOW && patterned) draw_panes(view, x, y, cell);
    if (kind == SKULK_GRASS && patterned) draw_tuft(view, x, y, cell);
    if (is_door(kind) && patterned) draw_door(view, x, y, cell, kind == SKULK_DOOR);
}

static void draw_kind(const survey *view, skulk_cell_kind kind) {
    color fill = fill_of(kind, view->side >= PATTERN_SIDE || view->map->sculpted);
    for (int y = view->top; y < view->bottom; y++) {
        for (int x = view->left; x < view->right; x++) {
            int start = x;
            while (x < view->right && kind_at(view->map, x, y) == kind)
                x++;
            if (x > start) paint_box(view->out, cells_area(view, start, y, x, y + 1), fill);
            for (int column = start; column < x; column++)
                draw_detail(view, kind, column, y);
        }
    }
}

static void draw_own_floors(const survey *view) {
    for (int y = view->top; y < view->bottom; y++)
        for (int x = view->left; x < view->right; x++)
            if (look_at(view->map, x, y).color && kind_at(view->map, x, y) == SKULK_FLOOR)
                draw_detail(view, SKULK_FLOOR, x, y);
}

static void draw_grid(const survey *view, rect area) {
    float hair = 1 / view->out->scale;
    for (int x = view->left + 1; x < view->right; x++)
        paint_box(view->out, (rect){corner_at(view, x, 0).x, area.y, hair, area.h}, INK_GRID);
    for (int y = view->top + 1; y < view->bottom; y++)
        paint_box(view->out, (rect){area.x, corner_at(view, 0, y).y, area.w, hair}, INK_GRID);
}

/* ---- With height ---- */

static void draw_floors(const survey *view) {
    float hair = 1 / view->out->scale;
    bool ruled = view->side >= GRID_SIDE && !view->map->heights;
    for (int y = view->top; y < view->bottom; y++) {
        for (int x = view->left, start = x; x < view->right; start = x) {
            color ink = ground_color(view, x++, y);
            while (x < view->right && same_color(ground_color(view, x, y), ink))
                x++;
            if (ink.a == 0) continue;
            rect run = cells_area(view, start, y, x, y + 1);
            paint_box(view->out, run, ink);
            if (ruled) paint_box(view->out, (rect){run.x, run.y, run.w, hair}, INK_GRID);
            for (int column = start; ruled && column < x; column++)
                paint_box(view->out, (rect){corner_at(view, column, y).x, run.y, hair, run.h},
                          INK_GRID);
        }
    }
}

/* Whether a body could not step down from one cell to the next. */
static bool falls_away(const skulk_map *map, int x, int y, int next_x, int next_y) {
    skulk_cell_kind next = kind_at(map, next_x, next_y);
    if (next == SKULK_AIR) return !is_borrowed(map, next_x, next_y);
    return map->heights && is_walkable(next) && is_walkable(kind_at(map, x, y)) &&
           height_at(map, x, y) - height_at(map, next_x, next_y) > map->step * 100;
}

/* A shadow on what lies lower, and a bright line along a floor that ends with nothing to stop a
 * fall. */
static void draw_brink(const survey *view, int x, int y, int across, int down) {
    rect cell = cells_area(view, x, y, x + 1, y + 1), line, shadow;
    float width = line_width(view), depth = fminf(fmaxf((float)view->eye->zoom * 0.22F, 2), 8);
    if (across) {
        line = (rect){across > 0 ? cell.x + cell.w - width : cell.x, cell.y, width, cell.h};
        shadow = (rect){across > 0 ? cell.x + cell.w : cell.x - depth, cell.y, depth, cell.h};
    } else {
        line = (rect){cell.x, down > 0 ? cell.y + cell.h - width : cell.y, cell.w, width};
        shadow = (rect){cell.x, down > 0 ? cell.y + cell.h : cell.y - depth, cell.w, depth};
    }
    paint_box(view->out, shadow, (color){0, 0, 0, 110});
    if (is_walkable(kind_at(view->map, x, y))) paint_box(view->out, line, INK_BRINK);
}

static void draw_brinks(const survey *view) {
    static const int SIDES[][2] = {{1, 0}, {0, 1}, {-1, 0}, {0, -1}};
    for (int y = view->top; y < view->bottom; y++)
        for (int x = view->left; x < view->right; x++)
            for (int i = 0; i < COUNT_OF(SIDES) && !is_air(view->map, x, y); i++)
                if (falls_away(view->map, x, y, x + SIDES[i][0], y + SIDES[i][1]))
                    draw_brink(view, x, y, SIDES[i][0], SIDES[i][1]);
}

/* ---- The whole ---- */

void terrain_draw_ground(painter *out, const camera *eye, const skulk_map *map, relief shades) {
    survey view = survey_view(out, eye, map);
    view.shades = shades;
    for (int i = 0; i <= BANDS; i++)
        view.bands[i] = color_mixed(INK_LOW_FLOOR, INK_HIGH_FLOOR, (float)i / BANDS);
    rect area = cells_area(&view, view.left, view.top, view.right, view.bottom);
    if (!map->has_height) paint_box(out, area, INK_FLOOR);
    if (!map->has_height && view.side >= GRID_SIDE) draw_grid(&view, area);
    if (view.side < EDGE_SIDE) {
        draw_blocks(&view);
        if (map->has_height && view.step == 1) draw_brinks(&view);
        return;
    }
    if (map->has_height)
        draw_floors(&view);
    else
        draw_kind(&view, SKULK_AIR);
    if (map->has_looks) draw_own_floors(&view);
    draw_kind(&view, SKULK_GRASS);
    draw_kind(&view, SKULK_OPEN_DOOR);
    if (map->sculpted) draw_kind(&view, SKULK_STEEP);
    if (map->has_height) draw_brinks(&view);
}

void terrain_draw_trace(painter *out, const camera *eye, const skulk_map *map) {
    survey view = survey_view(out, eye, map);
    for (int y = view.top; y < view.bottom; y += view.step) {
        for (int x = view.left; x < view.right; x += view.step) {
            int start = x;
            while (x < view.right && !is_air(map, x, y))
                x += view.step;
            if (x > start) paint_box(out, cells_area(&view, start, y, x, y + view.step), INK_TRACE);
        }
    }
}

void terrain_draw_obstacles(painter *out, const camera *eye, const skulk_map *map) {
    survey view = survey_view(out, eye, map);
    if (view.side < EDGE_SIDE) return;
    draw_kind(&view, SKULK_WALL);
    draw_kind(&view, SKULK_LOW);
    draw_kind(&view, SKULK_WINDOW);
    draw_kind(&view, SKULK_DOOR);
}
