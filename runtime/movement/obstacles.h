/* The game's obstacles: boxes with round corners that no body walks through. They keep their exact
 * shapes, and are no part of the grid. movement/skirting.h gets agents round them. */
#ifndef SKULK_MOVEMENT_OBSTACLES_H
#define SKULK_MOVEMENT_OBSTACLES_H

#include "base/span.h"
#include "world/system.h"

struct world;
struct bulk;

enum { MOST_OBSTACLES = 1024 };

typedef struct obstacle {
    int id;
    place at;
    double radius, length, width, facing;
    vec2 velocity;

    /* These follow from those. */
    vec2 along;
    double extent; /* from its middle to its farthest point */
    bool resting;  /* paths are planned round it, and not just steered */
} obstacle;

typedef ARRAY(obstacle) obstacle_list;

/* The metres from its edge to a point; negative inside it. */
double obstacle_gap(const obstacle *thing, vec2 spot);

/* Whether a circle can slide along a line without meeting it. One that starts out overlapping can
 * move any way but deeper in. */
bool obstacle_lets_by(const obstacle *thing, vec2 from, vec2 to, double radius);

/* Whether it is within so many metres of a place, as far as a quick look can tell, and at its
 * height. */
bool obstacle_is_near(const obstacle *thing, place at, double range);

/* Whether none that is resting is in the way of a body. */
bool obstacles_let_by(const obstacle_list *all, span line, double radius);

/* Where a body ends up that would have gone from one place to another. It slides round obstacles,
 * and is pushed by any that has come upon it. */
place obstacles_deflect(const obstacle_list *all, const struct world *w, span step,
                        struct bulk size);

/* The commands "obstacle" and "remove_obstacle". */
bool obstacles_set(obstacle_list *all, const reader *in, const value *arguments);
bool obstacles_remove(obstacle_list *all, const reader *in, const value *arguments);

/* With none, nothing is written. */
void obstacles_save(const obstacle_list *all, writer *out, const char *key);
bool obstacles_load(obstacle_list *all, const reader *in, const value *saved);

void obstacles_draw(const obstacle_list *all, canvas *out);

#endif
