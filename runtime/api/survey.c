/* What the solids of a sculpted storey look like to somebody on its floor. */
#include "api/api.h"
#include "world/footing.h"

#include <string.h>

/* In metres: the least that is cover, how far from the floor a wall or a railing may stand over a
 * lower one, and the room under something that makes it a roof. */
static const double LEAST_COVER = 0.4, THICKEST_PARAPET = 0.5, HEADROOM = 1.5;

static const cell SIDES[] = {{1, 0}, {0, 1}, {-1, 0}, {0, -1}};

/* A cell, and the floor that it is nearest to. */
typedef struct reached {
    cell at;
    float foot;
    int steps;
} reached;

static bool is_obstacle(const terrain *ground) {
    return ground->blocks_movement && !ground->open_air && ground->height > 0;
}

static bool is_floor(const terrain *ground) {
    return !ground->blocks_movement && !ground->borrowed;
}

static bool covers_a_floor(const world *w, const grid *map, cell at) {
    for (int i = 0; i < world_storey_count(w); i++) {
        const grid *other = world_storey(w, i);
        if (is_floor(grid_terrain(other, at)) &&
            grid_floor(other, at) + HEADROOM <= storeys_base(map, at))
            return true;
    }
    return false;
}

static skulk_cell_kind look_of(const world *w, const grid *map, reached spot) {
    bool is_beside = spot.steps * map->cell_size <= max_of(THICKEST_PARAPET, map->cell_size);
    if (storeys_base(map, spot.at) >= spot.foot + HEADROOM ||
        (!is_beside && covers_a_floor(w, map, spot.at)))
        return SKULK_AIR;
    double rise = grid_floor(map, spot.at) + grid_terrain(map, spot.at)->height - spot.foot;
    return rise >= WALL_HEIGHT ? SKULK_WALL : rise >= LEAST_COVER ? SKULK_LOW : SKULK_STEEP;
}

/* Spreads from the floors into what is in the way. What it never comes to hangs overhead. */
static void survey_storey(skulk_world *handle, const grid *map, uint8_t *survey) {
    const world *w = handle->sim->world;
    arena_clear(&handle->scratch);
    reached *queue = ARENA_NEW(&handle->scratch, reached, map->width * map->height), *end = queue;
    for (cell at = {0, 0}; at.y < map->height; at.y++)
        for (at.x = 0; at.x < map->width; at.x++)
            if (is_floor(grid_terrain(map, at)))
                *end++ = (reached){at, (float)grid_floor(map, at), 0};
    for (const reached *from = queue; from < end; from++) {
        for (int side = 0; side < COUNT_OF(SIDES); side++) {
            cell at = {from->at.x + SIDES[side].x, from->at.y + SIDES[side].y};
            if (!grid_contains(map, at) || !is_obstacle(grid_terrain(map, at)) ||
                survey[at.y * map->width + at.x])
                continue;
            *end = (reached){at, from->foot, from->steps + 1};
            survey[at.y * map->width + at.x] = (uint8_t)look_of(w, map, *end++);
        }
    }
    for (int i = 0; i < map->width * map->height; i++)
        if (!survey[i] && is_obstacle(&map->legend[map->symbols[i]])) survey[i] = SKULK_AIR;
    arena_clear(&handle->scratch);
}

skulk_status skulk_world_survey(skulk_world *handle, int storey, uint8_t *survey) {
    skulk_map own;
    if (!survey || !skulk_world_storey(handle, storey, &own))
        return api_refuse(handle, "there is no such storey, or nowhere to put its survey");
    memset(survey, SKULK_FLOOR, (size_t)own.width * (size_t)own.height);
    API_ENTER(handle);
    if (own.sculpted) survey_storey(handle, world_storey(handle->sim->world, storey), survey);
    return api_leave(handle, SKULK_OK);
}
