#include "world/links.h"

#include "grid/nav_step.h"
#include "world/rules.h"
#include "world/space.h"

/* For generated links, in metres: how far their ends are from the edge, the room that each end
 * needs, the room that a body needs above what it crosses, and how far apart they are. */
static const double BACK_FROM_EDGE = 0.5, FOOTROOM = 0.3, HEADROOM = 0.5, SPACING = 1;

/* The metres to either side of one that must be clear too, so that none leads through a slit. */
static const double ELBOW_ROOM = 0.24;

static void add_passage(const world *w, const link_kind *kind, place from, place to,
                        link_set lock_bit) {
    passage made = {from,
                    to,
                    kind->name,
                    lock_bit ? lock_bit : (link_set)1 << (kind - w->rules->links.kinds),
                    kind->cost + kind->per_metre * place_distance(from, to),
                    kind->leisure_speed,
                    kind->leisure_cost};
    array_push(w->memory, &w->storeys->passages, made);
}

/* ---- Those that the geometry suggests ---- */

static bool is_fit_end(const world *w, place at) {
    const grid *map = world_grid_at(w, at);
    return circle_fits(map, place_xy(at), FOOTROOM) &&
           !terrain_is_door(grid_terrain(map, cell_under(map, at)));
}

static bool has_headroom(const world *w, const link_pattern *how, place from, place to) {
    from.z = to.z = max_of(from.z, to.z) + how->over + 0.01;
    vec2 right = vec2_right(vec2_unit(place_sub(to, from)));
    for (int side = -1; side <= 1; side++) {
        space_line line = {place_along(from, right, side * ELBOW_ROOM),
                           place_along(to, right, side * ELBOW_ROOM), 0, 0};
        if (!space_clear(w, line, RAY_SHOT)) return false;
    }
    return space_clear(w, (space_line){from, to, HEADROOM, HEADROOM}, RAY_SHOT);
}

/* Whether one like it starts close by. Those of a storey are listed from north to south. */
static bool has_a_neighbour(const storeys *all, int first, name kind, place from, vec2 way) {
    for (int i = all->passages.count - 1; i >= first; i--) {
        const passage *other = &all->passages.items[i];
        if (other->from.y < from.y - SPACING - 2 * BACK_FROM_EDGE) break;
        if (other->kind == kind && place_distance(other->from, from) < SPACING - 1e-6 &&
            vec2_dot(place_sub(other->to, other->from), way) > 1e-6)
            return true;
    }
    return false;
}

/* From the edge of a floor, outward. The nearest landing will do. */
static void try_pattern(const world *w, const link_kind *kind, const grid *map, cell edge, int side,
                        int first) {
    const link_pattern *how = &kind->pattern;
    vec2 way = {step_offset(side).x, step_offset(side).y};
    double back = max_of(BACK_FROM_EDGE, map->cell_size / 2);
    place brink = place_along(cell_place(map, edge), way, map->cell_size / 2);
    place from = point_place(map, place_xy(place_along(brink, way, -back)));
    if (world_grid_at(w, from) != map || !is_fit_end(w, from) ||
        has_a_neighbour(w->storeys, first, kind->name, from, way))
        return;
    for (int cells = 0; cells * map->cell_size <= how->across + 1e-9; cells++) {
        cell between = step_from(edge, side, cells);
        if (cells > 0 && (!grid_contains(map, between) || !grid_solid(map, between))) return;
        if (cells > 0 && grid_terrain(map, between)->open_air && !how->gaps) return;
        place above = place_along(brink, way, cells * map->cell_size + back);
        above.z = from.z + how->highest - map->relief.step;
        place to = space_floor(w, above);
        if (to.z < from.z + how->lowest || to.z > from.z + how->highest || !is_fit_end(w, to))
            continue;
        if (has_headroom(w, how, from, to)) add_passage(w, kind, from, to, 0);
        return;
    }
}

static void generate_on(const world *w, const grid *map, link_set wanted) {
    const link_kinds *all = &w->rules->links;
    int first = w->storeys->passages.count;
    for (cell at = {0, 0}; at.y < map->height; at.y++) {
        for (at.x = 0; at.x < map->width; at.x++) {
            if (grid_solid(map, at) || grid_terrain(map, at)->borrowed) continue;
            for (int side = EAST; side <= NORTH; side++) {
                if (!grid_solid(map, step_from(at, side, 1))) continue;
                for (int i = 0; i < all->count; i++)
                    if (wanted >> i & 1 && all->kinds[i].generate)
                        try_pattern(w, &all->kinds[i], map, at, side, first);
            }
        }
    }
}

/* A kind that a reload has taken away is passed over. */
static link_set wanted_kinds(const world *w) {
    const link_kinds *all = &w->rules->links;
    link_set wanted = w->auto_links ? ALL_LINKS : 0;
    for (int i = 0; i < all->count; i++) {
        const value *choice = value_get(w->auto_links, all->kinds[i].name);
        if (choice && !choice->truth) wanted &= ~((link_set)1 << i);
    }
    return wanted;
}

void links_lay(const world *w) {
    storeys *all = w->storeys;
    all->passages.count = 0;
    ARRAY_EACH (const level_link, each, &w->entities.links) {
        const link_kind *kind = link_kind_named(&w->rules->links, each->kind);
        link_set bit = locks_link_bit(&w->locks, (int)(each - w->entities.links.items));
        if (kind) add_passage(w, kind, each->from, each->to, bit);
        if (kind && !kind->one_way) add_passage(w, kind, each->to, each->from, bit);
    }
    link_set wanted = wanted_kinds(w);
    for (int i = 0; wanted && i < all->count; i++)
        generate_on(w, all->grids[i], wanted);
    all->stale = false;
    all->revision++;
}

/* ---- Drawing ---- */

static void draw_link(canvas *out, skulk_style style, name kind, place from, place to,
                      bool one_way) {
    if (!box_overlaps(out->view, box_near(from, place_distance(from, to) + 1))) return;
    canvas_begin(
        out,
        (skulk_shape){.kind = SKULK_SHAPE_LINE, .style = style, .label = kind, .amount = one_way});
    canvas_point(out, from);
    canvas_point(out, to);
}

void links_draw(const world *w, canvas *out) {
    if (!links_refresh(w)) return;
    int listed = 0;
    ARRAY_EACH (const level_link, each, &w->entities.links) {
        const link_kind *kind = link_kind_named(&w->rules->links, each->kind);
        if (!kind) continue;
        listed += kind->one_way ? 1 : 2;
        if (out->layers & SKULK_LAYER_THINGS)
            draw_link(out, SKULK_STYLE_LINK, each->kind, each->from, each->to, kind->one_way);
    }
    for (int i = listed; out->layers & SKULK_LAYER_POSTS && i < w->storeys->passages.count; i++) {
        const passage *each = &w->storeys->passages.items[i];
        draw_link(out, SKULK_STYLE_AUTO_LINK, each->kind, each->from, each->to, true);
    }
}
