#include "tactics/cover.h"

#include "world/footing.h"
#include "world/space.h"

/* Metres between a body and its cover, and between its side and the corner: hidden, or leaning. */
static const double STAND_OFF = 0.12, TUCKED_IN = 0.2, LEANING_OUT = 0.15;

/* Along low cover, posts are about this many metres apart. */
static const double SPACING = 1;

/* With more cells than this in view, single posts are too small to make out. */
enum { MOST_CELLS_DRAWN = 40000 };

/* The sides of a cell, each a quarter turn to the right of the one before. */
static const cell SIDES[] = {{1, 0}, {0, 1}, {-1, 0}, {0, -1}};

static cell beside(cell at, int side) {
    return (cell){at.x + SIDES[side % 4].x, at.y + SIDES[side % 4].y};
}

static vec2 direction_of(int side) {
    return (vec2){SIDES[side % 4].x, SIDES[side % 4].y};
}

/* The height to which a cell stops shots, above the floor of another. A door may open at any
 * moment. */
static double shelter(const grid *map, cell from, cell at) {
    if (!grid_contains(map, at)) return FULL_HEIGHT;
    const terrain *kind = grid_terrain(map, at);
    if (kind->open_air) return 0;
    return (kind->stops_shots && !terrain_is_door(kind) ? kind->height : 0) + grid_floor(map, at) -
           grid_floor(map, from);
}

place cover_peek_place(const post *held, const body_def *def) {
    if (held->peek != PEEK_LEFT && held->peek != PEEK_RIGHT) return held->at;
    double lean = 2 * def->radius + TUCKED_IN + LEANING_OUT;
    vec2 right = vec2_right(vec2_from_angle(held->facing));
    return place_along(held->at, right, held->peek == PEEK_RIGHT ? lean : -lean);
}

static void add_if_roomy(const world *w, const body_def *def, post made, post_list *found) {
    const grid *map = world_grid_at(w, made.at);
    if (space_fits(w, made.at, bulk_round(def->radius)) &&
        !terrain_is_door(grid_terrain(map, cell_under(map, made.at))) &&
        !surface_is_low(map, place_xy(made.at), def->radius) &&
        space_can_slide(w, made.at, cover_peek_place(&made, def), bulk_round(def->radius)))
        array_push(map->memory, found, made);
}

static void add_posts_against(const world *w, const grid *map, const body_def *def, cell at,
                              int side, post_list *found) {
    double height = shelter(map, at, beside(at, side)), half = map->cell_size / 2;
    if (height < def->crouched_eye) return;
    post against = {
        place_along(cell_place(map, at), direction_of(side), half - def->radius - STAND_OFF),
        90.0 * side, PEEK_UP};
    if (height < def->chest) {
        int stride = max_int((int)(SPACING * map->cells_per_metre), 1);
        if ((side % 2 ? at.x : at.y) % stride == 0) add_if_roomy(w, def, against, found);
        return;
    }
    for (int turn = 1; turn <= 3; turn += 2) {
        if (shelter(map, at, beside(beside(at, side), side + turn)) >= def->chest) continue;
        place tucked =
            place_along(against.at, direction_of(side + turn), half - def->radius - TUCKED_IN);
        add_if_roomy(w, def, (post){tucked, against.facing, turn == 1 ? PEEK_RIGHT : PEEK_LEFT},
                     found);
    }
}

/* Most cells are like all four of their neighbors, and so stand against nothing. */
static bool is_in_the_open(const grid *map, cell at) {
    if (map->relief.heights || at.x == 0 || at.y == 0 || at.x == map->width - 1 ||
        at.y == map->height - 1)
        return false;
    const uint8_t *own = &map->symbols[(ptrdiff_t)at.y * map->width + at.x];
    return own[-1] == *own && own[1] == *own && own[-map->width] == *own &&
           own[map->width] == *own && map->legend[*own].height == 0;
}

static int64_t find_in(const world *w, const grid *map, const body_def *def, box area,
                       post_list *found) {
    /* A wide body's post lies outside the small cell that gives it. */
    vec2 margin = {def->radius + TUCKED_IN, def->radius + TUCKED_IN};
    cell first = grid_cell_at(map, vec2_sub(area.min, margin));
    cell last = grid_cell_at(map, vec2_add(area.max, margin));
    int64_t work = 0;
    for (int y = max_int(first.y, 0); y <= min_int(last.y, map->height - 1); y++) {
        for (int x = max_int(first.x, 0); x <= min_int(last.x, map->width - 1); x++) {
            work++;
            if (is_in_the_open(map, (cell){x, y}) || grid_solid(map, (cell){x, y}) ||
                grid_terrain(map, (cell){x, y})->borrowed)
                continue;
            for (int side = 0; side < COUNT_OF(SIDES); side++)
                add_posts_against(w, map, def, (cell){x, y}, side, found);
        }
    }
    return work;
}

int64_t cover_find(const world *w, const body_def *def, place near, double radius,
                   post_list *found) {
    int64_t work = 0;
    for (int i = 0; i < world_storey_count(w); i++) {
        const grid *map = world_storey(w, i);
        if (!w->storeys || map->relief.heights || fabs(map->relief.z - near.z) <= radius)
            work += find_in(w, map, def, box_near(near, radius), found);
    }
    return work;
}

void cover_draw(const world *w, const body_def *def, post_list *found, canvas *out) {
    const grid *map = world_storey(w, 0);
    cell first = grid_cell_at(map, out->view.min), last = grid_cell_at(map, out->view.max);
    if ((last.x - first.x) * (last.y - first.y) > MOST_CELLS_DRAWN) return;
    found->count = 0;
    for (int i = 0; i < world_storey_count(w); i++)
        find_in(w, world_storey(w, i), def, out->view, found);
    ARRAY_EACH (const post, each, found) {
        canvas_begin(out, (skulk_shape){.kind = SKULK_SHAPE_LINE,
                                        .style = SKULK_STYLE_COVER,
                                        .amount = each->peek != PEEK_UP});
        canvas_point(out, each->at);
        canvas_point(out,
                     place_along(each->at, vec2_from_angle(each->facing), def->radius + STAND_OFF));
    }
}
