/* Jump point search (Harabor and Grastien). Optimal paths need turn only beside corners, so a
 * node's successors are the corners that straight and diagonal runs from it come to. The layer
 * marks those in bit planes, and a straight run finds its next one a word at a time. */
#include "grid/path_search.h"

/* A longer diagonal goes back in the queue. That bounds the work of one expansion, and often
 * spares the rest of a diagonal that leads away from the goal. */
enum { LONGEST_DIAGONAL = 16 };

/* The steps from `x` to the next stop on its row. The margin is a stop, so there always is one. */
static ALWAYS_INLINE int steps_to_stop(const nav_axis *axis, int x, int y, int direction) {
    for (int steps = 1;; steps += PLANE_RUN) {
        if (direction > 0) {
            uint64_t stops = plane_read(&axis->forward_stops, x + steps, y);
            if (stops) return steps + lowest_bit(stops);
        } else {
            uint64_t stops = plane_read_back(&axis->backward_stops, x - steps, y);
            if (stops) return steps + 63 - highest_bit(stops);
        }
    }
}

/* One of `dx` and `dy` is 0. Returns how far it looked. */
static ALWAYS_INLINE int jump_straight(path_search *search, cell from, int dx, int dy,
                                       int64_t cost) {
    const nav *layer = search->query.layer;
    cell goal = search->query.goal;
    int steps = dy == 0 ? steps_to_stop(&layer->axes[BY_ROW], from.x, from.y, dx)
                        : steps_to_stop(&layer->axes[BY_COLUMN], from.y, from.x, dy);
    if (dy == 0 ? from.y == goal.y : from.x == goal.x) {
        int to_goal = (goal.x - from.x) * dx + (goal.y - from.y) * dy;
        if (to_goal > 0) steps = min_int(steps, to_goal);
    }
    cell to = {from.x + steps * dx, from.y + steps * dy};
    if (!nav_closed(layer, to.x, to.y))
        path_search_reach(search, to, step_toward(dx, dy), cost + (int64_t)steps * STRAIGHT_COST);
    return steps;
}

static int64_t work_to_look(int nodes) {
    return 1 + nodes / (8 * PLANE_RUN);
}

/* The nodes along the way are not queued, only what the straight runs from them find. The first
 * step is known to be legal. */
static ALWAYS_INLINE void jump_diagonal(path_search *search, cell at, int dx, int dy,
                                        int64_t cost) {
    const nav *layer = search->query.layer;
    for (int steps = 1;; steps++) {
        at = (cell){at.x + dx, at.y + dy};
        cost += DIAGONAL_COST;
        if (steps == LONGEST_DIAGONAL || cell_equal(at, search->query.goal)) {
            path_search_reach(search, at, step_toward(dx, dy), cost);
            return;
        }
        int across = jump_straight(search, at, dx, 0, cost);
        int down = jump_straight(search, at, 0, dy, cost);
        search->work += work_to_look(across + down);
        if (nav_closed(layer, at.x + dx, at.y) || nav_closed(layer, at.x, at.y + dy) ||
            nav_closed(layer, at.x + dx, at.y + dy))
            return;
    }
}

static ALWAYS_INLINE void jump(path_search *search, cell from, int dx, int dy, int64_t cost) {
    if (dx && dy) {
        jump_diagonal(search, from, dx, dy, cost);
    } else {
        int looked = jump_straight(search, from, dx, dy, cost);
        search->work += work_to_look(looked);
    }
}

/* Spelled out, so that each direction gets a loop of its own with no tests for direction in it. */
void path_search_jump(path_search *search, cell from, unsigned steps, int64_t cost) {
    for (; steps; steps &= steps - 1) {
        switch (lowest_bit(steps)) {
        case 0: jump(search, from, -1, -1, cost); break;
        case 1: jump(search, from, 0, -1, cost); break;
        case 2: jump(search, from, 1, -1, cost); break;
        case 3: jump(search, from, -1, 0, cost); break;
        case 5: jump(search, from, 1, 0, cost); break;
        case 6: jump(search, from, -1, 1, cost); break;
        case 7: jump(search, from, 0, 1, cost); break;
        default: jump(search, from, 1, 1, cost); break;
        }
    }
}
