/* Which storey is shown, and what lies under the pointer on it. */
#ifndef SKULK_VIEWER_STOREYS_H
#define SKULK_VIEWER_STOREYS_H

#include "tools/viewer/stage/terrain.h"
#include "tools/viewer/ui/keys.h"

/* Where an agent was in the latest frame. */
typedef struct last_seen {
    skulk_agent agent;
    int storey;
} last_seen;

typedef struct storey_view {
    int shown, count;
    const char *asked; /* on the command line, until the first frame; or NULL */
    last_seen selected, player;
    /* From the latest measuring. */
    int width, height;
    relief reliefs[SKULK_MOST_STOREYS];
    uint8_t *surveys[SKULK_MOST_STOREYS]; /* of those that are sculpted */
    bool roof[SKULK_MOST_STOREYS]; /* it is sculpted and has no floor, so it is never shown */
    bool has_gaps;                 /* the lowest has open air */
} storey_view;

typedef struct scene scene;

/* Reads every cell of a level with height. */
void storeys_measure(scene *view);
void storeys_free(storey_view *all);

/* As skulk_world_storey(), with its survey. */
bool storeys_map(const scene *view, int storey, skulk_map *map);

/* To call before each frame. Goes to the storey of the selected agent, or else the player's, when
 * that has changed. So one that was chosen by hand stays until then. */
void storeys_follow(scene *view);

void storeys_show(scene *view, int storey);
void storeys_show_agent(scene *view, skulk_agent agent);

/* True if it was about storeys. */
bool storeys_act(scene *view, gesture asked);

/* The storey whose floor is drawn at a point: the shown one, or else the first below it. */
int storeys_seen_at(const scene *view, skulk_point at);

/* The place on that floor. Its z is NaN on a flat level. */
skulk_place storeys_place(const scene *view, skulk_point at);

/* Its name, or else its number from 1. */
void storeys_name(const skulk_world *world, int storey, char *text, size_t size);

static inline bool storeys_hold(skulk_storeys some, int storey) {
    return some.lowest <= storey && storey <= some.highest;
}

static inline skulk_point place_point(skulk_place at) {
    return (skulk_point){at.x, at.y};
}

#endif
