#include "grid/jump_scan.h"

/* A quick scan is paid for by every search, and in the open each step reads across the map. */
enum { LONGEST_QUICK_DIAGONAL = 16 };

/* A way through a pocket has at most this many further turns, and all of it takes at most this many
 * runs. Looking deeper spares few more nodes, and slows the first search. */
enum { POCKET_TURNS = 1, POCKET_RUNS = 48 };

/* ---- Runs ---- */

/* The steps from `x` to the next set bit in its row. The margin is all ones, so there always is
 * one. */
static inline int steps_forward(const bit_plane *plane, int x, int y) {
    for (int steps = 1;; steps += PLANE_RUN) {
        uint64_t ones = plane_read(plane, x + steps, y);
        if (ones) return steps + lowest_bit(ones);
    }
}

static inline int steps_backward(const bit_plane *plane, int x, int y) {
    for (int steps = 1;; steps += PLANE_RUN) {
        uint64_t ones = plane_read_back(plane, x - steps, y);
        if (ones) return steps + 63 - highest_bit(ones);
    }
}

/* The jump point or closed node that a straight run comes to first. */
static ALWAYS_INLINE cell next_stop(const nav *layer, cell at, int step) {
    const nav_axis *rows = &layer->axes[BY_ROW], *columns = &layer->axes[BY_COLUMN];
    switch (step) {
    case EAST: return (cell){at.x + steps_forward(&rows->forward_stops, at.x, at.y), at.y};
    case WEST: return (cell){at.x - steps_backward(&rows->backward_stops, at.x, at.y), at.y};
    case SOUTH: return (cell){at.x, at.y + steps_forward(&columns->forward_stops, at.y, at.x)};
    default: return (cell){at.x, at.y - steps_backward(&columns->backward_stops, at.y, at.x)};
    }
}

static bool is_closed(const nav *layer, cell node) {
    return nav_closed(layer, node.x, node.y);
}

/* By the plane that the runs are reading anyway. */
static ALWAYS_INLINE bool can_step(const nav *layer, cell from, int diagonal) {
    cell to = step_from(from, diagonal, 1);
    int closed = nav_closed(layer, to.x, from.y) + nav_closed(layer, from.x, to.y) +
                 nav_closed(layer, to.x, to.y);
    return closed == 0;
}

/* The two straight steps that a diagonal lies between. */
static int side_of(int diagonal, int which) {
    return (diagonal + which) % SOUTH_EAST;
}

static jump jump_to(cell to, int arrival, int diagonals, int straights) {
    return (jump){footfall_at(to, arrival),
                  (uint32_t)diagonals * DIAGONAL_COST + (uint32_t)straights * STRAIGHT_COST};
}

bool jump_reaches(const nav *layer, footfall from, cell goal) {
    cell at = footfall_node(from);
    int step = step_toward(at, goal);
    if (!(nav_onward_steps(layer, at, footfall_arrival(from)) >> step & 1)) return false;
    int diagonals = diagonals_between(at, goal);
    if (diagonals > LONGEST_DIAGONAL) return false;
    for (; diagonals > 0; diagonals--, at = step_from(at, step, 1))
        if (!can_step(layer, at, step)) return false;

    int axis = at.y == goal.y ? BY_ROW : BY_COLUMN;
    cell a = nav_along(at, axis), b = nav_along(goal, axis);
    int last = max_int(a.x, b.x);
    return plane_find(&layer->axes[axis].closed, min_int(a.x, b.x), last, a.y, true) > last;
}

/* ---- Pockets ---- */

/* A look into the turns at a jump point. */
typedef struct probe {
    const nav *layer;
    area seen;
    int runs_left;
} probe;

static bool turns_are_dead_ends(probe *p, cell at, int arrival, int turns_left);

static bool run_is_dead_end(probe *p, cell at, int step, int turns_left) {
    while (p->runs_left-- > 0) {
        at = next_stop(p->layer, at, step);
        p->seen = area_with(p->seen, at);
        if (is_closed(p->layer, at)) return true;
        if (turns_left == 0 || !turns_are_dead_ends(p, at, step, turns_left - 1)) return false;
    }
    return false;
}

static bool diagonal_is_dead_end(probe *p, cell at, int step, int turns_left) {
    do {
        at = step_from(at, step, 1);
        if (!run_is_dead_end(p, at, side_of(step, 0), turns_left) ||
            !run_is_dead_end(p, at, side_of(step, 1), turns_left))
            return false;
    } while (can_step(p->layer, at, step));
    return true;
}

static bool turns_are_dead_ends(probe *p, cell at, int arrival, int turns_left) {
    unsigned turns = nav_onward_steps(p->layer, at, arrival) & ~(1U << arrival);
    for (; turns; turns &= turns - 1) {
        int step = lowest_bit(turns);
        if (step_is_diagonal(step) ? !diagonal_is_dead_end(p, at, step, turns_left)
                                   : !run_is_dead_end(p, at, step, turns_left))
            return false;
    }
    return true;
}

/* Adds the jump as a pocket, if it is one. */
static bool add_pocket(jump_scan *scan, const nav *layer, jump mouth) {
    if (scan->pocket_count == MOST_POCKETS) return false;
    cell at = footfall_node(mouth.to);
    probe p = {layer, {at, at}, POCKET_RUNS};
    bool is_pocket = turns_are_dead_ends(&p, at, footfall_arrival(mouth.to), POCKET_TURNS);
    scan->seen = area_join(scan->seen, p.seen);
    if (!is_pocket) return false;
    scan->pockets[scan->pocket_count++] = (pocket){mouth, p.seen};
    scan->covered = area_join(scan->covered, p.seen);
    return true;
}

/* ---- Scans ---- */

/* A scan under way. What changes with every run is kept here, where it can stay in registers. */
typedef struct scanner {
    jump_scan *scan;
    const nav *layer;
    cell origin;
    bool thorough, with_portals;
    int jump_count, runs;
    area covered;
} scanner;

/* A run can push out only the side that it heads for. */
static ALWAYS_INLINE void cover(area *covered, cell stop, int step) {
    if (step == EAST) covered->max.x = max_int(covered->max.x, stop.x);
    if (step == SOUTH) covered->max.y = max_int(covered->max.y, stop.y);
    if (step == WEST) covered->min.x = min_int(covered->min.x, stop.x);
    if (step == NORTH) covered->min.y = min_int(covered->min.y, stop.y);
}

static ALWAYS_INLINE void scan_straight(scanner *s, cell from, int step, int diagonals) {
    cell at = from;
    jump found;
    bool open;
    do {
        at = next_stop(s->layer, at, step);
        open = !is_closed(s->layer, at);
        int steps = (at.x - from.x) * step_offset(step).x + (at.y - from.y) * step_offset(step).y;
        found = jump_to(at, step, diagonals, steps);
    } while (s->thorough && open && add_pocket(s->scan, s->layer, found));
    /* Written either way and then counted or not, because a branch here would be a coin toss. */
    s->scan->jumps[s->jump_count] = found;
    s->jump_count += open;
    s->runs++;
    cover(&s->covered, at, step);
}

/* The nodes along the way are not jumps, only what the straight runs from them find. */
static ALWAYS_INLINE void scan_diagonal(scanner *s, int step) {
    cell at = s->origin;
    int before = s->jump_count;
    int longest = s->thorough ? LONGEST_DIAGONAL : LONGEST_QUICK_DIAGONAL;
    int steps = 1;
    for (; steps < longest && s->jump_count - before < JUMPS_PER_DIAGONAL; steps++) {
        if (s->with_portals && nav_is_marked(s->layer, step_from(at, step, 1))) break;
        at = step_from(at, step, 1);
        scan_straight(s, at, side_of(step, 0), steps);
        scan_straight(s, at, side_of(step, 1), steps);
        if (!can_step(s->layer, at, step)) return;
    }
    s->scan->jumps[s->jump_count++] = jump_to(step_from(at, step, 1), step, steps, 0);
}

/* Spelled out, so that each direction gets a loop of its own with no tests for direction in it. */
static ALWAYS_INLINE void scan_from(jump_scan *scan, const nav *layer, footfall from, bool thorough,
                                    bool with_portals) {
    cell at = footfall_node(from);
    scanner s = {scan, layer, at, thorough, with_portals, .covered = {at, at}};
    scan->pocket_count = 0;
    scan->covered = scan->seen = s.covered;
    unsigned steps = nav_onward_steps(layer, at, footfall_arrival(from));
    for (; steps; steps &= steps - 1) {
        switch (lowest_bit(steps)) {
        case EAST: scan_straight(&s, at, EAST, 0); break;
        case SOUTH: scan_straight(&s, at, SOUTH, 0); break;
        case WEST: scan_straight(&s, at, WEST, 0); break;
        case NORTH: scan_straight(&s, at, NORTH, 0); break;
        case SOUTH_EAST: scan_diagonal(&s, SOUTH_EAST); break;
        case SOUTH_WEST: scan_diagonal(&s, SOUTH_WEST); break;
        case NORTH_WEST: scan_diagonal(&s, NORTH_WEST); break;
        default: scan_diagonal(&s, NORTH_EAST); break;
        }
    }
    scan->jump_count = s.jump_count;
    scan->covered = area_join(scan->covered, s.covered);
    scan->seen = area_join(scan->seen, scan->covered);
    scan->runs = s.runs;
}

/* About as many as a scan's diagonals cross. */
static ALWAYS_INLINE void prefetch_rows(const bit_plane *plane, cell at, int rows) {
    for (int y = max_int(at.y - 8, 0); y < min_int(at.y + 9, rows); y++)
        prefetch(plane_byte(plane, at.x, y));
}

void jump_scan_prefetch(const nav *layer, cell at) {
    prefetch(&layer->surroundings[at.y * layer->stride + at.x]);
    for (int axis = 0; axis < AXES; axis++) {
        int rows = nav_along((cell){layer->map->width, layer->map->height}, axis).y;
        prefetch_rows(&layer->axes[axis].forward_stops, nav_along(at, axis), rows);
        prefetch_rows(&layer->axes[axis].backward_stops, nav_along(at, axis), rows);
    }
    prefetch_rows(&layer->axes[BY_ROW].closed, at, layer->map->height);
}

void jump_scan_quickly(jump_scan *scan, const nav *layer, footfall from) {
    scan_from(scan, layer, from, false, false);
}

void jump_scan_to_portals(jump_scan *scan, const nav *layer, footfall from) {
    scan_from(scan, layer, from, false, true);
}

void jump_scan_thoroughly(jump_scan *scan, const nav *layer, footfall from) {
    scan_from(scan, layer, from, true, false);
}
