/* The storeys and links of a level, and who is on which, for tools. */
#include "api/api.h"
#include "level/looks.h"
#include "level/pieces.h"
#include "movement/crossings.h"
#include "world/space.h"

#include <string.h>

_Static_assert((int)SKULK_MOST_STOREYS == (int)MOST_STOREYS, "map.h has a copy of this limit");

static skulk_cell_kind kind_of(const terrain *ground) {
    if (terrain_is_door(ground)) return ground->opens_to ? SKULK_DOOR : SKULK_OPEN_DOOR;
    if (ground->open_air || ground->borrowed) return SKULK_AIR;
    if (ground->height >= FULL_HEIGHT || !ground->known) return SKULK_WALL;
    if (ground->blocks_movement && ground->height >= WALL_HEIGHT) return SKULK_WALL;
    if (ground->blocks_movement) return ground->height > 0 ? SKULK_LOW : SKULK_WINDOW;
    return ground->height > 0 ? SKULK_GRASS : SKULK_FLOOR;
}

bool skulk_world_storey(const skulk_world *handle, int storey, skulk_map *out) {
    if (out) *out = (skulk_map){0};
    if (!out || !api_usable(handle)) return false;
    const world *w = handle->sim->world;
    if (storey < 0 || storey >= world_storey_count(w)) return false;
    const grid *map = world_storey(w, storey);
    *out = (skulk_map){map->width,
                       map->height,
                       map->cell_size,
                       map->symbols,
                       .spawns = handle->sim->listing->spawns.count,
                       .storeys = world_storey_count(w),
                       .name = map->name,
                       .z = map->relief.z,
                       .step = map->relief.step,
                       .heights = map->relief.heights,
                       .has_height = w->storeys != NULL,
                       .sculpted = map->relief.depths != NULL};
    for (int symbol = 0; symbol < COUNT_OF(out->kinds); symbol++) {
        out->kinds[symbol] = kind_of(&map->legend[symbol]);
        out->borrowed[symbol] = map->legend[symbol].borrowed;
    }
    looks_choose(map, out);
    return true;
}

void skulk_world_map(const skulk_world *handle, skulk_map *out) {
    skulk_world_storey(handle, 0, out);
}

int skulk_world_storey_at(const skulk_world *handle, skulk_place at) {
    if (!api_usable(handle)) return 0;
    return world_grid_at(handle->sim->world, api_place(handle, at))->storey;
}

skulk_link_form skulk_world_link_form(const skulk_world *handle, const char *kind) {
    if (!api_usable(handle) || !kind) return SKULK_LINK_HOP;
    const link_kinds *all = &handle->sim->world->rules->links;
    for (const link_kind *each = all->kinds; each < all->kinds + all->count; each++) {
        if (strcmp(each->name, kind) != 0) continue;
        if (each->crouch) return SKULK_LINK_CRAWL;
        if (each->walked) return SKULK_LINK_STAIRS;
        if (each->steep && !each->one_way) return SKULK_LINK_LADDER;
    }
    return SKULK_LINK_HOP;
}

bool skulk_agent_footing(const skulk_world *handle, skulk_agent who, skulk_footing *out) {
    if (!out || !api_has(handle, who)) return false;
    const world *w = handle->sim->world;
    int own = world_grid_at(w, world_body(w, who.id)->position)->storey;
    *out = (skulk_footing){own, .storeys = {own, own}};
    const crossing *link = crossings_at(handle->sim->steering, who.id);
    if (!link) return true;
    out->link = link->kind;
    out->queueing = !link->begun;
    out->to = (skulk_place){link->to.x, link->to.y, link->to.z};
    if (!link->begun) return true;
    int start = world_grid_at(w, link->from)->storey, end = world_grid_at(w, link->to)->storey;
    out->progress = link->along / crossings_length(w, link);
    out->storey = out->progress > 0.5 ? end : start;
    out->storeys = (skulk_storeys){min_int(start, end), max_int(start, end)};
    return true;
}

/* ---- Shapes ---- */

static place point_of(const skulk_shape *shape, int index) {
    return (place){shape->points[index].x, shape->points[index].y, shape->heights[index]};
}

/* A level line stays on the storey where it starts, though it may end over open air. */
static skulk_storeys storeys_of_line(const world *w, const skulk_shape *shape, int first,
                                     int last) {
    int start = world_grid_at(w, point_of(shape, first))->storey;
    skulk_storeys found = {start, start};
    for (int i = first + 1; i <= last; i++) {
        place at = point_of(shape, i % shape->count);
        if (shape->count == 2 && fabs(at.z - shape->heights[0]) <= space_step(w)) continue;
        int storey = world_grid_at(w, at)->storey;
        found = (skulk_storeys){min_int(found.lowest, storey), max_int(found.highest, storey)};
    }
    return found;
}

/* The corners of a box or a patch may lie just off the floor that it is on. */
static int storey_of_shape(const world *w, const skulk_shape *shape) {
    if (shape->kind == SKULK_SHAPE_OUTLINE)
        return pieces_area_storey(w, shape->points, shape->count, shape->heights[0]);
    place at = point_of(shape, 0);
    if (shape->kind == SKULK_SHAPE_BOX || shape->kind == SKULK_SHAPE_PATCH)
        at = place_lerp(at, point_of(shape, shape->count / 2), 0.5);
    return world_grid_at(w, at)->storey;
}

skulk_storeys skulk_shape_storeys(const skulk_world *handle, const skulk_shape *shape, int first,
                                  int last) {
    if (!api_usable(handle) || !handle->sim->world->storeys || first >= shape->count)
        return (skulk_storeys){0, 0};
    if (shape->kind == SKULK_SHAPE_LINE || shape->style == SKULK_STYLE_ROUTE)
        return storeys_of_line(handle->sim->world, shape, first, last);
    int storey = storey_of_shape(handle->sim->world, shape);
    return (skulk_storeys){storey, storey};
}

/* ---- Links ---- */

static const char *link_in_reach(const skulk_world *handle, agent_id id, double arm,
                                 skulk_place *to) {
    const passage *way = crossings_in_reach(handle->sim->steering, id, arm);
    if (way) *to = (skulk_place){way->to.x, way->to.y, way->to.z};
    return way ? way->kind : NULL;
}

/* The passages may have to be listed again, which can run out of memory. */
static skulk_status look_for_link(skulk_world *handle, agent_id id, double arm, skulk_place *to,
                                  const char **kind) {
    API_ENTER(handle);
    *kind = link_in_reach(handle, id, arm, to);
    return api_leave(handle, SKULK_OK);
}

const char *skulk_agent_link_in_reach(skulk_world *handle, skulk_agent who, double arm,
                                      skulk_place *to) {
    const char *kind = NULL;
    if (to && api_has(handle, who)) look_for_link(handle, who.id, arm, to, &kind);
    return kind;
}
