#include "world/links.h"

#include "grid/area.h"
#include "grid/nav_step.h"
#include "world/rules.h"
#include "world/space.h"

/* For generated links, in metres: how far their ends are from the edge, the room that each end
 * needs, the room that a body needs above what it crosses, and how far apart they are. */
static const double BACK_FROM_EDGE = 0.5, FOOTROOM = 0.3, HEADROOM = 0.5, SPACING = 1;

/* The metres to either side of one that must be clear too, so that none leads through a slit. */
static const double ELBOW_ROOM = 0.24;

static passage *add_passage(const world *w, const link_kind *kind, place from, place to,
                            link_set lock_bit) {
    passage made = {from,
                    to,
                    kind->name,
                    lock_bit ? lock_bit : (link_set)1 << (kind - w->rules->links.kinds),
                    kind->cost + kind->per_metre * place_distance(from, to),
                    kind->leisure_speed,
                    kind->leisure_cost,
                    .made_on = NULL};
    array_push(w->memory, &w->storeys->draft, made);
    return &w->storeys->draft.items[w->storeys->draft.count - 1];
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
static bool has_a_neighbour(const storeys *all, const grid *map, name kind, place from, vec2 way) {
    for (int i = all->draft.count - 1; i >= 0; i--) {
        const passage *other = &all->draft.items[i];
        if (other->made_on != map || other->from.y < from.y - SPACING - 2 * BACK_FROM_EDGE) break;
        if (other->kind == kind && place_distance(other->from, from) < SPACING - 1e-6 &&
            vec2_dot(place_sub(other->to, other->from), way) > 1e-6)
            return true;
    }
    return false;
}

/* From the edge of a floor, outward. The nearest landing will do. */
static void try_pattern(const world *w, const link_kind *kind, const grid *map, cell edge,
                        int side) {
    const link_pattern *how = &kind->pattern;
    vec2 way = {step_offset(side).x, step_offset(side).y};
    double back = max_of(BACK_FROM_EDGE, map->cell_size / 2);
    place brink = place_along(cell_place(map, edge), way, map->cell_size / 2);
    place from = point_place(map, place_xy(place_along(brink, way, -back)));
    if (world_grid_at(w, from) != map || !is_fit_end(w, from) ||
        has_a_neighbour(w->storeys, map, kind->name, from, way))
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
        if (!has_headroom(w, how, from, to)) return;
        passage *made = add_passage(w, kind, from, to, 0);
        made->made_on = map;
        made->edge = edge;
        return;
    }
}

static void generate_at(const world *w, const grid *map, cell edge, link_set wanted) {
    const link_kinds *all = &w->rules->links;
    if (grid_solid(map, edge) || grid_terrain(map, edge)->borrowed) return;
    for (int side = EAST; side <= NORTH; side++) {
        if (!grid_solid(map, step_from(edge, side, 1))) continue;
        for (int i = 0; i < all->count; i++)
            if (wanted >> i & 1 && all->kinds[i].generate)
                try_pattern(w, &all->kinds[i], map, edge, side);
    }
}

/* ---- Listing them again where cells have changed ---- */

typedef struct relisting {
    const world *world;
    link_set wanted;
    int next;     /* the first of the old passages that has been neither kept nor replaced */
    bool differs; /* the draft, from those */
} relisting;

/* The next old passage, if it was made at this cell or at an earlier one; or NULL. */
static const passage *take_old(relisting *r, const grid *map, cell last) {
    const storeys *all = r->world->storeys;
    if (r->next == all->passages.count) return NULL;
    const passage *old = &all->passages.items[r->next];
    if (old->made_on && (old->made_on != map || old->edge.y > last.y ||
                         (old->edge.y == last.y && old->edge.x > last.x)))
        return NULL;
    r->next++;
    return old;
}

static void keep_old(relisting *r, const grid *map, cell last) {
    for (const passage *old; (old = take_old(r, map, last));)
        array_push(r->world->memory, &r->world->storeys->draft, *old);
}

static bool is_same_way(const passage *a, const passage *b) {
    return a->kind == b->kind && place_distance_squared(a->from, b->from) == 0 &&
           place_distance_squared(a->to, b->to) == 0;
}

/* Whether the cell's passages are other than they were. */
static bool replace_old(relisting *r, const grid *map, cell edge) {
    const storeys *all = r->world->storeys;
    int next = all->draft.count;
    generate_at(r->world, map, edge, r->wanted);
    bool differs = false;
    for (const passage *old; (old = take_old(r, map, edge)); next++)
        differs |= next >= all->draft.count || !is_same_way(old, &all->draft.items[next]);
    return differs || next != all->draft.count;
}

/* As many cells as a length can touch, and one more, which may make a cliff of the last. */
static int cells_within(const grid *map, double metres) {
    return (int)ceil(metres * map->cells_per_metre) + 2;
}

/* A link that comes or goes may crowd out a later one or make room for it, so the part grows. */
static void generate_on(relisting *r, const grid *map, area part) {
    int crowded = cells_within(map, SPACING + 2 * BACK_FROM_EDGE);
    for (cell at = part.min; at.y <= part.max.y; at.y++) {
        at.x = part.min.x;
        keep_old(r, map, (cell){at.x - 1, at.y});
        for (; at.x <= part.max.x; at.x++) {
            if (!replace_old(r, map, at)) continue;
            part = area_join(part, area_around(map, (area){at, at}, crowded));
            r->differs = true;
        }
    }
    keep_old(r, map, (cell){0, map->height});
}

/* The cells whose links may depend on any that has changed. */
static area part_to_list(const world *w) {
    const link_kinds *all = &w->rules->links;
    const grid *map = w->grid;
    if (w->storeys->stale) return (area){{0, 0}, {map->width - 1, map->height - 1}};
    double across = 0;
    for (int i = 0; i < all->count; i++)
        if (all->kinds[i].generate) across = max_of(across, all->kinds[i].pattern.across);
    return area_around(map, (area){w->storeys->low, w->storeys->high},
                       cells_within(map, across + BACK_FROM_EDGE + FOOTROOM));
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

static void add_listed(const world *w) {
    ARRAY_EACH (const level_link, each, &w->entities.links) {
        const link_kind *kind = link_kind_named(&w->rules->links, each->kind);
        link_set bit = locks_link_bit(&w->locks, (int)(each - w->entities.links.items));
        if (kind) add_passage(w, kind, each->from, each->to, bit);
        if (kind && !kind->one_way) add_passage(w, kind, each->to, each->from, bit);
    }
}

void links_lay(const world *w) {
    storeys *all = w->storeys;
    relisting r = {w, wanted_kinds(w), .next = all->stale ? all->passages.count : 0, all->stale};
    area part = part_to_list(w);
    all->draft.count = 0;
    if (all->stale) add_listed(w);
    for (int i = 0; r.wanted && i < all->count; i++)
        generate_on(&r, all->grids[i], part);
    all->stale = all->changed = false;
    if (!r.differs) return;
    all->passages.count = 0;
    ARRAY_EACH (const passage, each, &all->draft)
        array_push(w->memory, &all->passages, *each);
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
