/* Rays among storeys. One that keeps between a level floor and its ceiling is a ray on that grid.
 * Any other visits each cell that it passes over, and asks every storey what is there. */
#include "grid/storeys.h"

/* Shares of a ray that are this close are the same: it meets a corner, and so both cells there. */
static const double AT_A_CORNER = 1e-9;

/* Metres by which a ray is clear of a floor, for certain. */
static const double CLEARANCE = 1e-6;

/* The grid that holds all of a ray, whose heights then become relative to it; or NULL. */
static const grid *confine(const storeys *all, ray *line) {
    double low = min_of(line->from_height, line->to_height);
    double high = max_of(line->from_height, line->to_height);
    for (int i = all->uneven ? -1 : all->count - 1; i >= 0; i--) {
        double z = all->grids[i]->relief.z;
        if (low < z) continue;
        if (!(high < all->ceilings[i] - SLAB)) return NULL;
        line->from_height -= z;
        line->to_height -= z;
        return all->grids[i];
    }
    return NULL;
}

/* A walk over the cells under a ray. */
typedef struct march {
    const storeys *all;
    ray line;
    cell at, last, stride;
    vec2 next, gap; /* the shares at which it next changes column and row, and between changes */
    double enters;
    int lowest, highest; /* the storeys that it can meet */
} march;

/* A ray never goes past the column or the row of its end, however it is rounded. */
static double first_change(double from, double to, int index, int last) {
    return index == last ? INFINITY : (index + (to > from) - from) / (to - from);
}

static march march_begin(const storeys *all, ray line) {
    const grid *map = all->grids[0];
    vec2 from = grid_in_cells(map, line.from), to = grid_in_cells(map, line.to);
    cell at = grid_cell_at(map, line.from), last = grid_cell_at(map, line.to);
    march m = {all,
               line,
               at,
               last,
               {to.x > from.x ? 1 : -1, to.y > from.y ? 1 : -1},
               {first_change(from.x, to.x, at.x, last.x), first_change(from.y, to.y, at.y, last.y)},
               {1 / fabs(to.x - from.x), 1 / fabs(to.y - from.y)},
               .highest = all->count - 1};
    if (all->uneven) return m;
    double low = min_of(line.from_height, line.to_height),
           high = max_of(line.from_height, line.to_height);
    while (all->ceilings[m.lowest] < low)
        m.lowest++;
    while (m.highest > 0 && all->grids[m.highest]->relief.z - SLAB > high)
        m.highest--;
    return m;
}

static double march_leaves(const march *m) {
    return min_of(min_of(m->next.x, m->next.y), 1);
}

/* False at the ray's end. */
static bool march_on(march *m) {
    m->enters = min_of(m->next.x, m->next.y);
    if (isinf(m->enters)) return false;
    bool across = m->next.x <= m->enters + AT_A_CORNER, down = m->next.y <= m->enters + AT_A_CORNER;
    if (across) m->at.x += m->stride.x, m->next.x += m->at.x == m->last.x ? INFINITY : m->gap.x;
    if (down) m->at.y += m->stride.y, m->next.y += m->at.y == m->last.y ? INFINITY : m->gap.y;
    m->enters = min_of(m->enters, 1);
    return true;
}

static double height_at(const ray *line, double share) {
    return line->from_height + (line->to_height - line->from_height) * share;
}

/* Narrows two shares to where the ray is between two heights. False if it never is. */
static inline bool is_between(const ray *line, double base, double top, double *from, double *to) {
    double first = height_at(line, *from), last = height_at(line, *to);
    if (min_of(first, last) >= top || max_of(first, last) <= base || top <= base) return false;
    double rise = line->to_height - line->from_height;
    if (rise == 0) return true;
    double a = (base - line->from_height) / rise, b = (top - line->from_height) / rise;
    *from = max_of(*from, min_of(a, b));
    *to = min_of(*to, max_of(a, b));
    return true;
}

/* The first share, between two, at which a cell stops the ray; or INFINITY. */
static double stop_in(const march *m, cell at, double enters, double leaves, ray_kind kind) {
    if (!grid_contains(m->all->grids[0], at)) return enters;
    double stop = INFINITY;
    for (int i = m->lowest; i <= m->highest; i++) {
        const grid *map = m->all->grids[i];
        const terrain *ground = grid_terrain(map, at);
        if (!terrain_has_own_floor(ground)) continue;
        double top = storeys_top(m->all, map, at, max_of(ray_barrier(ground, kind), 0));
        double from = enters, to = leaves;
        if (is_between(&m->line, storeys_base(map, at), top, &from, &to)) stop = min_of(stop, from);
    }
    return stop;
}

static double first_stop(const storeys *all, ray line, ray_kind kind) {
    march m = march_begin(all, line);
    do {
        double leaves = march_leaves(&m), stop = stop_in(&m, m.at, m.enters, leaves, kind);
        if (isinf(stop) && leaves < 1 && fabs(m.next.x - m.next.y) <= AT_A_CORNER)
            stop = min_of(stop_in(&m, (cell){m.at.x + m.stride.x, m.at.y}, leaves, leaves, kind),
                          stop_in(&m, (cell){m.at.x, m.at.y + m.stride.y}, leaves, leaves, kind));
        if (!isinf(stop)) return stop;
    } while (march_on(&m));
    return INFINITY;
}

static bool is_sound(const storeys *all, const ray *line) {
    return grid_contains_point(all->grids[0], line->from) &&
           isfinite(line->to.x + line->to.y + line->from_height + line->to_height);
}

static ray reversed(ray line) {
    return (ray){line.to, line.from, line.to_height, line.from_height};
}

/* So that rounding is the same both ways. */
static ray in_order(ray line) {
    bool forward = line.from.x != line.to.x   ? line.from.x < line.to.x
                   : line.from.y != line.to.y ? line.from.y < line.to.y
                                              : line.from_height < line.to_height;
    return forward ? line : reversed(line);
}

/* A short cut where floors are level: most rays from one to another end in the first slab. */
static bool meets_a_slab(const storeys *all, const ray *line) {
    for (int i = 1; i < all->count && !all->uneven; i++) {
        const grid *map = all->grids[i];
        double middle = map->relief.z - SLAB / 2;
        if ((line->from_height < middle) == (line->to_height < middle)) continue;
        double share = (middle - line->from_height) / (line->to_height - line->from_height);
        cell at = grid_cell_at(map, vec2_lerp(line->from, line->to, share));
        if (grid_contains(map, at) && terrain_has_own_floor(grid_terrain(map, at))) return true;
    }
    return false;
}

bool storeys_clear(const storeys *all, ray line, ray_kind kind) {
    const grid *only = confine(all, &line);
    if (only) return ray_clear(only, line, kind);
    if (!is_sound(all, &line) || !grid_contains_point(all->grids[0], line.to)) return false;
    line = in_order(line);
    return !meets_a_slab(all, &line) && isinf(first_stop(all, line, kind));
}

double storeys_reach(const storeys *all, ray line, ray_kind kind) {
    const grid *only = confine(all, &line);
    if (only) return ray_reach(only, line, kind);
    return is_sound(all, &line) ? min_of(first_stop(all, line, kind), 1) : 0;
}

static double thickness_in(const march *m, double length) {
    double metres = 0, leaves = march_leaves(m);
    for (int i = m->lowest; i <= m->highest; i++) {
        const grid *map = m->all->grids[i];
        const terrain *ground = grid_terrain(map, m->at);
        if (!terrain_has_own_floor(ground)) continue;
        double floor = grid_floor(map, m->at), from = m->enters, to = leaves;
        double height = ground->height >= WALL_HEIGHT ? ground->height : 0;
        metres += (height_at(&m->line, from) < floor) != (height_at(&m->line, to) < floor);
        if (is_between(&m->line, storeys_base(map, m->at), storeys_top(m->all, map, m->at, height),
                       &from, &to))
            metres += (to - from) * length;
    }
    return metres;
}

/* For a ray that lies on the map. */
static double thickness_along(const storeys *all, ray line) {
    /* One grid knows only of the walls that are of full height. */
    const grid *only = all->grids[0]->highest_cover < WALL_HEIGHT ? confine(all, &line) : NULL;
    if (only) return ray_wall_thickness(only, line.from, line.to);
    double length = vec2_distance(line.from, line.to), metres = 0;
    march m = march_begin(all, line);
    do
        metres += thickness_in(&m, length);
    while (march_on(&m));
    return metres;
}

/* Cuts a rising ray where it passes a height, and gives the thickness of the part below. */
static double thickness_below(const storeys *all, ray *line, double height) {
    if (!(line->from_height < height && height < line->to_height)) return 0;
    double share = (height - line->from_height) / (line->to_height - line->from_height);
    ray part = {line->from, vec2_lerp(line->from, line->to, share), line->from_height, height};
    if (!grid_contains_point(all->grids[0], part.to)) return 0;
    *line = (ray){part.to, line->to, height, line->to_height};
    return thickness_along(all, part);
}

double storeys_thickness(const storeys *all, ray line) {
    double length = vec2_distance(line.from, line.to);
    if (!isfinite(length + line.from_height + line.to_height)) return INFINITY;
    line = in_order(line);
    if (line.from_height > line.to_height) line = reversed(line);
    if (!ray_clip(all->grids[0], &line)) return length;
    double metres = max_of(length - vec2_distance(line.from, line.to), 0);
    /* Between level floors, most of it can then be left to one grid or another. */
    for (int i = 1; i < all->count && !all->uneven; i++) {
        metres += thickness_below(all, &line, all->grids[i]->relief.z - SLAB - CLEARANCE);
        metres += thickness_below(all, &line, all->grids[i]->relief.z + CLEARANCE);
    }
    return metres + thickness_along(all, line);
}
